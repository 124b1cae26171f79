//! Ending what a trigger has left in force, on whomever it was used.
//!
//! Invariant: a trigger that has had its one use gets no other by this.

use crate::{
    games::cortex::rules::{Modifier, Play, Refusal, Source, boost::effect_name, triggers},
    table::{Edit, Id, Name, Result, Stats},
};

impl Play<'_, '_> {
    /// For a trigger that `user` can call on.
    pub(crate) fn end_trigger(&mut self, user: Id, name: &Name) -> Result {
        let found = triggers(self.cast.find(user)?, self.cast).find(|(_, it)| it.name.is(name));
        let owner = found.map_or(user, |(owner, _)| owner);
        if !self.end_effects(owner, name) {
            return Err(Refusal::NotInForce.into());
        }
        self.log_edit(owner, effect_name("of", name), Edit::Removed)
    }

    /// What waits on a roll that has been made still happens. True if anything ended.
    pub(crate) fn end_effects(&mut self, owner: Id, trigger: &Name) -> bool {
        let bearers = self.bearers(owner, trigger);
        for &who in &bearers {
            let Ok(standing) = self.standing(who) else { continue };
            standing.boosts.retain(|it| !Source::is(&it.source, who, owner, trigger));
            standing.waiting.retain(|it| !Source::is(&it.source, it.bearer, owner, trigger));
        }
        !bearers.is_empty()
    }

    pub(crate) fn rename_effects(&mut self, owner: Id, from: &Name, to: &Name) {
        let rename = |source: &mut Option<Source>, bearer: Id, label: Option<&mut Name>| {
            if Source::is(source, bearer, owner, from) {
                let trigger = source.iter_mut().map(|it| &mut it.trigger);
                trigger.chain(label.filter(|it| it.is(from))).for_each(|it| *it = to.clone());
            }
        };
        for who in self.bearers(owner, from) {
            let Ok(standing) = self.standing(who) else { continue };
            for boost in &mut standing.boosts {
                let label = Some(&mut boost.name).filter(|_| !boost.change.is_on_a_die());
                rename(&mut boost.source, who, label);
            }
            for it in &mut standing.waiting {
                rename(&mut it.source, it.bearer, Some(&mut it.label));
            }
        }
        let roll = self.table.roll.iter_mut();
        let sides = roll.flat_map(|it| [&mut it.stakes].into_iter().chain(&mut it.raise));
        for it in sides.flat_map(|side| &mut side.waiting) {
            rename(&mut it.source, it.bearer, Some(&mut it.label));
        }
    }

    /// A trigger has left its sheet.
    pub(crate) fn forget_trigger(&mut self, owner: Id, name: &Name) -> Result {
        self.end_effects(owner, name);
        let boosts = &mut self.standing(owner)?.boosts;
        boosts.retain(|it| !(it.change == Modifier::Used && it.name.is(name)));
        Ok(())
    }

    /// Everyone whose standing holds something of this trigger's.
    fn bearers(&self, owner: Id, trigger: &Name) -> Vec<Id> {
        let bearers = self.cast.iter().filter(|who| {
            let Stats::Cortex { standing, .. } = &who.stats else { return false };
            let boosts = standing.boosts.iter().map(|it| (&it.source, who.id));
            let mut all = boosts.chain(standing.waiting.iter().map(|it| (&it.source, it.bearer)));
            all.any(|(source, bearer)| Source::is(source, bearer, owner, trigger))
        });
        bearers.map(|it| it.id).collect()
    }
}
