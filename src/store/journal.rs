//! The journal: the truth about a campaign, one entry a line.
//!
//! Invariant: an entry is committed when its sync returns. A failed append is cut off again, and the entry stays in
//! memory as unsaved. Opening reads the last file or two, however long the journal is.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque, btree_map},
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use super::{
    Disk, Error, Folder, Result,
    disk::{self, Access},
    folder::set_aside,
    format,
    segment::{self, ENTRIES, Segment, first_of},
};
use crate::{
    history::{Entries, Entry, diff, replay},
    rules::Campaign,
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
}

/// The length and time of the file being appended to and of the next one, which change when anyone writes.
type Signature = [Option<(u64, Option<SystemTime>)>; 2];

impl Journal {
    pub fn open(folder: &Folder) -> Result<Self> {
        let mut journal = Self::unread(folder);
        let mut firsts = journal.firsts()?;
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

    /// A reader of saved entries for another thread.
    pub fn unread(folder: &Folder) -> Self {
        let (files, saved, unsaved, seen) = Default::default();
        Self { path: folder.journal(), files, saved, unsaved, seen }
    }

    /// A reader for another thread that also knows the entries which are not saved.
    pub fn reader(&self, folder: &Folder) -> Self {
        let reader = Self { saved: self.saved, ..Self::unread(folder) };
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

    /// Whether another program has written since this one last read or wrote.
    pub fn is_stale(&self) -> bool {
        self.seen != signature(&self.path, first_of(self.saved))
    }

    /// The campaign just after entry `number`, from the nearest readable copy of the state.
    pub fn state_at(&self, number: u64) -> Option<Campaign> {
        if !(1..=self.last()).contains(&number) {
            return None;
        }
        let mut firsts = (0..=(number - 1) / ENTRIES).rev().map(|file| file * ENTRIES + 1);
        let (first, base) = firsts.find_map(|first| Some((first, self.with_file(first, |file| file.base())?)))?;
        Some(self.replayed(base, first, number))
    }

    /// `campaign` with entries `from` to `to` applied. A damaged one is passed over.
    pub fn replayed(&self, mut campaign: Campaign, from: u64, to: u64) -> Campaign {
        (from..=to).filter_map(|number| self.entry(number)).for_each(|entry| replay(&mut campaign, &entry.changes));
        campaign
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
                return Err(Error::Diverged);
            }
            let (number, first) = (self.saved + 1, first_of(self.saved + 1));
            let written =
                if number == first { self.begin_file(disk, first, text) } else { self.append(disk, first, text) };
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

    /// Copies the saved files to another folder, and goes on there. The caller holds that folder's lock.
    pub fn move_to(&mut self, disk: &dyn Disk, folder: &Folder) -> Result<()> {
        let target = folder.journal();
        make_folder(disk, &target)?;
        for first in self.firsts()?.into_iter().filter(|&first| first <= self.saved) {
            let mut bytes = disk::read_bytes(&segment::path(&self.path, first), crate::rules::limits::JOURNAL_FILE)?;
            if first == first_of(self.saved) {
                bytes.truncate(self.with_file(first, |file| file.whole) as usize);
            }
            disk::replace(disk, &segment::path(&target, first), &bytes, Access::Private)?;
        }
        disk::sync_folder(disk, &target)?;
        self.seen = signature(&target, first_of(self.saved));
        self.path = target;
        Ok(())
    }

    /// Reads every line and replays every change, and says what is wrong.
    pub fn verify(&self) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        let mut state: Option<Campaign> = None;
        for first in (1..=self.firsts()?.pop().unwrap_or(0)).step_by(ENTRIES as usize) {
            let (file, path) = (Segment::read(&self.path, first)?, segment::path(&self.path, first));
            let (name, base, bad_lines) = (path.display(), file.base(), file.bad_lines());
            faults.extend(bad_lines.iter().map(|line| format!("{name}:{line}: this line cannot be read")));
            match (&state, &base) {
                (_, None) if !path.exists() => faults.push(format!("{name}: the file is missing")),
                (_, None) => faults.push(format!("{name}:2: its copy of the campaign cannot be read")),
                (Some(state), Some(base)) if state != base => {
                    faults
                        .push(format!("{name}:2: its copy of the campaign is not what the entries before it come to"));
                }
                _ => {}
            }
            state = base;
            for number in first..(first + ENTRIES).min(self.saved + 1) {
                let fault = match (file.entry(number), &mut state) {
                    (None, _) => "is missing",
                    (Some(_), None) => continue,
                    (Some(entry), Some(state)) => {
                        let before = state.clone();
                        replay(state, &entry.changes);
                        let found = diff(&before, state);
                        if found.len() == entry.changes.len() && found.iter().all(|it| entry.changes.contains(it)) {
                            continue;
                        }
                        "does not follow from the one before"
                    }
                };
                // One fault explains all that follows from it in this file.
                if state.take().is_some() && bad_lines.is_empty() {
                    faults.push(format!("{name}: entry {number} {fault}"));
                }
            }
        }
        Ok(faults)
    }

    /// Unreadable lines in the file that is being appended to.
    pub fn tail_is_damaged(&self) -> bool {
        self.saved > 0 && self.with_file(self.saved, |file| !file.bad_lines().is_empty())
    }

    fn last(&self) -> u64 {
        self.saved + self.unsaved.len() as u64
    }

    /// The first entry number of each file on disk, in order.
    fn firsts(&self) -> Result<Vec<u64>> {
        let listing = match fs::read_dir(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            other => other.map_err(Error::at(&self.path))?,
        };
        let numbers =
            listing.flatten().filter_map(|it| it.file_name().to_str()?.strip_suffix(".ron")?.parse::<u32>().ok());
        let mut firsts: Vec<u64> = numbers.map(u64::from).filter(|&number| first_of(number) == number).collect();
        firsts.sort_unstable();
        Ok(firsts)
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
            btree_map::Entry::Vacant(slot) => slot.insert(Segment::read(&self.path, first).unwrap_or_default()),
        })
    }

    fn begin_file(&self, disk: &dyn Disk, first: u64, text: &str) -> Result<u64> {
        let path = segment::path(&self.path, first);
        make_folder(disk, &self.path)?;
        // A file that is there already had no readable entry.
        set_aside(disk, &path)?;
        disk::replace(disk, &path, text.as_bytes(), Access::Private)?;
        disk::sync_folder(disk, &self.path).inspect_err(|_| drop(disk.remove(&path)))?;
        Ok(text.len() as u64)
    }

    fn append(&self, disk: &dyn Disk, first: u64, text: &str) -> Result<u64> {
        let path = segment::path(&self.path, first);
        let (whole, unterminated) = self.with_file(first, |file| (file.whole, file.unterminated));
        let text = format!("{}{text}", if unterminated { "\n" } else { "" });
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

fn signature(journal: &Path, first: u64) -> Signature {
    [first, first + ENTRIES]
        .map(|first| fs::metadata(segment::path(journal, first)).ok().map(|it| (it.len(), it.modified().ok())))
}

fn make_folder(disk: &dyn Disk, path: &Path) -> Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    fs::create_dir(path).and_then(|()| disk::restrict(path, Access::PrivateFolder)).map_err(Error::at(path))?;
    path.parent().map_or(Ok(()), |parent| disk::sync_folder(disk, parent))
}
