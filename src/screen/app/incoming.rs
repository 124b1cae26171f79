//! A file or a paste that the GM has yet to take in.

use std::rc::Rc;

use crate::{
    campaign::view::View,
    exchange::import::{Reading, Setting},
    table::{HeadingKind, Name},
};

/// A file or a paste.
#[derive(Clone, Debug, PartialEq)]
pub struct Incoming {
    pub(super) text: Rc<str>,
    /// Empty for a paste.
    pub(super) name: String,
    pub(super) path: Option<String>,
    /// What the GM has just said that some of its headings are.
    pub(super) choices: Vec<(Name, HeadingKind)>,
}

impl Incoming {
    pub fn new(text: &str, name: String, path: Option<String>) -> Self {
        Self { text: text.into(), name, path, choices: Vec::new() }
    }

    pub(super) fn setting(&self, view: &View) -> Setting {
        Setting { path: self.path.clone(), choices: self.choices.clone(), ..view.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub(super) incoming: Incoming,
    pub reading: Reading,
    /// The heading whose kind the GM has just changed.
    pub(super) changed: Option<Name>,
}
