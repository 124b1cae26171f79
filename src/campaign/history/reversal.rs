//! Taking back old changes, and keeping all that followed.
//!
//! Invariant: a revert is exact or refused. A [`Tally`] goes back by the difference, and anything
//! else only if no later entry has changed it. It works on the saved form, so new state needs a
//! case here only if it is a tally, is bookkeeping, or must not be merged in parts.

mod tallies;

use std::{slice, sync::Arc};

use serde_json::Value;

use super::{
    Change, Entry, Later, Sieve, diff,
    merge::{Difference, Treatment, differences, merge_values},
    replay,
};
use crate::table::{Campaign, Character, Holder, Keyed, List, Presence, Tally};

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
    pub later: &'a Later<'a>,
    /// The same, counted from the original entry if this reverts a revert.
    pub since_first_change: &'a Later<'a>,
    /// The entries that it puts back.
    pub restores: &'a [Arc<Entry>],
    pub reach: Reach,
    /// Whether there has been a rewind since. One keeps the house rules, with no entry to say so.
    pub is_rewound: bool,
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
            let fits = |number| (self.state_at)(number).and_then(|then| self.merged(&then, number));
            Obstacle::Misfit { since: self.later.turning_point(|number| fits(number).is_some()) }
        })
    }

    /// `campaign`, which is as of entry `newest`, without the transitions that it has.
    fn merged(&self, campaign: &Campaign, newest: u64) -> Option<Campaign> {
        let touched = self.touched(campaign);
        let mut ours = saved(&touched);
        for Transition { before, after, .. } in
            self.transitions.iter().filter(|it| it.entry <= newest)
        {
            let [after, before] = [after, before].map(|it| saved(&self.touched(it)));
            let merged = merge_values([&after, &ours, &before], &|path| self.treatment(path));
            ours = merged.conflicts.is_empty().then_some(merged.value)?;
        }
        let mut merged = campaign.clone();
        replay(&mut merged, &diff(&touched, &serde_json::from_value(ours).ok()?));
        merged.validate_after(campaign).is_ok().then_some(merged)
    }

    /// `campaign` without the large things that no transition has changed, which need no merging.
    fn touched(&self, campaign: &Campaign) -> Campaign {
        Campaign {
            characters: self.touched_in(campaign, |it| &it.characters),
            plans: self.touched_in(campaign, |it| &it.plans),
            pages: self.touched_in(campaign, |it| &it.pages),
            tables: self.touched_in(campaign, |it| &it.tables),
            sources: self.touched_in(campaign, |it| &it.sources),
            ..campaign.clone()
        }
    }

    fn touched_in<T: Keyed + Clone + PartialEq, Held: Holder<T>>(
        &self,
        campaign: &Campaign,
        list: impl Fn(&Campaign) -> &List<T, Held>,
    ) -> List<T, Held> {
        let is_touched = |item: &&T| {
            let mut sides = self.transitions.iter().map(|it| [&it.before, &it.after].map(&list));
            sides.any(|[before, after]| before.get(item.id()) != after.get(item.id()))
        };
        list(campaign).iter().filter(is_touched).cloned().collect()
    }

    /// The newest entry to have changed something that the transition did.
    fn built_on(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        // Tallies never clash, so one that is still there needs no looking into. But the beats that
        // are there may be another timed action's.
        let is_moved = |tally: &Tally| tally.read(before) != tally.read(after);
        let may_be_gone = |tally: Tally| tally == Tally::Beats || tally.read(self.now).is_none();
        let is_one_gone = Tally::all(after).filter(is_moved).any(may_be_gone);
        let (mut ours, mut sieve) = (Vec::new(), Sieve::default());
        for change in diff(before, after) {
            let changed = self.differences(slice::from_ref(&change));
            if changed.iter().any(|it| is_one_gone || !it.is_tally) {
                sieve = change.caught_by(sieve);
            }
            ours.extend(changed);
        }
        ours.sort_by(|one, other| one.path.cmp(&other.path));
        self.later.caught(*entry, sieve).rev().find_map(|later| {
            let theirs = self.differences(&later.changes);
            let what = ours.iter().find(|it| theirs.iter().any(|other| it.clashes_with(other)))?;
            Some(Obstacle::Changed { by: later.number, what: what.clone() })
        })
    }

    /// The entry that would have come out otherwise without the transition, though it changed none
    /// of the same things; or that has changed what an entry that is put back rested on.
    fn rested_on(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        let game = self.now.rules().game();
        let tells_apart = |entry: &Entry, other: &Campaign| {
            entry.events.iter().any(|event| game.tells_apart(event, [after, other]))
        };
        let upsets_restored =
            |other: &Campaign| self.restores.iter().any(|it| tells_apart(it, other));
        if upsets_restored(self.now) {
            let holds = |number| !(self.state_at)(number).is_some_and(|it| upsets_restored(&it));
            return Some(Obstacle::Misfit { since: self.later.turning_point(holds) });
        }
        let sieve = Sieve::default().with_words(game.events_that_tell_apart([after, before]));
        let dependant = self.later.caught(*entry, sieve).rfind(|it| tells_apart(it, before))?;
        Some(Obstacle::Misfit { since: Some(dependant.number) })
    }

    /// The entry that would have ended something that the transition took away, or has put aside
    /// the scene that holds it.
    fn outlived(&self, Transition { entry, before, after }: &Transition) -> Option<Obstacle> {
        let count = |before: &Campaign, after: &_| self.differences(&diff(before, after)).len();
        let is_lost_to = |ending: fn(&Campaign) -> Campaign| {
            count(&ending(before), &ending(after)) < count(before, after)
        };
        let takes_off_stage = before.characters.iter().any(|it| {
            is_in_live_scene(it) && !after.characters.get(it.id).is_some_and(is_in_live_scene)
        });
        let scene = || is_lost_to(Campaign::after_scene).then(|| self.later.ending(*entry, before));
        let episode =
            || is_lost_to(Campaign::after_episode).then(|| self.later.next_episode(*entry));
        let cut = || {
            (takes_off_stage || is_lost_to(without_setting)).then(|| self.later.cut_away(*entry))
        };
        let by = scene().flatten().or_else(|| episode()?).or_else(|| cut()?)?;
        Some(Obstacle::Ended { by })
    }

    fn differences(&self, changes: &[Change]) -> Vec<Difference> {
        changes.iter().flat_map(|it| differences(it, &|path| self.treatment(path))).collect()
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
            ["numbers", ..]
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

fn is_in_live_scene(Character { profile, .. }: &Character) -> bool {
    profile.waits_in.is_none()
        && !matches!(profile.presence, Presence::Offstage | Presence::Retired)
}

/// Without what waits with the live scene at a cut, such as its traits.
fn without_setting(campaign: &Campaign) -> Campaign {
    let mut bare = campaign.clone();
    campaign.rules().game().take_scene(&mut bare.game);
    bare
}

fn saved(campaign: &Campaign) -> Value {
    serde_json::to_value(campaign).unwrap_or_default()
}
