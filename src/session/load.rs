//! Opening a campaign, and catching up with other writers.

use std::{sync::Arc, time::Duration};

use super::{Env, KnownCopy, Session};
use crate::{
    campaign::{
        history::Entry,
        store::{Error, Folder, Journal, Result, WorkingCopy},
    },
    table::{Campaign, Event},
};

/// Opening only tidies, so it does not wait long for a writer who will tidy anyway.
const TIDYING_PATIENCE: Duration = Duration::from_millis(500);

/// The journal, its newest entry and the campaign after it.
struct Loaded {
    journal: Journal,
    head: Arc<Entry>,
    campaign: Campaign,
    /// The text of `campaign.ron`, if it is just that campaign.
    unedited: Option<String>,
}

impl Session {
    /// Opens a campaign to play it: takes up any hand edit, and repairs the derived files. To read
    /// one, there is [`Snapshot`](super::Snapshot).
    pub fn open(folder: Folder, env: Env) -> Result<Self> {
        let mut session = Self::load(folder, env)?;
        session.folder.keep_private();
        session.warn_of_damage();
        // A subcommand has already given this warning, when it looked up the folder.
        if session.env.plays_on {
            session.warn_of_conflict_copies();
        }
        // A screen checks the players' file after its first frame.
        session.doubts_players = session.env.defers;
        if !session.is_tidy() {
            session.tidy(TIDYING_PATIENCE.min(session.env.patience))?;
        }
        Ok(session)
    }

    /// Takes in what others have done, and tries again to save what is unsaved. True if anything is
    /// different. It never waits for the lock, and does nothing while saving goes on in the
    /// background.
    pub fn refresh(&mut self) -> Result<bool> {
        self.doubts_players |= self.invitation.is_some();
        if self.rewriter.is_some() {
            return Ok(false);
        }
        let before = (self.head.clone(), self.trouble());
        let is_edited = || !matches!(self.reread_working_copy(), Ok(None));
        let is_due = self.is_unfinished || self.is_behind || self.journal_missing;
        if self.is_dismantled() && !self.holds_play() {
            // Even taking the lock makes a file, which would foil whoever is deleting the folder.
            self.catch_up()?;
        } else if is_due
            || self.has_news()
            || self.invalid.is_some()
            || self.journal.is_stale()
            || is_edited()
        {
            self.tidy(Duration::ZERO)?;
        }
        self.repair_players();
        let has_new_copies = self.warn_of_conflict_copies();
        Ok(has_new_copies || before != (self.head.clone(), self.trouble()))
    }

    pub(super) fn warn_of_damage(&mut self) {
        if self.journal.is_damaged_near(self.head.number) {
            self.warn(
                "a line of the journal is damaged, and was passed over; `stakes check` says more",
            );
        }
    }

    /// True if any has appeared since the last look.
    fn warn_of_conflict_copies(&mut self) -> bool {
        let new = self.conflict_copies.find_new(&self.folder, &*self.env.disk).unwrap_or_default();
        new.iter().for_each(|warning| self.warn(warning));
        !new.is_empty()
    }

    /// Reads the journal, and changes nothing.
    pub(super) fn load(folder: Folder, env: Env) -> Result<Self> {
        if !folder.holds_campaign() {
            if let Some(spare) = folder.spares(&env.spare_places).first() {
                let spare = spare.path().display();
                let advice = format!("the campaign is missing; its latest play opens from {spare}");
                return Err(Error::other(folder.path(), advice));
            }
            return Err(Error::NoCampaign(folder.path().display().to_string()));
        }
        let Loaded { journal, head, campaign, unedited } = read(&folder, &env)?;
        let mut session = Self::new(folder, env, journal, head, campaign);
        session.know(unedited);
        session.take_in_spares();
        Ok(session)
    }

    /// Runs `write` under the lock, on a session that has caught up.
    pub(super) fn locked<T, E: From<Error>>(
        &mut self,
        write: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let result = self.take_turn().map_err(E::from).and_then(|()| write(self));
        self.release();
        result
    }

    /// Takes the lock, and catches up.
    pub(super) fn take_turn(&mut self) -> Result<()> {
        match self.acquire(self.env.patience) {
            // The disk may be read-only or gone, and play goes on in memory.
            Err(Error::Io { .. }) if self.env.plays_on => {}
            Err(Error::Busy(_)) if self.holds_play() => {}
            other => other?,
        }
        self.catch_up()
    }

    pub(super) fn acquire(&mut self, patience: Duration) -> Result<()> {
        self.lock = self.lock.take().or_else(|| self.rewriter.as_ref()?.lock.upgrade());
        if self.lock.is_none() {
            self.await_rewriter();
            self.lock = Some(self.folder.lock(patience)?.into());
        }
        Ok(())
    }

    pub(super) fn release(&mut self) {
        if !self.holds_play() {
            self.lock = None;
        }
    }

    /// Whether the journal or `campaign.ron` has been taken away.
    pub(super) fn is_dismantled(&self) -> bool {
        self.journal.check_presence().is_err() || !self.folder.working_copy().exists()
    }

    pub(super) fn reload(&mut self) -> Result<()> {
        self.await_rewriter();
        self.journal.check_presence()?;
        let Loaded { journal, head, campaign, unedited } = read(&self.folder, &self.env)?;
        (self.journal, self.head, self.campaign, self.unsaved) = (journal, head, campaign, None);
        self.know(unedited);
        self.take_in_spares();
        Ok(())
    }

    /// Notes what `campaign.ron` holds, if that is just the campaign as it stands.
    fn know(&mut self, text: Option<String>) {
        self.size.set(text.as_ref().map_or(usize::MAX, String::len));
        self.copy = text.map(KnownCopy::of).unwrap_or_default();
    }

    /// Catches up, and brings the files up to date unless another program is writing them.
    fn tidy(&mut self, patience: Duration) -> Result<()> {
        let is_gone = self.journal.check_presence().is_err();
        let may_write = match if is_gone { Ok(()) } else { self.acquire(patience) } {
            Ok(()) => true,
            Err(Error::Busy(_)) => false,
            // A screen tries to write anyway, so that it can report the failure.
            Err(_) => self.env.plays_on,
        };
        let caught_up = self.catch_up();
        // `campaign.ron` and `players.ron` may both be ahead of the journal.
        let is_in_doubt = matches!(self.invalid, Some(Error::Foreign)) && !self.is_behind;
        if caught_up.is_ok() && may_write && (self.has_news() || !is_in_doubt) {
            self.save();
        }
        self.release();
        caught_up
    }

    /// Whether the files that were just loaded are what this session would write.
    fn is_tidy(&self) -> bool {
        self.copy.text.is_some()
            && !self.journal.has_unsaved()
            && (self.doubts_players || self.players_are_shown())
    }

    /// `None` if it is as this program knows it.
    fn reread_working_copy(&self) -> Result<Option<String>> {
        self.folder.reread_working_copy(&*self.env.disk, self.copy.text.as_deref())
    }

    /// A screen's unsaved entries exist nowhere else. Any other session's came from the files, and
    /// can be read again.
    fn holds_play(&self) -> bool {
        self.env.plays_on && self.unsaved.is_some()
    }

    pub(super) fn catch_up(&mut self) -> Result<()> {
        // No other program has had the lock, and the rewriter itself looks out for a hand edit.
        if self.rewriter.is_some() && !self.journal.is_stale() {
            return Ok(());
        }
        self.await_rewriter();
        self.journal_missing = self.env.plays_on && self.journal.check_presence().is_err();
        if self.journal_missing {
            return Ok(());
        }
        // Read `campaign.ron` before the journal, so that even without the lock it never seems to
        // be ahead.
        let mut text = self.reread_working_copy();
        if !self.holds_play() && (self.journal.is_stale() || self.journal.has_unsaved()) {
            // Reloading forgets what is known of the file.
            text = text.map(|text| text.or_else(|| self.copy.text.clone()));
            match self.reload() {
                Err(Error::Invalid { .. }) if self.env.plays_on => {}
                other => other?,
            }
        }
        self.invalid = None;
        match text.and_then(|text| text.map_or(Ok(()), |text| self.take_up(text))) {
            Err(cause) if cause.is_of_working_copy() && self.env.plays_on => {
                self.invalid = Some(cause)
            }
            other => other?,
        }
        Ok(())
    }
}

/// `campaign.ron` stands in for what the journal lacks.
fn read(folder: &Folder, env: &Env) -> Result<Loaded> {
    // Before the journal, so that a writer at work cannot make it look ahead.
    let (text, path) = (folder.read_working_copy(&*env.disk), folder.working_copy());
    if let Ok(text) = &text {
        WorkingCopy::check_version(text, &path)?;
    }
    let mut journal = Journal::open(folder, env.disk.clone())?;
    let Some(head) = journal.head() else {
        let campaign = WorkingCopy::read(&text?, &path)?.campaign;
        let played = campaign.spotlight.last.values().copied().max().unwrap_or(0);
        let start = Entry::start(env.now(), played, campaign.next_id(), vec![Event::Began]);
        let head = journal.stage(start.into(), &campaign);
        return Ok(Loaded { journal, head, campaign, unedited: None });
    };
    let copy = text.as_deref().ok().and_then(WorkingCopy::unedited);
    let is_current = copy.as_ref().is_some_and(|copy| copy.entry == head.number);
    if let Some(campaign) = journal.strictly(|| copy.and_then(|copy| journal.state_from(copy)))? {
        return Ok(Loaded { journal, head, campaign, unedited: text.ok().filter(|_| is_current) });
    }
    let campaign = match journal.strictly(|| journal.state_at(head.number))? {
        Some(campaign) => campaign,
        None => {
            let WorkingCopy { campaign, entry, .. } = WorkingCopy::read(&text?, &path)?;
            journal.strictly(|| journal.replayed(campaign, entry.saturating_add(1), head.number))?
        }
    };
    Ok(Loaded { journal, head, campaign, unedited: None })
}
