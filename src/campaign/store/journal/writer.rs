//! Putting the journal's staged entries on a disk.
//!
//! Invariant: an entry that fails to be saved is taken out again, or else the error says that it
//! may be there. A file with a readable entry is never set aside.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Seek, SeekFrom},
    path::Path,
};

use super::{Journal, signature};
use crate::{
    campaign::store::{
        Disk, Error, Folder, Result,
        disk::{self, Access},
        folder::set_aside,
        format::Format,
        segment::{self, ENTRIES, Segment, first_of},
    },
    table::limits,
};

impl Journal {
    /// Saves what is staged. The caller holds the lock.
    pub fn flush(&mut self) -> Result<()> {
        if self.has_unsaved() && self.is_stale() {
            self.rejoin()?;
        }
        while let Some(text) = self.unsaved.front() {
            let (number, first) = (self.saved + 1, first_of(self.saved + 1));
            if number != first && !self.is_in_current_format() {
                self.upgrade(first)?;
                continue;
            }
            let written = if number == first {
                self.begin_file(first, text)
            } else {
                self.append(first, text)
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

    /// Writes the whole journal into another folder, unsaved entries included. The caller holds
    /// that folder's lock.
    pub fn copy_to(&self, folder: &Folder) -> Result<()> {
        // This disk may be gone, so what is in memory comes from there, and what cannot be read is
        // left behind. Without a listing, each file is tried by name.
        let mut firsts: BTreeSet<u64> = self.files.borrow().keys().copied().collect();
        let all = |_| (1..=self.saved).step_by(ENTRIES as usize).collect();
        firsts.extend(segment::firsts(&*self.disk, &self.path).unwrap_or_else(all));
        self.copy_files(firsts, folder)
    }

    /// The same, from the file of the last saved entry on.
    pub fn copy_newest_to(&self, folder: &Folder) -> Result<()> {
        self.copy_files((first_of(self.saved)..=self.last()).step_by(ENTRIES as usize), folder)
    }

    fn copy_files(&self, firsts: impl IntoIterator<Item = u64>, folder: &Folder) -> Result<()> {
        let (disk, target) = (&*self.disk, folder.journal());
        make_folder(disk, &target)?;
        for first in firsts {
            let path = segment::path(&self.path, first);
            let on_disk = || disk::read_bytes(disk, &path, limits::JOURNAL_FILE).ok();
            let in_memory = || self.files.borrow().get(&first)?.text().map(String::into_bytes);
            let is_full = first < first_of(self.saved);
            if let Some(bytes) = is_full.then(on_disk).flatten().or_else(in_memory) {
                disk::replace(disk, &segment::path(&target, first), &bytes, Access::Private)?;
            }
        }
        disk::sync_folder(disk, &target)
    }

    /// Goes on in a file that has been touched, or copied back, if it ends as it did.
    fn rejoin(&mut self) -> Result<()> {
        self.check_presence()?;
        let (saved, first) = (self.saved, first_of(self.saved));
        let seen = signature(&self.path, first);
        let found = Segment::read(&*self.disk, &self.path, first)?.unwrap_or_default();
        let is_same = found.newest() == Some(saved)
            && found.digest(saved) == self.with_file(first, |file| file.digest(saved));
        if !is_same || seen[1].is_some() {
            return Err(Error::Diverged);
        }
        self.with_file(first, |file| {
            (file.whole, file.unterminated) = (found.whole, found.unterminated);
            file.format = found.format;
        });
        self.seen = seen;
        Ok(())
    }

    /// Upgrades the newest file in place, so that it can take new entries. An older program then
    /// refuses it by its first line. Given another name, the file would be ignored, and that
    /// program would play on from the wrong entry.
    fn upgrade(&mut self, first: u64) -> Result<()> {
        let (disk, path) = (&*self.disk, segment::path(&self.path, first));
        let old = disk::read_bytes(disk, &path, limits::JOURNAL_FILE)?;
        let whole = self.with_file(first, |file| file.whole) as usize;
        let new = segment::upgraded(old.get(..whole).ok_or(Error::Diverged)?);
        disk::replace(disk, &path, &new, Access::Private)?;
        self.seen = signature(&self.path, first);
        self.with_file(first, |file| (file.whole, file.unterminated) = (new.len() as u64, false));
        disk::sync_folder(disk, &self.path)?;
        self.with_file(first, |file| file.format = Format::CURRENT);
        Ok(())
    }

    fn begin_file(&self, first: u64, text: &str) -> Result<u64> {
        let (disk, path) = (&*self.disk, segment::path(&self.path, first));
        make_folder(disk, &self.path)?;
        match Segment::read(disk, &self.path, first)?.map(|file| file.text()) {
            Some(Some(found)) if found != text => return Err(Error::Diverged),
            Some(None) => drop(set_aside(disk, &path).map_err(Error::at(&path))?),
            // The file is missing, or holds an earlier attempt at this same entry.
            _ => {}
        }
        disk::replace(disk, &path, text.as_bytes(), Access::Private)?;
        disk::sync_folder(disk, &self.path).map_err(|error| match error {
            Error::Io { path: folder, cause } if disk.remove(&path).is_err() => {
                Error::Uncertain { path: folder, cause }
            }
            other => other,
        })?;
        Ok(text.len() as u64)
    }

    fn append(&self, first: u64, text: &str) -> Result<u64> {
        let (disk, path) = (&*self.disk, segment::path(&self.path, first));
        let (whole, unterminated) = self.with_file(first, |file| (file.whole, file.unterminated));
        let text = format!("{}{text}", if unterminated { "\n" } else { "" });
        if whole + text.len() as u64 > limits::JOURNAL_FILE {
            return Err(Error::TooLarge { path, most: limits::JOURNAL_FILE });
        }
        // It is not opened in append mode, as Windows cannot truncate a file that is opened so.
        let open = || File::options().write(true).open(&path);
        let mut file = disk::patiently(open).map_err(Error::at(&path))?;
        let is_torn = self.seen[0].is_some_and(|(length, _)| length > whole);
        let written = (if is_torn { disk.truncate(&file, whole) } else { Ok(()) })
            .and_then(|()| write_at(disk, &mut file, whole, text.as_bytes()))
            .and_then(|()| disk::sync(disk, &file));
        match written {
            Ok(()) => Ok(whole + text.len() as u64),
            Err(cause) if take_back(disk, &mut file, whole, text.len()) => {
                Err(Error::Io { path, cause })
            }
            Err(cause) => Err(Error::Uncertain { path, cause }),
        }
    }
}

fn write_at(disk: &dyn Disk, file: &mut File, place: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(place))?;
    disk.write(file, bytes)
}

/// Sees to it that no reader finds a line of `length` bytes after `whole`, and says if it could.
fn take_back(disk: &dyn Disk, file: &mut File, whole: u64, length: usize) -> bool {
    // A reader accepts a line that lacks only its line break, so more than that must be missing.
    let is_short = |it: fs::Metadata| it.len() + 1 < whole + length as u64;
    disk.truncate(file, whole).is_ok()
        || file.metadata().is_ok_and(is_short)
        || write_at(disk, file, whole, &vec![0; length]).is_ok()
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
