//! Taking back old changes, and keeping all that followed.
//!
//! Invariant: a number goes back by the difference, and anything else only if no later entry has
//! changed it. It works on the saved form, so new state needs nothing here.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Entry,
    merge::{Difference, Treatment, differences, merge_values},
    replay, unwind,
};
use crate::rules::{Campaign, Character};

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
    /// All or the end of a roll, which other rolls and turns have rightly followed.
    Roll,
}

/// Why it cannot be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Changed {
        by: u64,
        what: Difference,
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
            Self::Changed { by, .. } => Some(by),
            Self::Misfit { since } => since,
        }
    }
}

pub struct Reversal<'a> {
    /// Newest first.
    pub transitions: &'a [&'a Transition],
    /// The entries that have left a mark since, oldest first.
    pub later: &'a [Arc<Entry>],
    pub reach: Reach,
}

impl Reversal<'_> {
    /// `now` without the transitions. `state_at` gives the campaign just after an entry.
    pub fn of(
        &self,
        now: &Campaign,
        state_at: impl Fn(u64) -> Option<Campaign>,
    ) -> Result<Campaign, Obstacle> {
        if let Some(obstacle) = self.transitions.iter().find_map(|it| self.built_on(it)) {
            return Err(obstacle);
        }
        self.merged(now, u64::MAX).ok_or_else(|| {
            let fits = |entry: &Arc<Entry>| {
                state_at(entry.number).and_then(|then| self.merged(&then, entry.number)).is_some()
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
        let changed = |from: &Campaign, to: &Campaign| {
            differences(&saved(from), &saved(to), &|path| self.treatment(path))
        };
        let ours = changed(before, after);
        if ours.is_empty() {
            return None;
        }
        // Each later entry is played on next to nothing, which is quick however large the table is.
        let mut bare = Campaign::new(after.title.clone(), after.rules());
        let is_touched = |it: &&Character| before.characters.get(it.id) != Some(*it);
        bare.characters = after.characters.iter().filter(is_touched).cloned().collect();
        self.later.iter().rev().take_while(|it| it.number > *entry).find_map(|later| {
            let (mut from, mut to) = (bare.clone(), bare.clone());
            unwind(&mut from, &later.changes);
            replay(&mut to, &later.changes);
            let theirs = changed(&from, &to);
            let what = ours.iter().find(|it| theirs.iter().any(|other| it.clashes_with(other)))?;
            Some(Obstacle::Changed { by: later.number, what: what.clone() })
        })
    }

    fn treatment(&self, path: &[String]) -> Treatment {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        match path[..] {
            ["game", _, "roll" | "turn"] if self.reach == Reach::Roll => Treatment::Incidental,
            ["game", _, "roll" | "turn" | "packs"] | ["story", "episode"] | ["tables", _] => {
                Treatment::Whole
            }
            // What the program remembers only to save keys.
            ["hotkeys"]
            | ["spotlight", "last", _]
            | ["game", _, "last_stakes" | "last_raised"]
            | ["characters", _, "stats", _, "standing", "last_pool"] => Treatment::Incidental,
            _ => Treatment::Tallied,
        }
    }
}

fn saved(campaign: &Campaign) -> Value {
    serde_json::to_value(campaign).unwrap_or_default()
}
