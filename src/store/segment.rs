//! One file of the journal: a version line, the campaign as it stood before the file's first entry, then entries.
//!
//! Lines are parsed only when asked for, and found by the number that they start with, never by offset.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Error, Result, disk,
    format::{self, Format},
};
use crate::{
    history::Entry,
    rules::{Campaign, limits},
};

pub(super) const ENTRIES: u64 = 128;

#[derive(Default)]
pub(super) struct Segment {
    pub format: Format,
    base: String,
    parsed_base: OnceCell<Option<Campaign>>,
    lines: BTreeMap<u64, Line>,
    /// Line numbers of what is no entry of this file.
    strays: Vec<usize>,
    /// The file's length without a torn last line.
    pub whole: u64,
    /// The last line is whole, but for its line break.
    pub unterminated: bool,
}

struct Line {
    place: usize,
    text: String,
    entry: OnceCell<Option<Arc<Entry>>>,
}

/// The number of the first entry in the file that holds `number`.
pub(super) fn first_of(number: u64) -> u64 {
    number.saturating_sub(1) / ENTRIES * ENTRIES + 1
}

pub(super) fn path(journal: &Path, first: u64) -> PathBuf {
    journal.join(format!("{first:010}.ron"))
}

/// The first entry number of each file on disk, in order.
pub(super) fn firsts(journal: &Path) -> Result<Vec<u64>> {
    let listing = match fs::read_dir(journal) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.map_err(Error::at(journal))?,
    };
    let number =
        |name: &str| name.strip_suffix(".ron").filter(|it| it.len() == 10)?.parse::<u64>().ok();
    let numbers = listing.flatten().filter_map(|it| number(it.file_name().to_str()?));
    let mut firsts: Vec<u64> = numbers.filter(|&number| first_of(number) == number).collect();
    firsts.sort_unstable();
    Ok(firsts)
}

/// A file of an older format, in the current one. Only its first line differs, so damage is kept too.
pub(super) fn upgraded(bytes: &[u8]) -> Vec<u8> {
    let rest = bytes.iter().position(|&byte| byte == b'\n').map_or(&[][..], |end| &bytes[end..]);
    [Format::CURRENT.heading().as_bytes(), rest].concat()
}

impl Segment {
    /// A new file, and its first two lines.
    pub fn begin(campaign: &Campaign) -> (Self, String) {
        let base = format::one_line(campaign);
        let header = header(&base);
        (Self { base, ..Self::default() }, header)
    }

    /// A missing file reads as an empty one.
    pub fn read(journal: &Path, first: u64) -> Result<Self> {
        let path = path(journal, first);
        let bytes = match disk::read_bytes(&path, limits::JOURNAL_FILE) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            other => other?,
        };
        let mut segment = Self { whole: bytes.len() as u64, ..Self::default() };
        for (place, raw) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            // Line by line, so that bad bytes cost only the line that they are in.
            let text = match std::str::from_utf8(raw) {
                Ok(text) => text.trim_start_matches('\u{FEFF}').trim(),
                Err(_) => "?",
            };
            if !raw.ends_with(b"\n") {
                segment.unterminated = segment.format.parse_entry(text).is_some();
                if !segment.unterminated {
                    segment.whole -= raw.len() as u64;
                    break;
                }
            }
            if place == 1 {
                segment.format = Format::stated_in(text, &path)?;
            }
            match number_of(text).filter(|&number| number > 0 && first_of(number) == first) {
                Some(number) => {
                    let line = Line { place, text: text.to_owned(), entry: OnceCell::new() };
                    segment
                        .strays
                        .extend(segment.lines.insert(number, line).map(|earlier| earlier.place));
                }
                None if text.is_empty() || (place == 1 && text == segment.format.heading()) => {}
                None if text.starts_with("(title:") && segment.base.is_empty() => {
                    text.clone_into(&mut segment.base)
                }
                None => segment.strays.push(place),
            }
        }
        Ok(segment)
    }

    pub fn base(&self) -> Option<&Campaign> {
        self.parsed_base
            .get_or_init(|| {
                self.format.parse(&self.base).ok().filter(|it| format::validate(it).is_ok())
            })
            .as_ref()
    }

    /// The file again, from memory and without what cannot be read. `None` if that leaves no entry.
    pub fn text(&self) -> Option<String> {
        let entries = self.lines.keys().filter_map(|&number| self.entry(number));
        let lines: String = entries.map(|entry| format::one_line(&*entry) + "\n").collect();
        (!lines.is_empty()).then(|| header(&self.base) + &lines)
    }

    pub fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        let line = self.lines.get(&number)?;
        line.entry.get_or_init(|| self.format.parse_entry(&line.text)).clone()
    }

    /// An entry's place in history without its events and changes, which are most of the work of parsing it.
    pub fn outline(&self, number: u64) -> Option<Arc<Entry>> {
        // Those two come last, and are an entry's only lists.
        let start = self
            .lines
            .get(&number)?
            .text
            .split_once(":[")
            .and_then(|(start, _)| start.rsplit_once(','));
        start
            .and_then(|(start, _)| self.format.parse_entry(&format!("{start})")))
            .or_else(|| self.entry(number))
    }

    pub fn newest(&self) -> Option<Arc<Entry>> {
        self.lines.keys().rev().find_map(|&number| self.entry(number))
    }

    pub fn push(&mut self, entry: Arc<Entry>) {
        self.lines.insert(
            entry.number,
            Line { place: 0, text: String::new(), entry: Some(entry).into() },
        );
    }

    /// The line numbers of everything that cannot be read.
    pub fn bad_lines(&self) -> Vec<usize> {
        let unreadable = self
            .lines
            .iter()
            .filter(|&(&number, _)| self.entry(number).is_none())
            .map(|(_, line)| line.place);
        let mut bad: Vec<usize> = unreadable.chain(self.strays.iter().copied()).collect();
        bad.sort_unstable();
        bad
    }
}

fn header(base: &str) -> String {
    format!("{}\n{base}\n", Format::CURRENT.heading())
}

fn number_of(line: &str) -> Option<u64> {
    line.strip_prefix("(n:")?.split_once(',')?.0.parse().ok()
}
