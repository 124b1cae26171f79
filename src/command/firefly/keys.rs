//! The key that stands for a die, wherever dice are picked.

use crate::{
    rules::{
        PartKind,
        firefly::{DieSource, standard_key},
    },
    view::View,
};

/// The shifted digits, in the order of the dice.
const DIFFICULTY_KEYS: [char; 5] = ['!', '@', '#', '$', '%'];
const BARE_KEYS: [char; 5] = ['^', '&', '*', '(', ')'];

pub fn die_key(view: &View, source: &DieSource) -> Option<char> {
    let keys = &view.controls.hotkeys;
    match source {
        DieSource::Bare(die) => Some(BARE_KEYS[*die as usize]),
        DieSource::Difficulty(die) => Some(DIFFICULTY_KEYS[*die as usize]),
        DieSource::Scene(id) => keys.of(*id),
        DieSource::Trait(who, name) => {
            standard_key(name).or_else(|| keys.of_part(*who, PartKind::Trait, name))
        }
        DieSource::Asset(who, name) => keys.of_part(*who, PartKind::Asset, name),
        DieSource::Complication(who, name) => keys.of_part(*who, PartKind::Harm, name),
        DieSource::Extra(_) | DieSource::Granted(..) => None,
    }
}
