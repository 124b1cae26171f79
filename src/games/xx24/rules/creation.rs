//! Making characters by the packs' steps.

use std::collections::BTreeMap;

use super::{Function, Item, Sheet, Standing, Tags, pack::Package};
use crate::table::{Draft, Name, Packs, Profile, Role, Stats, Text, Transaction, limits};

/// An option for each step, with what was chosen within them and the traits invented.
#[derive(Clone, Debug, Default)]
pub struct Picks {
    pub packages: Vec<Package>,
    /// For each of [`Picks::choices`], by its place. One that is left open takes its first.
    pub chosen: BTreeMap<usize, Name>,
    pub traits: Vec<Name>,
}

impl Picks {
    /// Each list that the options offer one of: an option's skills, and then its things.
    pub fn choices(&self) -> Vec<Vec<&Name>> {
        self.packages.iter().flat_map(Package::choices).filter(|it| !it.is_empty()).collect()
    }
}

impl Package {
    pub fn choices(&self) -> [Vec<&Name>; 2] {
        [self.one_skill_of.0.iter().map(|it| &it.name).collect(), self.one_of.iter().collect()]
    }
}

/// A sheet with nothing chosen: a player's character has its credits, and a ship its functions and
/// its armour.
pub fn blank(packs: &Packs, name: Name, role: Role) -> Draft {
    draft(name, role, Sheet::new(packs, role), Standing::new(packs, role))
}

/// A new character, whose skill increases are left for the player to spend.
pub fn recruit(packs: &Packs, name: Name, picks: &Picks) -> Draft {
    let (sheet, standing) = made(packs, picks);
    draft(name, Role::Player, sheet, standing)
}

pub(super) fn random(packs: &Packs, tx: &mut Transaction<'_>, name: Name) -> Draft {
    let packages: Vec<Package> =
        packs.steps().iter().map(|(_, options)| (*tx.pick(options)).clone()).collect();
    let mut picks = Picks { packages, ..Picks::default() };
    picks.chosen = picks.choices().iter().map(|it| (*tx.pick(it)).clone()).enumerate().collect();
    let suggested = packs.traits();
    let first = usize::from(tx.dice.roll(suggested.len() as u16));
    let count = picks.packages.iter().map(|it| it.traits).sum::<usize>().min(suggested.len());
    picks.traits = suggested.into_iter().cycle().skip(first).take(count).cloned().collect();
    let (mut sheet, mut standing) = made(packs, &picks);
    let listed = packs.skills();
    while standing.advances > 0 && sheet.skills.len() < limits::LIST {
        let mut open: Vec<&Name> =
            listed.iter().copied().chain(sheet.skills.iter().map(|it| &it.name)).collect();
        open.retain(|name| sheet.skill(name).is_none_or(|skill| skill.die.up().is_some()));
        if open.is_empty() {
            break;
        }
        let skill = (*tx.pick(&open)).clone();
        sheet.increase(&skill);
        standing.advances -= 1;
    }
    draft(name, Role::Player, sheet, standing)
}

pub(super) fn opponent(name: Name, behaviour: Text, quirk: Text) -> Draft {
    let sheet = Sheet { behaviour: Some(behaviour), quirk: Some(quirk), ..Sheet::default() };
    draft(name, Role::Major, sheet, Standing::default())
}

impl Sheet {
    pub fn new(packs: &Packs, role: Role) -> Self {
        if !role.is_ship() {
            return Self::default();
        }
        let plan = packs.ship();
        let functions = plan.functions.iter();
        let armour = |name: &Name| {
            let once = Tags { breaks: Some(1), ..Tags::default() };
            Item::new(name.clone(), packs.usual_tags(name).or(once))
        };
        Self {
            functions: functions.map(|it| Function::new(packs, it.name.clone())).collect(),
            items: plan.armour.iter().map(armour).collect(),
            ..Self::default()
        }
    }
}

impl Standing {
    pub fn new(packs: &Packs, role: Role) -> Self {
        let credits = if role == Role::Player { packs.starting_credits() } else { 0 };
        Self { credits, ..Self::default() }
    }
}

fn made(packs: &Packs, picks: &Picks) -> (Sheet, Standing) {
    let (mut sheet, mut standing) = (Sheet::default(), Standing::new(packs, Role::Player));
    let mut items: Vec<&Name> = packs.starting_items().iter().collect();
    let choices = picks.choices().into_iter().enumerate();
    let mut chosen = choices.map(|(place, offered)| picks.chosen.get(&place).unwrap_or(offered[0]));
    for package in &picks.packages {
        sheet.traits.push(package.name.clone());
        let [skill, thing] =
            package.choices().map(|offered| offered.first().and_then(|_| chosen.next()));
        let skill = package.one_skill_of.0.iter().find(|it| Some(&it.name) == skill);
        for skill in package.skills.0.iter().chain(skill) {
            let die = sheet.skill(&skill.name).map_or(skill.die, |had| had.die.max(skill.die));
            sheet.put_skill(packs.skill_spelling(skill.name.clone()), die);
        }
        for rule in package.abilities.iter().chain(thing).filter_map(|name| packs.ability(name)) {
            let is_new = sheet.ability(&rule.name).is_none();
            sheet.abilities.extend(is_new.then(|| rule.ability()));
        }
        items.extend(package.items.iter().chain(thing.filter(|it| packs.ability(it).is_none())));
        standing.advances = (standing.advances + package.increases).min(limits::POINTS);
        if packs.has_money() {
            standing.credits = (standing.credits + package.credits).min(limits::CREDITS);
        }
    }
    sheet.traits.extend(picks.traits.iter().cloned());
    // One past the limit is enough for the sheet to be refused.
    items.into_iter().take(limits::LIST + 1).for_each(|it| drop(sheet.carry(packs.item(it))));
    (sheet, standing)
}

fn draft(name: Name, role: Role, sheet: Sheet, standing: Standing) -> Draft {
    Draft::of(Profile::new(name, role), Stats::Xx24 { sheet, standing })
}
