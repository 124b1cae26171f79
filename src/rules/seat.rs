//! Which of the open roll's moves are a player's own to make.
//!
//! Invariant: a move is the GM's unless it is named here.

use super::{
    Campaign, Event, Game, Id, Move, MoveKind, Refusal, Result, Transaction, Who, firefly,
};

impl Campaign {
    /// The moves that the player of `who` may make. During a pause there are none.
    pub fn moves_for(&self, who: Id) -> Vec<Move> {
        if !self.may_act(who) {
            return Vec::new();
        }
        let rolls = |it: &Move| self.roller(it.side) == Some(who);
        let mut moves = self.moves();
        moves.retain(|it| match it.kind {
            MoveKind::Raise => !rolls(it) && self.characters.able_here(who).is_ok(),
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

    fn roller(&self, side: usize) -> Who {
        match &self.game {
            Game::Firefly(table) => table.roll.as_ref()?.sides().nth(side)?.1.who,
            Game::Xx24(table) => Some(table.roll.as_ref()?.who),
        }
    }
}

impl firefly::Pool {
    /// Whether `who` rolls it or has lent it a die, and so may use a trigger on it.
    pub fn has_a_part_for(&self, who: Id) -> bool {
        use firefly::DieSource::{Asset, Trait};
        let mut sources = self.picks.iter().map(|it| &it.source);
        self.who == Some(who)
            || sources.any(|it| matches!(it, Trait(by, _) | Asset(by, _) if *by == who))
    }
}

pub(super) fn real_dice(campaign: &Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
    if !campaign.characters.find(who)?.is_player() {
        return Err(Refusal::OnlyPlayers { who });
    }
    tx.log(Event::RealDice { who });
    Ok(())
}
