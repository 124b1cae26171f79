//! What a player may do from their seat. The session enforces it, and the phones' offers are made
//! from it.
//!
//! Invariant: an action is the GM's unless it is named here.

use rand::{SeedableRng, rngs::ChaCha12Rng};

use super::{
    Action, Campaign, Character, Context, Event, GameState, Id, Move, MoveKind, Refusal, Result,
    Transaction, Turn, Who,
};
use crate::games::{
    cortex::{self, DiceInput, DieSource, Pool, PoolItem, TriggerUse},
    xx24,
};

impl Campaign {
    /// Whether the player of `who` may ask for this. The other rules may still refuse it.
    pub fn allows_player(&self, who: Id, action: &Action) -> bool {
        use crate::games::cortex::Action::{Highest, Stay};
        self.may_act(who)
            && match action {
                Action::All(actions) => match &actions[..] {
                    [action, Action::RealDice(roller)] => {
                        *roller == who && self.allows_player(who, action)
                    }
                    // Staying in against a called total asks for its highest die.
                    [Action::Cortex(Highest(..)), stay @ Action::Cortex(Stay { .. })] => {
                        self.allows_player(who, stay)
                    }
                    _ => false,
                },
                Action::Cortex(action) => self.allows_in_cortex(who, action),
                Action::Xx24(action) => self.allows_in_xx24(who, action),
                _ => false,
            }
    }

    /// The moves that the player of `who` may make. During a pause there are none.
    pub fn moves_for(&self, who: Id) -> Vec<Move> {
        if !self.may_act(who) {
            return Vec::new();
        }
        let rolls = |it: &Move| self.roller(it.side) == Some(who);
        let mut moves = self.moves();
        moves.retain(|it| match it.kind {
            MoveKind::Raise => {
                !rolls(it)
                    && self.characters.able_here(who).is_ok()
                    && self.stakes_reserved_for().is_none_or(|raiser| raiser == who)
            }
            MoveKind::Keep
            | MoveKind::Hero
            | MoveKind::Trigger
            | MoveKind::Opportunity
            | MoveKind::PackDie
            | MoveKind::Ability
            | MoveKind::Break => it.who == Some(Some(who)),
            // The ship may take the complication, and the roller still pays.
            MoveKind::Stay | MoveKind::Go | MoveKind::RealDice | MoveKind::Withdraw => rolls(it),
            _ => false,
        });
        moves
    }

    /// Whether this is a player's character who is in the live scene, while the game is on.
    pub fn may_act(&self, who: Id) -> bool {
        let character = self.characters.get(who);
        !self.safety.paused
            && character.is_some_and(|it| it.is_playing_here() && !it.profile.hidden)
    }

    /// Whom `who` may pass the turn to. Only the GM opens a new round, as whether one could be
    /// opened would tell of a hidden foe who has yet to act.
    pub fn next_turns_for(&self, who: Id) -> Vec<Id> {
        let GameState::Cortex(table) = &self.game else { return Vec::new() };
        let order = table.turn.iter().filter(|order| order.current == Some(who));
        let turns = order.flat_map(|order| order.turns(&self.characters));
        let waiting = turns.filter(|(next, turn)| *turn == Turn::Waiting && !next.profile.hidden);
        waiting.map(|(next, _)| next.id).collect()
    }

    pub fn stakes_reserved_for(&self) -> Option<Id> {
        let GameState::Cortex(table) = &self.game else { return None };
        table.roll.as_ref()?.reserved_for
    }

    /// Why a raise would be refused whatever the stakes, as for a trigger that cannot be paid for.
    pub fn rehearse_raise(&self, raise: Action) -> Result {
        let mut copy = self.clone();
        if let GameState::Cortex(table) = &mut copy.game {
            table.roll = None;
        }
        let call = DiceInput::Called(cortex::Call { total: 2, ..cortex::Call::default() });
        let both = Action::All(vec![cortex::Action::Set(Pool::default(), call).into(), raise]);
        let dice = &mut ChaCha12Rng::seed_from_u64(0);
        super::apply(&copy, both, Context { dice, next_id: 0, played: 0 }).map(drop)
    }

    fn allows_in_cortex(&self, who: Id, action: &cortex::Action) -> bool {
        use crate::games::cortex::Action::*;
        let has = |kind, subject| self.has_move(who, kind, subject);
        match action {
            Raise(pool, _) => {
                pool.who == Some(who) && self.is_players_pool(pool) && has(MoveKind::Raise, None)
            }
            Keep(roller, _) => has(MoveKind::Keep, *roller),
            Hero(roller, ..) => has(MoveKind::Hero, *roller),
            Opportunity { who: buyer, .. } => has(MoveKind::Opportunity, Some(*buyer)),
            Stay { bearer, .. } => has(MoveKind::Stay, Some(*bearer)),
            Trigger(TriggerUse { who: user, .. }, _)
            | Asset { who: user, .. }
            | Extend { who: user, .. }
            | Grow(user, _) => *user == who,
            Turn(next) => self.next_turns_for(who).contains(next),
            _ => false,
        }
    }

    fn allows_in_xx24(&self, who: Id, action: &xx24::Action) -> bool {
        use crate::games::xx24::Action::*;
        let has = |kind, subject| self.has_move(who, kind, subject);
        match action {
            Go(_) => has(MoveKind::Go, None),
            Withdraw => has(MoveKind::Withdraw, None),
            DropDie(place) => matches!(&self.game, GameState::Xx24(table) if table.roll.as_ref()
                .is_some_and(|risk| risk.faces.is_none() && risk.helper_at(*place) == Some(who))),
            Break(owner, _) => has(MoveKind::Break, Some(*owner)),
            AddDice(aid, None) => {
                matches!(aid[..], [xx24::Aid::PackDie(_)]) && has(MoveKind::PackDie, Some(who))
            }
            Improve(owner, _) | Use(owner, _) => *owner == who,
            _ => false,
        }
    }

    /// Its dice are ones that players can see, unchanged, and of no kind too many.
    fn is_players_pool(&self, pool: &Pool) -> bool {
        let cast = &self.characters;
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
                && !earlier.any(|other| pick.source.excludes(&other.source, pool.who, cast))
        };
        pool.picks.iter().enumerate().all(is_fair)
            && pool.triggers.iter().all(|usage| pool.has_a_part_for(usage.who))
    }

    /// Whether `who` has a move of this kind that is made for `subject`.
    fn has_move(&self, who: Id, kind: MoveKind, subject: Who) -> bool {
        self.moves_for(who).iter().any(|it| it.kind == kind && it.who.flatten() == subject)
    }

    fn roller(&self, side: usize) -> Who {
        match &self.game {
            GameState::Cortex(table) => table.roll.as_ref()?.sides().nth(side)?.1.who,
            GameState::Xx24(table) => Some(table.roll.as_ref()?.who),
        }
    }
}

impl Pool {
    /// Whether `who` rolls it or has lent it a die, and so may use a trigger on it.
    pub fn has_a_part_for(&self, who: Id) -> bool {
        self.who == Some(who) || self.picks.iter().any(|pick| pick.source.owner() == Some(who))
    }
}

pub(super) fn real_dice(campaign: &Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
    if !campaign.characters.find(who)?.is_player() {
        return Err(Refusal::OnlyPlayers { who });
    }
    tx.log(Event::RealDice { who });
    Ok(())
}
