//! The illegal moves of Firefly.

use super::{Kind, Who};
use crate::rules::{Die, Id, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoPoints {
        who: Who,
        has: u32,
    },
    ShipHasNoPoints {
        ship: Id,
    },
    EmptyPool,
    TwiceInPool,
    OneDiePerHelper {
        who: Id,
    },
    OnlyDistinctionsAtD4,
    ImpossibleCall {
        total: u16,
        jinxes: usize,
    },
    NotInPool(Die),
    NotHighest {
        die: Die,
        total: u16,
    },
    /// A correction would take away a 1 that has been bought.
    JinxIsSold,
    NoStakes,
    AlreadyRaised,
    NotRaised,
    AgainstThemselves {
        who: Id,
    },
    NotInRoll {
        who: Who,
    },
    TotalsFinal,
    Botched {
        who: Who,
    },
    NothingToKeep {
        who: Who,
    },
    NeedsNextFace {
        who: Who,
    },
    ImpossibleNextFace {
        most: u16,
    },
    NeedsHighest {
        who: Who,
    },
    FacesKnown,
    FacesUnknown,
    NoSuchDie {
        dice: usize,
    },
    NoHeroDie {
        who: Who,
        die: Die,
    },
    NoJinx {
        who: Id,
    },
    JinxesBought {
        who: Id,
    },
    JinxesHarmRecovery,
    NoOpportunity,
    NotLosing {
        who: Id,
    },
    NotHighStakes {
        who: Id,
    },
    CannotFall {
        who: Id,
    },
    AlreadyTried {
        who: Id,
    },
    ComplicationTooSmall,
    PastTheLadder(Die),
    NeedsDie(Kind),
    Locked,
    WhichComplication,
    NoTurnOrder,
    HasActed {
        who: Id,
    },
    NotAtTable {
        who: Id,
    },
    TooFewEpisodes {
        needs: usize,
        has: usize,
    },
    NoSuchGrowth,
    EpisodeSpent,
    CalledBack {
        who: Id,
    },
    NotADistinction(Name),
}
