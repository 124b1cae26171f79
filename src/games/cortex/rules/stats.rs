//! What the shared rules do with a Cortex character's stats.

use super::Standing;
use crate::{
    games::cortex::CortexEngine,
    table::{Character, Die, Id, Merge, Name, Role, Stats, game::StatsRules, validate::Check},
};

impl StatsRules for CortexEngine {
    fn validate_stats(&self, character: &Character) -> Check {
        let Ok(member) = character.cortex() else { return Ok(()) };
        member.sheet.validate().and_then(|()| member.standing.validate())
    }

    fn mob(&self, stats: &Stats) -> Option<Id> {
        let Stats::Cortex { sheet, .. } = stats else { return None };
        sheet.mob
    }

    fn set_extra(&self, stats: &mut Stats, die: Option<Die>, mob: Option<Id>) {
        if let Stats::Cortex { sheet, .. } = stats {
            (sheet.die, sheet.mob) = (die.or(sheet.die), mob.or(sheet.mob));
        }
    }

    fn fresh_copy(&self, stats: &Stats, role: Role) -> Stats {
        let mut copy = stats.clone();
        if let Stats::Cortex { standing, .. } = &mut copy {
            *standing = Standing::new(role);
        }
        copy
    }

    fn take_sheet(&self, stats: &mut Stats, later: &Stats) {
        if let (Stats::Cortex { sheet, .. }, Stats::Cortex { sheet: written, .. }) = (stats, later)
        {
            sheet.clone_from(written);
        }
    }

    fn merge_sheet(&self, merge: &mut Merge<'_>, ours: &mut Stats, theirs: &Stats) {
        let (Stats::Cortex { sheet, standing }, Stats::Cortex { sheet: new, standing: filed }) =
            (ours, theirs)
        else {
            return;
        };
        let (mob, mut new) = (sheet.mob.take(), new.clone());
        new.mob = None;
        merge.fields(sheet, &new);
        sheet.mob = mob;
        let (harms, assets) = (filed.complications.clone(), filed.assets.clone());
        merge.list("harm", &mut standing.complications, harms, |a, b| a.name.is(&b.name));
        merge.list("asset", &mut standing.assets, assets, |a, b| a.name.is(&b.name));
    }

    /// These are the names of the GM's triggers that have changed its dice.
    fn remove_secrets(&self, stats: &mut Stats) {
        let Stats::Cortex { standing, .. } = stats else { return };
        for boost in &mut standing.boosts {
            boost.source.take_if(|source| source.is_secret);
        }
    }

    fn harm_names<'a>(&self, stats: &'a mut Stats) -> Vec<&'a mut Name> {
        let Stats::Cortex { standing, .. } = stats else { return Vec::new() };
        standing.complications.iter_mut().map(|it| &mut it.name).collect()
    }
}
