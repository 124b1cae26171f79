//! What each menu offers. Every item ends in a typed request, so a menu can do nothing that a
//! script cannot, and an item is listed only if it fits.

pub(super) mod cast;
mod counters;
pub(super) mod evening;
pub(super) mod imports;
pub(super) mod mending;
pub(super) mod pages;
pub(super) mod party;
pub(super) mod plans;
pub(super) mod rows;
pub(super) mod safety;
pub(super) mod saves;
pub(super) mod seats;
pub(super) mod sheet;
pub(super) mod showing;
pub(super) mod story;
pub(super) mod tools;
