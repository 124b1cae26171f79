//! The number that stands for each player's character on the GM's screen.
//!
//! Invariant: a number stays with its character for as long as they are in play, whoever else comes
//! or goes, so the numbers are part of the campaign. They are handed out here alone.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{Campaign, Id, List, list::keyed};

pub type Numbers = List<PlayerNumber>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedNumber")]
pub struct PlayerNumber {
    pub id: Id,
    /// `None` for what had a letter in format 2, until the next action drops it.
    #[serde(skip_serializing_if = "Option::is_none")]
    digit: Option<char>,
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

impl Campaign {
    /// The numbers as they should be: those that still hold, and the lowest that is free for each
    /// who has none. The dead and the retired keep theirs, but are given none.
    pub fn current_numbers(&self) -> Numbers {
        let mut free: Vec<char> = ('1'..='9').collect();
        let players = self.characters.iter().filter(|it| it.is_player());
        let kept = players.map(|character| {
            let held = self.numbers.of(character.id);
            let place = free.iter().position(|&digit| Some(digit) == held);
            (character, place.map(|place| free.remove(place)))
        });
        let kept: Vec<_> = kept.collect();
        let mut free = free.into_iter();
        let granted = kept.into_iter().filter_map(|(character, kept)| {
            let digit = kept.or_else(|| if character.is_gone() { None } else { free.next() })?;
            Some(PlayerNumber { id: character.id, digit: Some(digit) })
        });
        granted.collect()
    }

    /// A new episode frees the numbers of those who have gone.
    pub(super) fn free_numbers(&mut self) {
        for gone in self.characters.iter().filter(|it| it.is_gone()) {
            self.numbers.take(gone.id);
        }
    }
}
