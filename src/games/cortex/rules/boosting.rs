//! Putting boosts on a character, and ending them.

use super::{Boost, DieChange, Duration, EffectChange, Modifier, Play, Standing};
use crate::table::{Die, Name, Stats};

impl Standing {
    pub(super) fn in_force(&self) -> impl Iterator<Item = &Boost> {
        self.boosts.iter().filter(|it| it.lasts != Duration::NextScene)
    }

    /// The size that triggers have given the die of this name, and what they then do to it.
    pub(super) fn changes_to(&self, name: &Name, listed: Die) -> (Die, Vec<DieChange>) {
        let (mut die, mut changes) = (listed, Vec::new());
        for boost in self.in_force().filter(|it| it.name.is(name)) {
            match &boost.change {
                Modifier::Becomes(other) => die = *other,
                other => changes.extend(other.die_change()),
            }
        }
        (die, changes)
    }

    /// The die of this name as it would be picked up now, and how many of it.
    pub fn rolled(&self, name: &Name, listed: Die) -> (Die, usize) {
        let (die, changes) = self.changes_to(name, listed);
        DieChange::apply(&changes, die)
    }

    pub(super) fn ignores(&self, name: &Name) -> bool {
        self.in_force().any(|it| it.change == Modifier::Ignored && it.name.is(name))
    }

    /// What triggers will do to the effect dice of the character's next roll.
    pub fn effect_changes(&self) -> impl Iterator<Item = EffectChange> {
        self.in_force().filter_map(|it| {
            if let Modifier::Effect(change) = it.change { Some(change) } else { None }
        })
    }

    pub fn has_shut_down(&self, name: &Name) -> bool {
        self.boosts.iter().any(|it| it.lasts == Duration::Recovered && it.name.is(name))
    }

    pub fn has_used(&self, trigger: &str) -> bool {
        self.boosts.iter().any(|it| it.change == Modifier::Used && it.name.is(trigger))
    }

    /// Whether an asset of this name has been given up for a while.
    pub(super) fn has_given_up(&self, asset: &Name) -> bool {
        self.complication(asset).is_none() && self.ignores(asset)
    }

    /// The character's dice are down. What was meant for the other side's pool holds until
    /// `is_raised`, as that may be still to come.
    pub(super) fn end_roll(&mut self, is_raised: bool) {
        let mut boosts = std::mem::take(&mut self.boosts);
        boosts.retain(|it| !it.lasts.is_one_roll() || (!is_raised && self.is_for_opponent(it)));
        self.boosts = boosts;
        self.assets.retain(|it| !it.lasts.is_one_roll());
        self.spent_ahead = 0;
    }

    /// The stakes that the character set have been raised against.
    pub(super) fn end_defence(&mut self) {
        let mut boosts = std::mem::take(&mut self.boosts);
        boosts.retain(|it| !(it.lasts.is_one_roll() && self.is_for_opponent(it)));
        self.boosts = boosts;
    }

    /// Drops what lasts just so long, as a timed action or a session ends within anything else.
    pub(super) fn end(&mut self, span: Duration) {
        self.assets.retain(|it| it.lasts != span);
        self.boosts.retain(|it| it.lasts != span);
    }

    /// A scene or an episode has ended: drops what lasts no longer, and starts what waited.
    pub(super) fn expire(&mut self, span: Duration) {
        self.assets.retain(|it| it.lasts > span);
        self.boosts.retain(|it| it.lasts > span);
        let assets = self.assets.iter_mut().map(|it| &mut it.lasts);
        for lasts in assets.chain(self.boosts.iter_mut().map(|it| &mut it.lasts)) {
            if matches!(lasts, Duration::NextScene | Duration::TwoScenes) {
                *lasts = Duration::Scene;
            }
        }
        self.waiting.clear();
        self.spent_ahead = 0;
    }

    fn is_for_opponent(&self, boost: &Boost) -> bool {
        boost.change == Modifier::Ignored
            || (boost.change.is_on_a_die() && self.complication(&boost.name).is_some())
    }
}

impl Play<'_, '_> {
    /// Drops what lasts just so long, for everyone in this scene.
    pub(super) fn end_for_all(&mut self, span: Duration) {
        for character in self.cast.iter_mut().filter(|it| it.is_here()) {
            if let Stats::Cortex { standing, .. } = &mut character.stats {
                standing.end(span);
            }
        }
    }
}
