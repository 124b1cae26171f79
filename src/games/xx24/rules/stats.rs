//! What the shared rules do with a 2400 character's stats.

use super::Standing;
use crate::{
    games::xx24::Xx24,
    table::{
        Character, Merge, Name, Packs, Role, Stats, ValidationError,
        game::{CastRules, StatsRules},
        validate::Check,
    },
};

impl StatsRules for Xx24 {
    fn validate_stats(&self, character: &Character) -> Check {
        if !self.has_role(character.role()) {
            return Err(ValidationError::new("an opponent's role is Major", "role"));
        }
        let Ok(member) = character.xx24() else { return Ok(()) };
        member.sheet.validate().and_then(|()| member.standing.validate())
    }

    fn fresh_copy(&self, stats: &Stats, role: Role) -> Stats {
        let mut copy = stats.clone();
        if let Stats::Xx24 { standing, .. } = &mut copy {
            *standing = Standing::new(&Packs::usual(crate::table::RuleSet::Xx24), role);
        }
        copy
    }

    fn take_sheet(&self, stats: &mut Stats, later: &Stats) {
        if let (Stats::Xx24 { sheet, .. }, Stats::Xx24 { sheet: written, .. }) = (stats, later) {
            let old = std::mem::replace(sheet, written.clone());
            restore(&mut sheet.defences, old.defences, |it| &it.name);
            restore(&mut sheet.functions, old.functions, |it| &it.name);
            restore(&mut sheet.items, old.items, |it| &it.name);
            restore(&mut sheet.abilities, old.abilities, |it| &it.name);
        }
    }

    fn merge_sheet(&self, merge: &mut Merge<'_>, ours: &mut Stats, theirs: &Stats) {
        let (Stats::Xx24 { sheet, standing }, Stats::Xx24 { sheet: new, standing: filed }) =
            (ours, theirs)
        else {
            return;
        };
        let hindrances = filed.hindrances.clone();
        merge.list("harm", &mut standing.hindrances, hindrances, |a, b| a.name.is(&b.name));
        let mut credits = Some(standing.credits).filter(|&it| it > 0);
        merge.value("credits", &mut credits, Some(filed.credits).filter(|&it| it > 0));
        standing.credits = credits.unwrap_or(0);
        let old = sheet.clone();
        merge.fields(sheet, new);
        for defence in &mut sheet.defences {
            defence.broken |= old.defences.iter().any(|it| it.broken && it.name.is(&defence.name));
        }
        for item in &mut sheet.items {
            let damage = old.item(&item.name).map_or(item.damage, |it| it.damage);
            item.damage = damage.min(item.breaks.unwrap_or(1));
        }
    }

    fn harm_names<'a>(&self, stats: &'a mut Stats) -> Vec<&'a mut Name> {
        let Stats::Xx24 { standing, .. } = stats else { return Vec::new() };
        standing.hindrances.iter_mut().map(|it| &mut it.name).collect()
    }
}

/// Puts each of `old` in the place of its namesake.
fn restore<T>(list: &mut [T], old: Vec<T>, name: fn(&T) -> &Name) {
    for part in old {
        if let Some(place) = list.iter_mut().find(|it| name(it) == name(&part)) {
            *place = part;
        }
    }
}
