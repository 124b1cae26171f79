//! A campaign that is only being read.
//!
//! Invariant: reading takes no lock and changes nothing in the folder, and [`Snapshot::publish`]
//! writes only `players.ron`. A hand edit is shown, and left for the next writer to save.

use std::{ops::Deref, time::Duration};

use super::{Env, Session};
use crate::campaign::store::{Error, Folder, Result};

/// A session that cannot act, as it is never lent mutably.
pub struct Snapshot {
    session: Session,
    pub warnings: Vec<String>,
}

impl Snapshot {
    pub fn read(folder: Folder, env: Env) -> Result<Self> {
        let mut session = Session::load(folder, env)?;
        session.warn_of_damage();
        match session.catch_up() {
            Err(foreign @ Error::Foreign) => session.warn(&foreign.to_string()),
            other => other?,
        }
        Ok(Self { warnings: session.take_warnings(), session })
    }

    /// Brings the players' file up to date, and no other. A writer at work will do so itself.
    pub fn publish(mut self) -> Result<()> {
        let session = &mut self.session;
        session.folder.keep_private();
        let may_write = !session.players_are_shown()
            && session.acquire(Duration::ZERO).is_ok()
            && !session.journal.is_stale();
        if may_write { session.write_players() } else { Ok(()) }
    }
}

impl Deref for Snapshot {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}
