//! Reading what people already have: stat blocks, spreadsheets, JSON exports and roll tables.
//!
//! Invariant: text goes in and one action comes out. Only `file.rs` does I/O, to read the text.
//! What is in doubt is kept and reported, and never made a trait, a name or a row.

pub(crate) mod cast;
mod counters;
mod error;
pub(crate) mod field;
mod file;
mod foreign;
pub(crate) mod game;
mod grid;
pub(crate) mod list;
pub(crate) mod markup;
pub(crate) mod names;
mod pack;
mod prep;
mod preview;
mod setting;
pub(crate) mod sheet;
mod spreadsheet;
mod stat_block;
pub(crate) mod syntax;
mod table;
mod wrapping;

pub use error::Error;
pub use file::{name_of, path_of, text_in, text_of};
pub use game::{has_quantity, spell_tag, spell_trait};
pub use pack::{check_pack, fit_pack, found_pack, looks_like_a_pack, read_pack};
pub use prep::{Reading, summary};
pub use setting::Setting;
pub use syntax::{quoted, spell_name, spell_skill, spell_text};

use serde_json::Value;

use crate::table::{Action, digest, fold, limits};
use cast::CastReader;
use prep::Document;

pub(crate) type Result<T> = std::result::Result<T, Error>;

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
    let (text, setting) = (normalised(text)?, setting.into());
    if kind == ImportKind::Pack {
        return pack::read(&text, &setting);
    }
    if looks_like_a_pack(&text) {
        return Err(Error::new("This looks like a pack; import it as one"));
    }
    let json = json_in(&text)?;
    match kind {
        ImportKind::Prep if json.is_some() => Err(Error::unread("Prep in JSON")),
        ImportKind::Prep => Document::parse(&text).read(&setting, fallback_name)?.found(&setting),
        ImportKind::Table => table::read(&text, json.as_ref(), fallback_name),
        _ if says_it_is_prep(&text) => Err(Error::new(
            "This has scenes or handouts, and so is an evening's prep; import it with --as prep",
        )),
        _ => sheets(&text, json.as_ref(), setting, kind)?.finish(fallback_name),
    }
}

/// Reads a text as what it plainly is. `None` if the GM has to say, as for a sheet that names
/// neither its player nor its kind: taking a villain for crew would show players her sheet.
pub fn recognise(
    text: &str,
    setting: impl Into<Setting>,
    fallback_name: &str,
) -> Result<Option<(ImportKind, Found)>> {
    let (text, setting) = (normalised(text)?, setting.into());
    if looks_like_a_pack(&text) {
        return Ok(Some((ImportKind::Pack, pack::read(&text, &setting)?)));
    }
    let json = json_in(&text)?;
    let document = Document::parse(if json.is_none() { &text } else { "" });
    let reading = document.read(&setting, fallback_name);
    let as_prep =
        |reading: Result<Reading>| Ok(Some((ImportKind::Prep, reading?.found(&setting)?)));
    let has_rolls = json.is_some() || table::has_rolls(&text);
    // A roll table may stand under a quotation, and a sheet may well have one.
    let scenes =
        reading.as_ref().map_or(0, |it| if has_rolls { it.peopled_scenes() } else { it.scenes() });
    if scenes > 1 || document.says_it_is_prep() {
        return as_prep(reading);
    }
    match sheets(&text, json.as_ref(), setting.clone(), ImportKind::Pc) {
        Ok(cast) if cast.has_sheet() && cast.says_whose() => {
            Ok(Some((ImportKind::Pc, cast.finish(fallback_name)?)))
        }
        _ if scenes > 0 => as_prep(reading),
        // A table's heading or a line of notes, such as "Weather d4", reads as a trait.
        Ok(cast)
            if cast.has_sheet()
                && (cast.names_a_game() || !has_rolls && document.headings() < 4) =>
        {
            cast.finish(fallback_name).map(|_| None)
        }
        other if has_rolls => match table::read(&text, json.as_ref(), fallback_name) {
            Ok(found) => Ok(Some((ImportKind::Table, found))),
            Err(error) => Err(other.err().unwrap_or(error)),
        },
        // YAML has comments that read as headings.
        _ if document.headings() > 1 && foreign::refuse(&text, ImportKind::Table).is_ok() => {
            as_prep(reading)
        }
        other => other.map(|_| None),
    }
}

/// Prep as it was understood, with whatever faults it has.
pub fn read_prep(text: &str, setting: &Setting, name: &str) -> Result<Reading> {
    let text = normalised(text)?;
    match json_in(&text)? {
        Some(_) => Err(Error::unread("Prep in JSON")),
        None => Document::parse(&text).read(setting, name),
    }
}

/// What a campaign remembers of a file of prep, to tell when it has changed.
pub fn digest_of(text: &str) -> Option<String> {
    normalised(text).ok().map(|text| digest(&text))
}

fn says_it_is_prep(text: &str) -> bool {
    let folded = fold(text);
    (folded.contains("scene") || folded.contains("handout"))
        && Document::parse(text).says_it_is_prep()
}

fn normalised(text: &str) -> Result<String> {
    if text.len() as u64 > limits::FILE {
        return Err(Error::past_limit(limits::FILE, "bytes"));
    }
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(unfenced(text.replace(['\u{A0}', '\u{202F}'], " ")))
}

/// `None` for plain text. What is neither that nor JSON, or is past a limit, is refused.
fn json_in(text: &str) -> Result<Option<Value>> {
    let start = fold(&text.chars().filter(|c| !c.is_whitespace()).take(9).collect::<String>());
    let starts = |marks: &str| marks.split(' ').any(|it| start.starts_with(it));
    if text.contains('\0') || starts("%pdf") {
        return Err(Error::unread(NOT_TEXT));
    }
    if starts("<!doctype <html <?xml {\\rtf") {
        return Err(Error::unread("HTML, XML or RTF"));
    }
    if start.is_empty() {
        return Err(Error::new("There is nothing in it; give prep, a sheet or a roll table"));
    }
    // `[b]Name[/b]` and `{{Infobox}}` start with a bracket too.
    if starts("{\" {} [{ [\"")
        || text.trim_start().starts_with("{\n")
        || starts("[") && serde_json::from_str::<Value>(text).is_ok()
        || ["\"traitSets\": [", "\"range\":"].iter().any(|it| text.contains(it))
    {
        return serde_json::from_str(text).map(Some).map_err(|cause| {
            Error::new(format!("The JSON is broken ({cause}); mend it, or export it again"))
        });
    }
    if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES {
        return Err(Error::past_limit(MOST_LINES, "lines"));
    }
    if text.lines().any(|line| line.len() > LONGEST_LINE) {
        return Err(Error::past_limit(LONGEST_LINE, "bytes in one line"));
    }
    Ok(None)
}

fn sheets(
    text: &str,
    json: Option<&Value>,
    setting: Setting,
    kind: ImportKind,
) -> Result<CastReader> {
    let mut cast = CastReader::new(setting, kind);
    if let Some(json) = json {
        game::read_json(json, &mut cast)?;
    } else if !spreadsheet::read(text, &mut cast)? {
        stat_block::read(text, &mut cast)?;
    }
    cast.close()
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
