//! What the GM does with the seats.

use anyhow::{Context, Result, ensure};

use super::{Seats, limits};
use crate::{
    campaign::view::{Author, Person, PrivateNote, Ticket},
    session::Session,
    table::{Id, Name, Text},
};

const WITHDRAWN: &str = "That phone is no longer asking; it can ask again";
const GONE: &str = "That seat is gone";

impl Seats {
    pub fn invite(&mut self, is_inviting: bool) {
        self.is_inviting = is_inviting;
    }

    pub fn admit(&mut self, session: &Session, code: u16) -> Result<()> {
        let count = limits::SEATS;
        ensure!(
            self.register.seats.len() < count,
            "All {count} seats are taken; d revokes one, and s replaces a returning player's"
        );
        self.seat(session, code)
    }

    fn seat(&mut self, session: &Session, code: u16) -> Result<()> {
        let mut applicants = self.guests.applicants().into_iter();
        let (hash, mut ticket) = applicants.find(|(_, it)| it.code == code).context(WITHDRAWN)?;
        ticket.person = ticket.who.map_or(Person::NOBODY, |_| self.register.new_person());
        self.record(session, |it| it.seats.push((hash.clone(), ticket)))?;
        self.guests.admit(hash, ticket);
        self.applicants.retain(|it| it.code != code);
        Ok(())
    }

    pub fn turn_away(&mut self, code: u16) -> Result<()> {
        let mut applicants = self.guests.applicants().into_iter();
        self.guests.dismiss(&applicants.find(|(_, it)| it.code == code).context(WITHDRAWN)?.0);
        self.applicants.retain(|it| it.code != code);
        Ok(())
    }

    /// The phone is shut out at once, even if the disk then fails.
    pub fn revoke(&mut self, session: &Session, code: u16) -> Result<()> {
        let place = self.register.seats.iter().position(|(_, it)| it.code == code);
        let (hash, ticket) = self.register.seats.remove(place.context(GONE)?);
        self.guests.dismiss(&hash);
        self.request_ids.remove(&hash);
        ticket.who.into_iter().for_each(|who| self.pools.put_down(who));
        self.is_behind = true;
        self.record(session, |_| {}).context("It is shut out, but only until the seats next open")
    }

    /// The seat gets that person's notes, and any other phone of theirs loses its seat. A phone that
    /// is still asking is let in.
    pub fn identify(&mut self, session: &Session, code: u16, person: Person) -> Result<()> {
        if self.register.seats.iter().all(|(_, seat)| seat.code != code) {
            let frees_a_seat = self.register.seats.iter().any(|(_, seat)| seat.person == person);
            if frees_a_seat { self.seat(session, code)? } else { self.admit(session, code)? }
        }
        let seats = self.register.seats.clone();
        let was = seats.iter().find(|(_, seat)| seat.code == code).context(GONE)?.1.person;
        let is_old = |seat: &Ticket| seat.person == person && seat.code != code;
        self.record(session, |register| {
            register.seats.retain(|(_, seat)| !is_old(seat));
            let seats = register.seats.iter_mut().map(|(_, seat)| &mut seat.person);
            let owners = seats.chain(register.notes.iter_mut().map(|note| &mut note.person));
            owners.filter(|owner| **owner == was).for_each(|owner| *owner = person);
        })?;
        for (hash, _) in seats.iter().filter(|(_, seat)| is_old(seat)) {
            self.guests.dismiss(hash);
        }
        Ok(())
    }

    /// Whoever played `old` plays `new`.
    pub fn succeed(&mut self, session: &Session, old: Id, new: Id) -> Result<()> {
        self.record(session, |register| register.succeed(old, new))
    }

    pub fn acknowledge(&mut self, session: &Session) {
        self.keep_asked(session, |asked| asked.forward = false);
    }

    pub fn write(
        &mut self,
        session: &Session,
        person: Person,
        page: Option<(Id, Name)>,
        text: Text,
    ) -> Result<()> {
        let mut seats = self.register.seats.iter().filter(|(_, seat)| seat.person == person);
        let who = seats.find_map(|(_, seat)| seat.who).context("They have no phone to read it")?;
        ensure!(
            self.register.notes_of(person).count() < limits::NOTES,
            "There are {} notes with this player already; d deletes them",
            limits::NOTES
        );
        let (author, (page, title)) = (Author::Gm, page.unzip());
        let page = page.and_then(|id| session.campaign().pages.get(id));
        let picture = page.and_then(|page| page.picture.as_ref()).map(|it| it.picture);
        let note =
            PrivateNote { who, person, author, title, text, picture, is_new: false, sent_as: 0 };
        self.record(session, |register| register.notes.push(note))
    }

    /// A disk that fails does not keep the GM from reading.
    pub fn read_notes(&mut self, session: &Session, person: Person) {
        if self.register.notes_of(person).any(|note| note.is_new) {
            let theirs = self.register.notes.iter_mut().filter(|note| note.person == person);
            theirs.for_each(|note| note.is_new = false);
            drop(session.save_seats(&self.register));
        }
    }

    pub fn delete_notes(&mut self, session: &Session, person: Person) -> Result<()> {
        self.record(session, |register| register.notes.retain(|note| note.person != person))
    }
}
