//! One file of the journal: a version line, a copy of the campaign as it stood before the file's
//! first entry, then entries. A large campaign's copy is left out of most files.
//!
//! Lines are parsed only when asked for, and found by the number that they start with, never by
//! offset.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    io::ErrorKind,
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Disk, Error, Result, WorkingCopy, disk, excerpt,
    format::{self, Format},
    line::{Line, digest},
};
use crate::{
    campaign::history::{Entry, Sieve},
    table::{Campaign, limits},
};

pub(super) const ENTRIES: u64 = 128;

/// The most that copies of the campaign add to a file, on average.
const COPIED: usize = 32 << 10;
/// What stands in place of a copy that is left out.
const NO_COPY: &str = "()";

#[derive(Clone, Default)]
pub(super) struct Segment {
    pub format: Format,
    base: Line,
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

#[derive(Clone, Default)]
struct Slot {
    /// Its line number when the file was read. One that has been added since comes after them all.
    place: usize,
    line: Line,
    logged: OnceCell<Option<Arc<Entry>>>,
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
    for raw in lines_in(bytes).skip(1) {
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
            let copy = format::one_line(campaign);
            let files_apart = copy.len().div_ceil(COPIED).next_power_of_two() as u64;
            let is_due = (number / ENTRIES).is_multiple_of(files_apart);
            Self::with(number + 1, if is_due { copy } else { NO_COPY.to_owned() })
        })
    }

    /// One that has a copy of the campaign, however large that is.
    pub(super) fn with_copy(self, campaign: &Campaign) -> Self {
        if self.file.has_copy() { self } else { Self::with(self.first, format::one_line(campaign)) }
    }

    fn with(first: u64, base: String) -> Self {
        let file = Segment { base: Line::new(base), ..Segment::default() };
        Self { first, text: file.header(), file }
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
        for (place, raw) in (1..).zip(lines_in(sound)) {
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
                None if (text.starts_with("(title:") || *line.text == *NO_COPY)
                    && segment.base.text.is_empty() =>
                {
                    segment.base = line
                }
                None => segment.strays.push(place),
            }
        }
        Ok(Some(segment))
    }

    /// Whether it was written with a copy of the campaign, which may be damaged.
    pub fn has_copy(&self) -> bool {
        self.base.verified() != Some(NO_COPY)
    }

    pub fn base(&self) -> Option<Campaign> {
        let base = format::parse(self.base.verified()?).ok()?;
        WorkingCopy::validate(&base).is_ok().then_some(base)
    }

    /// The file again, from memory and without what cannot be read. `None` if that leaves no entry.
    pub fn text(&self) -> Option<String> {
        let readable = self.lines.iter().filter(|&(&number, _)| self.is_readable(number));
        let lines: String = readable.map(|(_, slot)| slot.line.written()).collect();
        (!lines.is_empty()).then(|| self.header() + &lines)
    }

    /// A hash of the file from its copy of the campaign up to this entry.
    pub fn digest(&self, number: u64) -> Option<u64> {
        Some(digest(self.lines_to(number)?.flat_map(|line| line.checksum.to_be_bytes())))
    }

    /// The same as format 2 has it in `campaign.ron`.
    pub fn digest_in_format_2(&self, number: u64) -> Option<u64> {
        Some(digest(self.lines_to(number)?.flat_map(|line| line.text.bytes())))
    }

    fn lines_to(&self, number: u64) -> Option<impl Iterator<Item = &Line>> {
        let entries = self.lines.range(..=number).map(|(_, slot)| &slot.line);
        self.lines.contains_key(&number).then(|| iter::once(&self.base).chain(entries))
    }

    fn header(&self) -> String {
        format!("{}\n{}", Format::CURRENT.heading(), self.base.written())
    }

    /// The whole entry, which is parsed each time.
    pub fn entry(&self, number: u64) -> Option<Entry> {
        format::parse_entry(self.lines.get(&number)?.line.verified()?)
    }

    /// As much of it as the log needs, which is kept for the next frame.
    pub fn logged(&self, number: u64) -> Option<Arc<Entry>> {
        let slot = self.lines.get(&number)?;
        slot.logged.get_or_init(|| excerpt::logged(slot.line.verified()?).map(Arc::new)).clone()
    }

    pub fn sifted(&self, number: u64, sieve: &Sieve) -> Option<Entry> {
        let line = &self.lines.get(&number)?.line;
        // With no checksum, only parsing shows the damage that could hide something from a sieve.
        if line.is_checked() {
            excerpt::sifted(line.verified()?, sieve)
        } else {
            self.entry(number)
        }
    }

    /// Keeps an entry in place of what its line parses to. The line stays as it is.
    pub fn keep_migrated(&mut self, entry: Arc<Entry>) {
        if let Some(slot) = self.lines.get_mut(&entry.number) {
            slot.logged = Some(entry).into();
        }
    }

    pub fn length_of(&self, number: u64) -> usize {
        self.lines.get(&number).map_or(0, |slot| slot.line.text.len())
    }

    /// The number of the newest entry that can be read.
    pub fn newest(&self) -> Option<u64> {
        self.lines.keys().rev().copied().find(|&number| self.is_readable(number))
    }

    pub fn push(&mut self, entry: Arc<Entry>, line: Line) {
        let number = entry.number;
        self.lines.insert(number, Slot { place: usize::MAX, line, logged: Some(entry).into() });
    }

    /// Whether every line is intact, and none is missing up to this entry.
    pub fn is_sound_to(&self, number: u64) -> bool {
        let has_base = match self.base.is_checked() {
            true => self.base.verified().is_some(),
            false => !self.has_copy() || self.base().is_some(),
        };
        has_base
            && (first_of(number)..=number).all(|number| self.lines.contains_key(&number))
            && self.bad_lines(|number| self.is_readable(number)).is_empty()
    }

    /// Whether a bad line follows this entry, or is anywhere in a file that comes after it.
    pub fn has_bad_line_after(&self, number: u64) -> bool {
        let bad = self.bad_lines(|number| self.is_readable(number));
        bad.last() > self.lines.get(&number).map(|slot| &slot.place)
    }

    /// The line numbers of whatever is not a good entry.
    pub fn bad_lines(&self, is_good: impl Fn(u64) -> bool) -> Vec<usize> {
        let unreadable = self.lines.iter().filter(|&(&number, _)| !is_good(number));
        let places = unreadable.map(|(_, slot)| slot.place);
        let mut bad: Vec<usize> = places.chain(self.strays.iter().copied()).collect();
        bad.sort_unstable();
        bad
    }

    /// A line with no checksum has to be parsed to its end.
    fn is_readable(&self, number: u64) -> bool {
        let is_checked = self.lines.get(&number).is_some_and(|slot| slot.line.is_checked());
        self.logged(number).is_some() && (is_checked || self.entry(number).is_some())
    }
}

/// Each with its line break.
fn lines_in(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        let end = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |place| place + 1);
        bytes.split_off(..end).filter(|line| !line.is_empty())
    })
}

/// A file up to the zeros that a power cut left in its last lines, in place of what was not synced.
fn before_zeros(bytes: &[u8]) -> &[u8] {
    let (mut start, mut end) = (bytes.len(), bytes.len());
    if memchr::memchr(0, bytes).is_none() {
        return bytes;
    }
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
