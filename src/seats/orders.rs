//! What the GM does with the seats.

use anyhow::{Context, Result, ensure};

use super::{Seats, limits};
use crate::{
    rules::Id,
    session::Session,
    view::{Author, PrivateNote},
};

const WITHDRAWN: &str = "That phone is no longer asking; it can ask again";

impl Seats {
    pub fn invite(&mut self, is_inviting: bool) {
        self.is_inviting = is_inviting;
    }

    pub fn admit(&mut self, session: &Session, code: u16) -> Result<()> {
        let mut applicants = self.door.applicants().into_iter();
        let (hash, ticket) = applicants.find(|(_, it)| it.code == code).context(WITHDRAWN)?;
        ensure!(
            self.register.seats.len() < limits::SEATS,
            "All {} seats are taken; d revokes one",
            limits::SEATS
        );
        self.record(session, |it| it.seats.push((hash.clone(), ticket)))?;
        self.door.admit(hash, ticket);
        self.applicants.retain(|it| it.code != code);
        Ok(())
    }

    pub fn turn_away(&mut self, code: u16) -> Result<()> {
        let mut applicants = self.door.applicants().into_iter();
        self.door.dismiss(&applicants.find(|(_, it)| it.code == code).context(WITHDRAWN)?.0);
        self.applicants.retain(|it| it.code != code);
        Ok(())
    }

    /// The phone is shut out at once, even if the disk then fails.
    pub fn revoke(&mut self, session: &Session, code: u16) -> Result<()> {
        let place = self.register.seats.iter().position(|(_, it)| it.code == code);
        let (hash, ticket) = self.register.seats.remove(place.context("That seat is gone")?);
        self.door.dismiss(&hash);
        self.requests.remove(&hash);
        ticket.who.into_iter().for_each(|who| self.pools.put_down(who));
        self.is_behind = true;
        self.record(session, |_| {}).context("It is shut out, but only until the seats next open")
    }

    pub fn write(&mut self, session: &Session, note: PrivateNote) -> Result<()> {
        ensure!(
            self.has_room_for_a_note(note.who),
            "There are {} notes with this player already; d deletes them",
            limits::NOTES
        );
        self.record(session, |it| it.notes.push(note))
    }

    pub fn read_notes(&mut self, session: &Session, who: Id) -> Result<()> {
        let is_theirs = |it: &PrivateNote| it.who == who && it.author == Author::Player;
        if !self.register.notes.iter().any(|it| is_theirs(it) && it.is_new) {
            return Ok(());
        }
        self.record(session, |register| {
            register.notes.iter_mut().filter(|it| is_theirs(it)).for_each(|it| it.is_new = false);
        })
    }

    pub fn delete_notes(&mut self, session: &Session, who: Id) -> Result<()> {
        self.record(session, |register| register.notes.retain(|it| it.who != who))
    }

    pub(super) fn has_room_for_a_note(&self, who: Id) -> bool {
        self.register.notes.iter().filter(|it| it.who == who).count() < limits::NOTES
    }
}
