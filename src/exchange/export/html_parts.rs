//! The pieces of the page that a game writes too.

use std::fmt;

use crate::table::{Name, PartKind};

/// People's text, which is the only way that any gets onto the page.
pub struct Escaped<'a>(pub &'a str);

/// What stands under one heading of a sheet.
pub struct SheetBlock {
    pub(super) heading: std::borrow::Cow<'static, str>,
    /// What its first line is, by which a game knows the section.
    pub first: Option<(PartKind, Name)>,
    /// As HTML.
    pub items: Vec<String>,
    /// The items run on, rather than take a line each.
    pub is_run: bool,
}

impl SheetBlock {
    pub fn run(heading: &'static str, item: String) -> Self {
        Self { heading: heading.into(), first: None, items: vec![item], is_run: true }
    }
}

pub fn small(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" <small>{}</small>", Escaped(text)) }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\n' => f.write_str("<br>"),
            _ => fmt::Write::write_char(f, c),
        })
    }
}
