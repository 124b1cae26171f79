//! Getting between the shared types and their 2400 parts.

use super::{Action, Event, Member, Play, Refusal, State};
use crate::table::{
    self, Campaign, Character, GameAction, GameRefusal, GameState, Result, Stats, Transaction,
};

impl GameState {
    pub fn xx24(&self) -> Option<&State> {
        if let Self::Xx24(table) = self { Some(table) } else { None }
    }
}

impl table::Event {
    pub fn xx24(&self) -> Option<&Event> {
        if let Self::Xx24(event) = self { Some(event) } else { None }
    }
}

impl<'a, 'r> Play<'a, 'r> {
    pub(super) fn of(campaign: &'a mut Campaign, tx: &'a mut Transaction<'r>) -> Result<Self> {
        let GameState::Xx24(table) = &mut campaign.game else {
            return Err(table::Refusal::OtherGame);
        };
        let (cast, house) = (&mut campaign.characters, &campaign.house_rules);
        Ok(Self { table, cast, house, own_tables: &campaign.tables, tx })
    }
}

impl From<Action> for table::Action {
    fn from(action: Action) -> Self {
        Self::Game(GameAction::Xx24(action))
    }
}

impl From<Refusal> for table::Refusal {
    fn from(refusal: Refusal) -> Self {
        Self::Game(GameRefusal::Xx24(refusal))
    }
}

impl Character {
    pub fn xx24(&self) -> Result<Member<'_>> {
        let Stats::Xx24 { sheet, standing } = &self.stats else {
            return Err(table::Refusal::OtherGame);
        };
        Ok(Member { character: self, sheet, standing })
    }
}
