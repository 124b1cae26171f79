//! What a Firefly player may ask for.

use super::has_move;
use crate::{
    rules::{
        self, Campaign, Game, Id, MoveKind,
        firefly::{self, Action, DieSource, PoolItem, TriggerUse},
    },
    view::{Audience, Presenter},
};

pub(super) fn allows(who: Id, action: &Action, campaign: &Campaign) -> bool {
    let Game::Firefly(table) = &campaign.game else { return false };
    let players = Presenter::new(campaign, Audience::Players);
    let has = |kind, subject| has_move(who, kind, subject, campaign);
    let is_fair = |pick: &PoolItem| {
        pick.changes.is_empty()
            && match pick.source {
                DieSource::Trait(owner, _) | DieSource::Asset(owner, _) => players.is_open(owner),
                DieSource::Complication(bearer, _) => players.is_seen(bearer),
                _ => false,
            }
    };
    match action {
        Action::Raise(pool, _) => {
            pool.who == Some(who)
                && pool.picks.iter().all(is_fair)
                && pool.triggers.iter().all(|it| pool.has_a_part_for(it.who))
                && has(MoveKind::Raise, None)
        }
        Action::Keep(roller, _) => has(MoveKind::Keep, *roller),
        Action::Hero(roller, ..) => has(MoveKind::Hero, *roller),
        Action::Opportunity { who: buyer, .. } => has(MoveKind::Opportunity, Some(*buyer)),
        Action::Stay { bearer, .. } => has(MoveKind::Stay, Some(*bearer)),
        Action::Trigger(TriggerUse { who: user, .. }, _)
        | Action::Asset { who: user, .. }
        | Action::Extend { who: user, .. }
        | Action::Grow(user, _) => *user == who,
        Action::Turn(next) => table.turn.as_ref().is_some_and(|order| {
            let mut turns = order.turns(&campaign.characters);
            order.current == Some(who)
                && players.is_seen(*next)
                && turns.any(|(it, _)| it.id == *next)
        }),
        _ => false,
    }
}

/// Staying in against a called total asks for the die that it was called with.
pub(super) fn leads_to(first: &Action, then: &rules::Action) -> bool {
    matches!(
        (first, then),
        (Action::Highest(..), rules::Action::Firefly(firefly::Action::Stay { .. }))
    )
}
