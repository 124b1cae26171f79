//! What Firefly has and no pack can: its way of making characters, and its episode guide.

pub mod creation;
mod growth;
mod sets;
mod sheet;

pub use growth::Growth;
pub use sets::{FireflySet, standard_spelling};
