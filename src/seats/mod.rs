//! The players' seats: a small web server, the page that it serves, and what a phone may see and
//! do.
//!
//! Invariant: nothing listens until [`Seats::open`]. The server's thread never touches the
//! campaign: a request waits for the screen's thread, and there takes the session's one write path.

mod answering;
mod cards;
mod forms;
pub(crate) mod game;
mod guests;
mod handouts;
pub mod limits;
mod network;
pub(crate) mod offers;
mod orders;
mod people;
mod pools;
mod protocol;
mod rate;
mod register;
mod server;
mod snapshot;
#[cfg(test)]
mod typescript;

use std::{
    collections::HashMap,
    io::ErrorKind,
    net::{IpAddr, SocketAddr, TcpListener},
    sync::Arc,
};

use anyhow::{Context, Result};
use serde_json::value::to_raw_value;

pub use guests::Waker;
pub use network::{Endpoint, PublicUrl};
pub use server::PAGE;

use crate::{
    campaign::{
        store::{Folder, Lock},
        view::{Asked, Audience, Network, Seating, Ticket, View},
    },
    session::Session,
};
use answering::RequestIds;
use guests::{Guests, Library, Versioned};
use handouts::Handouts;
use offers::Situation;
use pools::Pools;
use register::{Register, TokenHash};
use server::Server;
use snapshot::{Lobby, Seat, Snapshot, TableView};

/// Tried first when the GM picks only a network.
const USUAL_PORT: u16 = 7824;

/// A campaign's seats, for as long as they are open.
pub struct Seats {
    address: String,
    guests: Arc<Guests>,
    register: Register,
    /// As the GM's screen was last told.
    applicants: Vec<Ticket>,
    is_address_gone: bool,
    request_ids: HashMap<TokenHash, RequestIds>,
    pools: Pools,
    /// The players' view, as of this entry.
    view: View,
    handouts: Arc<Handouts>,
    entry: u64,
    /// The phones have yet to be sent what has changed.
    is_behind: bool,
    is_inviting: bool,
    /// The entry of the last fast-forward that a seat asked for.
    last_forward: Option<u64>,
    _server: Server,
    _lock: Lock,
}

impl Seats {
    /// `wake` is called from another thread whenever [`Self::attend`] has something to do.
    pub fn open(session: &mut Session, endpoint: Endpoint, wake: Waker) -> Result<Self> {
        Self::serve(session, wake, |_| {
            let listener =
                TcpListener::bind(endpoint.socket).with_context(|| cannot(endpoint.socket))?;
            Ok((listener, endpoint.url))
        })
    }

    /// On the port that it had last time, so that the phones still know it, unless that is taken.
    pub fn open_on(session: &mut Session, network: IpAddr, wake: Waker) -> Result<Self> {
        Self::serve(session, wake, |last| {
            let socket = SocketAddr::new(network, last.map_or(USUAL_PORT, |it| it.port()));
            let listener = TcpListener::bind(socket).or_else(|cause| match cause.kind() {
                ErrorKind::AddrInUse => TcpListener::bind((network, 0)),
                _ => Err(cause),
            });
            Ok((listener.with_context(|| cannot(socket))?, None))
        })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// What the GM's screen shows of the seats.
    pub fn seating(&mut self, session: &Session, audience: Audience) -> Seating {
        self.catch_up(session);
        let notes = self.register.notes.iter().filter(|_| audience == Audience::Gm);
        Seating {
            address: Some(self.address.clone()),
            is_address_gone: self.is_address_gone,
            networks: Vec::new(),
            is_inviting: self.is_inviting,
            applicants: self.applicants.clone(),
            seats: self.register.seats.iter().map(|(_, ticket)| *ticket).collect(),
            gatherings: self.pools.gatherings(&self.view),
            notes: notes.cloned().collect(),
            people: self.register.people_in(&self.view),
            asked: self.register.asked,
        }
    }

    /// Sends each phone whatever has changed for it, and keeps the invitation up or down.
    pub fn publish(&mut self, session: &mut Session) {
        self.catch_up(session);
        if std::mem::take(&mut self.is_behind) {
            let view = &self.view;
            if !self.handouts.are_of(view) {
                self.handouts = Arc::new(Handouts::of(view));
            }
            let private = self.register.seats.iter().flat_map(|(hash, ticket)| {
                let notes = self.register.notes_of(ticket.person);
                notes.filter_map(|note| Some((hash.clone(), note.picture?)))
            });
            self.guests.lend(Library {
                folder: session.folder().clone(),
                handouts: self.handouts.clone(),
                scene: view.story.picture,
                private: private.collect(),
            });
            let table = to_raw_value(&TableView::of(
                view,
                &self.handouts,
                self.register.asked,
                self.pools.roll(),
            ));
            let table = table.expect("a table has no map whose keys could be refused");
            let situation = Situation { campaign: session.campaign(), view, pools: &self.pools };
            let snapshots = self.register.seats.iter().map(|(hash, ticket)| {
                let id = self.request_ids.entry(hash.clone()).or_default().next;
                let seat = ticket.who.map(|_| Seat::of(situation, *ticket, &self.register));
                (hash, Versioned::of(&Snapshot::Seated { id, seat, table: table.clone() }))
            });
            self.guests.show(Lobby::of(&self.register.table, view), snapshots.collect());
        }
        session.show_rewind_request(self.register.asked.rewind);
        session.invite(self.is_inviting.then(|| self.address.clone()));
    }

    fn serve(
        session: &mut Session,
        wake: Waker,
        listen: impl FnOnce(Option<SocketAddr>) -> Result<(TcpListener, Option<PublicUrl>)>,
    ) -> Result<Self> {
        let lock = session.folder().lock_seats()?;
        let mut register =
            session.folder().read_seats()?.map_or_else(Register::new, Register::with_people);
        register.asked.rewind &= session.campaign().safety.paused;
        let (listener, url) = listen(register.socket)?;
        let endpoint = Endpoint { socket: listener.local_addr()?, url };
        if register.socket.replace(endpoint.socket) != Some(endpoint.socket) {
            session.save_seats(&register)?;
        }
        let (guests, view) =
            (Arc::new(Guests::new(wake, &register.seats)), session.view(Audience::Players));
        guests.show(Lobby::of(&register.table, &view), Vec::new());
        let mut pools = Pools::default();
        pools.follow(&view, view.roll.as_ref().and_then(|_| session.latest_roll()));
        Ok(Self {
            address: endpoint.address(),
            _server: Server::start(listener, &endpoint, guests.clone())?,
            guests,
            register,
            applicants: Vec::new(),
            is_address_gone: false,
            request_ids: HashMap::new(),
            pools,
            view,
            handouts: Arc::default(),
            entry: session.entry(),
            is_behind: true,
            is_inviting: true,
            last_forward: None,
            _lock: lock,
        })
    }

    fn catch_up(&mut self, session: &Session) {
        if std::mem::replace(&mut self.entry, session.entry()) == session.entry() {
            return;
        }
        let before = self.pools.roll();
        let earlier = std::mem::replace(&mut self.view, session.view(Audience::Players));
        self.pools.follow(&self.view, self.view.roll.as_ref().and_then(|_| session.latest_roll()));
        // Once dice fall, the players' screen needs its room.
        self.is_inviting &= self.pools.roll() == before;
        if earlier.safety.paused && !self.view.safety.paused {
            self.keep_asked(session, |asked| *asked = Asked::default());
        }
        self.seat_replacements(session, &earlier);
        self.is_behind = true;
    }

    /// Where it is in doubt whom a new character replaces, the GM's screen asks.
    fn seat_replacements(&mut self, session: &Session, earlier: &View) {
        let players = self.view.cast.iter().filter(|it| it.is_player());
        let newcomers: Vec<_> = players.filter(|it| earlier.cast.get(it.id).is_none()).collect();
        if let [only] = newcomers[..]
            && let Some(old) = self.register.predecessor(&self.view, only)
        {
            drop(self.succeed(session, old, only.id));
        }
    }

    /// What has been asked is shown to the GM even if it cannot be saved.
    fn keep_asked(&mut self, session: &Session, change: impl FnOnce(&mut Asked)) {
        let before = self.register.asked;
        change(&mut self.register.asked);
        if self.register.asked != before {
            self.is_behind = true;
            drop(session.save_seats(&self.register));
        }
    }

    /// Changes the register, on disk first. If that fails, nothing has changed.
    fn record(&mut self, session: &Session, change: impl FnOnce(&mut Register)) -> Result<()> {
        let mut register = self.register.clone();
        change(&mut register);
        session.save_seats(&register)?;
        (self.register, self.is_behind) = (register, true);
        Ok(())
    }
}

/// Where a campaign's seats could be opened. Where they were last time is first, as the phones know
/// it.
pub fn networks(folder: &Folder) -> Vec<Network> {
    let last = folder.read_seats::<Register>().ok().flatten().and_then(|it| it.socket);
    let last = last.map(|it| it.ip()).filter(|it| !it.is_loopback());
    let mut networks = network::networks();
    networks.sort_by_key(|it| Some(it.address) != last);
    networks
}

/// Fails if there is a `seats.ron` that cannot be read.
pub fn check(folder: &Folder) -> Result<()> {
    Ok(folder.read_seats::<Register>().map(drop)?)
}

fn cannot(socket: SocketAddr) -> String {
    format!("the seats cannot be served at {socket}; try another port, or another of its addresses")
}
