//! The players' seats: a small web server, the page that it serves, and what a phone may see and
//! do.
//!
//! Invariant: nothing listens until [`Seats::open`]. The server's thread never touches the
//! campaign: a request waits for the screen's thread, and there takes the session's one write path.

mod calls;
mod door;
mod firefly;
pub mod limits;
mod network;
mod offers;
mod orders;
mod pages;
mod pools;
mod rate;
mod register;
mod request;
mod server;
mod xx24;

use std::{
    collections::HashMap,
    io::ErrorKind,
    net::{IpAddr, SocketAddr, TcpListener},
    sync::Arc,
};

use anyhow::{Context, Result};

pub use door::Waker;
pub use network::{PublicUrl, Venue};
pub use server::PAGE;

use crate::{
    session::Session,
    store::{Folder, Lock},
    view::{Audience, Network, Seating, Ticket, View},
};
use calls::Requests;
use door::{Door, Snapshot};
use offers::Situation;
use pools::Pools;
use register::{Register, TokenHash};
use server::Server;

/// Tried first when the GM picks only a network.
const USUAL_PORT: u16 = 7824;

/// A campaign's seats, for as long as they are open.
pub struct Seats {
    address: String,
    door: Arc<Door>,
    register: Register,
    /// As the GM's screen was last told.
    applicants: Vec<Ticket>,
    requests: HashMap<TokenHash, Requests>,
    pools: Pools,
    /// The players' view, as of this entry.
    view: View,
    entry: u64,
    /// The phones have yet to be sent what has changed.
    is_behind: bool,
    is_inviting: bool,
    wants_rewind: bool,
    _server: Server,
    _lock: Lock,
}

impl Seats {
    /// `wake` is called from another thread whenever [`Self::attend`] has something to do.
    pub fn open(session: &mut Session, venue: Venue, wake: Waker) -> Result<Self> {
        Self::serve(session, wake, |_| {
            let listener = TcpListener::bind(venue.socket).with_context(|| cannot(venue.socket))?;
            Ok((listener, venue.url))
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
            networks: Vec::new(),
            is_inviting: self.is_inviting,
            applicants: self.applicants.clone(),
            seats: self.register.seats.iter().map(|(_, ticket)| *ticket).collect(),
            gatherings: self.pools.gatherings(&self.view),
            notes: notes.cloned().collect(),
            wants_rewind: self.wants_rewind,
        }
    }

    /// Sends each phone whatever has changed for it, and keeps the invitation up or down.
    pub fn publish(&mut self, session: &mut Session) {
        self.catch_up(session);
        if std::mem::take(&mut self.is_behind) {
            let (view, table) = (&self.view, pages::table(&self.view).to_string());
            let situation = Situation { campaign: session.campaign(), view, pools: &self.pools };
            let snapshots = self.register.seats.iter().map(|(hash, ticket)| {
                let id = self.requests.entry(hash.clone()).or_default().next_id();
                let seat = pages::seat(situation, ticket.who, &self.register.notes);
                (hash, Snapshot::of(format!(r#"{{"id":{id},"seat":{seat},"table":{table}}}"#)))
            });
            self.door.show(pages::lobby(&self.register.table, view), snapshots.collect());
        }
        session.invite(self.is_inviting.then(|| self.address.clone()));
    }

    fn serve(
        session: &mut Session,
        wake: Waker,
        listen: impl FnOnce(Option<SocketAddr>) -> Result<(TcpListener, Option<PublicUrl>)>,
    ) -> Result<Self> {
        let lock = session.folder().lock_seats()?;
        let mut register = session.folder().read_seats()?.unwrap_or_else(Register::new);
        let (listener, url) = listen(register.socket)?;
        let venue = Venue { socket: listener.local_addr()?, url };
        if register.socket.replace(venue.socket) != Some(venue.socket) {
            session.save_seats(&register)?;
        }
        let (door, view) =
            (Arc::new(Door::new(wake, &register.seats)), session.view(Audience::Players));
        door.show(pages::lobby(&register.table, &view), Vec::new());
        let mut pools = Pools::default();
        pools.follow(&view, view.roll.as_ref().and_then(|_| session.latest_roll()));
        Ok(Self {
            address: venue.address(),
            _server: Server::start(listener, venue.hosts(), door.clone())?,
            door,
            register,
            applicants: Vec::new(),
            requests: HashMap::new(),
            pools,
            view,
            entry: session.entry(),
            is_behind: true,
            is_inviting: true,
            wants_rewind: false,
            _lock: lock,
        })
    }

    fn catch_up(&mut self, session: &Session) {
        if std::mem::replace(&mut self.entry, session.entry()) == session.entry() {
            return;
        }
        let before = self.pools.roll();
        self.view = session.view(Audience::Players);
        self.pools.follow(&self.view, self.view.roll.as_ref().and_then(|_| session.latest_roll()));
        // Once dice fall, the players' screen needs its room.
        self.is_inviting &= self.pools.roll() == before;
        self.wants_rewind &= self.view.safety.paused;
        self.is_behind = true;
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
