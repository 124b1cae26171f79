//! Reading what people already have: stat blocks, spreadsheets, JSON exports and roll tables.
//!
//! Invariant: text goes in and one action comes out, with no I/O. What is in doubt is kept and
//! reported, and never made a trait, a name or a row.

mod cast;
mod counters;
mod error;
mod field;
mod file;
mod game;
mod grid;
mod list;
mod markup;
mod pack;
mod prep;
mod preview;
mod setting;
mod sheet;
mod spreadsheet;
mod stat_block;
mod syntax;
mod table;
mod wrapping;

pub use error::Error;
pub use file::{name_of, text_in, text_of};
pub use game::spell_trait;
pub use game::{has_quantity, spell_tag};
pub use pack::{fit_pack, found_pack, looks_like_a_pack, read_pack};
pub use prep::is_prep;
pub use setting::Setting;
pub use syntax::{quoted, spell_name, spell_text};

// The vocabulary that every file here shares.
use crate::rules::{Action, Die, Draft, Id, Name, Role, RuleSet, Stats, Text, clean, fold, limits};
use {
    cast::*,
    field::*,
    game::{is_attribute, is_rating, is_standard, mentions_rules},
    list::*,
    markup::*,
    sheet::*,
    syntax::*,
};
use {
    serde_json::Value,
    std::{
        collections::*,
        mem::{replace, take},
    },
};

type Result<T> = std::result::Result<T, Error>;

/// These keep the work small whatever is fed in. Blank lines and JSON do not count.
const MOST_LINES: usize = 100_000;

const LONGEST_LINE: usize = 200_000;
const NOT_TEXT: &str = "What is not text, such as a workbook, a Word file or a PDF,";

/// What to read the text as. A sheet that says it is a ship or the GM's is that even among `Pc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Pc,
    Npc,
    Table,
    Pack,
    /// An evening's scenes, pages, tables and GM characters.
    Prep,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub action: Action,
    /// Each sheet or table as it was understood, in plain lines.
    pub preview: Vec<String>,
    /// What was not understood or is in doubt, with whose it is and which line.
    pub kept: Vec<String>,
}

/// `fallback_name` is for a sheet or table that gives none, and is usually the file's.
pub fn read(
    text: &str,
    setting: impl Into<Setting>,
    kind: ImportKind,
    fallback_name: &str,
) -> Result<Found> {
    if text.len() as u64 > limits::FILE {
        return Err(Error::past_limit(limits::FILE, "bytes"));
    }
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let text = unfenced(text.replace(['\u{A0}', '\u{202F}'], " "));
    let setting = setting.into();
    if kind == ImportKind::Pack {
        return pack::read(&text, &setting);
    }
    if looks_like_a_pack(&text) {
        return Err(Error::new("This looks like a pack; import it as one"));
    }
    let start = fold(&text.chars().filter(|c| !c.is_whitespace()).take(9).collect::<String>());
    let starts = |marks: &str| marks.split(' ').any(|it| start.starts_with(it));
    let json = match () {
        _ if text.contains('\0') || starts("%pdf") => Err(Error::unread(NOT_TEXT)),
        _ if starts("<!doctype <html <?xml {\\rtf") => Err(Error::unread("HTML, XML or RTF")),
        _ if start.is_empty() => {
            Err(Error::new("There is nothing in it; give a sheet or a roll table"))
        }
        // `[b]Name[/b]` and `{{Infobox}}` start with a bracket too.
        _ if starts("{\" {} [{ [\"")
            || ["\"traitSets\": [", "\"range\":"].iter().any(|it| text.contains(it)) =>
        {
            serde_json::from_str(&text).map(Some).map_err(|cause| {
                Error::new(format!("The JSON is broken ({cause}); mend it, or export it again"))
            })
        }
        _ if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES => {
            Err(Error::past_limit(MOST_LINES, "lines"))
        }
        _ if text.lines().any(|line| line.len() > LONGEST_LINE) => {
            Err(Error::past_limit(LONGEST_LINE, "bytes in one line"))
        }
        _ => Ok(None),
    }?;
    match kind {
        ImportKind::Prep if json.is_some() => Err(Error::unread("Prep in JSON"))?,
        ImportKind::Prep => return prep::read(&text, &setting, fallback_name),
        ImportKind::Pc | ImportKind::Npc if is_prep(&text) => Err(Error::new(
            "This has scenes or handouts, and so is an evening's prep; import it with --as prep",
        ))?,
        _ => {}
    }
    if kind == ImportKind::Table {
        return table::read(&text, json, fallback_name);
    }
    let mut cast = CastReader::new(setting, kind);
    if let Some(json) = json {
        game::read_json(&json, &mut cast)?;
    } else if !spreadsheet::read(&text, &mut cast)? {
        stat_block::read(grid::flattened(lines(&text)), &mut cast)?;
    }
    cast.finish(fallback_name)
}

/// Without the code fence that a chat puts around the whole of it. The lines keep their numbers.
fn unfenced(text: String) -> String {
    match text.split("```").collect::<Vec<_>>()[..] {
        [before, inside, after] if before.trim().is_empty() && after.trim().is_empty() => {
            format!("{before}{}", inside.trim_start_matches(char::is_alphanumeric))
        }
        _ => text,
    }
}
