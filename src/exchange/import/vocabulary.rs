//! The words that any game knows. A sheet is laid out by these before its game is certain.

use std::collections::HashMap;

use super::field::Field;
use crate::table::{Name, RuleSet};

/// Those words, with any that the campaign's packs add.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// By their words, in small letters. They come before any game's.
    pub labels: HashMap<String, Field>,
    /// The traits that need no label.
    pub listed: Vec<Name>,
    /// Those of them that a sheet usually opens with.
    pub attributes: Vec<Name>,
    /// The tracks of harm, each of which may head a column.
    pub tracks: Vec<Name>,
}

impl Vocabulary {
    pub fn lists(&self, name: &str) -> bool {
        self.listed.iter().any(|it| it.is(name))
    }

    pub fn is_rating(&self, name: &str) -> bool {
        self.lists(name) || self.tracks.iter().any(|it| it.is(name)) || is_rating(name)
    }

    pub fn is_standard(&self, name: &str) -> bool {
        self.lists(name) || is_standard(name)
    }

    pub fn is_attribute(&self, name: &str) -> bool {
        match &self.attributes[..] {
            [] => is_attribute(name),
            own => own.iter().any(|it| it.is(name)),
        }
    }

    /// How many a whole sheet has.
    pub fn attribute_count(&self) -> usize {
        if self.attributes.is_empty() { 3 } else { self.attributes.len() }
    }
}

fn is_rating(name: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().is_rating(name))
}

pub fn is_standard(name: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().is_standard(name))
}

pub fn is_attribute(name: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().is_attribute(name))
}

pub fn is_ship_attribute(name: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().is_ship_attribute(name))
}

pub fn mentions_rules(text: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().mentions_rules(text))
}

pub fn is_hinder(text: &str) -> bool {
    RuleSet::ALL.iter().any(|rules| rules.game().is_hinder(text))
}

/// The game that these words, in small letters, name.
pub fn game_named(words: &str) -> Option<RuleSet> {
    RuleSet::ALL.into_iter().find(|rules| {
        rules.key() == words
            || rules.title().eq_ignore_ascii_case(words)
            || rules.game().aliases().contains(&words)
    })
}
