//! Taking in a file of prep, for the first time or again.
//!
//! Invariant: what the file did not change is not touched, and play is left alone: nobody is
//! revealed, moved or healed, no clue is found or lost, and players are given no word of it.

mod casting;
mod fingerprints;
mod importer;
mod matching;
mod merge;
mod namesakes;
mod parts;
mod sheets;
mod source;
mod thing;
mod words;

pub use fingerprints::digest;
pub(super) use importer::take_in;
pub use parts::{Casting, Embedded, Fate, PrepChange, PrepPart, Prepared, SceneDraft};
pub use source::{HeadingKind, Origin, Source};

pub(crate) use merge::Merge;
