//! What each menu offers. Every item ends in a typed request, so a menu can do nothing that a
//! script cannot, and an item is listed only if it fits.

pub(super) mod cast;
mod character;
pub(super) mod evening;
pub(super) mod exports;
pub(super) mod imports;
pub(super) mod log;
pub(super) mod mending;
pub(super) mod outline;
pub(super) mod pages;
mod pictures;
pub(super) mod plans;
pub(super) mod previously;
mod private_notes;
pub(super) mod revealing;
pub(super) mod rows;
pub(super) mod safety;
pub(super) mod saves;
pub(super) mod scenes;
pub(super) mod seats;
pub(super) mod sheet;
pub(super) mod showing;
pub(super) mod trackers;
