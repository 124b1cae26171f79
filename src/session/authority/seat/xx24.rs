//! What a 2400 player may ask for.

use super::has_move;
use crate::rules::{
    Campaign, Id, MoveKind,
    xx24::{Action, Aid},
};

pub(super) fn allows(who: Id, action: &Action, campaign: &Campaign) -> bool {
    let has = |kind, subject| has_move(who, kind, subject, campaign);
    match action {
        Action::Go(_) => has(MoveKind::Go, None),
        Action::Withdraw => has(MoveKind::Withdraw, None),
        Action::Break(owner, _) => has(MoveKind::Break, Some(*owner)),
        Action::AddDice(aid, None) => {
            matches!(aid[..], [Aid::PackDie(_)]) && has(MoveKind::PackDie, Some(who))
        }
        Action::Improve(owner, _) | Action::Use(owner, _) => *owner == who,
        _ => false,
    }
}
