//! The Cortex games.

pub(crate) mod authority;
pub mod command;
pub(crate) mod export;
pub(crate) mod import;
mod rules;
pub(crate) mod screen;
pub(crate) mod seats;
pub mod view;

pub use rules::*;
