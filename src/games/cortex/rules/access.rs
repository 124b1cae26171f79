//! Getting between the shared types and their Cortex parts.

use super::{Action, Event, Member, Play, Position, Refusal, State};
use crate::table::{
    self, Campaign, Cast, Character, GameAction, GameRefusal, GameState, Result, Stats, Transaction,
};

impl GameState {
    pub fn cortex(&self) -> Option<&State> {
        if let Self::Cortex(table) = self { Some(table) } else { None }
    }

    pub(super) fn cortex_mut(&mut self) -> Option<&mut State> {
        if let Self::Cortex(table) = self { Some(table) } else { None }
    }
}

impl table::Action {
    pub fn cortex(&self) -> Option<&Action> {
        if let Self::Game(GameAction::Cortex(action)) = self { Some(action) } else { None }
    }
}

impl table::Event {
    pub fn cortex(&self) -> Option<&Event> {
        if let Self::Cortex(event) = self { Some(event) } else { None }
    }
}

impl<'a, 'r> Play<'a, 'r> {
    pub(super) fn of(campaign: &'a mut Campaign, tx: &'a mut Transaction<'r>) -> Result<Self> {
        let table = campaign.game.cortex_mut().ok_or(table::Refusal::OtherGame)?;
        let book = table.rulebook().clone();
        Ok(Self { table, cast: &mut campaign.characters, house: &campaign.house_rules, book, tx })
    }
}

impl<'a> Position<'a> {
    pub fn of(campaign: &'a Campaign) -> Option<Self> {
        Some(Self::new(campaign.game.cortex()?, &campaign.characters, &campaign.house_rules))
    }
}

impl From<Action> for table::Action {
    fn from(action: Action) -> Self {
        Self::Game(GameAction::Cortex(action))
    }
}

impl From<Refusal> for table::Refusal {
    fn from(refusal: Refusal) -> Self {
        Self::Game(GameRefusal::Cortex(refusal))
    }
}

impl Character {
    pub fn cortex(&self) -> Result<Member<'_>> {
        let Stats::Cortex { sheet, standing } = &self.stats else {
            return Err(table::Refusal::OtherGame);
        };
        Ok(Member { character: self, sheet, standing })
    }
}

impl table::Campaign {
    /// Tells a roll that is opened again who has fallen since it was `settled`, whether a timed
    /// action has begun, and the house rules of the time.
    pub fn note_what_followed(&mut self, settled: &Self) {
        let table::GameState::Cortex(table) = &mut self.game else { return };
        let Some(contest) = &mut table.roll else { return };
        if settled.house_rules != self.house_rules {
            contest.house_rules.get_or_insert_with(|| settled.house_rules.clone());
        }
        if let (table::GameState::Cortex(then), Some(now)) = (&settled.game, &table.timed) {
            contest.is_untimed |= then.timed.as_ref().is_none_or(|it| it.name != now.name);
        }
        let is_up = |cast: &Cast, who| cast.get(who).is_some_and(|it| it.is_active());
        for side in [&mut contest.stakes].into_iter().chain(&mut contest.raise) {
            let mut fallen = side.lenders();
            fallen.retain(|&who| is_up(&settled.characters, who) && !is_up(&self.characters, who));
            side.fell_later.extend(fallen);
        }
    }
}
