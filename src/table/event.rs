//! What happened, as data. The journal stores these, so their names are part of the save format.
//!
//! Invariant: an event says whom it is about by id, and carries a [`Mark`] if it can be secret, so
//! that it can be worded for any audience however long ago it happened.

use serde::{Deserialize, Serialize};

use super::{
    Boundary, Die, HouseRule, Id, Mark, Name, Presence, Role, RollPhase, Status, StoryEvent, Text,
};
use crate::games::{cortex, xx24};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Began,
    EditedByHand,
    Rewound,
    /// An entry or a roll is taken back, or with `restores` put back again. Enough of its events
    /// are repeated to say what it was.
    Reverted {
        entry: u64,
        events: Vec<Event>,
        restores: bool,
    },
    /// The players had seen the dice of what was reverted.
    RollReverted,
    /// The roll that began in this entry. Its events so far follow.
    Reopened {
        entry: u64,
    },

    Joined {
        who: Id,
        role: Role,
    },
    Left {
        who: Id,
    },
    Renamed {
        who: Id,
        from: Name,
    },
    Recast {
        who: Id,
        role: Role,
    },
    #[serde(rename = "Seated")]
    PlayerAssigned {
        who: Id,
        player: Name,
    },
    Presence {
        who: Id,
        presence: Presence,
    },
    /// `in_play` if it came of play in front of everyone, and was not simply set by the GM.
    Status {
        who: Id,
        status: Status,
        in_play: bool,
    },
    Aliased {
        who: Id,
        alias: Option<Name>,
    },
    Annotated {
        who: Id,
    },
    Sheet {
        who: Id,
        name: Name,
        edit: Edit,
    },

    Episode {
        number: u32,
        title: Name,
    },
    Session,
    Scene {
        title: Name,
    },
    Retitled {
        title: Name,
    },
    NextTime {
        text: Option<Text>,
    },
    Planned {
        title: Name,
    },

    Hid {
        who: Id,
        hidden: bool,
    },
    #[serde(rename = "Veiled")]
    SecrecySet {
        id: Id,
        name: Option<Name>,
        secret: bool,
    },
    Amended {
        id: Id,
        struck: bool,
    },

    Note {
        mark: Mark,
        text: Text,
    },
    Ruling {
        text: Text,
    },
    Reviewed {
        text: Text,
        kept: bool,
    },
    /// Plain dice, each as its sides and its face.
    Dice {
        mark: Mark,
        dice: Vec<(u16, u16)>,
        #[serde(default, skip_serializing_if = "super::is_default")]
        bonus: i32,
    },
    Luck {
        mark: Mark,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        about: Option<Name>,
        face: u16,
    },
    Drew {
        mark: Mark,
        table: Name,
        face: Option<u16>,
        text: Text,
    },
    Table {
        name: Name,
        rows: usize,
        /// The rows of another table that had this name: the campaign's, a pack's or a shipped one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replaced: Option<usize>,
    },
    Clock {
        mark: Mark,
        name: Name,
        filled: u16,
        segments: u16,
    },
    /// With no owner, it is the team's.
    Counted {
        mark: Mark,
        owner: Option<Id>,
        name: Name,
        change: i32,
        now: i32,
    },
    Cleared {
        mark: Mark,
        name: Name,
    },
    #[serde(rename = "Relabelled")]
    ThingRenamed {
        mark: Mark,
        from: Name,
        to: Name,
    },
    Paused(bool),
    Forwarded {
        text: Option<Text>,
    },
    Boundary {
        subject: Name,
        list: Option<Boundary>,
    },
    RealDice {
        who: Id,
    },
    Spotlit {
        who: Id,
    },
    OptedOut {
        who: Id,
        out: bool,
    },
    HouseRule {
        rule: HouseRule,
        on: bool,
    },
    Pack {
        name: Name,
        in_use: bool,
    },

    Story(StoryEvent),
    #[serde(alias = "Firefly")]
    Cortex(cortex::Event),
    Xx24(xx24::Event),
}

/// What became of one line of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    Written(Option<Die>),
    Removed,
    Renamed(Name),
}

/// The three bands of a luck roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    Bad,
    Uneasy,
    Good,
}

impl Luck {
    pub fn of(face: u16) -> Self {
        match face {
            ..=2 => Self::Bad,
            3..=4 => Self::Uneasy,
            5.. => Self::Good,
        }
    }
}

impl Event {
    /// The characters to whom this gives the spotlight.
    pub fn featured(&self) -> Vec<Id> {
        match self {
            Self::Spotlit { who } => vec![*who],
            Self::Cortex(event) => event.featured().into_iter().collect(),
            Self::Xx24(event) => event.featured(),
            _ => Vec::new(),
        }
    }

    pub(super) fn arrival(&self) -> Option<Id> {
        match self {
            Self::Joined { who, .. } | Self::Presence { who, presence: Presence::Here } => {
                Some(*who)
            }
            _ => None,
        }
    }

    /// Who joins the cast, or takes another role in it.
    pub(crate) fn newcomer(&self) -> Option<Id> {
        match self {
            Self::Joined { who, .. } | Self::Recast { who, .. } => Some(*who),
            _ => None,
        }
    }

    pub fn starts_scene(&self) -> bool {
        matches!(
            self,
            Self::Scene { .. } | Self::Episode { .. } | Self::Story(StoryEvent::Cut { .. })
        )
    }

    /// Whether a side picked up its dice, or a risk was announced.
    pub fn opens_a_roll(&self) -> bool {
        use crate::games::xx24::Event::{Rolled, Warned};
        matches!(
            self,
            Self::Cortex(cortex::Event::Rolled { .. } | cortex::Event::Restaked { .. })
                | Self::Xx24(Warned { .. } | Rolled { corrected: false, .. })
        )
    }

    pub fn settles_a_roll(&self) -> bool {
        matches!(
            self,
            Self::Cortex(cortex::Event::Settled { .. }) | Self::Xx24(xx24::Event::Settled { .. })
        )
    }

    /// Whether a roll was settled, or given up.
    pub fn closes_a_roll(&self) -> bool {
        self.roll_phase() == RollPhase::Closes
    }

    pub fn roll_phase(&self) -> RollPhase {
        match self {
            Self::Reopened { .. } => RollPhase::Opens,
            Self::RealDice { .. } => RollPhase::Incident,
            Self::Status { in_play: true, .. } => RollPhase::Sequel,
            Self::Cortex(event) => event.roll_phase(),
            Self::Xx24(event) => event.roll_phase(),
            _ => RollPhase::Apart,
        }
    }

    /// Whether dice fell.
    pub fn is_roll(&self) -> bool {
        match self {
            Self::Dice { .. } | Self::Luck { .. } | Self::Drew { face: Some(_), .. } => true,
            Self::Cortex(event) => event.is_roll(),
            Self::Xx24(event) => event.is_roll(),
            _ => false,
        }
    }
}

impl From<cortex::Event> for Event {
    fn from(event: cortex::Event) -> Self {
        Self::Cortex(event)
    }
}

impl From<xx24::Event> for Event {
    fn from(event: xx24::Event) -> Self {
        Self::Xx24(event)
    }
}

/// A pattern for any game's own event, so that a match can list the shared ones and leave none out.
macro_rules! game_event {
    () => {
        $crate::table::Event::Cortex(_) | $crate::table::Event::Xx24(_)
    };
}
pub(crate) use game_event;

impl From<StoryEvent> for Event {
    fn from(event: StoryEvent) -> Self {
        Self::Story(event)
    }
}
