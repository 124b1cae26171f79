//! What happens at a 2400 table, and what may not.

use serde::{Deserialize, Serialize};

use super::{Fate, Outcome, RiskDie, Severity, Stock};
use crate::rules::{Die, Id, Name, Text, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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
    Upgraded {
        ship: Id,
        function: Name,
        upgrade: Name,
    },
    LookedForWork {
        face: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NeverRolls { who: Id },
    HelpedTwice,
    SharesTwice { who: Id },
    Broken { who: Id, name: Name },
    RunOut { who: Id, name: Name },
    NotRolled,
    AlreadyRolled,
    NotSharing { who: Id },
    NothingToSuffer,
    BreakGainsNothing { who: Id },
    NeedsSuccess,
    NobodyPicked,
    SkillDieStays,
    NoSuchDie { dice: usize },
    NoCredits { who: Id, has: u32 },
    NoAdvances { who: Id },
    SkillAtBest,
    SkillTooSmall,
    NotASupply(Name),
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

    pub(crate) fn is_roll(&self) -> bool {
        matches!(
            self,
            Self::Rolled { .. } | Self::Supply { face: Some(_), .. } | Self::LookedForWork { .. }
        )
    }
}
