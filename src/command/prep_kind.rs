//! The ways to add to a prepared scene, of which a game may have its own.

use super::{Form, ParseResult};
use crate::{campaign::view::View, table::Prep};

/// One way to add to a prepared scene: the word for it, how the rest is read, and how it is asked.
#[derive(Clone, Copy)]
pub struct PrepKind {
    pub word: &'static str,
    pub help: &'static str,
    /// Whether `secret` may stand before it.
    pub may_be_secret: bool,
    /// Players will see it when the scene starts, unless it is secret.
    pub is_public: bool,
    /// Its key in a menu, unless that has an editor for it.
    pub key: Option<char>,
    pub read: fn(&str, bool, &View) -> ParseResult<Prep>,
    pub ask: fn(bool, &View) -> Form<Prep>,
}
