//! What the server's thread and the screen's share: who may come in, what each is shown, and the
//! requests that are on their way.
//!
//! Invariant: the server reads only what the screen's thread has put here, and never the
//! campaign. The lock is held for no longer than it takes to copy something.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use hyper::body::Bytes;
use rand::RngExt;
use serde::Serialize;
use tokio::sync::{oneshot, watch};

use super::{
    handouts::Handouts,
    limits,
    protocol::{Envelope, Reply},
    rate::Allowance,
    register::{TokenHash, digest, unguessable},
    snapshot::{Lobby, Snapshot},
};
use crate::{
    campaign::{
        store::Folder,
        view::{Person, Ticket},
    },
    table::{Id, Picture},
};

pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub(super) struct Guests {
    state: Mutex<State>,
    wake: Waker,
}

#[derive(Default)]
struct State {
    lobby: Lobby,
    library: Option<Arc<Library>>,
    guests: HashMap<TokenHash, Guest>,
    joining: HashMap<IpAddr, Allowance>,
    requests: Vec<PendingRequest>,
    is_address_gone: bool,
}

/// What seats may fetch, besides their snapshots.
pub(super) struct Library {
    pub folder: Folder,
    pub handouts: Arc<Handouts>,
    /// The live scene's picture.
    pub scene: Option<Picture>,
    /// The pictures of handouts that are for one seat alone.
    pub private: Vec<(TokenHash, Picture)>,
}

struct Guest {
    ticket: Ticket,
    /// Where and when it asked to join, until it is let in.
    application: Option<(Option<IpAddr>, Instant)>,
    snapshot: watch::Sender<Versioned>,
    allowance: Allowance,
}

/// A snapshot as it is sent.
#[derive(Clone, Default)]
pub(super) struct Versioned {
    /// It is made from the body alone, so it cannot count the GM's secret actions.
    pub version: String,
    pub body: Bytes,
}

/// A seat's request, and the way back to it.
pub(super) struct PendingRequest {
    pub seat: TokenHash,
    pub envelope: Envelope,
    pub reply: oneshot::Sender<Reply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Denial {
    NoSeat,
    NoSuchCharacter,
    Full,
    TooOften,
}

impl Guests {
    pub fn new(wake: Waker, seats: &[(TokenHash, Ticket)]) -> Self {
        let guests = seats.iter().map(|(hash, ticket)| (hash.clone(), Guest::new(*ticket, None)));
        Self { state: Mutex::new(State { guests: guests.collect(), ..State::default() }), wake }
    }

    pub fn lobby(&self) -> Lobby {
        self.state().lobby.clone()
    }

    pub fn is_address_gone(&self) -> bool {
        self.state().is_address_gone
    }

    pub fn set_address_gone(&self, is_gone: bool) {
        if std::mem::replace(&mut self.state().is_address_gone, is_gone) != is_gone {
            (self.wake)();
        }
    }

    /// Asks the GM for a seat, and gives the token that it will have.
    pub fn apply(&self, who: Option<Id>, from: Option<IpAddr>) -> Result<String, Denial> {
        let (mut state, now) = (self.state(), Instant::now());
        if who.is_some_and(|who| state.lobby.characters.iter().all(|it| it.id != who)) {
            return Err(Denial::NoSuchCharacter);
        }
        let waiting: Vec<_> = state.guests.values().filter_map(|it| it.application).collect();
        let is_theirs = |guest: &Guest| guest.application.is_none() && guest.ticket.who == who;
        let may_replace = who.is_some() && state.guests.values().any(is_theirs);
        if state.guests.len() - waiting.len() >= limits::SEATS && !may_replace {
            return Err(Denial::Full);
        }
        if waiting.len() >= limits::APPLICANTS {
            return Err(Denial::TooOften);
        }
        if let Some(address) = from {
            let neighbours = waiting.iter().filter(|(other, _)| *other == from).count();
            state.joining.retain(|_, it| !it.is_rested(now));
            let allowance =
                state.joining.entry(address).or_insert(Allowance::new(limits::JOINING, now));
            if neighbours >= limits::APPLICANTS_AT_ONE_ADDRESS || !allowance.spend(now) {
                return Err(Denial::TooOften);
            }
        }
        let code = loop {
            let code = rand::rng().random_range(1000..10_000);
            if state.guests.values().all(|it| it.ticket.code != code) {
                break code;
            }
        };
        let ticket = Ticket { code, who, person: Person::NOBODY };
        let (token, guest) = (unguessable(), Guest::new(ticket, Some((from, now))));
        guest.show(Versioned::of(&Snapshot::Waiting { code }));
        state.guests.insert(TokenHash::of(&token), guest);
        (self.wake)();
        Ok(token)
    }

    /// Drops a request to join that the GM has not answered.
    pub fn expire(&self, hash: &TokenHash) {
        let mut state = self.state();
        if state.guests.get(hash).is_some_and(|it| it.application.is_some()) {
            state.guests.remove(hash);
            (self.wake)();
        }
    }

    /// It closes when the phone is turned away or its seat is revoked.
    pub fn follow(&self, hash: &TokenHash) -> Result<watch::Receiver<Versioned>, Denial> {
        Ok(self.state().guests.get(hash).ok_or(Denial::NoSeat)?.snapshot.subscribe())
    }

    pub fn ask(
        &self,
        seat: TokenHash,
        envelope: Envelope,
    ) -> Result<oneshot::Receiver<Reply>, Denial> {
        let mut state = self.state();
        let guest = state.guests.get_mut(&seat).filter(|it| it.application.is_none());
        let guest = guest.ok_or(Denial::NoSeat)?;
        if !envelope.request.is_safety() && !guest.allowance.spend(Instant::now()) {
            return Err(Denial::TooOften);
        }
        // A phone that gives up waiting sends its request again. Keep only the newest copy.
        state.requests.retain(|it| {
            !it.reply.is_closed() || it.seat != seat || it.envelope.request != envelope.request
        });
        let (reply, answer) = oneshot::channel();
        state.requests.push(PendingRequest { seat, envelope, reply });
        if state.requests.len() == 1 {
            (self.wake)();
        }
        Ok(answer)
    }

    pub fn lend(&self, library: Library) {
        self.state().library = Some(Arc::new(library));
    }

    /// Only for a phone that has been let in. It counts as one of its requests.
    pub fn library(&self, seat: &TokenHash) -> Result<Option<Arc<Library>>, Denial> {
        let mut state = self.state();
        let guest = state.guests.get_mut(seat).filter(|it| it.application.is_none());
        if !guest.ok_or(Denial::NoSeat)?.allowance.spend(Instant::now()) {
            return Err(Denial::TooOften);
        }
        Ok(state.library.clone())
    }

    pub fn take_requests(&self) -> Vec<PendingRequest> {
        std::mem::take(&mut self.state().requests)
    }

    /// The longest waiting first.
    pub fn applicants(&self) -> Vec<(TokenHash, Ticket)> {
        let state = self.state();
        let waiting = state
            .guests
            .iter()
            .filter_map(|(hash, guest)| Some((guest.application?.1, (hash.clone(), guest.ticket))));
        let mut waiting: Vec<_> = waiting.collect();
        waiting.sort_by_key(|(since, _)| *since);
        waiting.into_iter().map(|(_, applicant)| applicant).collect()
    }

    pub fn admit(&self, hash: TokenHash, ticket: Ticket) {
        let mut state = self.state();
        let guest = state.guests.entry(hash).or_insert_with(|| Guest::new(ticket, None));
        if let Some((Some(from), _)) = guest.application.take() {
            state.joining.get_mut(&from).into_iter().for_each(Allowance::refund);
        }
    }

    pub fn dismiss(&self, hash: &TokenHash) {
        self.state().guests.remove(hash);
    }

    /// Only a phone whose own snapshot has changed is woken.
    pub fn show(&self, lobby: Lobby, snapshots: Vec<(&TokenHash, Versioned)>) {
        let mut state = self.state();
        state.lobby = lobby;
        for (hash, snapshot) in snapshots {
            if let Some(guest) = state.guests.get(hash) {
                guest.show(snapshot);
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Library {
    pub fn shows(&self, seat: TokenHash, picture: Picture) -> bool {
        self.scene == Some(picture)
            || self.handouts.has_picture(picture)
            || self.private.contains(&(seat, picture))
    }
}

impl Guest {
    fn new(ticket: Ticket, application: Option<(Option<IpAddr>, Instant)>) -> Self {
        let allowance = Allowance::new(limits::ACTING, Instant::now());
        Self { ticket, application, snapshot: watch::Sender::default(), allowance }
    }

    fn show(&self, snapshot: Versioned) {
        if self.snapshot.borrow().version != snapshot.version {
            self.snapshot.send_replace(snapshot);
        }
    }
}

impl Versioned {
    pub fn of(snapshot: &Snapshot) -> Self {
        let body = json(snapshot);
        Self { version: digest(&body), body: body.into() }
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is sent has no map whose keys could be refused")
}
