//! The games, each in a folder of its own.

pub mod cortex;
pub mod packs;
pub mod xx24;
