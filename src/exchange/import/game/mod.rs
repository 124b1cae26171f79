//! What differs between the games.

mod ratings;

pub use crate::games::{
    cortex::import::{
        is_attribute, is_hinder, is_ship_attribute, mentions_rules, read_json, spell_trait,
        unmarked,
    },
    xx24::import::{has_quantity, spell_tag},
};
pub use ratings::{is_rating, is_standard};

use super::{
    field::Field,
    list::{Layout, items},
    setting::Setting,
    stats::StatsReader,
};
use crate::{
    games::{cortex, xx24},
    table::RuleSet,
};
use RuleSet::{Firefly, Xx24};

pub fn reader(setting: &Setting) -> Box<dyn StatsReader> {
    match setting.rules {
        Firefly => Box::new(cortex::import::CortexReader::default()),
        Xx24 => Box::new(xx24::import::Xx24Reader::new(setting.packs.clone())),
    }
}

pub fn example(rules: RuleSet) -> &'static str {
    if rules == Firefly { "Mental d8, Fly d10" } else { "Skills: Hacking d8" }
}

pub fn named(words: &str) -> Option<RuleSet> {
    match words {
        "firefly" | "firefly rpg" => Some(Firefly),
        "2400" | "24xx" => Some(Xx24),
        _ => None,
    }
}

/// The one game whose sheets have this field.
pub fn owning(field: Field) -> Option<RuleSet> {
    use Field::*;
    match field {
        Distinctions | Signatures | Highlights | Points | HeroDice => Some(Firefly),
        Credits | Hindrances | Defences | Risks | Functions => Some(Xx24),
        _ => None,
    }
}

/// What a sheet has shown of its game.
#[derive(Default)]
pub struct Evidence {
    pub stated: Option<RuleSet>,
    pub attributes: usize,
    pub has_dice: bool,
    firefly: usize,
    firefly_skills: usize,
    xx24: usize,
}

impl Evidence {
    /// A Firefly sheet may list credits, so only one with nothing of Firefly's is taken for 2400's.
    pub fn game(&self) -> Option<RuleSet> {
        self.stated.or(match (self.firefly, self.firefly_skills, self.xx24) {
            (2.., ..) | (_, 3.., 0) => Some(Firefly),
            (0, 0, 1..) => Some(Xx24),
            _ => None,
        })
    }

    pub fn any(&self) -> bool {
        self.firefly + self.firefly_skills + self.xx24 > 0
    }

    pub fn see_field(&mut self, field: Field) {
        self.firefly += 2 * usize::from(owning(field) == Some(Firefly));
        self.xx24 += usize::from(owning(field) == Some(Xx24));
    }

    /// A minor Firefly character may be good at Stealth, so that counts only if it `lists_skills`.
    pub fn see_traits(&mut self, text: &str, lists_skills: bool) {
        for item in items(text, Layout::Described, true).unwrap_or_default() {
            let (name, is_rated) = (item.head, item.die.is_some());
            self.has_dice |= item.is_rated();
            self.attributes += usize::from(is_rated && is_attribute(name));
            match (is_standard(name), xx24::import::is_skill(name)) {
                (true, false) if is_rated && is_attribute(name) => self.firefly += 1,
                (true, false) if is_rated => self.firefly_skills += 1,
                (false, true) if lists_skills => self.xx24 += 1,
                _ => {}
            }
        }
    }
}
