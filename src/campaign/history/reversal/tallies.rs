//! Whether the numbers that a revert moves are still the sums of their changes.
//!
//! Invariant: a number goes back by the difference only if that gives what it would have been.

use std::sync::Arc;

use super::{Reversal, Transition};
use crate::{
    campaign::history::{Entry, replay, unwind},
    table::{Campaign, Event, Override, Reading, Tally},
};

impl Reversal<'_> {
    /// The newest entry that is in the way, and the number that it is about.
    pub(super) fn overridden(&self) -> Option<(u64, Tally)> {
        let blocked = |tally| {
            let entry = self.overriding(tally).or_else(|| self.undercutting(tally))?;
            Some((entry.number, tally))
        };
        Tally::all(self.now).filter_map(blocked).max_by_key(|&(entry, _)| entry)
    }

    /// The entry that has since reset it, set it or held it at a bound, or would have.
    fn overriding(&self, tally: Tally) -> Option<&Entry> {
        let readings = |it: &&Transition| tally.read(&it.before).zip(tally.read(&it.after));
        let moves: Vec<_> = self.transitions.iter().filter_map(readings).collect();
        moves.iter().find(|(before, after)| before != after)?;
        // What it would have been after each entry, working back from now.
        let mut value = tally.read(self.now)?.value;
        value += moves.iter().map(|(before, after)| before.value - after.value).sum::<i64>();
        for entry in self.since_first_change.iter().rev().filter(|it| !it.is_revert()) {
            let change = self.change(tally, entry);
            let moved = change.map_or(0, |(from, to)| to.value - from.value);
            let resized =
                change.and_then(|(from, to)| to.bounds.filter(|_| from.bounds != to.bounds));
            let is_forced = match resized {
                Some((least, most)) => moved != 0 || !(least..=most).contains(&value),
                None => moved != 0 && entry.events.contains(&Event::EditedByHand),
            };
            match self.override_of(tally, entry) {
                Some(Override::Fixed) => return Some(entry),
                Some(Override::AtLeast(least)) if moved != 0 || value < least => {
                    return Some(entry);
                }
                _ if is_forced => return Some(entry),
                _ => value -= moved,
            }
        }
        None
    }

    /// An entry that set a number can be put back only if the number still has the value that it
    /// replaced. A revert of something older may have changed that.
    fn undercutting(&self, tally: Tally) -> Option<&Entry> {
        let mut reverts = self.later.iter().rev().filter(|it| it.is_revert());
        let overrides = |entry: &Arc<Entry>| {
            let is_resized =
                self.change(tally, entry).is_some_and(|(from, to)| from.bounds != to.bounds);
            is_resized || self.override_of(tally, entry).is_some()
        };
        self.restores.iter().find(|it| overrides(it))?;
        reverts.find(|it| self.change(tally, it).is_some()).map(|it| &**it)
    }

    fn override_of(&self, tally: Tally, entry: &Entry) -> Option<Override> {
        if entry.fixed.contains(&tally) {
            return Some(Override::Fixed);
        }
        let then = || (self.state_at)(entry.number);
        entry
            .events
            .iter()
            .find_map(|event| self.now.rules().game().tally_override(tally, event, &then))
    }

    /// Its readings before and after the entry, if they differ.
    fn change(&self, tally: Tally, entry: &Entry) -> Option<(Reading, Reading)> {
        // The entry is replayed on an almost empty campaign, which is quick however large the real
        // one is.
        let mut from = Campaign::new(self.now.title.clone(), self.now.rules());
        if let Tally::Purse(who) = tally {
            from.characters.put(self.now.characters.get(who)?.clone());
        }
        let mut to = from.clone();
        unwind(&mut from, &entry.changes);
        replay(&mut to, &entry.changes);
        tally.read(&from).zip(tally.read(&to)).filter(|(from, to)| from != to)
    }
}
