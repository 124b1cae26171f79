//! Why 2400's rules refuse an action.

use super::Refresh;
use crate::table::{Id, Name};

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
    NoMoney,
    NoAdvances { who: Id },
    SkillAtBest,
    IsAnAbility(Name),
    SkillTooSmall,
    NotASupply(Name),
    NotCounted(Name),
    NoneLeft { who: Id, name: Name },
    NoUses { who: Id, name: Name, refresh: Option<Refresh> },
    AddedTwice(Name),
    SetByPack(Name),
    NotOurShip { who: Id },
    ShortTogether { cost: u32, have: u32 },
    NoSuchOffer { offers: usize },
}
