//! What belongs to a scene and ends with it, and what a finished episode leaves behind.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::{Contest, Duration, GuideEntry, Play, PoolDie, Table, TurnOrder};
use crate::table::{
    Character, Id, List, Name, Presence, SceneTrait, Stats, Status, TimedAction, is_default,
};

/// The part of the table that a waiting scene keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    #[serde(skip_serializing_if = "is_default")]
    pub traits: List<SceneTrait>,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<TurnOrder>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_stakes: Vec<PoolDie>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_raised: Option<Contest>,
    #[serde(skip_serializing_if = "is_default")]
    pub timed: Option<TimedAction>,
}

impl Table {
    pub fn take_setting(&mut self) -> Setting {
        Setting {
            traits: take(&mut self.traits),
            turn: self.turn.take(),
            last_stakes: take(&mut self.last_stakes),
            last_raised: self.last_raised.take(),
            timed: self.timed.take(),
        }
    }
}

impl Play<'_, '_> {
    pub fn resume(&mut self, setting: Setting) {
        let Setting { traits, turn, last_stakes, last_raised, timed } = setting;
        let named = turn.iter().flat_map(TurnOrder::ids);
        let removed: Vec<Id> = named.filter(|&who| self.cast.get(who).is_none()).collect();
        (self.table.traits, self.table.turn, self.table.last_stakes) = (traits, turn, last_stakes);
        (self.table.last_raised, self.table.timed) = (last_raised, timed);
        removed.into_iter().for_each(|who| self.forget_turns(who));
    }

    pub fn write_in_guides(&mut self, episode: &Name) {
        if self.book.prices.is_none() {
            return;
        }
        let crew = self.cast.iter_mut().filter(|it| it.is_player());
        for character in crew.filter(|it| it.profile.presence != Presence::Retired) {
            if let Stats::Cortex { sheet, .. } = &mut character.stats {
                sheet.guide.push(GuideEntry { title: episode.clone(), spent: false });
            }
        }
    }
}

pub(crate) fn end_scene_for(character: &mut Character) {
    if character.profile.status == Status::TakenOut {
        character.profile.status = Status::Active;
    }
    if let Stats::Cortex { standing, .. } = &mut character.stats {
        standing.expire(Duration::Scene);
        standing.complications.iter_mut().for_each(|it| it.tried = false);
    }
}
