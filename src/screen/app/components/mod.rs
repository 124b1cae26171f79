//! The things that open over the table.
//!
//! Invariant: none of them imports another. What one needs of the rest is handed to it.

pub(super) mod composer;
pub(crate) mod form;
pub(super) mod help;
pub(crate) mod menu;
pub(super) mod notebook;
pub(super) mod prompt;
pub(super) mod search;
pub(super) mod statistics;
