//! What a move can name on a sheet.

use super::{Id, Name};

/// Something that a character has, and that a roll or a move can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub owner: Id,
    pub kind: PartKind,
    pub name: Name,
}

impl Part {
    pub fn new(owner: Id, kind: PartKind, name: Name) -> Self {
        Self { owner, kind, name }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Trait,
    Asset,
    Trigger,
    Harm,
    Item,
    Defence,
    Risk,
}
