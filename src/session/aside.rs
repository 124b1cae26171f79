//! Reading far into the past, while play goes on.
//!
//! Invariant: such work holds neither the lock nor the thread that answers the phones, so a pause
//! never waits for it. What it finds is committed only if nothing has happened since it began.

use std::{
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use super::{Env, Error, Session};

/// How often the table is attended to.
const GLANCE: Duration = Duration::from_millis(2);
/// How often play may overtake a request, before the request keeps the lock.
const TRIES: u8 = 4;

/// What goes on while a request reads the past.
pub struct Meanwhile<'a> {
    attend: &'a mut dyn FnMut(&mut Session),
    tries: u8,
}

/// What was read without the lock.
pub(super) enum Reading<T> {
    Current(T),
    /// Play has gone on since.
    Overtaken,
}

impl<'a> Meanwhile<'a> {
    pub fn new(attend: &'a mut dyn FnMut(&mut Session)) -> Self {
        Self { attend, tries: TRIES }
    }
}

impl Session {
    /// Gives `read` the campaign as it stands, on another thread.
    pub fn aside<T: Send>(
        &mut self,
        read: impl FnOnce(&Self) -> T + Send,
        meanwhile: &mut Meanwhile<'_>,
    ) -> T {
        let (folder, now, disk) = (self.folder.clone(), self.now(), self.env.disk.clone());
        let (journal, head, campaign) =
            (self.journal.reader(&folder), self.head.clone(), self.campaign.clone());
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let reader = scope.spawn(move || {
                let _working = working;
                let env = Env { clock: Box::new(move || now), disk, ..Env::command(Some(0)) };
                read(&Self::new(folder, env, journal, head, campaign))
            });
            while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                (meanwhile.attend)(self);
            }
            reader.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    /// The same for a request, which has the lock before and after. It reads again whenever play
    /// has overtaken it.
    pub(super) fn unlocked<T: Send>(
        &mut self,
        read: impl Fn(&Self) -> T + Sync,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<T, Error> {
        loop {
            if let Reading::Current(found) = self.try_unlocked(&read, meanwhile)? {
                return Ok(found);
            }
        }
    }

    pub(super) fn try_unlocked<T: Send>(
        &mut self,
        read: impl FnOnce(&Self) -> T + Send,
        meanwhile: &mut Meanwhile<'_>,
    ) -> Result<Reading<T>, Error> {
        // A hand edit that has just been taken up is not saved yet, and would be taken up afresh.
        let has_edit = self.journal.has_unsaved() && self.unsaved.is_none();
        if meanwhile.tries == 0 || has_edit {
            return Ok(Reading::Current(read(self)));
        }
        meanwhile.tries -= 1;
        let newest = |session: &Self| (session.entry(), session.journal.digest(session.entry()));
        let before = newest(self);
        self.release();
        let found = self.aside(read, meanwhile);
        self.take_turn()?;
        Ok(if newest(self) == before { Reading::Current(found) } else { Reading::Overtaken })
    }
}
