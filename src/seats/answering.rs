//! Answering the seats' requests, on the screen's thread.
//!
//! Invariant: a request that is refused changes nothing. The session is never told which seat asked
//! for a safety tool.

use jiff::Timestamp;

use super::{
    Seats,
    forms::{Filled, GONE, fill},
    guests::PendingRequest,
    limits,
    offers::{SeatAction, Situation},
    protocol::{Envelope, Outcome, Reply, SeatRequest, Taking},
};
use crate::{
    campaign::{
        history::Actor,
        view::{Audience, Author, Presenter, PrivateNote, Ticket},
    },
    session::{self, SaveProblem, Session},
    table::{self, Action, Id, Text},
};

const NOT_YOURS: &str = "That character is not this seat's";
const STALE: &str = "That was sent twice, or from a page that was behind; look, and try again";
const NOT_DONE: &str = "The GM's program could not save that; try again";
const UNSAVED: &str = "That is played, but the GM's computer has NOT SAVED it; tell the GM";
/// Safety requests that are remembered, so that one that arrives twice is done once.
const REMEMBERED: usize = 64;

/// Tells one seat's new requests from those that are stale or repeated.
pub(super) struct RequestIds {
    pub next: u64,
    safety: Vec<(u64, SeatRequest)>,
}

impl Seats {
    /// Answers the requests that are waiting. True if the GM's screen is out of date.
    pub fn attend(&mut self, session: &mut Session) -> bool {
        let applicants = self.guests.applicants().into_iter().map(|(_, ticket)| ticket).collect();
        let mut has_changed =
            std::mem::replace(&mut self.applicants, applicants) != self.applicants;
        has_changed |= std::mem::replace(&mut self.is_address_gone, self.guests.is_address_gone())
            != self.is_address_gone;
        for PendingRequest { seat, envelope, reply } in self.guests.take_requests() {
            let mut seats = self.register.seats.iter();
            let Some(&(_, ticket)) = seats.find(|(hash, _)| *hash == seat) else { continue };
            self.catch_up(session);
            let Envelope { id, request } = envelope;
            let ids = self.request_ids.entry(seat.clone()).or_default();
            let outcome = match &request {
                SeatRequest::Take(_) if id != ids.next => Err(Outcome::refused(STALE)),
                SeatRequest::Take(taking) => self.take(session, ticket, taking),
                SeatRequest::Note { text } => self.note(session, ticket, id, text),
                _ if ids.safety.contains(&(id, request.clone())) => Ok(Outcome::done()),
                SeatRequest::Forward => self.fast_forward(session),
                SeatRequest::Pause => self.pause(session, false),
                SeatRequest::Rewind => self.pause(session, true),
            };
            let ids = self.request_ids.entry(seat).or_default();
            if outcome.is_ok() {
                ids.spend(id, request);
                (has_changed, self.is_behind) = (true, true);
            }
            drop(reply.send(Reply { id: ids.next, outcome: outcome.unwrap_or_else(|it| it) }));
        }
        has_changed
    }

    fn fast_forward(&mut self, session: &mut Session) -> Result<Outcome, Outcome> {
        // It has no rate limit, so a run of them is logged as one.
        if self.last_forward != Some(session.entry()) {
            submit(session, Action::Forward(None), Actor::Anonymous)?;
            self.last_forward = Some(session.entry());
        }
        self.keep_asked(session, |asked| asked.forward = true);
        Ok(Outcome::done())
    }

    fn pause(&mut self, session: &mut Session, to_rewind: bool) -> Result<Outcome, Outcome> {
        if !session.campaign().safety.paused {
            submit(session, Action::Pause(true), Actor::Anonymous)?;
        }
        self.keep_asked(session, |asked| asked.rewind |= to_rewind);
        Ok(Outcome::done())
    }

    fn take(
        &mut self,
        session: &mut Session,
        seat: Ticket,
        Taking { who, offer, answers }: &Taking,
    ) -> Result<Outcome, Outcome> {
        let (view, who) = (&self.view, *who);
        let character = self.register.characters(view, seat).into_iter().find(|it| it.id == who);
        let situation = Situation { campaign: session.campaign(), view, pools: &self.pools };
        let offers = situation.offers(character.ok_or(Outcome::refused(NOT_YOURS))?);
        let offer = offers.into_iter().find(|it| it.id == *offer).ok_or(Outcome::refused(GONE))?;
        let Filled { value, has_real_dice } = fill((offer.form)(view), answers, view)?;
        match value {
            SeatAction::Act(action) if has_real_dice => {
                let marked = Action::All(vec![action, Action::RealDice(who)]);
                return submit(session, marked, Actor::Seat(who));
            }
            SeatAction::Act(action) => return submit(session, action, Actor::Seat(who)),
            SeatAction::Roll { faces, can_raise } => {
                return self.roll(session, who, faces, can_raise);
            }
            SeatAction::Hold(holder, pool) => self.pools.hold(holder, pool, view),
            SeatAction::PutDown => self.pools.put_down(who),
        }
        Ok(Outcome::done())
    }

    fn roll(
        &mut self,
        session: &mut Session,
        who: Id,
        faces: table::Faces,
        can_raise: bool,
    ) -> Result<Outcome, Outcome> {
        let (pool, mut typed) = (self.pools.pool(who, &self.view), self.pools.faces(who));
        if let Some(faces) = faces {
            let (names, sides): (Vec<_>, Vec<_>) =
                pool.dice_to_roll(&self.view).into_iter().unzip();
            let faces = table::read_faces(&sides, faces)
                .or(Err(Outcome::refused("Give each die a face that it has")))?;
            typed.0 = names.into_iter().zip(faces).collect();
        }
        let raise = pool.rolled(&typed, &self.view);
        if can_raise {
            return submit(session, raise, Actor::Seat(who));
        }
        // Check the pool while the player can still fix it. Later, a fault would stop the GM's
        // roll.
        session.campaign().rules().game().rehearse_raise(session.campaign(), raise).map_err(
            |refusal| {
                let players = Presenter::new(session.campaign(), Audience::Players);
                Outcome::Refused(players.refusal(&refusal).on_a_phone())
            },
        )?;
        self.pools.make_ready(who, typed);
        Ok(Outcome::done())
    }

    fn note(
        &mut self,
        session: &Session,
        seat: Ticket,
        id: u64,
        text: &str,
    ) -> Result<Outcome, Outcome> {
        let who = seat.who.ok_or(Outcome::refused("A television has no notes"))?;
        let text = Text::new(text).ok().filter(|it| it.chars().count() <= limits::NOTE);
        let text =
            text.ok_or(Outcome::Refused(format!("Write 1 to {} characters", limits::NOTE)))?;
        if self.register.notes_of(seat.person).any(|note| note.sent_as == id && note.text == text) {
            return Ok(Outcome::done());
        }
        if self.register.notes_of(seat.person).count() >= limits::NOTES {
            return Err(Outcome::refused("There is no room for more; ask the GM to clear some"));
        }
        let (person, author) = (seat.person, Author::Player);
        let note = PrivateNote {
            who,
            person,
            author,
            title: None,
            text,
            picture: None,
            is_new: true,
            sent_as: id,
        };
        self.record(session, |register| register.notes.push(note))
            .or(Err(Outcome::refused(NOT_DONE)))?;
        Ok(Outcome::done())
    }
}

/// The cause of a failure on disk can quote a file, so a seat is not told it.
fn submit(session: &mut Session, action: Action, actor: Actor) -> Result<Outcome, Outcome> {
    match session.submit(action.into(), actor) {
        Ok(_) if matches!(session.trouble(), Some(SaveProblem::NotSaved(_))) => {
            Ok(Outcome::Unsaved(UNSAVED.into()))
        }
        Ok(done) => Ok(Outcome::Done(done.lines.join("\n"))),
        Err(session::Error::Refused { message, .. }) => Err(Outcome::Refused(message.on_a_phone())),
        Err(session::Error::Store(_)) => Err(Outcome::refused(NOT_DONE)),
    }
}

impl RequestIds {
    fn spend(&mut self, id: u64, request: SeatRequest) {
        self.next += 1;
        if request.is_safety() {
            self.safety.insert(0, (id, request));
            self.safety.truncate(REMEMBERED);
        }
    }
}

/// Ids start from the clock, so that none from before a restart is good after it.
impl Default for RequestIds {
    fn default() -> Self {
        Self { next: Timestamp::now().as_millisecond().unsigned_abs(), safety: Vec::new() }
    }
}
