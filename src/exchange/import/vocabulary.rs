//! The words that any game knows. A sheet is laid out by these before its game is certain.

use crate::table::RuleSet;

pub fn is_rating(name: &str) -> bool {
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
