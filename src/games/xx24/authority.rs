//! Whom each of 2400's actions is for.

use crate::{games::xx24, table::Id};

pub(crate) fn subjects(action: &xx24::Action) -> Vec<Id> {
    use crate::games::xx24::Action::*;
    match action {
        Warn(attempt) | Risk(attempt, _) => {
            [attempt.who].into_iter().chain(attempt.against).collect()
        }
        Give { from, to, .. } => vec![*from, *to],
        Upgrade { who, payers, .. } => [*who].into_iter().chain(payers.iter().copied()).collect(),
        TakeJob(..) | Owe | PayTeam(..) => Vec::new(),
        Go(_) | Withdraw | AddDice(..) | DropDie(_) | Retype(..) | Goal(_) | Advance(_) => {
            Vec::new()
        }
        Break(who, _)
        | Suffer(who, _)
        | Spare(who)
        | Hindrance { who, .. }
        | Repair { who, .. }
        | Wreck(who, _)
        | Buy(who, ..)
        | Credits(who, _)
        | Advances(who, _)
        | Supply(who, ..)
        | Restock(who, _)
        | Improve(who, _)
        | Use(who, _)
        | Left(who, ..)
        | StepDie(who, ..)
        | Describe(who, ..)
        | Write(who, _)
        | Erase(who, _)
        | RenamePart(who, ..) => vec![*who],
    }
}
