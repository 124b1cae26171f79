//! What happens at a 2400 table, and what may not.

use serde::{Deserialize, Serialize};

use super::{Fate, Outcome, Pay, RiskDie, Severity, Stock};
use crate::table::{AnyDie, Die, Id, Name, RollPhase, Text, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub enum Event {
    Warned {
        who: Id,
        dice: Vec<RiskDie>,
        risking: Option<Name>,
        against: Option<Id>,
        battle: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        severity: Option<Severity>,
        #[serde(default, skip_serializing_if = "is_default")]
        posed_by: Option<Id>,
    },
    Rolled {
        who: Id,
        dice: Vec<RiskDie>,
        faces: Vec<u16>,
        outcome: Outcome,
        corrected: bool,
    },
    Withdrew {
        who: Id,
    },
    Fated {
        who: Id,
        fate: Fate,
    },
    Settled {
        who: Id,
        outcome: Outcome,
    },
    /// A risk that is no hindrance or death, in full or in a lesser form.
    Suffered {
        who: Id,
        risking: Option<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        posed_by: Option<Id>,
        full: bool,
    },
    Hindered {
        who: Id,
        name: Name,
    },
    Healed {
        who: Id,
        name: Name,
    },
    Broke {
        who: Id,
        name: Name,
        left: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        harmless: bool,
    },
    Repaired {
        who: Id,
        name: Name,
        cost: u32,
    },
    Bought {
        who: Id,
        name: Name,
        cost: u32,
    },
    /// An item, or else credits.
    Gave {
        from: Id,
        to: Id,
        item: Option<Name>,
        credits: u32,
    },
    Credits {
        who: Id,
        change: i32,
        now: u32,
    },
    Advances {
        who: Id,
        now: u32,
    },
    /// With no face, it was restocked.
    Supply {
        who: Id,
        name: Name,
        face: Option<u16>,
        stock: Stock,
    },
    Goal {
        goal: Option<Text>,
    },
    Advanced {
        goal: Option<Text>,
    },
    Improved {
        who: Id,
        skill: Name,
        die: Die,
    },
    /// An increase was spent on an ability.
    Learned {
        who: Id,
        ability: Name,
    },
    /// `ship` is whoever has the function or the item.
    Upgraded {
        ship: Id,
        function: Name,
        upgrade: Name,
    },
    LookedForWork {
        face: u16,
    },
    /// The team owes someone for a way in to a job.
    Owed,
    TookJob {
        goal: Text,
    },
    /// What each of the team is about to get.
    Paid {
        pay: Pay,
    },
    /// The goal that was just reached pays nothing.
    Unpaid,
    Used {
        who: Id,
        name: Name,
        left: Option<u32>,
    },
    /// The GM set an ability's uses, or the number of an item.
    Left {
        who: Id,
        name: Name,
        left: u32,
    },
    /// A die was added to a risk that is yet to be rolled.
    Pushed {
        who: Id,
        name: Name,
    },
    /// An ally took their die out of a risk that is yet to be rolled.
    StoppedHelping {
        who: Id,
    },
    /// A pack's die was the highest.
    Bit {
        who: Id,
        name: Name,
    },
    /// The table for that is gone, or goes too deep.
    Undrawn {
        table: Name,
    },
    Resized {
        who: Id,
        name: Name,
        #[serde(deserialize_with = "AnyDie::deserialize")]
        die: Die,
    },
    /// As format 2 saved what is now the event of every game.
    Pack {
        name: Name,
        in_use: bool,
    },
}

impl Event {
    pub(crate) fn featured(&self) -> Vec<Id> {
        match self {
            Self::Rolled { dice, corrected: false, .. } => {
                dice.iter().filter_map(|die| die.who).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn roll_phase(&self) -> RollPhase {
        match self {
            Self::Warned { .. } => RollPhase::Opens,
            Self::Rolled { .. } | Self::Fated { .. } | Self::Pushed { .. } => RollPhase::Continues,
            Self::Settled { .. } | Self::Withdrew { .. } => RollPhase::Closes,
            Self::Broke { .. } => RollPhase::Sequel,
            Self::Suffered { .. } | Self::Hindered { .. } => RollPhase::Incident,
            _ => RollPhase::Apart,
        }
    }

    pub(crate) fn is_roll(&self) -> bool {
        matches!(
            self,
            Self::Rolled { .. } | Self::Supply { face: Some(_), .. } | Self::LookedForWork { .. }
        )
    }
}
