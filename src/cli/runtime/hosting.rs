//! The GM's screen as the host of the players' seats.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::{
    campaign::view::{Audience, Network, Seating},
    screen::app::{Outcome, SeatOrder},
    seats::{self, Endpoint, Seats, Waker},
    session::Session,
};

pub(super) struct Hosting {
    seats: Option<Seats>,
    networks: Vec<Network>,
    pub wake: Waker,
    /// The newest entry, if a seat has made it since the GM last changed anything.
    unseen: Option<u64>,
}

impl Hosting {
    pub fn open(&mut self, session: &mut Session, endpoint: Endpoint) -> Result<()> {
        self.seats = Some(Seats::open(session, endpoint, self.wake.clone())?);
        Ok(())
    }

    pub fn seating(&mut self, session: &Session, audience: Audience) -> Seating {
        match &mut self.seats {
            Some(seats) => seats.seating(session, audience),
            None => Seating { networks: self.networks.clone(), ..Seating::default() },
        }
    }

    /// True if the GM's screen is out of date.
    pub fn attend(&mut self, session: &mut Session) -> bool {
        let before = session.entry();
        let has_changed = self.seats.as_mut().is_some_and(|seats| seats.attend(session));
        self.unseen = Some(session.entry()).filter(|&now| now != before).or(self.unseen);
        has_changed
    }

    pub fn publish(&mut self, session: &mut Session) {
        match &mut self.seats {
            Some(seats) => seats.publish(session),
            None => {
                session.show_rewind_request(false);
                session.invite(None);
            }
        }
    }

    /// Whether an undo would take back what a player has just done. It says so only once.
    pub fn would_surprise(&mut self, session: &Session) -> bool {
        self.unseen.take() == Some(session.entry())
    }

    pub fn obey(&mut self, order: SeatOrder, session: &mut Session) -> Result<Outcome> {
        let seats = self.seats.as_mut().context("The seats are closed; S opens them");
        match order {
            SeatOrder::Survey => self.networks = seats::networks(session.folder()),
            SeatOrder::Open(network) => {
                let seats = self.seats.insert(Seats::open_on(session, network, self.wake.clone())?);
                let address = seats.address();
                return Ok(Outcome::said(format!(
                    "The players' screen shows the way to {address}"
                )));
            }
            SeatOrder::Close => self.seats = None,
            SeatOrder::Invite(is_inviting) => seats?.invite(is_inviting),
            SeatOrder::Admit(code) => seats?.admit(session, code)?,
            SeatOrder::TurnAway(code) => seats?.turn_away(code)?,
            SeatOrder::Revoke(code) => seats?.revoke(session, code)?,
            SeatOrder::Identify(code, person) => seats?.identify(session, code, person)?,
            SeatOrder::Succeed(old, new) => seats?.succeed(session, old, new)?,
            SeatOrder::Acknowledge => seats?.acknowledge(session),
            SeatOrder::Write { to, page, text } => {
                seats?.write(session, to, page, text)?;
            }
            SeatOrder::ReadNotes(person) => seats?.read_notes(session, person),
            SeatOrder::DeleteNotes(person) => seats?.delete_notes(session, person)?,
        }
        Ok(Outcome::quiet())
    }
}

impl Default for Hosting {
    fn default() -> Self {
        Self { seats: None, networks: Vec::new(), wake: Arc::new(|| {}), unseen: None }
    }
}
