//! Triggers: the table's own text, with costs that are paid and effects that are applied in one
//! action.
//!
//! Invariant: tags and words both come to one [`Reading`], and a trigger runs only as that.

mod consequence;
mod definition;
mod ending;
mod firing;
mod idleness;
mod inquiry;
mod phrases;
mod piece;
mod questions;
mod reader;
mod saved;
mod tracing;
mod ways;

use serde::Serialize;

pub use consequence::Consequence;
pub use definition::Definition;
pub use inquiry::{Answers, Inquiry, Missing, TriggerUse};
pub use phrases::phrase;
pub use piece::{
    Clause, Holding, HoldingKind, Mention, Operation, Piece, Reading, Reroll, Size, Slot, Target,
    Timing, Traits, Which,
};
pub(super) use saved::{SavedBoost, SavedSheet};
pub use ways::Way;

use super::{Rulebook, Sheet};
use crate::table::{Cast, Character, Id, Name, Role, Text, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trigger {
    pub name: Name,
    /// The distinction or signature asset that it belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub on: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    /// It is saved, and not worked out again, so that a better reader cannot change a trigger that
    /// is in play.
    pub does: Reading,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
}

impl Trigger {
    /// What its text says, on this sheet.
    pub fn as_written(&self, sheet: &Sheet, book: &Rulebook) -> Reading {
        Reading::of(self.text.as_deref().unwrap_or_default(), sheet, book)
    }

    /// New words are read, unless the GM has said what the trigger does.
    pub fn reworded(&self, text: Option<Text>, sheet: &Sheet, book: &Rulebook) -> Self {
        let new = Self { text, ..self.clone() };
        if self.does.is_corrected { new } else { Self { does: new.as_written(sheet, book), ..new } }
    }

    pub fn ways(&self, sheet: &Sheet, book: &Rulebook) -> Vec<Way> {
        Way::all(&self.does.clauses, sheet, book)
    }

    /// Whether some way of using it is a point for playing to type.
    pub fn earns(&self) -> bool {
        let gains = self.does.pieces().any(|it| matches!(it.does, Operation::Gain(_)));
        gains && Way::of_clauses(&self.does.clauses).iter().any(Way::earns)
    }
}

/// The triggers that `user` can call on, each with its owner: their own, then for crew those of the
/// crew's ships.
pub fn triggers<'a>(
    user: &'a Character,
    cast: &'a Cast,
) -> impl Iterator<Item = (Id, &'a Trigger)> {
    let ships =
        cast.iter().filter(|it| user.is_player() && it.role() == Role::Ship && it.is_active());
    [user]
        .into_iter()
        .chain(ships)
        .filter_map(|owner| owner.cortex().ok())
        .flat_map(|owner| owner.sheet.triggers.iter().map(move |it| (owner.id, it)))
}
