//! The command language: one table of commands, and parsing, name matching and completion from it.
//!
//! Invariant: names are matched against a view, so a command can name only what its audience
//! can see. Nothing is guessed, and no word is dropped.

pub(crate) mod args;
pub(crate) mod argument;
mod catalogue;
pub mod characters;
mod complete;
pub mod counters;
pub(crate) mod game;
mod group;
mod line;
pub mod mending;
mod moves;
pub(crate) mod names;
pub(crate) mod newcomers;
pub mod pages;
pub(crate) mod parser;
pub mod plans;
pub(crate) mod prep_kind;
mod reference;
mod request;
pub mod safety;
pub mod scenes;
mod signature;
mod spoken;
pub mod story;
pub(crate) mod things;
pub mod tools;

pub use crate::table::form::{
    Answer, Choice, Listing, Offer, ParseError, ParseResult, Prompt, Typing,
};
pub use args::{dice, people, people_or_gm};
pub use argument::Arg;
pub use catalogue::available;
pub(crate) use catalogue::verbs;
pub use complete::{Completion, complete};
pub use group::Group;
pub use line::{is_gm_only, parse, script_lines, takes_dice};
pub use moves::{in_words, move_form};
pub use names::{closeness, fits};
pub use parser::{parse_dice, parse_die, quote};
pub use reference::reference;
pub use request::{Form, GM_ONLY, Question, Request};
pub use signature::{Command, Verb};
pub use spoken::{Fit, Words};
