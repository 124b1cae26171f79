//! What happens at a Firefly table. Totals and verdicts are recorded, never worked out again.

use serde::{Deserialize, Serialize};

use super::{
    Aim, Duration, HarmKind, HighStakes, Piece, PoolDie, Reading, Score, Shown, Stance, Who,
};
use crate::table::{Die, Id, Mark, Name, RollPhase, Text, is_default};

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
    /// The last roll's stakes, whose dice are not rolled again.
    Restaked {
        who: Who,
        pool: Vec<PoolDie>,
        shown: Shown,
        tally: Score,
    },
    Recovering {
        who: Id,
        complication: Name,
    },
    #[serde(rename = "Peril")]
    HighStakes {
        #[serde(rename = "peril")]
        high_stakes: HighStakes,
    },
    Kept {
        who: Who,
        face: u16,
        tally: Score,
        /// A trigger kept it, at whatever price that has.
        #[serde(default, skip_serializing_if = "is_default")]
        by_trigger: bool,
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
        /// Whose the complication is, if not the buyer's.
        #[serde(default, skip_serializing_if = "is_default")]
        bearer: Option<Id>,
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
    /// The side as it stands after its roller or a trigger has changed its effect dice.
    Effect {
        end: Stance,
        who: Who,
        pool: Vec<PoolDie>,
        shown: Shown,
        dice: Vec<Die>,
        tally: Score,
    },
    Aimed {
        who: Who,
        aim: Aim,
    },
    /// The last raise has become the stakes.
    Answering {
        who: Who,
        tally: Score,
    },
    Yielded {
        who: Who,
        is_paid: bool,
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
        #[serde(default, skip_serializing_if = "is_default")]
        kind: HarmKind,
    },
    Rested {
        who: Option<Id>,
    },
    Pool {
        mark: Mark,
        name: Name,
        dice: Vec<Die>,
        cause: PoolCause,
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
        /// What was picked, where there was a choice.
        #[serde(default, skip_serializing_if = "is_default")]
        chosen: Vec<Piece>,
        #[serde(default, skip_serializing_if = "is_default")]
        unread: Vec<Text>,
    },
    /// What a trigger's words were taken to mean.
    Read {
        who: Id,
        name: Name,
        reading: Reading,
    },

    Timed {
        name: Name,
        beats: u16,
    },
    Beats {
        name: Name,
        before: u16,
        now: u16,
    },
    Stalled,
    TimedEnded {
        name: Name,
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
    Yielded,
    /// A further trait of one set, or a further effect die.
    FurtherDice,
}

/// Why a named pool's dice changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PoolCause {
    Gm,
    Worn,
    /// `paid` is who got the point; nobody does for a botch.
    Hitches {
        paid: Option<Id>,
    },
    /// In place of a point.
    Spent,
    Trigger,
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

    pub(crate) fn roll_phase(&self) -> RollPhase {
        use Event::*;
        match self {
            Recovering { .. } | Restaked { .. } | Rolled { end: Stance::Stakes, .. } => {
                RollPhase::Opens
            }
            Rolled { .. } | Changed { .. } | HighStakes { .. } | Kept { .. } | Hero { .. } => {
                RollPhase::Continues
            }
            Jinx { .. } | Opportunity { .. } | Stayed { .. } | Falls { .. } => RollPhase::Continues,
            Stalled | Effect { .. } | Aimed { .. } | Answering { .. } | Yielded { .. } => {
                RollPhase::Continues
            }
            Pool { cause: PoolCause::Hitches { .. }, .. } => RollPhase::Continues,
            Pool { cause: PoolCause::Spent, .. } => RollPhase::Prelude,
            Pool { cause: PoolCause::Worn | PoolCause::Trigger, .. } => RollPhase::Incident,
            Pool { .. } | Rested { .. } => RollPhase::Apart,
            Read { .. } | Timed { .. } | Beats { .. } | TimedEnded { .. } => RollPhase::Apart,
            Settled { .. } | Dropped => RollPhase::Closes,
            Triggered { .. } | Points { cause: Cause::Distinction, .. } => RollPhase::Prelude,
            Turn { opens: false, .. } => RollPhase::Prelude,
            Points {
                cause: Cause::Owed | Cause::Trigger | Cause::Refund | Cause::Yielded, ..
            } => RollPhase::Incident,
            HeroBanked { .. } | Complication { .. } | Asset { .. } => RollPhase::Incident,
            Points { .. } | SceneTrait { .. } | Grew { .. } | Callback { .. } => RollPhase::Apart,
            Fight { .. } | Joined { .. } | Left { .. } | FightEnded | Turn { .. } => {
                RollPhase::Apart
            }
        }
    }

    pub(crate) fn is_roll(&self) -> bool {
        matches!(
            self,
            Self::Rolled { .. } | Self::Hero { .. } | Self::Changed { rerolled: true, .. }
        )
    }
}
