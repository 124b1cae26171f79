//! Getting entries onto the disk, and the derived files after them.

use std::{sync::Arc, time::Duration};

use super::Session;
use crate::{
    history::Entry,
    rules::Campaign,
    store::{Folder, Journal, Result, WorkingCopy, read_players},
};

impl Session {
    /// Goes on in another folder, unsaved entries and all. If that fails, nothing has changed.
    pub fn save_as(&mut self, folder: Folder) -> Result<()> {
        let (disk, text) = (&*self.env.disk, self.working_copy());
        let lock = folder.found(disk, &text, || self.journal.copy_to(disk, &folder))?;
        self.journal = Journal::open(&folder)?;
        // Nothing that is hidden from now on would reach a players' screen that follows the old folder.
        self.folder.withdraw_players(disk);
        (self.folder, self.lock, self.accounted_for) = (folder, Some(lock), Some(text));
        (self.restamped, self.unsaved, self.invalid, self.is_behind) = Default::default();
        self.save(None);
        self.release();
        Ok(())
    }

    /// Whether the players' file is out of date, on a disk that lets it be neither replaced nor removed.
    pub fn is_players_screen_frozen(&self) -> bool {
        read_players(&self.folder.players()).is_ok_and(|shown| shown != self.public())
    }

    /// Makes `entry` the newest, and saves it. A command that cannot save it is left as it was.
    pub(super) fn commit(&mut self, entry: Entry, campaign: Campaign) -> Result<()> {
        let text = WorkingCopy::write(&campaign, &entry);
        WorkingCopy::check_size(&text, &self.folder.working_copy())?;
        self.stage(entry, campaign);
        self.save(Some(text));
        match self.unsaved.take_if(|_| !self.env.plays_on) {
            Some(cause) => self.reload().and(Err(cause)),
            None => Ok(()),
        }
    }

    /// Appends what is staged, then replaces the derived files. `text` is `campaign.ron`, if it is at hand.
    pub(super) fn save(&mut self, text: Option<String>) {
        if self.has_news() {
            self.unsaved = self.append().err();
        }
        if self.lock.is_none() || (self.unsaved.is_some() && !self.env.plays_on) {
            return;
        }
        let players = self.folder.write_players(&*self.env.disk, &self.public());
        let is_only_read = self.is_older && !self.journal.is_in_current_format();
        let is_left_alone = is_only_read || self.unsaved.is_some() || self.invalid.is_some();
        let copy = if is_left_alone {
            Ok(())
        } else {
            self.put_working_copy(text.unwrap_or_else(|| self.working_copy()))
        };
        // Once is enough, however often it is tried again.
        if std::mem::replace(&mut self.is_behind, players.is_err() || copy.is_err()) {
            return;
        }
        if let Err(cause) = players {
            self.warn(&format!(
                "the players' screen is waiting, as its file could not be written: {cause}"
            ));
        }
        if let Err(cause) = copy {
            self.warn(&format!("all is saved in the journal, but campaign.ron is behind: {cause}"));
        }
    }

    /// Whether there are entries to save. A lone file of an older format gets no journal by being read.
    pub(super) fn has_news(&self) -> bool {
        self.journal.has_unsaved() && !(self.is_older && self.head.number == 1)
    }

    /// What `campaign.ron` should hold.
    pub(super) fn working_copy(&self) -> String {
        WorkingCopy::write(&self.campaign, &self.head)
    }

    pub(super) fn next_entry(&self) -> Entry {
        self.head.next(self.env.now(), self.campaign.safety.paused)
    }

    pub(super) fn stage(&mut self, entry: Entry, campaign: Campaign) {
        self.head = Arc::new(entry);
        self.journal.stage(self.head.clone(), &self.campaign);
        self.campaign = campaign;
    }

    fn append(&mut self) -> Result<()> {
        self.acquire(Duration::ZERO)?;
        if let Some(text) = self.restamped.clone().filter(|_| self.invalid.is_none()) {
            self.put_working_copy(text)?;
        }
        self.journal.flush(&*self.env.disk)
    }

    fn put_working_copy(&mut self, text: String) -> Result<()> {
        // A file that has not been read is never replaced.
        if let Some(known) = self.accounted_for.as_ref().filter(|&known| *known != text) {
            self.folder.update_working_copy(&*self.env.disk, known, &text)?;
            self.accounted_for = Some(text);
        }
        self.restamped = None;
        Ok(())
    }
}
