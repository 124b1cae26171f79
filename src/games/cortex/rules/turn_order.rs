//! Who has acted this round, and who is yet to.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{PoolDie, Turn, Who};
use crate::table::{Cast, Character, Id, is_default};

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
    /// The last roll of each actor in a fight, the latest last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exchanges: Vec<Exchange>,
}

impl TurnOrder {
    pub(super) fn new(fight: bool) -> Self {
        Self {
            round: 1,
            fight,
            members: Vec::new(),
            acted: Vec::new(),
            current: None,
            exchanges: Vec::new(),
        }
    }

    /// Everyone who takes part and is not passed over.
    pub fn turns<'a>(
        &self,
        cast: &'a Cast,
    ) -> impl Iterator<Item = (&'a Character, Turn)> + use<'a> {
        let groups = |ids: &[Id]| -> HashSet<Id> {
            ids.iter().filter_map(|&id| cast.get(id)).map(Character::group).collect()
        };
        let [members, acted, current] =
            [&self.members, &self.acted, self.current.as_slice()].map(groups);
        cast.iter().filter(|it| it.is_here() && it.is_active()).filter_map(move |it| {
            let turn = match it.group() {
                group if !it.is_player() && !members.contains(&group) => return None,
                group if current.contains(&group) => Turn::Acting,
                group if acted.contains(&group) => Turn::Acted,
                _ => Turn::Waiting,
            };
            Some((it, turn))
        })
    }

    /// In sheet order, with one name for each mob.
    pub fn waiting(&self, cast: &Cast) -> Vec<Id> {
        let mut groups = HashSet::new();
        let waiting = self
            .turns(cast)
            .filter(|(it, turn)| *turn == Turn::Waiting && groups.insert(it.group()));
        waiting.map(|(it, _)| it.id).collect()
    }

    /// A called total names no dice, so it leaves the earlier ones remembered.
    pub(super) fn remember(&mut self, mut exchange: Exchange) {
        if let Some(place) = self.exchanges.iter().position(|it| it.actor == exchange.actor) {
            let earlier = self.exchanges.remove(place);
            if exchange.raise.is_empty() {
                exchange.raise = earlier.raise;
            }
            if exchange.stakes.is_empty() && exchange.defender == earlier.defender {
                exchange.stakes = earlier.stakes;
            }
        }
        self.exchanges.push(exchange);
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.members.iter().chain(&self.acted).chain(&self.current).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exchange {
    pub actor: Id,
    pub raise: Vec<PoolDie>,
    pub defender: Who,
    pub stakes: Vec<PoolDie>,
}
