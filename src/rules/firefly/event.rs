//! What happens at a Firefly table. Totals and verdicts are recorded, never worked out again.

use serde::{Deserialize, Serialize};

use super::{Duration, Peril, PoolDie, Score, Shown, Stance, Who};
use crate::rules::{Die, Id, Mark, Name, Text};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Rolled {
        end: Stance,
        who: Who,
        pool: Vec<PoolDie>,
        shown: Shown,
        botch: bool,
        tally: Score,
    },
    /// The side as it stands after a correction or a trigger's reroll.
    Changed {
        end: Stance,
        who: Who,
        pool: Vec<PoolDie>,
        shown: Shown,
        rerolled: bool,
        tally: Score,
    },
    Recovering {
        who: Id,
        complication: Name,
    },
    Peril {
        peril: Peril,
    },
    Kept {
        who: Who,
        face: u16,
        tally: Score,
    },
    Hero {
        who: Who,
        die: Die,
        face: u16,
        tally: Score,
    },
    /// `paid` is who got the point; nobody does for a botch.
    Jinx {
        bearer: Id,
        paid: Option<Id>,
        complication: Name,
        die: Die,
    },
    Opportunity {
        who: Id,
        complication: Name,
        die: Option<Die>,
    },
    Stayed {
        who: Id,
        bearer: Id,
        complication: Name,
        die: Die,
    },
    Falls {
        who: Id,
    },
    Settled {
        defender: Who,
        actor: Who,
        tally: Score,
    },
    Dropped,

    /// `who` is a crew member, or `None` for the bank.
    Points {
        who: Who,
        change: i32,
        now: u32,
        cause: Cause,
    },
    HeroBanked {
        who: Id,
        die: Die,
    },
    /// With no die, it is gone.
    Complication {
        who: Id,
        name: Name,
        die: Option<Die>,
    },
    Asset {
        who: Id,
        name: Name,
        die: Die,
        lasts: Duration,
    },
    SceneTrait {
        mark: Mark,
        name: Name,
        die: Die,
    },
    Triggered {
        who: Id,
        name: Name,
        text: Option<Text>,
        points: u32,
    },

    Fight {
        members: Vec<Id>,
    },
    Joined {
        who: Id,
    },
    Left {
        who: Id,
    },
    FightEnded,
    Turn {
        who: Id,
        round: u32,
        opens: bool,
    },

    Grew {
        who: Id,
        episodes: usize,
    },
    Callback {
        who: Id,
        episode: Name,
    },
}

/// Why points moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Gm,
    Spent,
    Distinction,
    Jinx,
    /// What the GM spent against a crew member, arriving as the roll is settled.
    Owed,
    Trigger,
    Callback,
    /// A correction undid what had earned or cost them.
    Refund,
    /// A new crew member, session or episode.
    Reset,
}

impl Event {
    pub(crate) fn featured(&self) -> Option<Id> {
        match self {
            Self::Rolled { who, .. } => *who,
            Self::Turn { who, .. } => Some(*who),
            _ => None,
        }
    }

    pub(crate) fn is_roll(&self) -> bool {
        matches!(
            self,
            Self::Rolled { .. } | Self::Hero { .. } | Self::Changed { rerolled: true, .. }
        )
    }
}
