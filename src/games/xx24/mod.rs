//! 2400, and the 24XX games that packs make of it.

pub(crate) mod authority;
pub mod command;
pub(crate) mod export;
pub(crate) mod import;
mod rules;
pub(crate) mod screen;
pub(crate) mod seats;
pub mod view;

pub use rules::*;
