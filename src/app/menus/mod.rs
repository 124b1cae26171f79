//! What each menu offers. Every item ends in a command or an action, so a menu can do nothing that a script cannot.

pub(super) mod cast;
pub(super) mod importing;
mod making;
pub(super) mod safety;
pub(super) mod saving;
pub(super) mod sheet;
pub(super) mod story;
pub(super) mod tools;
mod trigger;

use super::{asking::Ask, deed::Deed};
use crate::view::View;

/// Asks for the blanks of a command.
pub(super) fn form(view: &View, verb: &str) -> Deed {
    Ask::command(view, verb).into()
}
