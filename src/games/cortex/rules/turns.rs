//! Turn order and fights.
//!
//! Invariant: who is waiting is never stored. It is derived from who is in the scene now and who
//! has acted, so joining, leaving or being Taken Out never costs anyone else a turn.

use super::{Event, Play, Refusal, Turn, TurnOrder};
use crate::table::{self, Id, Result};

impl Play<'_, '_> {
    pub(super) fn fight(&mut self, members: Vec<Id>) -> Result {
        self.table.turn = Some(TurnOrder::new(true));
        members.iter().try_for_each(|&who| self.enrol(who).map(drop))?;
        self.tx.log(Event::Fight { members });
        Ok(())
    }

    pub(super) fn join(&mut self, members: Vec<Id>) -> Result {
        for who in members {
            if !self.enrol(who)? {
                return Err(table::Refusal::Already("in the turn order"));
            }
            self.tx.log(Event::Joined { who });
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, who: Id) -> Result {
        if self.cast.is_player(who) {
            return Err(table::Refusal::NotForPlayers { who });
        }
        let mob = self.mob(who)?;
        let order = self.order()?;
        if !order.members.iter().any(|member| mob.contains(member)) {
            return Err(table::Refusal::Already("out of the turn order"));
        }
        order.members.retain(|member| !mob.contains(member));
        self.tx.log(Event::Left { who });
        Ok(())
    }

    pub(super) fn end_fight(&mut self) -> Result {
        self.table.turn.take().ok_or(Refusal::NoTurnOrder)?;
        self.end_for_all(super::Duration::Fight);
        self.tx.log(Event::FightEnded);
        Ok(())
    }

    pub(super) fn turn(&mut self, who: Id) -> Result {
        let character = self.cast.able(who)?;
        if character.is_player() && !character.is_here() {
            return Err(Refusal::NotAtTable { who }.into());
        }
        self.table.turn.get_or_insert_with(|| TurnOrder::new(false));
        self.enrol(who)?;
        if !self.is_waiting(who) {
            let order = self.table.turn.as_mut().ok_or(Refusal::NoTurnOrder)?;
            if !order.waiting(self.cast).is_empty() {
                return Err(Refusal::HasActed { who }.into());
            }
            order.round = order.round.saturating_add(1);
            order.acted.clear();
        }
        self.begin_turn(who)
    }

    /// In a fight, someone who raises while waiting has taken the turn.
    pub(super) fn act_in_fight(&mut self, who: Id) -> Result {
        self.enrol(who)?;
        if self.is_waiting(who) { self.begin_turn(who) } else { Ok(()) }
    }

    /// The rest of a mob were enrolled, and acted, with the one who goes, so they keep their place.
    pub(super) fn forget_turns(&mut self, who: Id) {
        if let Some(order) = &mut self.table.turn {
            order.members.retain(|&id| id != who);
            order.acted.retain(|&id| id != who);
            order.exchanges.retain(|exchange| exchange.actor != who);
            order.current = order.current.filter(|&id| id != who);
        }
    }

    fn begin_turn(&mut self, who: Id) -> Result {
        let mob = self.mob(who)?;
        let order = self.order()?;
        let (round, opens) = (order.round, order.acted.is_empty());
        order.acted.extend(mob);
        order.current = Some(who);
        self.tx.log(Event::Turn { who, round, opens });
        Ok(())
    }

    /// Brings a GM character, with its mob, on stage and into the order. False if it was there
    /// already.
    fn enrol(&mut self, who: Id) -> Result<bool> {
        let mut joined = false;
        for member in self.mob(who)? {
            self.cast.find_mut(member)?.enter();
            if !self.cast.is_player(member) && !self.order()?.members.contains(&member) {
                self.order()?.members.push(member);
                joined = true;
            }
        }
        Ok(joined)
    }

    fn mob(&self, who: Id) -> Result<Vec<Id>> {
        let character = self.cast.find(who)?;
        Ok(self.cast.mob(character).map(|it| it.id).collect())
    }

    fn is_waiting(&self, who: Id) -> bool {
        let mut turns = self.table.turn.iter().flat_map(|order| order.turns(self.cast));
        turns.any(|(it, turn)| it.id == who && turn == Turn::Waiting)
    }

    fn order(&mut self) -> Result<&mut TurnOrder> {
        Ok(self.table.turn.as_mut().ok_or(Refusal::NoTurnOrder)?)
    }
}
