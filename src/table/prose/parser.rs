//! The one Markdown parser, and the places where a text is shown.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser};

/// How some Markdown reaches the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Title,
    Aloud,
    Clue,
    Handout,
}

/// The tree of some Markdown, as each node's start and end with its place in the text.
pub fn parse(markdown: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_WIKILINKS
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH;
    Parser::new_ext(markdown, options).into_offset_iter()
}
