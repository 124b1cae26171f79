//! What a player may do from their seat. The session enforces it, and the phones' offers are made
//! from it.
//!
//! Invariant: an action is the GM's unless its game names it as a player's.

use super::{Action, Campaign, Event, Id, Move, MoveKind, Refusal, Result, Transaction, Who};

impl Campaign {
    /// Whether the player of `who` may ask for this. The other rules may still refuse it.
    pub fn allows_player(&self, who: Id, action: &Action) -> bool {
        self.may_act(who)
            && match action {
                Action::All(all) if let [action, Action::RealDice(roller)] = &all[..] => {
                    *roller == who && self.allows_player(who, action)
                }
                _ => self.rules().game().allows_player(self, who, action),
            }
    }

    /// The moves that the player of `who` may make. During a pause there are none.
    pub fn moves_for(&self, who: Id) -> Vec<Move> {
        if !self.may_act(who) {
            return Vec::new();
        }
        let rolls = |it: &Move| self.rules().game().roller(self, it.side) == Some(who);
        let mut moves = self.moves();
        let is_unanswered = moves.iter().any(|it| it.kind == MoveKind::Raise);
        moves.retain(|it| match it.kind {
            MoveKind::Raise => {
                !rolls(it)
                    && self.characters.able_here(who).is_ok()
                    && self.stakes_reserved_for().is_none_or(|raiser| raiser == who)
            }
            // Whoever rolled first has picked their dice by the time that the other side's fall.
            MoveKind::Effect => rolls(it) && (it.side > 0 || is_unanswered),
            MoveKind::Answer
            | MoveKind::Yield
            | MoveKind::AnotherEffect
            | MoveKind::Keep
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

    pub fn stakes_reserved_for(&self) -> Option<Id> {
        self.rules().game().stakes_reserved_for(self)
    }

    /// Whether `who` has a move of this kind that is made for `subject`.
    pub(crate) fn has_move(&self, who: Id, kind: MoveKind, subject: Who) -> bool {
        self.moves_for(who).iter().any(|it| it.kind == kind && it.who.flatten() == subject)
    }
}

pub(super) fn real_dice(campaign: &Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
    if !campaign.characters.find(who)?.is_player() {
        return Err(Refusal::OnlyPlayers { who });
    }
    tx.log(Event::RealDice { who });
    Ok(())
}
