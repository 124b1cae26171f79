//! The journal: the truth about a campaign, one entry a line.
//!
//! Invariant: an entry is committed when its sync returns. A failed append is cut off again, and
//! the entry stays in memory as unsaved. Opening reads the last file or two, however long the
//! journal is.

mod readers;
mod states;
mod writer;

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque, btree_map},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use super::{
    Disk, Error, Folder, Result, WorkingCopy,
    format::{EntryLine, Format},
    line::Line,
    segment::{self, ENTRIES, Opening, Segment, first_of},
};
use crate::{
    campaign::history::{Entries, Entry, EntryKind},
    table::Campaign,
};

/// Bytes past which an undo or a redo refers to its target for its changes. A smaller one repeats
/// them, and so outlives damage to that line.
const REPEATED: usize = 16 << 10;

/// Files kept parsed in memory, besides those with unsaved entries.
const CACHED_FILES: usize = 5;

pub struct Journal {
    disk: Arc<dyn Disk>,
    path: PathBuf,
    files: RefCell<BTreeMap<u64, Segment>>,
    /// The newest entry on disk, or 0.
    saved: u64,
    /// The text of each entry that is not on disk yet, with its file's header if it starts one.
    unsaved: VecDeque<String>,
    seen: Signature,
    opening: Option<Opening>,
    /// A replay has met an entry that cannot be applied.
    has_nonsense: Cell<bool>,
    /// The newest entry of an earlier file that a replay has had to do without, or 0.
    gap: Cell<u64>,
    /// How often a file that is there could not be read, and why the last could not.
    failures: RefCell<(usize, String)>,
}

/// The length and time of the file being appended to and of the next one, which change when anyone
/// writes.
type Signature = [Option<(u64, Option<SystemTime>)>; 2];

impl Journal {
    pub const MISSING: &str = "the journal is missing; put it back, or save to another folder";

    pub fn open(folder: &Folder, disk: Arc<dyn Disk>) -> Result<Self> {
        let mut journal = Self::empty(folder, disk);
        let mut firsts = segment::firsts(&*journal.disk, &journal.path)?;
        while let Some(first) = firsts.pop() {
            // Before reading, so that a write that comes in between is seen as one.
            journal.seen = signature(&journal.path, first);
            let file = Segment::read(&*journal.disk, &journal.path, first)?.unwrap_or_default();
            if let Some(newest) = file.newest() {
                journal.saved = newest;
                journal.files.get_mut().insert(first, file);
                return Ok(journal);
            }
        }
        journal.seen = signature(&journal.path, 1);
        Ok(journal)
    }

    /// A journal with no entries yet.
    pub fn empty(folder: &Folder, disk: Arc<dyn Disk>) -> Self {
        let (files, saved, unsaved, seen, opening, has_nonsense, gap, failures) =
            Default::default();
        let path = folder.journal();
        Self { disk, path, files, saved, unsaved, seen, opening, has_nonsense, gap, failures }
    }

    /// A reader for another thread, which also knows the entries which are not saved.
    pub fn reader(&self, folder: &Folder) -> Self {
        let (files, unsaved) = (self.files.clone(), self.unsaved.clone());
        Self { saved: self.saved, files, unsaved, ..Self::empty(folder, self.disk.clone()) }
    }

    /// As much of the newest entry as the log needs.
    pub fn head(&self) -> Option<Arc<Entry>> {
        self.log().entry(self.last())
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn has_saved(&self) -> bool {
        self.saved > 0
    }

    /// Whether there are unreadable lines after the newest entry on disk.
    pub fn ends_in_damage(&self) -> bool {
        let ends_badly = |file: &mut Segment| file.has_bad_line_after(self.saved);
        self.with_file(self.saved, ends_badly) || self.with_file(self.saved + 1, ends_badly)
    }

    /// Whether the newest entry on disk is in a file of the current format.
    pub fn is_in_current_format(&self) -> bool {
        self.saved > 0 && self.with_file(self.saved, |file| file.format == Format::CURRENT)
    }

    /// Whether another program has written since this one last read or wrote.
    pub fn is_stale(&self) -> bool {
        self.seen != signature(&self.path, first_of(self.saved))
    }

    /// Fails if the file that was last read or written is out of reach, as when it has been moved.
    pub fn check_presence(&self) -> Result<()> {
        let is_missing = self.saved > 0 && signature(&self.path, first_of(self.saved))[0].is_none();
        if is_missing { Err(Error::other(&self.path, Self::MISSING)) } else { Ok(()) }
    }

    /// Runs `read`, and fails if a file could not be read meanwhile, which it would take for
    /// damage.
    pub fn strictly<T>(&self, read: impl FnOnce() -> T) -> Result<T> {
        let before = self.failures.borrow().0;
        let result = read();
        let (count, cause) = &*self.failures.borrow();
        if *count == before { Ok(result) } else { Err(Error::other(&self.path, cause)) }
    }

    /// What tells entry `number`, and the state after it, from those of another copy of the
    /// campaign.
    pub fn digest(&self, number: u64) -> Option<String> {
        self.with_file(number, |file| file.digest(number)).map(|hash| format!("{hash:016x}"))
    }

    /// Whether a `campaign.ron` was stamped with this journal's digest.
    pub fn has_stamped(&self, copy: &WorkingCopy) -> bool {
        let digest = self.with_file(copy.entry, |file| match copy.is_in_older_format() {
            true => file.digest_in_format_2(copy.entry),
            false => file.digest(copy.entry),
        });
        digest.is_some_and(|hash| copy.digest == Some(format!("{hash:016x}")))
    }

    /// Leaves out the changes of an undo or a redo, if they are large and its target has them.
    pub fn abridged(&self, entry: Entry) -> Entry {
        let (EntryKind::Undo { of, .. } | EntryKind::Redo { of }) = entry.kind else {
            return entry;
        };
        let is_large = self.with_file(of, |file| file.length_of(of)) > REPEATED;
        if is_large && entry.implied_changes(self).is_some_and(|it| it == entry.changes) {
            Entry { by_reference: true, changes: Vec::new(), ..entry }
        } else {
            entry
        }
    }

    /// Prepares the next file's header ahead of time, so that the next entry need not.
    pub fn expect(&mut self, opening: Option<Opening>) {
        self.opening = opening;
    }

    /// Adds an entry in memory. `before` is the campaign that it changes.
    pub fn stage(&mut self, EntryLine { entry, line }: EntryLine, before: &Campaign) -> Arc<Entry> {
        let (entry, mut text) = (Arc::new(entry), String::new());
        let ready = self.opening.take().filter(|it| it.first == entry.number);
        if let Some(mut opening) = ready.or_else(|| Opening::after(entry.number - 1, before)) {
            if !self.is_whole() {
                opening = opening.with_copy(before);
            }
            self.files.get_mut().insert(entry.number, opening.file);
            text = opening.text;
        }
        let line = Line::new(line);
        self.unsaved.push_back(text + &line.written());
        // Load the entry's file before adding to it, if it exists.
        self.with_file(entry.number, |_| ());
        self.files.get_mut().entry(first_of(entry.number)).or_default().push(entry.clone(), line);
        entry
    }

    /// Whether anything is unreadable or missing in the file that holds entry `number`, or in what
    /// has been replayed.
    pub fn is_damaged_near(&self, number: u64) -> bool {
        self.has_nonsense.get()
            || self.has_gap_after(0)
            || !self.with_file(number, |file| file.is_sound_to(number))
    }

    /// Whether the campaign was read without some entry after this one, as when a sync tool has
    /// brought a new file before the end of the last.
    pub fn has_gap_after(&self, number: u64) -> bool {
        self.gap.get() > number
    }

    /// Whether a new file can rest on the copy of the campaign in an older one.
    fn is_whole(&self) -> bool {
        let has_all = |firsts: Vec<u64>| firsts.len() as u64 >= self.last().div_ceil(ENTRIES);
        segment::firsts(&*self.disk, &self.path).is_ok_and(has_all)
            && !self.is_damaged_near(self.last())
    }

    fn last(&self) -> u64 {
        self.saved + self.unsaved.len() as u64
    }

    /// A file that is missing or unreadable counts as empty this once, as it may come back.
    fn with_file<T>(&self, number: u64, read: impl FnOnce(&mut Segment) -> T) -> T {
        let (first, mut files) = (first_of(number), self.files.borrow_mut());
        if !files.contains_key(&first) && files.len() >= CACHED_FILES {
            // The last two saved files serve every redraw; the rest were for one walk into the
            // past.
            let needed = first_of(self.saved).saturating_sub(ENTRIES);
            files.retain(|&cached, _| cached >= needed || cached == first + ENTRIES);
        }
        match files.entry(first) {
            btree_map::Entry::Occupied(file) => read(file.into_mut()),
            btree_map::Entry::Vacant(slot) => {
                match self.noting_failure(Segment::read(&*self.disk, &self.path, first)).flatten() {
                    Some(file) => read(slot.insert(file)),
                    None => read(&mut Segment::default()),
                }
            }
        }
    }

    fn noting_failure<T>(&self, result: Result<T>) -> Option<T> {
        let note = |error: Error| self.failures.replace_with(|it| (it.0 + 1, error.brief()));
        result.map_err(note).ok()
    }
}

fn signature(journal: &Path, first: u64) -> Signature {
    [first, first + ENTRIES].map(|first| {
        fs::metadata(segment::path(journal, first)).ok().map(|it| (it.len(), it.modified().ok()))
    })
}
