//! What ends with a scene.

use super::Refresh;
use crate::table::{Character, Stats, Status};

/// An opponent who is out stays out; a player character is back on their feet.
pub(super) fn end_scene_for(character: &mut Character) {
    if character.role().is_open() && character.profile.status == Status::TakenOut {
        character.profile.status = Status::Active;
    }
    if let Stats::Xx24 { sheet, standing } = &mut character.stats {
        standing.hindrances.retain(|hindrance| !hindrance.momentary);
        sheet.refresh(&[Refresh::Scene]);
    }
}
