//! The games, each in a folder of its own.

pub mod cortex;
pub mod xx24;
