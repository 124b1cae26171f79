//! Triggers: the table's own text, with costs that are paid and effects that are applied in one
//! action.
//!
//! Invariant: tags and words both come to one [`Reading`], and a trigger runs only as that.

mod aftermath;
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
mod usage;
mod ways;

pub use consequence::Consequence;
pub use definition::Definition;
pub use inquiry::{Inquiry, triggers};
pub use phrases::phrase;
pub use piece::{
    Clause, Holding, HoldingKind, Mention, Operation, Piece, Reading, Reroll, Size, Slot, Target,
    Timing, Traits, Trigger, Which,
};
pub(super) use saved::{SavedBoost, SavedSheet};
pub use usage::{Answers, Missing, TriggerUse};
pub use ways::Way;
