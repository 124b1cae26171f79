//! Taking the story out: a recap in Markdown, as a page or as a folder of notes, the rolls as CSV,
//! and sheets that can be imported again.
//!
//! Invariant: every format works from one audience's presenter and view, and the packs.
//! None reads the rest of the campaign, so the players' export has no secret to leave out. People's
//! text stays text in each.

pub(crate) mod csv_row;
mod file;
mod format;
pub(crate) mod game;
mod html;
pub(crate) mod html_parts;
mod markdown;
mod narrator;
mod newcomers;
mod previously;
mod recap;
mod rolls;
pub(crate) mod sheet_lines;
mod sheets;
mod source;
mod story;
pub(crate) mod telling;
mod vault;

pub use file::Saved;
pub use format::{Error, Format};
pub use previously::Recollection;
pub use source::{Scope, Source};
pub use vault::Written;
