//! The short way to write a trigger: a list of costs, a list of effects and one duration.
//!
//! Invariant: these are saved as they are in every format, and run only as the pieces that they
//! stand for.

use serde::{Deserialize, Serialize};

use super::{Holding, HoldingKind, Operation, Piece, Reroll, Size, Slot, Traits, Which};
use crate::rules::{
    Die, Name,
    firefly::{DieChange, Duration},
    fold,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    Points(u32),
    /// Take it at d6, or step it up.
    Complication(Name),
    StepBack(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Changes a trait's die whenever it is rolled.
    Boost(DieChange, Name),
    RerollDie,
    RerollPool,
    GainPoint,
    GainHero(Die),
    Asset(Name, Die),
    /// Steps back a complication that is chosen at the time.
    Ease,
}

impl Cost {
    pub(super) fn piece(&self, lasts: Duration) -> Piece {
        match self {
            Self::Points(points) => Operation::Spend(*points).into(),
            Self::Complication(name) => {
                let (name, die) = name.without_die();
                let taken = Holding(HoldingKind::Complication, Which::Named(name));
                Operation::Make(taken, die.map_or(Size::Usual, Size::Die)).into()
            }
            Self::StepBack(name) => Effect::Boost(DieChange::Back, name.clone()).piece(lasts),
        }
    }
}

impl Effect {
    pub(super) fn piece(&self, lasts: Duration) -> Piece {
        let piece = Piece::from(match self {
            Self::Boost(change, name) => Operation::Change(Traits::one(name.clone()), *change),
            Self::RerollDie => Operation::Reroll(Reroll::Die),
            Self::RerollPool => Operation::Reroll(Reroll::Pool),
            Self::GainPoint => Operation::Gain(1),
            Self::GainHero(die) => Operation::Hero(Size::Die(*die)),
            Self::Asset(name, die) => Operation::Make(
                Holding(HoldingKind::Asset, Which::Named(name.clone())),
                Size::Die(*die),
            ),
            Self::Ease => Operation::Shift(
                Holding(HoldingKind::Complication, Which::Asked(Slot::Eased)),
                DieChange::Back,
            ),
        });
        Piece { lasts: piece.usual_duration().map(|_| lasts), ..piece }
    }
}

/// What text that has not been read says that it costs: "Spend 1 PP to…".
pub(super) fn points_in(text: &str) -> u32 {
    let text = fold(text);
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_point = |word: &str| matches!(word, "pp" | "plot" | "point" | "points");
    let said = |at: &[&str]| match *at {
        ["spend" | "pay" | "costs", count, ..] if count.ends_with("pp") => {
            count.trim_end_matches("pp").parse().ok()
        }
        ["spend" | "pay" | "costs", "a" | "one", unit, ..] if is_point(unit) => Some(1),
        ["spend" | "pay" | "costs", "two", unit, ..] if is_point(unit) => Some(2),
        ["spend" | "pay" | "costs", count, unit, ..] if is_point(unit) => count.parse().ok(),
        _ => None,
    };
    (0..words.len()).find_map(|start| said(&words[start..])).unwrap_or(0)
}
