//! 2400, and the 24XX games that packs make of it.

pub mod command;
mod export;
mod game;
mod import;
mod rules;
mod screen;
mod seats;
pub mod view;

pub(crate) use game::Xx24;
pub use rules::*;
