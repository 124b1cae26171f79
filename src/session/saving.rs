//! Opening, catching up with other writers and hand edits, and getting entries onto the disk.

use std::{sync::Arc, time::Duration};

use super::{Env, Session};
use crate::{
    history::{Entry, diff, replay},
    rules::{Campaign, Event, limits},
    store::{Error, Folder, Journal, Result, WorkingCopy},
};

/// Opening only tidies, so it does not wait long for a writer who will tidy anyway.
const TIDYING_PATIENCE: Duration = Duration::from_millis(500);

impl Session {
    /// Opens a campaign, takes up any hand edit, and mends the derived files. It needs no write access.
    pub fn open(folder: Folder, env: Env) -> Result<Self> {
        let mut session = Self::load(folder, env)?;
        if !session.is_tidy() {
            session.lock = session.folder.lock(TIDYING_PATIENCE).ok();
            session.catch_up()?;
            if session.lock.is_some() || session.env.plays_on {
                session.save(None);
            }
            session.release();
        }
        session.folder.keep_private();
        if session.journal.tail_is_damaged() {
            session.warn("a line of the journal is damaged, and was passed over; `stakes check` says more".into());
        }
        Ok(session)
    }

    /// Reads the journal, and changes nothing.
    pub(super) fn load(folder: Folder, env: Env) -> Result<Self> {
        if !folder.holds_campaign() {
            return Err(Error::NoCampaign(folder.path().display().to_string()));
        }
        let (journal, head, campaign) = read(&folder, &env)?;
        let (accounted_for, lock, unsaved, invalid, warnings) = Default::default();
        Ok(Self { folder, env, journal, campaign, head, accounted_for, lock, unsaved, invalid, warnings })
    }

    /// Takes in what others have done, and tries again to save what is unsaved. True if anything is different.
    pub fn refresh(&mut self) -> Result<bool> {
        let before = (self.head.clone(), self.trouble());
        let is_edited = || !self.folder.read_working_copy().is_ok_and(|text| text == self.accounted_for);
        if self.journal.has_unsaved() || self.journal.is_stale() || self.invalid.is_some() || is_edited() {
            self.locked(|session| {
                if !session.is_tidy() {
                    session.save(None);
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(before != (self.head.clone(), self.trouble()))
    }

    /// Goes on in another folder, unsaved entries and all.
    pub fn save_as(&mut self, folder: Folder) -> Result<()> {
        let lock = folder.claim()?;
        self.journal.move_to(&*self.env.disk, &folder)?;
        (self.folder, self.lock, self.invalid) = (folder, Some(lock), None);
        self.accounted_for.clear();
        self.save(None);
        self.release();
        Ok(())
    }

    /// Runs `write` under the lock, on a session that has caught up.
    pub(super) fn locked<T, E: From<Error>>(
        &mut self,
        write: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        if self.lock.is_none() {
            self.lock = match self.folder.lock(self.env.patience) {
                Err(Error::Io { .. }) if self.env.plays_on => None,
                lock => Some(lock?),
            };
        }
        let result = self.catch_up().map_err(E::from).and_then(|()| write(self));
        self.release();
        result
    }

    /// Makes `entry` the newest, and saves it. A command that cannot save it is left as it was.
    pub(super) fn commit(&mut self, entry: Entry, campaign: Campaign) -> Result<()> {
        let text = WorkingCopy::write(&campaign, entry.number);
        if text.len() as u64 > limits::FILE {
            return Err(Error::TooLarge { path: self.folder.working_copy(), most: limits::FILE });
        }
        self.stage(entry, campaign);
        self.save(Some(text));
        match self.unsaved.take_if(|_| !self.env.plays_on) {
            Some(cause) => self.reload().and(Err(cause)),
            None => Ok(()),
        }
    }

    /// Appends what is staged, then replaces the derived files. `text` is `campaign.ron`, if it is at hand.
    pub(super) fn save(&mut self, text: Option<String>) {
        if self.journal.has_unsaved() {
            let locked = if self.lock.is_some() {
                Ok(())
            } else {
                self.folder.lock(Duration::ZERO).map(|it| self.lock = Some(it))
            };
            self.unsaved = locked.and_then(|()| self.journal.flush(&*self.env.disk)).err();
        }
        if self.lock.is_none() || (self.unsaved.is_some() && !self.env.plays_on) {
            return;
        }
        if let Err(cause) = self.folder.write_players(&*self.env.disk, &self.public()) {
            self.warn(format!("the players' screen is waiting, as its file could not be written: {cause}"));
        }
        let text = text.unwrap_or_else(|| WorkingCopy::write(&self.campaign, self.head.number));
        if self.unsaved.is_none() && self.invalid.is_none() && text != self.accounted_for {
            match self.folder.write_working_copy(&*self.env.disk, &text) {
                Ok(()) => self.accounted_for = text,
                Err(cause) => self.warn(format!("all is saved in the journal, but campaign.ron is behind: {cause}")),
            }
        }
    }

    /// Whether the files on disk are just what this session would write.
    fn is_tidy(&mut self) -> bool {
        let wanted = WorkingCopy::write(&self.campaign, self.head.number);
        let is_current = self.folder.read_working_copy().is_ok_and(|text| text == wanted);
        if is_current {
            self.accounted_for = wanted;
        }
        let is_settled = is_current || self.invalid.is_some();
        is_settled && !self.journal.has_unsaved() && self.folder.players_are_shown(&self.public())
    }

    fn release(&mut self) {
        if !(self.env.plays_on && self.journal.has_unsaved()) {
            self.lock = None;
        }
    }

    fn catch_up(&mut self) -> Result<()> {
        // A screen's unsaved entries are play. Anyone else's were only read from the files, and can be read again.
        let holds_play = self.env.plays_on && self.unsaved.is_some();
        if !holds_play && (self.journal.is_stale() || self.journal.has_unsaved()) {
            self.reload()?;
        }
        self.invalid = None;
        match self.take_up_hand_edit() {
            Err(cause @ Error::Invalid { .. }) if self.env.plays_on => self.invalid = Some(cause),
            // The disk may be gone altogether, and play goes on in memory.
            Err(Error::Io { .. }) if self.env.plays_on => {}
            other => other?,
        }
        Ok(())
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        (self.journal, self.head, self.campaign) = read(&self.folder, &self.env)?;
        self.accounted_for.clear();
        self.unsaved = None;
        Ok(())
    }

    /// The records that `campaign.ron` has changed since its stamp become one entry, so a file that is only behind
    /// brings nothing, and a stale editor buffer brings only its own edits.
    fn take_up_hand_edit(&mut self) -> Result<()> {
        let (text, path) = (self.folder.read_working_copy()?, self.folder.working_copy());
        if text != self.accounted_for && text != WorkingCopy::write(&self.campaign, self.head.number) {
            let copy = WorkingCopy::read(&text, &path)?;
            let stamped = self.journal.state_at(copy.entry);
            let mut edited = self.campaign.clone();
            replay(&mut edited, &diff(stamped.as_ref().unwrap_or(&self.campaign), &copy.campaign));
            edited.remember_departures(&self.campaign);
            edited.validate().map_err(|problem| {
                let cause = format!("this edit of an older copy no longer fits, as {}", problem.cause);
                Error::Invalid { path, line: None, cause }
            })?;
            let changes = diff(&self.campaign, &edited);
            if !changes.is_empty() {
                let next_id = self.head.next_id.max(edited.next_id());
                self.stage(Entry { next_id, events: vec![Event::EditedByHand], changes, ..self.next_entry() }, edited);
            }
        }
        self.accounted_for = text;
        Ok(())
    }

    pub(super) fn next_entry(&self) -> Entry {
        self.head.next(self.env.now(), self.campaign.safety.paused)
    }

    fn stage(&mut self, entry: Entry, campaign: Campaign) {
        self.head = Arc::new(entry);
        self.journal.stage(self.head.clone(), &self.campaign);
        self.campaign = campaign;
    }
}

/// The journal, its newest entry and the campaign after it. `campaign.ron` stands in for what the journal lacks.
fn read(folder: &Folder, env: &Env) -> Result<(Journal, Arc<Entry>, Campaign)> {
    let mut journal = Journal::open(folder)?;
    let working_copy = || WorkingCopy::read(&folder.read_working_copy()?, &folder.working_copy());
    let Some(head) = journal.head() else {
        let campaign = working_copy()?.campaign;
        let played = campaign.spotlight.last.values().copied().max().unwrap_or(0);
        let head = Arc::new(Entry::start(env.now(), played, campaign.next_id(), vec![Event::Began]));
        journal.stage(head.clone(), &campaign);
        return Ok((journal, head, campaign));
    };
    let mut campaign = match journal.state_at(head.number) {
        Some(campaign) => campaign,
        None => {
            working_copy().map(|copy| journal.replayed(copy.campaign, copy.entry.saturating_add(1), head.number))?
        }
    };
    campaign.drop_what_dangles();
    Ok((journal, head, campaign))
}
