//! Where the shared commands turn to whichever game the campaign plays.

use super::{Group, Verb, prep_kind::PrepKind};
use crate::{
    campaign::view::View,
    games::{cortex, xx24},
    table::{Character, Role, RuleSet},
};

pub(super) fn verbs(rules: RuleSet, group: Group) -> Vec<Verb> {
    match rules {
        RuleSet::Firefly => cortex::command::verbs(group),
        RuleSet::Xx24 => xx24::command::verbs(group),
    }
}

pub(super) fn roles(rules: RuleSet) -> &'static [(&'static str, Role)] {
    let all = &[
        ("pc", Role::Player),
        ("npc", Role::Major),
        ("ship", Role::Ship),
        ("rival", Role::GmShip),
        ("minor", Role::Minor),
        ("extra", Role::Extra),
    ];
    match rules {
        RuleSet::Firefly => all,
        RuleSet::Xx24 => &all[..4],
    }
}

pub(super) fn prep_kinds(rules: RuleSet) -> &'static [PrepKind] {
    match rules {
        RuleSet::Firefly => &cortex::command::PREP_KINDS,
        RuleSet::Xx24 => &[],
    }
}

/// The names that can stand in a roll as this character's: with `is_lent`, before `from`.
pub(super) fn roll_words(view: &View, character: Option<&Character>, is_lent: bool) -> Vec<String> {
    match view.rules {
        RuleSet::Firefly => cortex::command::roll_words(view, character, is_lent),
        RuleSet::Xx24 => {
            character.map(|it| xx24::command::roll_words(it, is_lent)).unwrap_or_default()
        }
    }
}
