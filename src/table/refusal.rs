//! Why an action was not taken. Like events, refusals name characters by id and are worded for
//! their audience.

use super::{GameRefusal, Id, Name, Status, TextError, ValidationError};

pub type Result<T = (), E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// What the action names was removed after the action was put together.
    Gone,
    OtherGame,
    Invalid(ValidationError),
    Text(TextError),
    Limit {
        what: &'static str,
        most: usize,
    },
    /// The action would change nothing; the words finish "Already…".
    Already(&'static str),
    FaceCount {
        dice: Vec<u16>,
        given: usize,
    },
    NoSuchFace {
        sides: u16,
        face: u16,
    },
    /// A counter would leave its bounds.
    OutOfBounds {
        name: Name,
        now: i32,
        min: i32,
        max: i32,
    },
    DrawTooDeep,
    /// Nothing would be left of this name, and `by` names it.
    Needed {
        name: Name,
        by: Name,
    },
    /// With the words that say whose it is.
    OtherGamesPack(String),
    LastPack,
    NameTaken(Name),
    ReservedName,
    Unable {
        who: Id,
        status: Status,
    },
    /// They wait in another scene.
    Elsewhere {
        who: Id,
    },
    OnlyPlayers {
        who: Id,
    },
    NotForPlayers {
        who: Id,
    },
    NotOnSheet {
        who: Id,
        name: Name,
    },
    InOpenRoll {
        who: Id,
    },
    NoRoll,
    /// Moving on would settle the open roll and harm someone unasked.
    WouldHarm {
        who: Id,
    },
    /// There is no scene yet, or no episode.
    NotBegun,
    /// A scene of this title is running.
    Running(Name),
    NotSplit,
    /// A scene would have no player's character.
    NoPlayers,
    NoHandout,
    /// The text is all comments.
    NothingToShow,
    NoSuchLine(Id),
    Game(GameRefusal),
}

impl Refusal {
    /// The open roll could be settled if one more thing were known of a total that was called out.
    pub fn awaits_a_called_die(&self) -> bool {
        matches!(self, Self::Game(refusal) if refusal.awaits_a_called_die())
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Self {
        Self::Text(error)
    }
}
