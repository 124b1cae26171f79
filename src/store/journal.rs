//! The journal: the truth about a campaign, one entry a line.
//!
//! Invariant: an entry is committed when its sync returns. A failed append is cut off again, and the entry stays in
//! memory as unsaved. Opening reads the last file or two, however long the journal is.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet, VecDeque, btree_map},
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use super::{
    Disk, Error, Folder, Result,
    disk::{self, Access},
    folder::set_aside,
    format::{self, Format},
    segment::{self, ENTRIES, Segment, first_of},
};
use crate::{
    history::{Entries, Entry, replay},
    rules::{Campaign, limits},
};

/// Files kept parsed in memory, besides those with unsaved entries.
const CACHED_FILES: usize = 5;

pub struct Journal {
    path: PathBuf,
    files: RefCell<BTreeMap<u64, Segment>>,
    /// The newest entry on disk, or 0.
    saved: u64,
    /// The text of each entry that is not on disk yet, with its file's header if it starts one.
    unsaved: VecDeque<String>,
    seen: Signature,
    /// A replay has met an entry that parses, but leaves the campaign invalid.
    has_nonsense: Cell<bool>,
}

/// The length and time of the file being appended to and of the next one, which change when anyone writes.
type Signature = [Option<(u64, Option<SystemTime>)>; 2];

impl Journal {
    pub fn open(folder: &Folder) -> Result<Self> {
        let mut journal = Self::empty(folder);
        let mut firsts = segment::firsts(&journal.path)?;
        while let Some(first) = firsts.pop() {
            // Before reading, so that a write that comes in between is seen as one.
            journal.seen = signature(&journal.path, first);
            let file = Segment::read(&journal.path, first)?;
            if let Some(newest) = file.newest() {
                journal.saved = newest.number;
                journal.files.get_mut().insert(first, file);
                return Ok(journal);
            }
        }
        journal.seen = signature(&journal.path, 1);
        Ok(journal)
    }

    /// A journal with no entries yet.
    pub fn empty(folder: &Folder) -> Self {
        let (files, saved, unsaved, seen, has_nonsense) = Default::default();
        Self { path: folder.journal(), files, saved, unsaved, seen, has_nonsense }
    }

    /// A reader for another thread, which also knows the entries which are not saved.
    pub fn reader(&self, folder: &Folder) -> Self {
        let reader = Self { saved: self.saved, ..Self::empty(folder) };
        for entry in (self.saved + 1..=self.last()).filter_map(|number| self.entry(number)) {
            reader.with_file(entry.number, |file| file.push(entry.clone()));
        }
        reader
    }

    pub fn head(&self) -> Option<Arc<Entry>> {
        self.entry(self.last())
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Whether the newest entry on disk is in a file of the current format.
    pub fn is_in_current_format(&self) -> bool {
        self.saved > 0 && self.with_file(self.saved, |file| file.format == Format::CURRENT)
    }

    /// Whether another program has written since this one last read or wrote.
    pub fn is_stale(&self) -> bool {
        self.seen != signature(&self.path, first_of(self.saved))
    }

    /// The campaign just after entry `number`, from the nearest readable copy of the state.
    pub fn state_at(&self, number: u64) -> Option<Campaign> {
        if !(1..=self.last()).contains(&number) {
            return None;
        }
        let base = |first| Some((first, self.with_file(first, |file| file.base().cloned())?));
        let earlier = || {
            segment::firsts(&self.path)
                .ok()?
                .into_iter()
                .rev()
                .filter(|&it| it < number)
                .find_map(base)
        };
        let (first, base) = base(first_of(number)).or_else(earlier)?;
        Some(self.replayed(base, first, number))
    }

    /// `campaign` with entries `from` to `to` applied. A damaged one is passed over, and a valid campaign stays valid.
    pub fn replayed(&self, mut campaign: Campaign, from: u64, to: u64) -> Campaign {
        let after = |before: &Campaign, numbers: RangeInclusive<u64>| {
            let mut after = before.clone();
            numbers
                .filter_map(|number| self.entry(number))
                .for_each(|entry| replay(&mut after, &entry.changes));
            after.drop_what_dangles();
            format::validate(&after).is_ok().then_some(after)
        };
        after(&campaign, from..=to).unwrap_or_else(|| {
            self.has_nonsense.set(true);
            for number in from..=to {
                campaign = after(&campaign, number..=number).unwrap_or(campaign);
            }
            campaign
        })
    }

    /// Adds an entry in memory. `before` is the campaign that it changes.
    pub fn stage(&mut self, entry: Arc<Entry>, before: &Campaign) {
        let mut text = String::new();
        if first_of(entry.number) == entry.number {
            let (file, header) = Segment::begin(before);
            self.files.get_mut().insert(entry.number, file);
            text = header;
        }
        self.unsaved.push_back(text + &format::one_line(&*entry) + "\n");
        self.with_file(entry.number, |file| file.push(entry.clone()));
    }

    /// Saves what is staged. The caller holds the lock.
    pub fn flush(&mut self, disk: &dyn Disk) -> Result<()> {
        while let Some(text) = self.unsaved.front() {
            if self.is_stale() {
                let path = segment::path(&self.path, first_of(self.saved));
                return Err(fs::metadata(&path).map_or_else(Error::at(&path), |_| Error::Diverged));
            }
            let (number, first) = (self.saved + 1, first_of(self.saved + 1));
            if number != first && !self.is_in_current_format() {
                self.upgrade(disk, first)?;
                continue;
            }
            let written = if number == first {
                self.begin_file(disk, first, text)
            } else {
                self.append(disk, first, text)
            };
            if let Ok(length) = written {
                self.with_file(first, |file| (file.whole, file.unterminated) = (length, false));
                self.saved = number;
                self.unsaved.pop_front();
            }
            self.seen = signature(&self.path, first_of(self.saved));
            written?;
        }
        Ok(())
    }

    /// Writes the whole journal into another folder, unsaved entries included. The caller holds that folder's lock.
    pub fn copy_to(&self, disk: &dyn Disk, folder: &Folder) -> Result<()> {
        let target = folder.journal();
        make_folder(disk, &target)?;
        // This disk may be gone, so what is in memory comes from there, and what cannot be read is left behind.
        let mut firsts: BTreeSet<u64> = self.files.borrow().keys().copied().collect();
        firsts.extend(
            segment::firsts(&self.path)
                .unwrap_or_default()
                .into_iter()
                .filter(|&it| it <= self.saved),
        );
        for first in firsts {
            let on_disk =
                || disk::read_bytes(&segment::path(&self.path, first), limits::JOURNAL_FILE).ok();
            let in_memory = || self.files.borrow().get(&first)?.text().map(String::into_bytes);
            if let Some(bytes) = if first < first_of(self.saved) {
                on_disk().or_else(in_memory)
            } else {
                in_memory()
            } {
                disk::replace(disk, &segment::path(&target, first), &bytes, Access::Private)?;
            }
        }
        disk::sync_folder(disk, &target)
    }

    /// Whether anything is unreadable or missing in the file that [`state_at`](Self::state_at) replays for `number`.
    pub fn is_damaged_near(&self, number: u64) -> bool {
        self.with_file(number, |file| {
            let has_gap = (first_of(number)..=number).any(|number| file.entry(number).is_none());
            has_gap
                || self.has_nonsense.get()
                || file.base().is_none()
                || !file.bad_lines().is_empty()
        })
    }

    /// The entries without their events and changes, for a quick walk through history.
    pub fn outlines(&self) -> impl Entries {
        Outlines(self)
    }

    fn last(&self) -> u64 {
        self.saved + self.unsaved.len() as u64
    }

    fn with_file<T>(&self, number: u64, read: impl FnOnce(&mut Segment) -> T) -> T {
        let (first, mut files) = (first_of(number), self.files.borrow_mut());
        if !files.contains_key(&first) && files.len() >= CACHED_FILES {
            // The last two saved files serve every redraw; the rest were for one walk into the past.
            let needed = first_of(self.saved).saturating_sub(ENTRIES);
            files.retain(|&cached, _| cached >= needed || cached == first + ENTRIES);
        }
        read(match files.entry(first) {
            btree_map::Entry::Occupied(file) => file.into_mut(),
            btree_map::Entry::Vacant(slot) => {
                slot.insert(Segment::read(&self.path, first).unwrap_or_default())
            }
        })
    }

    /// Lets a part-filled file take new entries. An older program then refuses it by its first line,
    /// where it would pass over a file under any other name, and play on from the wrong entry.
    fn upgrade(&mut self, disk: &dyn Disk, first: u64) -> Result<()> {
        let path = segment::path(&self.path, first);
        let old = disk::read_bytes(&path, limits::JOURNAL_FILE)?;
        let whole = self.with_file(first, |file| file.whole) as usize;
        let new = segment::upgraded(old.get(..whole).ok_or(Error::Diverged)?);
        disk::replace(disk, &path, &new, Access::Private)?;
        self.seen = signature(&self.path, first);
        self.with_file(first, |file| file.whole = new.len() as u64);
        disk::sync_folder(disk, &self.path)?;
        self.with_file(first, |file| file.format = Format::CURRENT);
        Ok(())
    }

    fn begin_file(&self, disk: &dyn Disk, first: u64, text: &str) -> Result<u64> {
        let path = segment::path(&self.path, first);
        make_folder(disk, &self.path)?;
        // A file that is there already had no readable entry.
        set_aside(disk, &path).map_err(Error::at(&path))?;
        disk::replace(disk, &path, text.as_bytes(), Access::Private)?;
        disk::sync_folder(disk, &self.path).inspect_err(|_| drop(disk.remove(&path)))?;
        Ok(text.len() as u64)
    }

    fn append(&self, disk: &dyn Disk, first: u64, text: &str) -> Result<u64> {
        let path = segment::path(&self.path, first);
        let (whole, unterminated) = self.with_file(first, |file| (file.whole, file.unterminated));
        let text = format!("{}{text}", if unterminated { "\n" } else { "" });
        if whole + text.len() as u64 > limits::JOURNAL_FILE {
            return Err(Error::TooLarge { path, most: limits::JOURNAL_FILE });
        }
        let mut file = fs::File::options().append(true).open(&path).map_err(Error::at(&path))?;
        let is_torn = self.seen[0].is_some_and(|(length, _)| length > whole);
        let written = (if is_torn { disk.truncate(&file, whole) } else { Ok(()) })
            .and_then(|()| disk.write(&mut file, text.as_bytes()))
            .and_then(|()| disk.sync(&file));
        written.inspect_err(|_| drop(disk.truncate(&file, whole))).map_err(Error::at(&path))?;
        Ok(whole + text.len() as u64)
    }
}

impl Entries for Journal {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        if number == 0 { None } else { self.with_file(number, |file| file.entry(number)) }
    }
}

struct Outlines<'a>(&'a Journal);

impl Entries for Outlines<'_> {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        self.0.with_file(number, |file| file.outline(number))
    }
}

fn signature(journal: &Path, first: u64) -> Signature {
    [first, first + ENTRIES].map(|first| {
        fs::metadata(segment::path(journal, first)).ok().map(|it| (it.len(), it.modified().ok()))
    })
}

fn make_folder(disk: &dyn Disk, path: &Path) -> Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    fs::create_dir(path).map_err(Error::at(path))?;
    disk::restrict(path, Access::PrivateFolder);
    // Removed again on failure, so that the next attempt does not skip the sync.
    path.parent()
        .map_or(Ok(()), |parent| disk::sync_folder(disk, parent))
        .inspect_err(|_| drop(fs::remove_dir(path)))
}
