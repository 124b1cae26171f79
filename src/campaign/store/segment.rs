//! One file of the journal: a version line, the campaign as it stood before the file's first entry,
//! then entries.
//!
//! Lines are parsed only when asked for, and found by the number that they start with, never by
//! offset.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Disk, Error, Result, WorkingCopy, disk,
    format::{self, Format},
    line::{Line, continued_digest, digest},
};
use crate::{
    campaign::history::{Entry, EntryKind},
    table::{Campaign, limits},
};

pub(super) const ENTRIES: u64 = 128;

#[derive(Default)]
pub(super) struct Segment {
    pub format: Format,
    base: Line,
    parsed_base: OnceCell<Option<Campaign>>,
    base_digest: OnceCell<u64>,
    lines: BTreeMap<u64, Slot>,
    /// Line numbers of what is no entry of this file.
    strays: Vec<usize>,
    /// The file's length without a torn last line.
    pub whole: u64,
    /// The last line is whole, but for its line break.
    pub unterminated: bool,
}

/// A new file before its first entry. That is as large as the campaign, so it may be made ahead.
pub struct Opening {
    pub(super) first: u64,
    pub(super) file: Segment,
    /// Its first two lines.
    pub(super) text: String,
}

#[derive(Default)]
struct Slot {
    /// Its line number when the file was read. One that has been added since comes after them all.
    place: usize,
    line: Line,
    entry: OnceCell<Option<Arc<Entry>>>,
    digest: OnceCell<u64>,
}

/// The number of the first entry in the file that holds `number`.
pub(super) fn first_of(number: u64) -> u64 {
    number.saturating_sub(1) / ENTRIES * ENTRIES + 1
}

pub(super) fn path(journal: &Path, first: u64) -> PathBuf {
    journal.join(format!("{first:010}.ron"))
}

/// The first entry number of each file on disk, in order.
pub(super) fn firsts(disk: &dyn Disk, journal: &Path) -> Result<Vec<u64>> {
    let number =
        |name: &str| name.strip_suffix(".ron").filter(|it| it.len() == 10)?.parse::<u64>().ok();
    let numbers = disk::names_in(disk, journal)?.into_iter().filter_map(|name| number(&name));
    let mut firsts: Vec<u64> = numbers.filter(|&number| first_of(number) == number).collect();
    firsts.sort_unstable();
    Ok(firsts)
}

/// A file of an older format, in the current one: its first line says so, and the rest gain
/// checksums. Damage is kept.
pub(super) fn upgraded(bytes: &[u8]) -> Vec<u8> {
    let mut upgraded = format!("{}\n", Format::CURRENT.heading()).into_bytes();
    for raw in bytes.split_inclusive(|&byte| byte == b'\n').skip(1) {
        match str::from_utf8(raw) {
            Ok(text) if text.starts_with('(') => {
                upgraded.extend(Line::read(text.trim(), false).written().bytes());
            }
            _ => upgraded.extend(raw),
        }
    }
    upgraded
}

impl Opening {
    /// `None` unless entry `number` is the last of its file. `campaign` is as it stands after it.
    pub fn after(number: u64, campaign: &Campaign) -> Option<Self> {
        number.is_multiple_of(ENTRIES).then(|| {
            let file =
                Segment { base: Line::new(format::one_line(campaign)), ..Segment::default() };
            file.base_digest();
            Self { first: number + 1, text: file.header(), file }
        })
    }
}

impl Segment {
    /// `None` if there is no such file.
    pub fn read(disk: &dyn Disk, journal: &Path, first: u64) -> Result<Option<Self>> {
        let path = path(journal, first);
        let bytes = match disk::read_bytes(disk, &path, limits::JOURNAL_FILE) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            other => other?,
        };
        let (mut segment, sound) = (Self::default(), before_zeros(&bytes));
        segment.whole = sound.len() as u64;
        let mut needs_checksum = false;
        for (place, raw) in (1..).zip(sound.split_inclusive(|&byte| byte == b'\n')) {
            // Line by line, so that bad bytes cost only the line that they are in.
            let text = match std::str::from_utf8(raw) {
                Ok(text) => text.trim_start_matches('\u{FEFF}').trim(),
                Err(_) => "?",
            };
            let line = Line::read(text, needs_checksum);
            if !raw.ends_with(b"\n") {
                segment.unterminated = line.verified().and_then(format::parse_entry).is_some();
                if !segment.unterminated {
                    segment.whole -= raw.len() as u64;
                    break;
                }
            }
            if place == 1 {
                segment.format = Format::stated_in(text, &path)?;
                // A garbled heading requires no checksums, or an older file would lose all its
                // lines.
                needs_checksum = text == Format::CURRENT.heading();
            }
            match number_of(text).filter(|&number| number > 0 && first_of(number) == first) {
                Some(number) => {
                    let slot = Slot { place, line, ..Slot::default() };
                    segment
                        .strays
                        .extend(segment.lines.insert(number, slot).map(|earlier| earlier.place));
                }
                None if text.is_empty() || (place == 1 && text == segment.format.heading()) => {}
                None if text.starts_with("(title:") && segment.base.text.is_empty() => {
                    segment.base = line
                }
                None => segment.strays.push(place),
            }
        }
        Ok(Some(segment))
    }

    pub fn base(&self) -> Option<&Campaign> {
        self.parsed_base
            .get_or_init(|| {
                let base = format::parse(self.base.verified()?).ok()?;
                WorkingCopy::validate(&base).is_ok().then_some(base)
            })
            .as_ref()
    }

    /// The file again, from memory and without what cannot be read. `None` if that leaves no entry.
    pub fn text(&self) -> Option<String> {
        let readable = self.lines.iter().filter(|&(&number, _)| self.entry(number).is_some());
        let lines: String = readable.map(|(_, slot)| slot.line.written()).collect();
        (!lines.is_empty()).then(|| self.header() + &lines)
    }

    /// A hash of the file's text from its copy of the campaign up to this entry.
    pub fn digest(&self, number: u64) -> Option<u64> {
        self.lines.get(&number)?;
        let start = self.base_digest();
        Some(self.lines.range(..=number).fold(start, |hash, (_, slot)| {
            *slot.digest.get_or_init(|| continued_digest(hash, &slot.line.text))
        }))
    }

    fn base_digest(&self) -> u64 {
        *self.base_digest.get_or_init(|| digest(&self.base.text))
    }

    fn header(&self) -> String {
        format!("{}\n{}", Format::CURRENT.heading(), self.base.written())
    }

    pub fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        let slot = self.lines.get(&number)?;
        slot.entry.get_or_init(|| format::parse_entry(slot.line.verified()?)).clone()
    }

    /// Keeps an entry in place of what its line parses to. The line stays as it is.
    pub fn keep_migrated(&mut self, entry: Arc<Entry>) {
        if let Some(slot) = self.lines.get_mut(&entry.number) {
            slot.entry = Some(entry).into();
        }
    }

    /// An entry's place in history without its events and changes, which are most of the work of
    /// parsing it.
    pub fn outline(&self, number: u64) -> Option<Arc<Entry>> {
        // An entry's lists come last, so cut the line at the first. A mend or a rewind is parsed
        // whole, as its retractions are needed.
        let start = self
            .lines
            .get(&number)?
            .line
            .verified()?
            .split_once(":[")
            .and_then(|(start, _)| start.rsplit_once(','));
        start
            .and_then(|(start, _)| format::parse_entry(&format!("{start})")))
            .filter(|it| !matches!(it.kind, EntryKind::Mend { .. } | EntryKind::Rewind { .. }))
            .or_else(|| self.entry(number))
    }

    pub fn length_of(&self, number: u64) -> usize {
        self.lines.get(&number).map_or(0, |slot| slot.line.text.len())
    }

    pub fn newest(&self) -> Option<Arc<Entry>> {
        self.lines.keys().rev().find_map(|&number| self.entry(number))
    }

    pub fn push(&mut self, entry: Arc<Entry>, line: Line) {
        let number = entry.number;
        self.lines.insert(
            number,
            Slot { place: usize::MAX, line, entry: Some(entry).into(), ..Slot::default() },
        );
    }

    /// Whether a bad line follows this entry, or is anywhere in a file that comes after it.
    pub fn has_bad_line_after(&self, number: u64) -> bool {
        self.bad_lines().last() > self.lines.get(&number).map(|slot| &slot.place)
    }

    /// The line numbers of everything that cannot be read.
    pub fn bad_lines(&self) -> Vec<usize> {
        let unreadable = self
            .lines
            .iter()
            .filter(|&(&number, _)| self.entry(number).is_none())
            .map(|(_, slot)| slot.place);
        let mut bad: Vec<usize> = unreadable.chain(self.strays.iter().copied()).collect();
        bad.sort_unstable();
        bad
    }
}

/// A file up to the zeros that a power cut left in its last lines, in place of what was not synced.
fn before_zeros(bytes: &[u8]) -> &[u8] {
    let (mut start, mut end) = (bytes.len(), bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n').rev() {
        start -= line.len();
        match line.iter().position(|&byte| byte == 0) {
            Some(zero) if zero == 0 || line[0] == b'(' => end = start + zero,
            _ => break,
        }
    }
    &bytes[..end]
}

fn number_of(line: &str) -> Option<u64> {
    line.strip_prefix("(n:")?.split_once(',')?.0.parse().ok()
}
