//! The part of a sheet that a game reads for itself.

use super::{ImportKind, field::Field, list::Leftovers, markup::SourceLine};
use crate::table::{Id, Name, Role, Stats};

/// A line, or what follows its field, for the game to read.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub field: Option<Field>,
    /// The field is on this line, and not above it.
    pub is_inline: bool,
    /// The field has a number, as in "Distinction 2", so this is one thing and no list.
    pub is_single: bool,
    pub line: &'a SourceLine,
    pub text: &'a str,
    pub ahead: &'a [SourceLine],
    pub role: Option<Role>,
}

/// The part of one sheet that is the game's own.
pub trait StatsReader {
    fn knows(&self, field: Field) -> bool;

    fn read(&mut self, passage: Passage) -> Leftovers;

    /// Nothing more belongs to the trait above.
    fn begin_section(&mut self) {}

    fn longest_list(&self) -> usize;

    /// What the finished sheet suggests may have been read the wrong way.
    fn doubt(&self) -> Option<&'static str> {
        None
    }

    /// The game's nearest to the `stated` role, or else what the sheet looks like.
    fn role(&self, stated: Option<Role>, kind: ImportKind) -> Role;

    fn stats(&self, name: &Name, role: Role, seen: &[Field], mob: Option<Id>) -> Stats;
}
