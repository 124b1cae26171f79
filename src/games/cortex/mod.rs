//! The Cortex games.

pub mod command;
mod export;
mod firefly;
mod game;
mod import;
mod prime;
mod rules;
mod screen;
mod seats;
pub mod view;

pub(crate) use firefly::FIREFLY;
pub(crate) use game::{Cortex, CortexEngine};
pub(crate) use prime::PRIME;
pub use rules::*;
