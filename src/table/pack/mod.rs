//! A pack: a game, or additions to one, as data. These types are the format of a pack's file, and
//! of the copy that a campaign keeps.
//!
//! Invariant: a pack holds only names, text and numbers, and nothing in it is ever run.

mod changes;
pub(crate) mod check;
mod definition;
mod fields;
mod labelled;
mod parts;
mod stack;

pub(super) use changes::{add, follow, restack};
pub use check::{Fault, GamePart, Known};
pub use definition::Pack;
pub(crate) use labelled::{Labelled, pack_fields};
pub use parts::{CounterRule, Keeper, PackTable};
pub(crate) use stack::pooled;
pub use stack::{PackInUse, Packs};
