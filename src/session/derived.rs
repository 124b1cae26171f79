//! Writing `players.ron` and `campaign.ron`, which a screen does on another thread.
//!
//! Invariant: that thread holds the lock and all that is known of `campaign.ron` until it is done,
//! and never puts an older players' view over a newer one.

use std::{
    mem,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

use super::{KnownCopy, Session};
use crate::{
    campaign::{
        history::Entry,
        store::{Disk, Folder, Lock, Opening, PlayersText, Result, WorkingCopy},
        view::Public,
    },
    table::{Campaign, clean},
};

/// A rewrite that is under way.
pub(super) struct Rewriter {
    /// Actions go on under the same lock meanwhile.
    pub lock: Weak<Lock>,
    result: Receiver<Rewritten>,
}

/// Both files as of one entry, with all that it takes to write them.
struct Rewrite {
    players: PlayersFile,
    view: Option<Public>,
    head: Arc<Entry>,
    digest: Option<String>,
    /// `None` if `campaign.ron` is to be left alone.
    campaign: Option<Campaign>,
    copy: KnownCopy,
}

struct Rewritten {
    entry: u64,
    copy: KnownCopy,
    size: Option<usize>,
    opening: Option<Opening>,
    players: Result<()>,
    working_copy: Result<()>,
    warnings: Vec<String>,
}

/// A ticket to replace the players' file, which is void once a later ticket has been used.
struct PlayersFile {
    folder: Folder,
    disk: Arc<dyn Disk>,
    turn: u64,
    shared: SharedPlayers,
}

/// The latest turn, and the text that was last written.
#[derive(Clone, Default)]
pub(super) struct SharedPlayers(Arc<Mutex<(u64, PlayersText)>>);

impl Session {
    /// Starts writing the derived files that actions have left, and calls `done` from another
    /// thread when this should be called again. It never waits.
    pub fn save_in_background(&mut self, done: impl FnOnce() + Send + 'static) {
        if let Some(rewriter) = &self.rewriter {
            let Ok(rewritten) = rewriter.result.try_recv() else { return };
            self.take_in(rewritten);
        }
        // Problems with saving are checked before each action, and a rewrite in the background
        // would delay that check.
        if self.is_behind || self.trouble().is_some() || self.copy.restamped.is_some() {
            return self.finish_saving();
        }
        self.when_unfinished(|session| {
            let Some(lock) = session.lock.clone() else { return };
            let (rewrite, (sender, result)) = (session.rewrite(), mpsc::channel());
            session.rewriter = Some(Rewriter { lock: Arc::downgrade(&lock), result });
            thread::spawn(move || {
                let rewritten = rewrite.run();
                drop(lock);
                drop(sender.send(rewritten));
                done();
            });
        });
    }

    /// Returns once the derived files that actions have left are written. If another program holds
    /// the lock, a screen's wait for the next call.
    pub fn finish_saving(&mut self) {
        self.await_rewriter();
        self.when_unfinished(Self::write_derived);
    }

    pub(super) fn await_rewriter(&mut self) {
        if let Some(rewritten) = self.rewriter.take().and_then(|it| it.result.recv().ok()) {
            self.take_in(rewritten);
        }
    }

    pub(super) fn write_derived(&mut self) {
        self.await_rewriter();
        if self.lock.is_some() {
            self.is_unfinished = false;
            let rewritten = self.rewrite().run();
            self.take_in(rewritten);
        }
    }

    pub(super) fn write_players(&self) -> Result<()> {
        self.players_file().write(&self.public())
    }

    pub(super) fn players_are_shown(&self) -> bool {
        let (_, text) = &mut *self.players.lock();
        text.update(&self.public());
        self.folder.players_read(text)
    }

    /// Checks the players' file if it is in doubt, and writes it again if need be.
    pub(super) fn repair_players(&mut self) {
        let is_settled = !self.is_unfinished && !self.is_behind && self.rewriter.is_none();
        if !self.doubts_players || !is_settled || self.trouble().is_some() || self.is_dismantled() {
            return;
        }
        if self.players_are_shown() {
            self.doubts_players = false;
        } else if self.acquire(Duration::ZERO).is_ok() {
            // Write only `players.ron`, as another program's `campaign.ron` may not have been read
            // yet.
            self.doubts_players = self.journal.is_stale();
            self.is_unfinished = !self.doubts_players && self.write_players().is_err();
            self.release();
        }
    }

    fn when_unfinished(&mut self, write: impl FnOnce(&mut Self)) {
        self.repair_players();
        if !self.is_unfinished || self.is_dismantled() {
            return;
        }
        // A screen will try again. A command is about to end, so it waits its turn, but only once.
        let patience = if self.env.plays_on { Duration::ZERO } else { self.env.patience };
        if self.acquire(patience).is_err() {
            self.is_unfinished = self.env.plays_on;
            return;
        }
        // If another program has added to the journal, it has also written newer derived files.
        if !self.journal.is_stale() {
            write(self);
        }
        self.is_unfinished = false;
        self.release();
    }

    fn rewrite(&mut self) -> Rewrite {
        self.doubts_players = false;
        let is_only_read = self.copy.is_older && !self.journal.is_in_current_format();
        let is_left_alone = is_only_read || self.trouble().is_some();
        // The campaign may be half way through being deleted.
        let is_gone = self.journal_missing && !self.folder.players().exists();
        Rewrite {
            players: self.players_file(),
            view: (!is_gone).then(|| self.public()),
            head: self.head.clone(),
            digest: self.journal.digest(self.head.number),
            campaign: (!is_left_alone).then(|| self.campaign.clone()),
            copy: mem::take(&mut self.copy),
        }
    }

    fn players_file(&self) -> PlayersFile {
        let (turn, _) = &mut *self.players.lock();
        *turn += 1;
        let (folder, disk) = (self.folder.clone(), self.env.disk.clone());
        PlayersFile { folder, disk, turn: *turn, shared: self.players.clone() }
    }

    fn take_in(&mut self, rewritten: Rewritten) {
        let Rewritten { entry, copy, size, opening, players, working_copy, warnings } = rewritten;
        self.warnings.extend(warnings);
        self.journal.expect(opening);
        (self.rewriter, self.copy) = (None, copy);
        if let Some(size) = size.filter(|_| entry == self.head.number) {
            self.size.set(size);
        }
        // Warn of the first failure only, and not of each retry.
        if mem::replace(&mut self.is_behind, players.is_err() || working_copy.is_err()) {
            return;
        }
        if let Err(cause) = players {
            self.warn(&format!(
                "the players' screen is waiting, as its file could not be written: {cause}"
            ));
        }
        if let Err(cause) = working_copy {
            self.warn(&format!("all is saved in the journal, but campaign.ron is behind: {cause}"));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.finish_saving();
        }
    }
}

impl Rewrite {
    fn run(self) -> Rewritten {
        let Self { players: file, view, head, digest, campaign, mut copy } = self;
        let players = view.map_or(Ok(()), |view| file.write(&view));
        let opening = campaign.as_ref().and_then(|it| Opening::after(head.number, it));
        let text = campaign.map(|campaign| WorkingCopy::write(&campaign, &head, digest));
        let size = text.as_ref().map(String::len);
        let mut warnings = Vec::new();
        let working_copy = text.map_or(Ok(()), |text| {
            copy.replace(&file.folder, &*file.disk, text, &mut warnings)
                .map(|()| copy.restamped = None)
        });
        Rewritten { entry: head.number, copy, size, opening, players, working_copy, warnings }
    }
}

impl PlayersFile {
    fn write(&self, view: &Public) -> Result<()> {
        let (latest, text) = &mut *self.shared.lock();
        if *latest != self.turn {
            return Ok(());
        }
        text.update(view);
        self.folder.write_players(&*self.disk, text)
    }
}

impl SharedPlayers {
    fn lock(&self) -> MutexGuard<'_, (u64, PlayersText)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl KnownCopy {
    pub(super) fn replace(
        &mut self,
        folder: &Folder,
        disk: &dyn Disk,
        text: String,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        // A file that has not been read is never replaced.
        let Some(known) = self.text.as_ref().filter(|&known| *known != text) else {
            return Ok(());
        };
        if !self.losses.is_empty() {
            let kept = folder.keep_edit(disk, known)?;
            let kept = kept.file_name().unwrap_or_default().display();
            let losses = mem::take(&mut self.losses).join("; ");
            warnings.push(clean(&format!("{losses}; the file that you saved is kept as {kept}")));
        }
        folder.update_working_copy(disk, known, &text)?;
        *self = Self { restamped: self.restamped.take(), ..Self::of(text) };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        campaign::history::Actor,
        session::Env,
        table::{Name, RuleSet},
    };

    #[test]
    fn a_view_that_is_late_for_its_turn_does_not_show_what_has_been_hidden_since() {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, title) = (Folder::new(scratch.path()), Name::fixed("Late"));
        let (script, env) = ("npc Boss\nreveal boss", Env::screen(Some(1)));
        let mut screen = Session::create(folder, title, RuleSet::ALL[0], script, env).unwrap();
        let (late, view) = (screen.players_file(), screen.public());
        screen.run("hide boss", Actor::Gm).unwrap();
        late.write(&view).unwrap();
        assert!(view != screen.public() && screen.folder.players_are_shown(&screen.public()));
    }
}
