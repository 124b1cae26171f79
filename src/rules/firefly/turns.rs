//! Turn order and fights.
//!
//! Invariant: only who has acted is stored. Who is waiting is derived from who is in the scene now, so joining,
//! leaving or being Taken Out never costs anyone else a turn.

use serde::{Deserialize, Serialize};

use super::{Event, Play, Refusal, sheet};
use crate::rules::{self, Cast, Character, Id, Result, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurnOrder {
    pub round: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: bool,
    /// The GM characters who take part. Crew always do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub members: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub current: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Acting,
    Acted,
    Waiting,
}

impl Turn {
    pub fn word(self) -> &'static str {
        ["acting", "acted", "waiting"][self as usize]
    }
}

impl TurnOrder {
    fn new(fight: bool) -> Self {
        Self { round: 1, fight, members: Vec::new(), acted: Vec::new(), current: None }
    }

    /// `None` for someone who takes no part, or is passed over.
    pub fn turn_of(&self, character: &Character, cast: &Cast) -> Option<Turn> {
        let among = |ids: &[Id]| {
            ids.iter().filter_map(|&id| cast.get(id)).any(|it| roll_together(it, character))
        };
        let takes_part = character.is_here()
            && character.is_active()
            && (character.is_player() || among(&self.members));
        takes_part.then(|| match () {
            () if among(self.current.as_slice()) => Turn::Acting,
            () if among(&self.acted) => Turn::Acted,
            () => Turn::Waiting,
        })
    }

    /// In sheet order, with one name for each mob.
    pub fn waiting(&self, cast: &Cast) -> Vec<Id> {
        let mut waiting: Vec<&Character> = Vec::new();
        for character in cast.iter().filter(|it| self.turn_of(it, cast) == Some(Turn::Waiting)) {
            if !waiting.iter().any(|it| roll_together(it, character)) {
                waiting.push(character);
            }
        }
        waiting.iter().map(|it| it.id).collect()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.members.iter().chain(&self.acted).chain(&self.current).copied()
    }
}

/// Whether these are one character, or of one mob. They share a turn too.
pub fn roll_together(one: &Character, other: &Character) -> bool {
    one.id == other.id || sheet(one).mob.is_some_and(|mob| sheet(other).mob == Some(mob))
}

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
                return Err(rules::Refusal::Already("in the turn order"));
            }
            self.tx.log(Event::Joined { who });
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, who: Id) -> Result {
        if self.cast.is_player(who) {
            return Err(rules::Refusal::NotForPlayers { who });
        }
        let mob = self.mob(who)?;
        let order = self.order()?;
        if !order.members.iter().any(|member| mob.contains(member)) {
            return Err(rules::Refusal::Already("out of the turn order"));
        }
        order.members.retain(|member| !mob.contains(member));
        self.tx.log(Event::Left { who });
        Ok(())
    }

    pub(super) fn end_fight(&mut self) -> Result {
        self.table.turn.take().ok_or(Refusal::NoTurnOrder)?;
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

    /// Brings a GM character, with its mob, on stage and into the order. False if it was there already.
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
        Ok(self.cast.iter().filter(|it| roll_together(it, character)).map(|it| it.id).collect())
    }

    fn is_waiting(&self, who: Id) -> bool {
        let turn = self
            .table
            .turn
            .as_ref()
            .zip(self.cast.get(who))
            .and_then(|(order, it)| order.turn_of(it, self.cast));
        turn == Some(Turn::Waiting)
    }

    fn order(&mut self) -> Result<&mut TurnOrder> {
        Ok(self.table.turn.as_mut().ok_or(Refusal::NoTurnOrder)?)
    }
}
