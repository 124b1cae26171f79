//! Getting entries onto the disk.
//!
//! Invariant: an entry is written at once. Only `campaign.ron` and `players.ron` may be written
//! later, and `players.ron` not if it shows something that is now secret.

use std::{sync::Arc, time::Duration};

use super::{KnownCopy, Session};
use crate::{
    campaign::{
        history::{Entry, EntryKind, RollId, open_roll, secrecy},
        store::{Folder, Journal, Result, WorkingCopy, read_players},
    },
    table::Campaign,
};

impl Session {
    /// Goes on in another folder, unsaved entries and all. If that fails, nothing has changed.
    pub fn save_as(&mut self, folder: Folder) -> Result<()> {
        self.await_rewriter();
        let (disk, text) = (&*self.env.disk, self.working_copy());
        let lock = folder.found(disk, &text, || {
            self.folder.copy_pictures_to(disk, &folder)?;
            self.journal.copy_to(&folder)
        })?;
        self.journal = Journal::open(&folder, self.env.disk.clone())?;
        // A players' screen that follows the old folder would go on showing what is hidden from now
        // on.
        self.folder.withdraw_players(disk);
        (self.folder, self.lock, self.copy) = (folder, Some(Arc::new(lock)), KnownCopy::of(text));
        (self.unsaved, self.invalid, self.is_behind, self.journal_missing) = Default::default();
        self.remove_spare();
        self.save();
        self.release();
        Ok(())
    }

    /// Whether the players' file is out of date, on a disk that lets it be neither replaced nor
    /// removed.
    pub fn is_players_screen_frozen(&self) -> bool {
        read_players(&self.folder.players()).is_ok_and(|shown| shown != self.public())
    }

    /// Makes `entry` the newest, and saves it. A command that cannot save it is left as it was.
    pub(super) fn commit(&mut self, entry: Entry, campaign: Campaign) -> Result<()> {
        let is_urgent = !matches!(entry.kind, EntryKind::Act { .. })
            || self.journal.has_unsaved()
            || secrecy::withdraws(&self.campaign, &campaign);
        self.stage(entry, campaign)?;
        self.append_or_keep_spare();
        if let Some(cause) = self.unsaved.take_if(|_| !self.env.plays_on) {
            // If this fails too, the entry is dropped on catching up.
            drop(self.reload());
            return Err(cause);
        }
        self.is_unfinished = self.env.defers && self.trouble().is_none();
        // A failure is reported by writing both files in the usual way.
        if !self.is_unfinished || (is_urgent && self.write_players().is_err()) {
            self.write_derived();
        }
        Ok(())
    }

    /// Appends what is staged, then replaces the derived files.
    pub(super) fn save(&mut self) {
        if self.has_news() {
            self.append_or_keep_spare();
        }
        if self.unsaved.is_none() || self.env.plays_on {
            self.write_derived();
        }
    }

    /// Whether there are entries to save. A lone file of an older format gets no journal by being
    /// read.
    pub(super) fn has_news(&self) -> bool {
        self.journal.has_unsaved() && !(self.copy.is_older && self.head.number == 1)
    }

    /// What `campaign.ron` should hold.
    pub(super) fn working_copy(&self) -> String {
        let digest = self.journal.digest(self.head.number);
        let text = WorkingCopy::write(&self.campaign, &self.head, digest);
        self.size.set(text.len());
        text
    }

    fn open_roll(&self) -> Option<RollId> {
        open_roll(self.timeline().hurried())
    }

    pub(super) fn next_entry(&self) -> Entry {
        self.head.next(self.env.now(), self.campaign.safety.paused)
    }

    /// Makes `entry` the newest in memory, unless `campaign` would be too large to read back.
    pub(super) fn stage(&mut self, mut entry: Entry, campaign: Campaign) -> Result<()> {
        if entry.lacks_roll_ids() {
            // The last roll may be weeks of prep ago.
            let open = if entry.begins_afresh() { None } else { self.open_roll() };
            entry = entry.with_roll_ids(open);
        }
        let (entry, path) = (self.journal.abridged(entry).into(), self.folder.working_copy());
        self.size.set(WorkingCopy::size_after(self.size.get(), &entry, &campaign, &path)?);
        self.head = self.journal.stage(entry, &self.campaign);
        self.campaign = campaign;
        Ok(())
    }

    fn append_or_keep_spare(&mut self) {
        self.unsaved = self.append().err();
        match self.unsaved {
            None => self.remove_spare(),
            Some(_) if self.env.plays_on => self.write_spare(),
            Some(_) => {}
        }
    }

    fn append(&mut self) -> Result<()> {
        self.journal.check_presence()?;
        self.acquire(Duration::ZERO)?;
        if let Some(text) = self.copy.restamped.clone().filter(|_| self.invalid.is_none()) {
            self.copy.replace(&self.folder, &*self.env.disk, text, &mut self.warnings)?;
            self.folder.sync(&*self.env.disk)?;
            self.copy.restamped = None;
        }
        self.journal.flush()
    }
}
