//! The players' seats, as the GM's screen knows them.
//!
//! Invariant: nothing here says when a seat was last heard from, as that would tell who paused.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::table::{Action, Id, Name, Picture, Text, is_default};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    /// Where phones find the table. With none, the seats are closed.
    pub address: Option<String>,
    /// This computer has left the network that they were opened on.
    pub is_address_gone: bool,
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
    /// Everyone who has a seat or has left notes.
    pub people: Vec<PersonView>,
    pub asked: Asked,
}

/// The safety requests that the GM has yet to take up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Asked {
    pub forward: bool,
    pub rewind: bool,
}

/// Whom a seat and its notes belong to. Each phone that is let in is a new one, until the GM says
/// otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Person(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PersonView {
    pub person: Person,
    /// The character that they picked, who may since have been removed.
    pub first: Id,
    pub living: Vec<Id>,
    /// Dead or retired.
    pub gone: Vec<Id>,
}

/// The faces of a player's real dice, each with its die's name and size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedFaces(pub Vec<(String, u16)>);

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
    #[serde(default)]
    pub person: Person,
}

/// The dice that a player has picked up at their seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Gathering {
    pub who: Id,
    pub summary: String,
    /// What rolling them comes to, with the program's dice.
    pub action: Action,
    pub faces: TypedFaces,
    /// The player has said to roll, and waits for the GM.
    pub is_ready: bool,
}

/// Words between the GM and one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrivateNote {
    /// The character that their seat picked.
    pub who: Id,
    #[serde(default)]
    pub person: Person,
    pub author: Author,
    /// A handout has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Name>,
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
    /// The GM has yet to open it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_new: bool,
    /// The id of the request that brought it, so that sending it again adds nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent_as: u64,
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

    pub fn faces_of(&self, who: Option<Id>) -> TypedFaces {
        who.and_then(|who| self.gathering(who)).map(|it| it.faces.clone()).unwrap_or_default()
    }

    pub fn person(&self, person: Person) -> Option<&PersonView> {
        self.people.iter().find(|it| it.person == person)
    }

    pub fn notes_of(&self, person: Person) -> impl DoubleEndedIterator<Item = &PrivateNote> {
        self.notes.iter().filter(move |note| note.person == person)
    }
}

impl Person {
    /// For a television, and a phone that has yet to be let in.
    pub const NOBODY: Self = Self(0);
}

impl TypedFaces {
    /// The face of each of these dice that has one. No face is used twice.
    pub fn for_dice(&self, dice: &[(String, u16)]) -> Vec<Option<u16>> {
        let mut unused = self.0.clone();
        let face = |(name, _): &(String, u16)| {
            let place = unused.iter().position(|(typed_for, _)| typed_for == name)?;
            Some(unused.remove(place).1)
        };
        dice.iter().map(face).collect()
    }
}
