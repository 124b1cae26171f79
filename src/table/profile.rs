//! Who a character is and where they stand in the story, apart from any game's numbers.

use serde::{Deserialize, Serialize};

use super::{Id, Name, Text, is_default, list::keyed};

/// Marks those who rolled it, until it is settled again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reopened {
    InItsScene,
    AfterItsScene,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: Name,
    pub role: Role,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub presence: Presence,
    /// The waiting scene that the character is in, while the party is split.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits_in: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reopened: Option<super::Reopened>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// What players call the character while it is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<Name>,
    /// The GM's own notes. Players never see them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Option<Text>,
}

impl Profile {
    pub fn new(name: Name, role: Role) -> Self {
        let hidden = matches!(role, Role::Major | Role::Minor | Role::GmShip);
        let (presence, status) = (Presence::Here, Status::Active);
        Self {
            name,
            role,
            player: None,
            presence,
            waits_in: None,
            status,
            reopened: None,
            hidden,
            alias: None,
            notes: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Player,
    /// A GM character with a whole sheet; in 2400, an opponent.
    Major,
    Minor,
    Extra,
    /// The players' ship, whose sheet they may read.
    Ship,
    GmShip,
}

impl Role {
    /// Whether the sheet is the players' own, and so theirs to read.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Player | Self::Ship)
    }

    pub fn is_ship(self) -> bool {
        matches!(self, Self::Ship | Self::GmShip)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    Away,
    Retired,
    Offstage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Active,
    TakenOut,
    Dead,
}

/// What a removed character leaves behind, so that old log lines can still be worded and redacted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Departed {
    pub id: Id,
    pub name: Name,
    pub role: Role,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<Name>,
}

/// Where a character stands in the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Acting,
    Acted,
    Waiting,
}

impl Turn {
    pub fn word(self) -> &'static str {
        match self {
            Self::Acting => "acting",
            Self::Acted => "acted",
            Self::Waiting => "waiting",
        }
    }
}

/// A character, or with `None` the GM with no character.
pub type Who = Option<Id>;

keyed!(Departed);
