//! Reading what people already have: stat blocks, spreadsheets, JSON exports and roll tables.
//!
//! Invariant: text goes in and one action comes out. Only `file.rs` and `prep/pictures.rs` read
//! files. What is in doubt is kept and reported, and never made a trait, a name or a row.

pub(crate) mod cast;
mod characters;
mod counters;
mod error;
pub(crate) mod evidence;
pub(crate) mod field;
mod file;
mod foreign;
mod found;
pub(crate) mod game;
mod grid;
pub(crate) mod list;
pub(crate) mod markup;
pub(crate) mod names;
mod pack;
mod prep;
mod preview;
mod reader;
mod setting;
pub(crate) mod sheet;
pub(crate) mod spelling;
mod spreadsheet;
mod stat_block;
pub(crate) mod stats;
pub(crate) mod syntax;
mod table;
mod text;
pub(crate) mod vocabulary;
mod wrapping;

pub use error::Error;
pub(crate) use error::Result;
pub use file::{name_of, path_of, text_in, text_of};
pub use found::{Found, ImportKind};
pub use pack::{PackText, looks_like_a_pack, read_pack};
pub use prep::{Reading, summary};
pub use reader::{digest_of, read, read_prep, recognise};
pub use setting::Setting;
pub use spelling::{spell_name, spell_skill, spell_text};
pub use syntax::quoted;
