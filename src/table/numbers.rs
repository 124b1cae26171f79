//! The number that stands for each player's character on the GM's screen.
//!
//! Invariant: a number stays with its character for as long as they are in play, whoever else comes
//! or goes, so the numbers are part of the campaign. They are handed out here alone.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{Id, List, list::keyed};

pub type Numbers = List<PlayerNumber>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedNumber")]
pub struct PlayerNumber {
    pub id: Id,
    /// `None` for what had a letter in format 2, until the next action drops it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digit: Option<char>,
}

/// Format 2 gave a key to every character and scene trait, and to the parts of each sheet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedNumber {
    id: Id,
    #[serde(default, alias = "key")]
    digit: Option<char>,
    #[serde(default, rename = "parts")]
    _parts: IgnoredAny,
}

keyed!(PlayerNumber);

impl From<SavedNumber> for PlayerNumber {
    fn from(SavedNumber { id, digit, .. }: SavedNumber) -> Self {
        Self { id, digit: digit.filter(|digit| ('1'..='9').contains(digit)) }
    }
}

impl Numbers {
    pub fn of(&self, who: Id) -> Option<char> {
        self.get(who)?.digit
    }
}
