//! Reading what people already have: stat blocks, spreadsheets, Cortex Toolkit files and roll tables.
//!
//! Invariant: text goes in and one action comes out, with no I/O. What is not understood is kept and reported,
//! never dropped or guessed at.

mod block;
mod entry;
mod error;
mod firefly;
mod grid;
mod label;
mod markup;
mod pending;
mod preview;
mod range;
mod sheets;
mod signs;
mod spreadsheet;
mod syntax;
mod table;
mod toolkit;
mod trigger;
mod xx24;

pub use error::Error;
pub use syntax::{quoted, spell_name, spell_text, spell_trait};

use crate::rules::{Action, RuleSet, limits};

/// Lines that are not blank. This and the next keep the work small whatever is fed in.
const MOST_LINES: usize = 100_000;
/// Bytes in one line of anything but JSON.
const LONGEST_LINE: usize = 200_000;

/// What the text is to be read as. A sheet that says it is a ship or the GM's is that even among `Pc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Pc,
    Npc,
    Table,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub action: Action,
    /// Each sheet or table as it was understood, in plain lines.
    pub preview: Vec<String>,
    /// What was not understood, with whose it is and which line. A sheet has it in its notes.
    pub kept: Vec<String>,
}

/// `fallback_name` is for a sheet or table that gives none, and is usually the file's.
pub fn read(
    text: &str,
    rules: RuleSet,
    kind: ImportKind,
    fallback_name: &str,
) -> Result<Found, Error> {
    if text.len() as u64 > limits::FILE {
        return Err(Error::TooMany { what: "bytes", most: limits::FILE as usize });
    }
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let text = unfenced(text.replace(syntax::FIXED_SPACES, " "));
    if text.contains('\0') {
        return Err(Error::NotText);
    }
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    let is_json = toolkit::is_json(&text);
    if !is_json {
        check_size(&text)?;
    }
    if kind == ImportKind::Table {
        return if is_json { Err(Error::NoTable) } else { table::read(&text, fallback_name) };
    }
    let mut sheets = sheets::Sheets::new(rules, kind);
    if is_json {
        toolkit::read(&text, &mut sheets)?;
    } else if let Some(rows) = spreadsheet::rows(&text)? {
        spreadsheet::read(&rows, &mut sheets)?;
    } else {
        block::read(&grid::flattened(markup::lines(&text)), &mut sheets)?;
    }
    sheets.finish(fallback_name)
}

/// Without the code fence that a chat or a note puts around the whole of it. The lines keep their numbers.
fn unfenced(text: String) -> String {
    let start = text.len() - text.trim_start().len();
    let fenced =
        text.trim().strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
    fenced.map(|(_, inside)| format!("{}\n{inside}", &text[..start])).unwrap_or(text)
}

fn check_size(text: &str) -> Result<(), Error> {
    if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES {
        return Err(Error::TooMany { what: "lines", most: MOST_LINES });
    }
    match text.lines().any(|line| line.len() > LONGEST_LINE) {
        true => Err(Error::TooMany { what: "bytes in one line", most: LONGEST_LINE }),
        false => Ok(()),
    }
}
