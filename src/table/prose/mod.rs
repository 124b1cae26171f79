//! The Markdown of titles, pages and scenes: what the GM reads of it, and what players get.
//!
//! Invariant: players get only what is known to be plain. Whatever is in doubt is the GM's.

mod embeds;
mod enclosures;
mod labels;
mod layout;
mod links;
mod marked;
mod parser;
mod readings;
mod release;
mod tree;
mod withheld;
mod writer;

pub use embeds::{Embed, embeds, without_embed};
pub use enclosures::{MASK, Masked};
pub use labels::{has_game_masters_label, is_secret_label, mentions_secret};
pub use layout::{Block, blocks};
pub use links::{link_name, links, relinked};
pub use marked::{Quotes, marked_secrets};
pub use parser::{Medium, parse};
pub use readings::{
    Run, escaped_title, for_players, paragraphs, readable, runs, title, title_and_remarks,
};
pub use release::let_through;

use readings::{remarks, written};
use withheld::{Withheld, withheld};
use writer::{Reader, Writer};

#[cfg(test)]
mod tests;
