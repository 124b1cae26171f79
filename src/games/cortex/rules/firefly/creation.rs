//! Making characters: the budget, which is counted and never enforced, and random characters that
//! keep to it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::FireflySet;
use crate::{
    games::cortex::rules::{
        Definition, Rulebook, Sheet, Standing, Trait, Trigger,
        rulebook::{Allowances, shipped},
    },
    table::{Die, Draft, Name, Profile, Result, Role, Stats, Text, Transaction},
};

/// How much of one allowance a sheet has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub what: &'static str,
    pub used: usize,
    pub of: usize,
}

/// Ready-made parts for a character.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadyMade {
    /// Each with the skills that it highlights, and a trigger's name and words.
    pub distinctions: Vec<(Name, [Name; 3], (Name, Text))>,
    /// Each with its skill.
    pub specialties: Vec<(Name, Name)>,
    pub signatures: Vec<Name>,
}

pub static PARTS: LazyLock<ReadyMade> =
    LazyLock::new(|| shipped(include_str!("../../../../../assets/rulebooks/firefly-parts.ron")));

/// The trigger of a ready-made distinction.
pub fn ready_trigger(distinction: &Name, (name, words): &(Name, Text), locked: bool) -> Trigger {
    let definition = Definition::new(name.clone(), Some(words.clone()));
    Definition { on: Some(distinction.clone()), locked, ..definition }
        .read(&Sheet::default(), Rulebook::firefly())
}

/// What a sheet has used of what a new character gets.
pub struct Budget {
    pub attributes: Allowance,
    pub distinctions: Allowance,
    pub highlights: Allowance,
    pub skills: Allowance,
    pub points: Allowance,
    pub triggers: Allowance,
}

impl Budget {
    pub fn of(sheet: &Sheet, of: Allowances) -> Self {
        let steps = |kind| sheet.of_kind(kind).map(|it| it.die as usize).sum::<usize>();
        let count = |kind| sheet.of_kind(kind).count();
        let highlights = sheet.of_kind(FireflySet::Distinction).map(|it| it.skills.len()).sum();
        let allowance = |what, used, of| Allowance { what, used, of };
        Self {
            attributes: allowance(
                "attribute steps",
                steps(FireflySet::Attribute),
                of.attribute_steps,
            ),
            distinctions: allowance(
                "distinctions",
                count(FireflySet::Distinction),
                of.distinctions,
            ),
            highlights: allowance("highlights", highlights, of.highlights),
            skills: allowance(
                "skill steps",
                steps(FireflySet::Skill).saturating_sub(highlights),
                of.skill_steps,
            ),
            points: allowance(
                "points",
                count(FireflySet::Specialty) + steps(FireflySet::Signature),
                of.points,
            ),
            triggers: allowance(
                "triggers",
                sheet.triggers.iter().filter(|it| !it.locked).count(),
                of.triggers,
            ),
        }
    }
}

pub(crate) fn random(tx: &mut Transaction<'_>, name: Name) -> Draft {
    let mut sheet = Sheet::default();
    let mut dice = tx.pick(&[[Die::D8; 3], [Die::D10, Die::D8, Die::D6]]).to_vec();
    for attribute in &FireflySet::Attribute.rules().traits {
        sheet.put(Trait::new(FireflySet::Attribute, attribute.clone(), take(tx, &mut dice)));
    }
    let mut distinctions: Vec<_> = PARTS.distinctions.iter().collect();
    for index in 0..3 {
        let (name, skills, trigger) = take(tx, &mut distinctions);
        sheet.put(Trait {
            skills: skills.to_vec(),
            ..Trait::new(FireflySet::Distinction, name.clone(), Die::D8)
        });
        sheet.triggers.push(ready_trigger(name, trigger, index == 2));
        skills.iter().for_each(|skill| step_up(&mut sheet, skill));
    }
    for _ in 0..9 {
        // Skills that the character already has are in the draw three times, so that some become
        // strengths.
        let known =
            sheet.of_kind(FireflySet::Skill).flat_map(|it| [it.name.clone(), it.name.clone()]);
        let mut open: Vec<Name> =
            FireflySet::Skill.rules().traits.iter().cloned().chain(known).collect();
        open.retain(|skill| sheet.find(skill).is_none_or(|it| it.die < Die::D12));
        step_up(&mut sheet, tx.pick(&open));
    }
    sheet.put(Trait::new(FireflySet::Signature, tx.pick(&PARTS.signatures).clone(), Die::D8));
    let mut specialties: Vec<_> =
        PARTS.specialties.iter().filter(|(_, skill)| sheet.find(skill).is_some()).collect();
    for _ in 0..3 {
        let (name, skill) = take(tx, &mut specialties);
        sheet.put(Trait {
            skills: vec![skill.clone()],
            ..Trait::new(FireflySet::Specialty, name.clone(), Die::D6)
        });
    }
    let stats = Stats::Cortex { sheet, standing: Standing::new(Role::Player) };
    Draft::of(Profile::new(name, Role::Player), stats)
}

/// In each set that lists its traits, three of them get a d10, a d8 and a d6. The player names the
/// rest.
pub(crate) fn random_from(book: &Rulebook, tx: &mut Transaction<'_>, name: Name) -> Draft {
    let mut sheet = Sheet::default();
    for set in &book.sets {
        let mut names = set.traits.clone();
        let rest = std::iter::repeat(Die::D6).take_while(|_| set.untrained.is_none());
        for die in [Die::D10, Die::D8, Die::D6].into_iter().chain(rest).take(set.traits.len()) {
            sheet.put(Trait::new(set.name.clone(), take(tx, &mut names), die));
        }
    }
    let stats = Stats::Cortex { sheet, standing: Standing::new(Role::Player) };
    Draft::of(Profile::new(name, Role::Player), stats)
}

/// A minor character who rolls what they do, at d8.
pub(crate) fn opponent(name: Name, behaviour: &Text, quirk: &Text) -> Result<Draft> {
    let notes = Some(Text::new(&format!("{behaviour}. {quirk}."))?);
    let doing = Name::new(behaviour).unwrap_or(Name::fixed("Trouble"));
    let sheet =
        Sheet { traits: vec![Trait::new(FireflySet::Trait, doing, Die::D8)], ..Sheet::default() };
    let stats = Stats::Cortex { sheet, standing: Standing::new(Role::Minor) };
    Ok(Draft::of(Profile { notes, ..Profile::new(name, Role::Minor) }, stats))
}

fn step_up(sheet: &mut Sheet, skill: &Name) {
    let die = sheet.find(skill).map_or(Die::D4, |it| it.die);
    sheet.put(Trait::new(FireflySet::Skill, skill.clone(), die.up().unwrap_or(die)));
}

fn take<T>(tx: &mut Transaction<'_>, items: &mut Vec<T>) -> T {
    items.swap_remove(usize::from(tx.dice.roll(items.len() as u16)) - 1)
}
