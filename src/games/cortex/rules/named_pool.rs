//! A name and some dice that the GM rolls: a crisis, a challenge, a mob, a boss or the doom pool.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::table::{Die, Id, Keyed, Mark, Name, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedPool {
    pub id: Id,
    pub name: Name,
    /// With none, it is overcome.
    pub dice: Vec<Die>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// It stands in for the bank, whatever it has been renamed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_doom: bool,
}

impl Keyed for NamedPool {
    fn id(&self) -> Id {
        self.id
    }
}

pub(super) const DOOM: &str = "Doom";

impl NamedPool {
    pub(super) fn doom(id: Id, dice: Vec<Die>) -> Self {
        Self {
            id,
            name: Name::fixed(DOOM),
            dice: largest_first(dice),
            secret: false,
            is_doom: true,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { id: self.id, secret: self.secret }
    }

    pub fn sorted_dice(&self) -> Vec<Die> {
        largest_first(self.dice.clone())
    }

    /// The dice that the GM could spend in place of points, the smallest first.
    pub fn spendable(&self) -> Vec<Die> {
        self.sorted_dice().into_iter().rev().filter(|&die| die >= Die::D6).collect()
    }

    /// The die that an effect wears: of those that it outdoes the named one or the largest, and
    /// with none the smallest.
    pub fn target(&self, effect: Die, named: Option<Die>) -> Option<Die> {
        let outdone = || self.dice.iter().copied().filter(|&die| die < effect);
        let named = outdone().find(|&die| Some(die) == named);
        named.or(outdone().max()).or(self.dice.iter().copied().min())
    }

    /// Its dice once an effect has worn it. A larger effect removes a die, and any other steps it
    /// down.
    pub fn worn(&self, effect: Die, named: Option<Die>) -> Vec<Die> {
        let target = self.target(effect, named);
        let mut dice = self.dice.clone();
        if let Some(place) = dice.iter().position(|&die| Some(die) == target) {
            let old = dice.remove(place);
            dice.extend(old.back().filter(|_| effect <= old));
        }
        largest_first(dice)
    }
}

pub(super) fn largest_first(mut dice: Vec<Die>) -> Vec<Die> {
    dice.sort_by_key(|&die| Reverse(die));
    dice
}
