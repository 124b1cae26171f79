//! What belongs to a scene and ends with it, and what a finished episode leaves behind.

use super::{Duration, GuideEntry, Play, Setting, TurnOrder};
use crate::table::{Character, Id, Name, Presence, Stats, Status};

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
