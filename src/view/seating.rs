//! The players' seats, as the GM's screen knows them.
//!
//! Invariant: nothing here says when a seat was last heard from, as that would tell who paused.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{Presenter, rolls::Bearing};
use crate::{
    history::Entry,
    rules::{Action, Id, Name, Text, is_default},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    /// Where phones find the table. With none, the seats are closed.
    pub address: Option<String>,
    /// Where they could be opened, the likeliest first.
    pub networks: Vec<Network>,
    /// The players' screen shows the address.
    pub is_inviting: bool,
    pub applicants: Vec<Ticket>,
    pub seats: Vec<Ticket>,
    /// The one that the GM is likeliest to want is first.
    pub gatherings: Vec<Gathering>,
    /// Oldest first. A shared screen has none.
    pub notes: Vec<PrivateNote>,
    /// Someone has asked for a rewind in this pause.
    pub wants_rewind: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub interface: String,
    pub address: IpAddr,
}

/// A phone that has a seat or asks for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    /// What both the phone and the GM's screen show. No two have the same.
    pub code: u16,
    /// A television has no character.
    pub who: Option<Id>,
}

/// The dice that a player has picked up at their seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Gathering {
    pub who: Id,
    pub summary: String,
    /// What rolling them comes to, with the faces of any real dice.
    pub action: Action,
    /// The player has said to roll, and waits for the GM.
    pub is_ready: bool,
}

/// Words between the GM and the player of one character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrivateNote {
    pub who: Id,
    pub author: Author,
    /// A handout has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Name>,
    pub text: Text,
    /// The GM has yet to open it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Author {
    Gm,
    Player,
}

impl Seating {
    pub fn gathering(&self, who: Id) -> Option<&Gathering> {
        self.gatherings.iter().find(|it| it.who == who)
    }
}

impl Presenter<'_> {
    /// Whether the entry begins a roll, and does not only go on with one.
    pub fn begins_roll(self, entry: &Entry) -> bool {
        entry.events.iter().any(|event| self.bearing(event) == Bearing::Opens)
    }
}
