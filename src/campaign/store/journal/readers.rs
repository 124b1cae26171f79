//! The journal's entries: whole, as the log needs them, or through a sieve.

use std::sync::Arc;

use super::Journal;
use crate::campaign::history::{Entries, Entry, Sieve, Timeline, open_roll};

/// Entries whose changes may be left out, which makes them several times quicker to read.
#[derive(Clone, Copy)]
pub struct Log<'a>(&'a Journal);

/// The same, before any migration.
struct AsWritten<'a>(&'a Journal);

struct Sieved<'a>(&'a Journal, &'a Sieve);

impl Journal {
    pub fn log(&self) -> Log<'_> {
        Log(self)
    }

    /// Entries that may hold no more than their place in history and what the sieve catches.
    pub fn sifted<'a>(&'a self, sieve: &'a Sieve) -> impl Entries + 'a {
        Sieved(self, sieve)
    }
}

impl Entries for Journal {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        let mut entry = self.with_file(number, |file| file.entry(number))?;
        if entry.lacks_roll_ids() {
            entry.rolls.clone_from(&self.log().entry(number)?.rolls);
        }
        Some(Arc::new(entry))
    }
}

impl Entries for Log<'_> {
    /// One from before format 3 is given its rolls' ids as it is first read.
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        let entry = AsWritten(self.0).entry(number)?;
        if !entry.lacks_roll_ids() {
            return Some(entry);
        }
        let open = open_roll(Timeline::new(&entry, AsWritten(self.0)).hurried().skip(1));
        let migrated = Arc::new(Entry::clone(&entry).with_roll_ids(open));
        self.0.with_file(number, |file| file.keep_migrated(migrated.clone()));
        Some(migrated)
    }
}

impl Entries for AsWritten<'_> {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        self.0.with_file(number, |file| file.logged(number))
    }
}

impl Entries for Sieved<'_> {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        self.0.with_file(number, |file| file.sifted(number, self.1)).map(Arc::new)
    }
}
