//! What a player of a Cortex game may ask for from their seat.
//!
//! Invariant: an action is the GM's unless it is named here.

use rand::{SeedableRng, rngs::ChaCha12Rng};

use super::{Action, Call, DiceInput, DieSource, Pool, PoolItem, Position, TriggerUse};
use crate::table::{self, Campaign, Character, Context, GameState, Id, MoveKind, Result, Turn};

pub(super) fn allows(campaign: &Campaign, who: Id, action: &table::Action) -> bool {
    match action {
        // Staying in against a called total asks for its highest die.
        table::Action::All(all) if let [first, second] = &all[..] => {
            matches!(
                (first.cortex(), second.cortex()),
                (Some(Action::Highest(..)), Some(Action::Stay { .. }))
            ) && allows(campaign, who, second)
        }
        _ => action.cortex().is_some_and(|action| allows_one(campaign, who, action)),
    }
}

fn allows_one(campaign: &Campaign, who: Id, action: &Action) -> bool {
    use Action::*;
    let has = |kind, subject| campaign.has_move(who, kind, subject);
    match action {
        Raise(pool, _) => {
            pool.who == Some(who) && is_players_pool(campaign, pool) && has(MoveKind::Raise, None)
        }
        Keep(roller, _) => has(MoveKind::Keep, *roller),
        Effect(roller, sizes) => {
            let side = Position::of(campaign).and_then(|at| at.side(at.end_of(*roller).ok()?).ok());
            let is_bought = side.is_some_and(|side| sizes.len() > 1 + side.effect.more);
            has(if is_bought { MoveKind::AnotherEffect } else { MoveKind::Effect }, *roller)
        }
        Answer(roller) => has(MoveKind::Answer, *roller),
        Yield(roller) => has(MoveKind::Yield, *roller),
        Hero(roller, ..) => has(MoveKind::Hero, *roller),
        Opportunity { who: buyer, .. } => has(MoveKind::Opportunity, Some(*buyer)),
        Stay { bearer, .. } => has(MoveKind::Stay, Some(*bearer)),
        Trigger(TriggerUse { who: user, .. }, _)
        | Asset { who: user, .. }
        | Extend { who: user, .. }
        | Grow(user, _) => *user == who,
        Turn(next) => campaign.next_turns_for(who).contains(next),
        _ => false,
    }
}

/// Its dice are ones that players can see, unchanged, and of no kind too many.
fn is_players_pool(campaign: &Campaign, pool: &Pool) -> bool {
    let Some(at) = Position::of(campaign) else { return false };
    let cast = at.cast;
    let seen = |who: Id| cast.get(who).filter(|owner| !owner.profile.hidden);
    let is_public = |source: &DieSource| match *source {
        DieSource::Trait(owner, _) | DieSource::Asset(owner, _) => {
            seen(owner).map(Character::role).is_some_and(|role| role.is_open())
        }
        DieSource::Complication(bearer, _) => seen(bearer).is_some(),
        _ => false,
    };
    let is_fair = |(place, pick): (usize, &PoolItem)| {
        let mut earlier = pool.picks[..place].iter();
        pick.changes.is_empty()
            && is_public(&pick.source)
            && !earlier.any(|other| pick.source.excludes(&other.source, pool.who, at))
    };
    pool.picks.iter().enumerate().all(is_fair)
        && pool.triggers.iter().all(|usage| pool.has_a_part_for(usage.who))
}

pub(super) fn rehearse_raise(campaign: &Campaign, raise: table::Action) -> Result {
    let mut copy = campaign.clone();
    if let GameState::Cortex(table) = &mut copy.game {
        table.roll = None;
    }
    let call = DiceInput::Called(Call { total: 2, ..Call::default() });
    let both = table::Action::All(vec![Action::Set(Pool::default(), call).into(), raise]);
    let dice = &mut ChaCha12Rng::seed_from_u64(0);
    table::apply(&copy, both, Context { dice, next_id: 0, played: 0 }).map(drop)
}

impl Campaign {
    /// Whom `who` may pass the turn to. Only the GM opens a new round, as whether one could be
    /// opened would tell of a hidden foe who has yet to act.
    pub fn next_turns_for(&self, who: Id) -> Vec<Id> {
        let GameState::Cortex(table) = &self.game else { return Vec::new() };
        let order = table.turn.iter().filter(|order| order.current == Some(who));
        let turns = order.flat_map(|order| order.turns(&self.characters));
        let waiting = turns.filter(|(next, turn)| *turn == Turn::Waiting && !next.profile.hidden);
        waiting.map(|(next, _)| next.id).collect()
    }
}

impl Pool {
    /// Whether `who` rolls it or has lent it a die, and so may use a trigger on it.
    pub fn has_a_part_for(&self, who: Id) -> bool {
        self.who == Some(who) || self.picks.iter().any(|pick| pick.source.owner() == Some(who))
    }
}
