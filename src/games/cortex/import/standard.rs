//! The attributes and skills that need no label.

use crate::{
    games::cortex::{FireflySet, Rulebook, standard_spelling},
    table::Name,
};
use FireflySet::Attribute;

/// An attribute or a skill, in the spelling that the rules use.
pub fn standard(text: &str) -> Option<(FireflySet, Name)> {
    let text = if text.eq_ignore_ascii_case("labour") { "Labor" } else { text };
    // Every one is a short word, which rules out most text cheaply.
    let is_word = text.len() < 10 && text.bytes().all(|it| it.is_ascii_alphabetic());
    standard_spelling(is_word.then_some(text)?)
}

pub fn is_attribute(text: &str) -> bool {
    matches!(standard(text), Some((Attribute, _)))
}

pub fn is_ship_attribute(text: &str) -> bool {
    Rulebook::firefly().is_ship_trait(text)
}
