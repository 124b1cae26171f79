//! Taking back old changes, and keeping all that followed.
//!
//! Invariant: a revert is exact or refused. A [`Tally`] goes back by the difference, and anything
//! else only if no later entry has changed it. It works on the saved form, so new state needs a
//! case here only if it is a tally, is bookkeeping, or must not be merged in parts.

mod tallies;

use std::sync::Arc;

use serde_json::Value;

use super::{
    Entry,
    merge::{Difference, Treatment, differences, merge_values},
    replay, unwind,
};
use crate::table::{Campaign, Character, Event, Tally};

/// An entry, or a part of one, as the campaign on either side of it.
pub struct Transition {
    pub entry: u64,
    pub before: Campaign,
    pub after: Campaign,
}

/// What is being taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Entry,
    /// A whole roll or its settling. Later rolls and turns are not in the way of this.
    Roll,
}

/// Why a revert is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Changed {
        by: u64,
        what: Difference,
    },
    /// A number has been reset, set or held at a bound.
    Overridden {
        by: u64,
        tally: Tally,
    },
    /// What it would bring back would have ended with its scene or episode.
    Ended {
        by: u64,
    },
    /// A number would be out of bounds, or something left without what it needs, ever since an
    /// entry.
    Misfit {
        since: Option<u64>,
    },
}

impl Obstacle {
    /// The later entry that is in the way.
    pub fn entry(&self) -> Option<u64> {
        match *self {
            Self::Changed { by, .. } | Self::Overridden { by, .. } | Self::Ended { by } => Some(by),
            Self::Misfit { since } => since,
        }
    }
}

pub struct Reversal<'a> {
    /// Newest first.
    pub transitions: &'a [&'a Transition],
    /// The later entries whose changes still stand, oldest first.
    pub later: &'a [Arc<Entry>],
    /// The same, counted from the original entry if this reverts a revert.
    pub since_first_change: &'a [Arc<Entry>],
    /// The entries that it puts back.
    pub restores: &'a [Arc<Entry>],
    pub reach: Reach,
    pub now: &'a Campaign,
    /// The campaign just after an entry.
    pub state_at: &'a dyn Fn(u64) -> Option<Campaign>,
}

impl Reversal<'_> {
    /// The campaign without the transitions.
    pub fn campaign(&self) -> Result<Campaign, Obstacle> {
        let changed = self.transitions.iter().find_map(|it| self.built_on(it));
        let obstacle = changed
            .or_else(|| self.overridden().map(|(by, tally)| Obstacle::Overridden { by, tally }))
            .or_else(|| self.transitions.iter().find_map(|it| self.outlived(it)))
            .or_else(|| self.transitions.iter().find_map(|it| self.rested_on(it)));
        if let Some(obstacle) = obstacle {
            return Err(obstacle);
        }
        self.merged(self.now, u64::MAX).ok_or_else(|| {
            let fits = |entry: &Arc<Entry>| {
                let then = (self.state_at)(entry.number);
                then.and_then(|then| self.merged(&then, entry.number)).is_some()
            };
            let since = self.later.get(self.later.partition_point(fits));
            Obstacle::Misfit { since: since.map(|entry| entry.number) }
        })
    }

    /// `campaign`, which is as of entry `newest`, without the transitions that it has.
    fn merged(&self, campaign: &Campaign, newest: u64) -> Option<Campaign> {
        let mut ours = saved(campaign);
        for Transition { before, after, .. } in
            self.transitions.iter().filter(|it| it.entry <= newest)
        {
            let treatment = |path: &[String]| self.treatment(path);
            let merged = merge_values([&saved(after), &ours, &saved(before)], &treatment);
            ours = merged.conflicts.is_empty().then_some(merged.value)?;
        }
        serde_json::from_value(ours).ok().filter(|it: &Campaign| it.validate().is_ok())
    }

    /// The newest entry to have changed something that the transition did.
    fn built_on(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        let ours = self.changed(before, after);
        if ours.is_empty() {
            return None;
        }
        // Later entries are replayed on an almost empty campaign, which is quick however large the
        // real one is.
        let mut bare = Campaign::new(after.title.clone(), after.rules());
        let is_touched = |it: &&Character| before.characters.get(it.id) != Some(*it);
        bare.characters = after.characters.iter().filter(is_touched).cloned().collect();
        self.later.iter().rev().take_while(|it| it.number > *entry).find_map(|later| {
            let (mut from, mut to) = (bare.clone(), bare.clone());
            unwind(&mut from, &later.changes);
            replay(&mut to, &later.changes);
            let theirs = self.changed(&from, &to);
            let what = ours.iter().find(|it| theirs.iter().any(|other| it.clashes_with(other)))?;
            Some(Obstacle::Changed { by: later.number, what: what.clone() })
        })
    }

    /// The entry that would have come out otherwise without the transition, though it changed none
    /// of the same things; or that has changed what an entry that is put back rested on.
    fn rested_on(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        let tells_apart = |entry: &Entry, other: &Campaign| {
            let game = self.now.rules().game();
            entry.events.iter().any(|event| game.tells_apart(event, [after, other]))
        };
        let mut later = self.later.iter().filter(|it| it.number > *entry);
        let upsets_restored =
            |other: &Campaign| self.restores.iter().any(|it| tells_apart(it, other));
        if upsets_restored(self.now) {
            let first = later
                .find(|it| (self.state_at)(it.number).is_some_and(|then| upsets_restored(&then)));
            return Some(Obstacle::Misfit { since: first.map(|it| it.number) });
        }
        let dependant = later.rfind(|it| tells_apart(it, before))?;
        Some(Obstacle::Misfit { since: Some(dependant.number) })
    }

    /// The entry that would have ended something that the transition took away.
    fn outlived(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        let ends_episode =
            |entry: &Entry| entry.events.iter().any(|it| matches!(it, Event::Episode { .. }));
        let endings = self.later.iter().filter(|it| it.number > *entry && it.ends_scene_of(before));
        let episode = self.later.iter().find(|it| it.number > *entry && ends_episode(it));
        let count = self.changed(before, after).len();
        endings.take(1).chain(episode).find_map(|ending| {
            let aged =
                if ends_episode(ending) { Campaign::after_episode } else { Campaign::after_scene };
            let is_lost = self.changed(&aged(before), &aged(after)).len() < count;
            is_lost.then_some(Obstacle::Ended { by: ending.number })
        })
    }

    fn changed(&self, from: &Campaign, to: &Campaign) -> Vec<Difference> {
        differences(&saved(from), &saved(to), &|path| self.treatment(path))
    }

    fn treatment(&self, path: &[String]) -> Treatment {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        match path[..] {
            ["game", _, "roll" | "turn"] if self.reach == Reach::Roll => Treatment::Incidental,
            ["game", _, "roll" | "turn" | "packs"]
            | ["game", _, "pools", _, "dice"]
            | ["story", "episode"]
            | ["tables", _] => Treatment::Whole,
            // Bookkeeping, which is no part of the story.
            ["numbers"]
            | ["spotlight", "last", _]
            | ["game", _, "last_stakes" | "last_raised"]
            | ["characters", _, "stats", _, "standing", "last_pool"]
            | ["characters", _, "profile", "reopened"] => Treatment::Incidental,
            ["characters", _, "stats", _, "standing", "points" | "credits"]
            | ["game", _, "bank"]
            | ["game", _, "timed", "beats"]
            | ["clocks", _, "filled"]
            | ["counters", _, "value"] => Treatment::Tallied,
            _ => Treatment::Plain,
        }
    }
}

fn saved(campaign: &Campaign) -> Value {
    serde_json::to_value(campaign).unwrap_or_default()
}
