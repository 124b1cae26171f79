//! Making characters by the packs' steps.

use super::{Function, Item, Sheet, Standing, Tags, pack::Package};
use crate::table::{Draft, Name, Packs, Profile, Role, Stats, Text, Transaction, limits};

/// An option for each step, with the items chosen and the traits invented.
#[derive(Clone, Debug, Default)]
pub struct Picks {
    pub packages: Vec<Package>,
    /// Where a package offers a choice and none of these is in it, the first is taken.
    pub chosen: Vec<Name>,
    pub traits: Vec<Name>,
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

pub(crate) fn random(packs: &Packs, tx: &mut Transaction<'_>, name: Name) -> Draft {
    let packages: Vec<Package> =
        packs.steps().iter().map(|(_, options)| (*tx.pick(options)).clone()).collect();
    let choices = packages.iter().filter(|it| !it.one_of.is_empty());
    let chosen = choices.map(|it| tx.pick(&it.one_of).clone()).collect();
    let suggested = packs.traits();
    let first = usize::from(tx.dice.roll(suggested.len() as u16));
    let count = packages.iter().map(|it| it.traits).sum::<usize>().min(suggested.len());
    let traits = suggested.into_iter().cycle().skip(first).take(count).cloned().collect();
    let (mut sheet, mut standing) = made(packs, &Picks { packages, chosen, traits });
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

pub(crate) fn opponent(name: Name, behaviour: Text, quirk: Text) -> Draft {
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
    for package in &picks.packages {
        sheet.traits.push(package.name.clone());
        for skill in &package.skills.0 {
            let die = sheet.skill(&skill.name).map_or(skill.die, |had| had.die.max(skill.die));
            sheet.put_skill(skill.name.clone(), die);
        }
        for rule in package.abilities.iter().filter_map(|name| packs.ability(name)) {
            let is_new = sheet.ability(&rule.name).is_none();
            sheet.abilities.extend(is_new.then(|| rule.ability()));
        }
        let picked = package.one_of.iter().find(|it| picks.chosen.contains(it));
        items.extend(package.items.iter().chain(picked.or(package.one_of.first())));
        standing.advances = (standing.advances + package.increases).min(limits::POINTS);
        standing.credits = (standing.credits + package.credits).min(limits::CREDITS);
    }
    sheet.traits.extend(picks.traits.iter().cloned());
    // One past the limit is enough for the sheet to be refused.
    items.into_iter().take(limits::LIST + 1).for_each(|it| drop(sheet.carry(packs.item(it))));
    (sheet, standing)
}

fn draft(name: Name, role: Role, sheet: Sheet, standing: Standing) -> Draft {
    Draft::of(Profile::new(name, role), Stats::Xx24 { sheet, standing })
}
