//! The save format's RON dialect and versions, and `campaign.ron` itself.
//!
//! Invariant: only the current [`Format`] is written, and today's types read every older one, as the
//! journal's newest file keeps its old lines when it is upgraded.

use std::path::Path;

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Error, Result,
    line::{checksum, sealed, split_checksum},
};
use crate::{
    campaign::history::{Entry, Jump},
    table::{Campaign, Id, ValidationError, clean, limits},
};

/// The version of the save format that this program writes.
pub const FORMAT: u64 = Format::CURRENT as u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    One = 1,
    Two = 2,
    #[default]
    Three = 3,
}

impl Format {
    pub const CURRENT: Self = Self::Three;

    /// Reads the version alone, so that a newer save is not mistaken for a typo.
    pub fn stated_in(text: &str, path: &Path) -> Result<Self> {
        let stated = text
            .lines()
            .find_map(|line| line.trim_start_matches(['(', ' ', '\t']).strip_prefix("format:"));
        let digits =
            stated.and_then(|rest| rest.trim_start().split(|c: char| !c.is_ascii_digit()).next());
        Self::numbered(digits.and_then(|digits| digits.parse().ok()).unwrap_or(FORMAT), path)
    }

    fn numbered(format: u64, path: &Path) -> Result<Self> {
        match format {
            ..=1 => Ok(Self::One),
            2 => Ok(Self::Two),
            3 => Ok(Self::Three),
            _ => Err(Error::Newer { path: path.to_owned(), format }),
        }
    }

    /// The first line of a file of the journal.
    pub fn heading(self) -> String {
        format!("(format:{})", self as u64)
    }
}

const HEADING: &str =
    "// The table as it stands. Edit it freely: your edit becomes an action that can be undone.\n";
const FREE_IDS: &str = "// Give anything new an id from";

/// Half of the ids that can be saved, so that play can go on from the highest that a file may
/// bring.
const HIGHEST_ID: Id = Id(500_000_000);

/// No play gets this far, and an entry that claims to would soon have successors that cannot be
/// read.
const HIGHEST_NEXT_ID: u32 = 900_000_000;

/// The most that a byte on one line can take when laid out, and that a stamp can grow by.
const LAYOUT_FACTOR: usize = 16;
const STAMP: usize = 256;

/// Characters of a parser's complaint, which quotes whatever it found.
const CAUSE: usize = 500;

/// An entry with its line of the journal, so that it is serialised only once.
pub struct EntryLine {
    pub(super) entry: Entry,
    pub(super) line: String,
}

impl From<Entry> for EntryLine {
    fn from(entry: Entry) -> Self {
        Self { line: one_line(&entry), entry }
    }
}

/// `campaign.ron`: the campaign as it was after one entry of the journal.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkingCopy<C = Campaign> {
    format: u64,
    #[serde(default)]
    pub entry: u64,
    /// Tells that entry from the one with its number in another copy of the campaign.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Repeated here so that losing the journal's last lines cannot bring back what they took back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub went_back: Option<Jump>,
    pub campaign: C,
}

impl WorkingCopy {
    /// `campaign` is as it stands after `entry`.
    pub fn write(campaign: &Campaign, entry: &Entry, digest: Option<String>) -> String {
        // At this depth each trait, item or complication gets one line.
        let pretty = verbatim().indentor("  ").new_line("\n").depth_limit(7);
        let copy = WorkingCopy {
            format: FORMAT,
            entry: entry.number,
            digest,
            went_back: entry.went_back(),
            campaign,
        };
        let mut text = format!("{HEADING}{FREE_IDS} {} up.\n", Id(entry.next_id));
        dialect().to_writer_pretty(&mut text, &copy, pretty).expect("a campaign is plain data");
        sealed(text)
    }

    /// Fails if the file is from a newer program. Whatever else is wrong with it can wait.
    pub fn check_version(text: &str, path: &Path) -> Result<()> {
        Format::stated_in(text, path).map(drop)
    }

    /// `None` unless the file is just as this program wrote it, which its checksum shows.
    pub fn unedited(text: &str) -> Option<Self> {
        let (body, stated) = split_checksum(text.strip_suffix('\n')?)?;
        let copy = (stated == checksum(body)).then(|| Self::read(body, Path::new("")));
        copy?.ok().filter(|copy| !copy.is_in_older_format())
    }

    pub fn read(text: &str, path: &Path) -> Result<Self> {
        let invalid = |line, cause: String| Error::Invalid {
            path: path.to_owned(),
            line,
            cause: clean(&cause).replace('\n', " ").chars().take(CAUSE).collect(),
        };
        Format::stated_in(text, path)?;
        if text.trim().is_empty() {
            return Err(invalid(None, "the file is empty".into()));
        }
        let copy: Self = parse(text)
            .map_err(|error| invalid(Some(error.span.start.line), error.code.to_string()))?;
        Format::numbered(copy.format, path)?;
        Self::validate(&copy.campaign)
            .map_err(|problem| invalid(line_of(&problem.trail, text), problem.cause))?;
        Ok(copy)
    }

    /// Whether `text`, which this was read from, has comments besides its heading and
    /// its checksum.
    pub fn has_comments(&self, text: &str) -> bool {
        let marks = |text: &str| text.matches("//").count() + text.matches("/*").count();
        let is_heading = |line: &&str| {
            *line == HEADING.trim_end() || (line.starts_with(FREE_IDS) && line.ends_with(" up."))
        };
        let body = split_checksum(text.trim_end()).map_or(text, |(body, _)| body);
        let found: usize = body.lines().filter(|line| !is_heading(line)).map(marks).sum();
        // The marks may be in people's text, as in a web address.
        found > 0 && found > marks(&compact(self))
    }

    pub fn is_in_older_format(&self) -> bool {
        self.format < FORMAT
    }

    /// The line on which a file's text gives something this id.
    pub fn line_with(id: Id, text: &str) -> Option<usize> {
        line_of(&trail_to(id), text)
    }

    /// A bound on the file's length after `entry`, from one on its length `before`. It is laid out
    /// only if that is near the limit, and fails if it could not be read back for its size.
    pub fn size_after(
        before: usize,
        EntryLine { entry, line }: &EntryLine,
        after: &Campaign,
        path: &Path,
    ) -> Result<usize> {
        let fits = |size: &usize| *size as u64 <= limits::FILE;
        let bound = before.saturating_add(LAYOUT_FACTOR * line.len() + STAMP);
        Some(bound)
            .filter(|bound| fits(bound) && !entry.by_reference)
            .or_else(|| Some(Self::write(after, entry, None).len() + STAMP).filter(fits))
            .ok_or_else(|| Error::TooLarge { path: path.to_owned(), most: limits::FILE })
    }

    /// Whether a campaign is fit to be played and saved.
    pub fn validate(campaign: &Campaign) -> std::result::Result<(), ValidationError> {
        match Id(campaign.next_id() - 1) {
            id if id > HIGHEST_ID => Err(ValidationError {
                cause: format!("ids go up to {HIGHEST_ID}"),
                trail: trail_to(id),
            }),
            _ => campaign.validate(),
        }
    }
}

pub(super) fn parse_entry(line: &str) -> Option<Entry> {
    parse(line).ok().filter(|it: &Entry| it.next_id <= HIGHEST_NEXT_ID)
}

/// The value that a text starts with, whatever follows it.
pub(super) fn parse_start<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(&mut ron::Deserializer::from_str_with_options(text, &dialect()).ok()?).ok()
}

fn trail_to(id: Id) -> Vec<String> {
    vec![format!("id: \"{id}\"")]
}

pub(super) fn too_large() -> String {
    format!("the file is past the limit of {} MB", limits::FILE >> 20)
}

pub(super) fn one_line(value: &impl Serialize) -> String {
    dialect().to_string(value).expect("what is saved is plain data")
}

/// With no layout, though a text keeps its line breaks.
pub(super) fn compact(value: &impl Serialize) -> String {
    let compact = verbatim().depth_limit(0).separator("");
    dialect().to_string_pretty(value, compact).expect("what is saved is plain data")
}

/// Text is written as it was typed. Escaping is slow outside ASCII, and turns vowel signs into
/// codes.
fn verbatim() -> PrettyConfig {
    PrettyConfig::new().escape_strings(false)
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> ron::error::SpannedResult<T> {
    dialect().from_str(text)
}

fn dialect() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(limits::NESTING)
}

/// Finds each piece of `trail` in turn, and gives the line of the last one that is found.
fn line_of(trail: &[String], text: &str) -> Option<usize> {
    let mut found = None;
    for piece in trail {
        let from = found.unwrap_or(0);
        found = text[from..].find(piece).map(|at| from + at + piece.len()).or(found);
    }
    found.map(|end| text[..end].lines().count())
}
