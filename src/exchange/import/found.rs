//! What a text is read as, and what is found in it.

use crate::table::Action;

/// What to read the text as. A sheet that says it is a ship or the GM's is that even among `Pc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Pc,
    Npc,
    Table,
    Pack,
    /// An evening's scenes, pages, tables and GM characters.
    Prep,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub action: Action,
    /// Each sheet or table as it was understood, in plain lines.
    pub preview: Vec<String>,
    /// What was not understood or is in doubt, with whose it is and which line.
    pub kept: Vec<String>,
}
