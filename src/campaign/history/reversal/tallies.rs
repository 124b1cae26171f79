//! Whether the numbers that a revert moves are still the sums of their changes.
//!
//! Invariant: a number goes back by the difference only if that gives what it would have been.

use super::{Reversal, Transition};
use crate::{
    campaign::history::{Entry, Sieve, replay, unwind},
    table::{Campaign, Event, Override, Reading, Tally},
};

/// What one entry did to a tally.
struct Step {
    entry: u64,
    /// Its readings before and after, if they differ.
    change: Option<(Reading, Reading)>,
    over: Option<Override>,
    is_by_hand: bool,
}

impl Reversal<'_> {
    /// The newest entry that is in the way, and the number that it is about.
    pub(super) fn overridden(&self) -> Option<(u64, Tally)> {
        let then = |entry: &Entry| (self.state_at)(entry.number);
        let restored: Vec<_> =
            self.restores.iter().filter_map(|it| Some((&**it, then(it)?))).collect();
        let blocked = |tally| {
            Some((self.overriding(tally).or_else(|| self.undercutting(tally, &restored))?, tally))
        };
        Tally::all(self.now).filter_map(blocked).max_by_key(|&(entry, _)| entry)
    }

    /// The entry that has since reset it, set it or held it at a bound, or would have.
    fn overriding(&self, tally: Tally) -> Option<u64> {
        let readings = |it: &&Transition| tally.read(&it.before).zip(tally.read(&it.after));
        let moves: Vec<_> = self.transitions.iter().filter_map(readings).collect();
        moves.iter().find(|(before, after)| before != after)?;
        let Reading { mut value, bounds } = tally.read(self.now)?;
        // With no bounds to meet, the many entries that only add to it cannot be in the way.
        let is_unusual = |step: Step| step.over.is_some() || step.is_by_hand;
        if bounds.is_none() && !self.steps(tally, self.overrides(tally)).any(is_unusual) {
            return None;
        }
        // What it would have been after each entry, working back from now.
        value += moves.iter().map(|(before, after)| before.value - after.value).sum::<i64>();
        for step in self.steps(tally, with_moves(tally, self.overrides(tally))) {
            let moved = step.change.map_or(0, |(from, to)| to.value - from.value);
            let is_forced = match step.new_bounds() {
                Some((least, most)) => moved != 0 || !(least..=most).contains(&value),
                None => moved != 0 && step.is_by_hand,
            };
            match step.over {
                Some(Override::Fixed) => return Some(step.entry),
                Some(Override::AtLeast(least)) if moved != 0 || value < least => {
                    return Some(step.entry);
                }
                _ if is_forced => return Some(step.entry),
                _ => value -= moved,
            }
        }
        None
    }

    /// An entry that set a number can be put back only if the number still has the value that it
    /// replaced. A revert of something older may have changed that.
    fn undercutting(&self, tally: Tally, restored: &[(&Entry, Campaign)]) -> Option<u64> {
        let mut restored =
            restored.iter().map(|(entry, then)| Step::of(tally, entry, &mut then.clone()));
        restored.find(|step| step.over.is_some() || step.new_bounds().is_some())?;
        let reverts = self.later.caught(0, Sieve::default().with_words(["Reverted("]));
        let steps = reverts.filter(|it| it.is_revert());
        let mut steps = steps.map(|revert| Step::of(tally, &revert, &mut self.now.clone()));
        steps.rfind(|step| step.change.is_some()).map(|step| step.entry)
    }

    /// Newest first.
    fn steps(&self, tally: Tally, sieve: Sieve) -> impl Iterator<Item = Step> {
        let mut then = self.now.clone();
        let entries = self.since_first_change.caught(0, sieve).rev().filter(|it| !it.is_revert());
        entries.map(move |entry| {
            let is_episode = entry.events.iter().any(|it| matches!(it, Event::Episode { .. }));
            if self.is_rewound
                && is_episode
                && let Some(state) = (self.state_at)(entry.number)
            {
                then.house_rules = state.house_rules;
            }
            Step::of(tally, &entry, &mut then)
        })
    }

    /// Catches whatever does more to a tally than add to it, and what that depends on.
    fn overrides(&self, tally: Tally) -> Sieve {
        let events = self.now.rules().game().events_that_override(tally);
        let sieve = Sieve::default().with_words(events).with_words([",fixed:[", "EditedByHand"]);
        match tally {
            Tally::Purse(who) => sieve.with_words(["(HouseRules("]).with_record("Profile", who),
            Tally::Bank | Tally::Beats | Tally::Clock(_) | Tally::Counter(_) => sieve,
        }
    }
}

fn with_moves(tally: Tally, sieve: Sieve) -> Sieve {
    match tally {
        Tally::Purse(who) => sieve.with_record("Standing", who),
        Tally::Bank => sieve.with_words(["(Bank("]),
        Tally::Beats => sieve.with_words(["(Timed("]),
        Tally::Clock(id) => sieve.with_record("Clock", id),
        Tally::Counter(id) => sieve.with_record("Counter", id),
    }
}

impl Step {
    /// `campaign` is as it was after the entry, as far as this tally goes, and is left as it was
    /// before.
    fn of(tally: Tally, entry: &Entry, campaign: &mut Campaign) -> Self {
        replay(campaign, &entry.changes);
        let (to, game) = (tally.read(campaign), campaign.rules().game());
        let by_the_rules =
            || entry.events.iter().find_map(|it| game.tally_override(tally, it, campaign));
        let over = entry.fixed.contains(&tally).then_some(Override::Fixed).or_else(by_the_rules);
        unwind(campaign, &entry.changes);
        let change = tally.read(campaign).zip(to).filter(|(from, to)| from != to);
        let is_by_hand = entry.events.contains(&Event::EditedByHand);
        Self { entry: entry.number, change, over, is_by_hand }
    }

    fn new_bounds(&self) -> Option<(i64, i64)> {
        self.change.and_then(|(from, to)| to.bounds.filter(|_| from.bounds != to.bounds))
    }
}
