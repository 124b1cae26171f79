//! Answering the seats' requests, on the screen's thread.
//!
//! Invariant: a request that is refused changes nothing. The session is never told which seat asked
//! for a safety tool.

use jiff::Timestamp;

use super::{
    Seats,
    door::Call,
    limits,
    offers::{Deed, Situation},
    pages,
    request::{Filled, GONE, Reply, Request, Response, Verdict, Wish, fill},
};
use crate::{
    history::Actor,
    rules::{self, Action, Id, Text},
    session::{self, Session},
    view::{Author, PrivateNote, Ticket, UNSAID},
};

const NOT_YOURS: &str = "That character is not this seat's";
const STALE: &str = "That was sent twice, or from a page that was behind; look, and try again";
const UNSAVED: &str = "The GM's program could not save that; try again";
/// Safety requests that are remembered, so that one that arrives twice is done once.
const REMEMBERED: usize = 64;

/// The ids of one seat's requests.
pub(super) struct Requests {
    next: u64,
    /// A safety tool is never stale, so any id will do for it that has not been used for it.
    safety: Vec<(u64, Wish)>,
}

impl Seats {
    /// Answers the requests that are waiting. True if the GM's screen is out of date.
    pub fn attend(&mut self, session: &mut Session) -> bool {
        let applicants: Vec<Ticket> = self.door.applicants().into_iter().map(|it| it.1).collect();
        let mut has_changed =
            std::mem::replace(&mut self.applicants, applicants) != self.applicants;
        for Call { seat, request, reply } in self.door.take_calls() {
            let Some(&(_, ticket)) = self.register.seats.iter().find(|it| it.0 == seat) else {
                continue;
            };
            self.catch_up(session);
            let before = (self.entry, self.wants_rewind);
            let is_safety = request.wish.is_safety();
            let verdict = match self.requests.entry(seat.clone()).or_default().is_fresh(&request) {
                true => self.grant(session, ticket, &request.wish).unwrap_or_else(|it| it),
                false => Verdict::refused(STALE),
            };
            let requests = self.requests.entry(seat).or_default();
            if matches!(verdict, Verdict::Done(_)) {
                requests.spend(request);
                has_changed |= !is_safety || before != (session.entry(), self.wants_rewind);
                self.is_behind = true;
            }
            drop(reply.send(Reply { id: requests.next, verdict }));
        }
        has_changed
    }

    fn grant(
        &mut self,
        session: &mut Session,
        seat: Ticket,
        wish: &Wish,
    ) -> Result<Verdict, Verdict> {
        match wish {
            Wish::Take { who, offer, answers } => {
                let filled = self.take(session, seat, *who, offer, answers)?;
                return self.carry_out(session, *who, filled);
            }
            Wish::Note { who, text } => self.note(session, seat, *who, text)?,
            Wish::Forward => drop(submit(session, Action::Forward(None), Actor::Anonymous)?),
            Wish::Pause | Wish::Rewind => {
                if !session.campaign().safety.paused {
                    submit(session, Action::Pause(true), Actor::Anonymous)?;
                }
                self.wants_rewind |= *wish == Wish::Rewind;
            }
        }
        Ok(Verdict::Done(String::new()))
    }

    fn take(
        &self,
        session: &Session,
        seat: Ticket,
        who: Id,
        offer: &str,
        answers: &[Response],
    ) -> Result<Filled<Deed>, Verdict> {
        let view = &self.view;
        let character = pages::characters(view, seat.who).into_iter().find(|it| it.id == who);
        let situation = Situation { campaign: session.campaign(), view, pools: &self.pools };
        let offers = situation.offers(character.ok_or(Verdict::refused(NOT_YOURS))?);
        let offer = offers.into_iter().find(|it| it.id == offer).ok_or(Verdict::refused(GONE))?;
        fill((offer.form)(view), answers, view)
    }

    fn carry_out(
        &mut self,
        session: &mut Session,
        who: Id,
        Filled { value, has_real_dice }: Filled<Deed>,
    ) -> Result<Verdict, Verdict> {
        match value {
            Deed::Act(action) if has_real_dice => {
                let marked = Action::All(vec![action, Action::RealDice(who)]);
                return submit(session, marked, Actor::Seat(who));
            }
            Deed::Act(action) => return submit(session, action, Actor::Seat(who)),
            Deed::Hold(holder, pool) => self.pools.hold(holder, pool, &self.view),
            Deed::Ready(faces) => {
                let dice = self.pools.pool(who, &self.view).dice_to_roll(&self.view);
                let sides: Vec<u16> = dice.into_iter().map(|(_, sides)| sides).collect();
                // A slip is the player's to mend now, and not the GM's to meet on pressing Enter.
                let faces = faces.map(|faces| rules::read_faces(&sides, faces)).transpose();
                let faces = faces.or(Err(Verdict::refused("Give each die a face that it has")))?;
                self.pools.make_ready(who, faces);
            }
            Deed::PutDown => self.pools.put_down(who),
        }
        Ok(Verdict::Done(String::new()))
    }

    fn note(
        &mut self,
        session: &Session,
        seat: Ticket,
        who: Id,
        text: &str,
    ) -> Result<(), Verdict> {
        if pages::characters(&self.view, seat.who).iter().all(|it| it.id != who) {
            return Err(Verdict::refused(NOT_YOURS));
        }
        let text = Text::new(text).ok().filter(|it| it.chars().count() <= limits::NOTE);
        let text =
            text.ok_or(Verdict::Refused(format!("Write 1 to {} characters", limits::NOTE)))?;
        // The GM reads them under the seat, whichever of its characters the player has in view.
        let who = seat.who.unwrap_or(who);
        if !self.has_room_for_a_note(who) {
            return Err(Verdict::refused(
                "There is no room for more notes; ask the GM to clear them",
            ));
        }
        let note = PrivateNote { who, author: Author::Player, title: None, text, is_new: true };
        self.write(session, note).or(Err(Verdict::refused(UNSAVED)))
    }
}

/// The cause of a failure on disk can quote a file, so a seat is not told it.
fn submit(session: &mut Session, action: Action, actor: Actor) -> Result<Verdict, Verdict> {
    match session.submit(action.into(), actor) {
        Ok(done) => Ok(Verdict::Done(done.lines.join("\n"))),
        Err(session::Error::Refused { message, .. }) => {
            Err(Verdict::Refused(for_a_phone(&message)))
        }
        Err(session::Error::Store(_)) => Err(Verdict::refused(UNSAVED)),
    }
}

/// A refusal without its way forward, if that is a command or a mode of the GM's.
fn for_a_phone(message: &str) -> String {
    match message.split_once("; ") {
        Some((cause, advice)) if advice.contains('`') || message == UNSAID => {
            format!("{cause}; ask the GM")
        }
        _ => message.to_owned(),
    }
}

impl Wish {
    fn is_safety(&self) -> bool {
        matches!(self, Self::Pause | Self::Forward | Self::Rewind)
    }
}

impl Requests {
    pub fn next_id(&self) -> u64 {
        self.next
    }

    fn is_fresh(&self, Request { id, wish }: &Request) -> bool {
        match wish.is_safety() {
            true => !self.safety.iter().any(|(used, on)| (used, on) == (id, wish)),
            false => *id == self.next,
        }
    }

    fn spend(&mut self, Request { id, wish }: Request) {
        self.next += 1;
        if wish.is_safety() {
            self.safety.insert(0, (id, wish));
            self.safety.truncate(REMEMBERED);
        }
    }
}

/// Ids start from the clock, so that none from before a restart is good after it.
impl Default for Requests {
    fn default() -> Self {
        Self { next: Timestamp::now().as_millisecond().unsigned_abs(), safety: Vec::new() }
    }
}
