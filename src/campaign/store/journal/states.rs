//! The campaign as it was after some entry.

use std::ops::RangeInclusive;

use super::Journal;
use crate::{
    campaign::{
        history::{Entries, changes_of, replay, unwound},
        store::{
            WorkingCopy,
            segment::{self, ENTRIES, first_of},
        },
    },
    table::Campaign,
};

impl Journal {
    /// The campaign just after entry `number`, from the nearest readable copy before it.
    pub fn state_at(&self, number: u64) -> Option<Campaign> {
        if !(1..=self.last()).contains(&number) {
            return None;
        }
        let base = |first| Some((first, self.with_file(first, |file| file.base())?));
        let earlier = || {
            let firsts = self.noting_failure(segment::firsts(&*self.disk, &self.path))?;
            firsts.into_iter().rev().filter(|&it| it < first_of(number)).find_map(base)
        };
        let state = || {
            let (first, base) = base(first_of(number)).or_else(earlier)?;
            Some(self.replayed(base, first, number))
        };
        self.strictly(state).ok()?
    }

    /// The same, but by going back from `now` if that is nearer than any copy.
    pub fn state_before(&self, now: &Campaign, number: u64) -> Option<Campaign> {
        let since = self.last().checked_sub(number)?;
        let by_going_back = || {
            let then = unwound(now.clone(), number + 1..=self.last(), self)?;
            WorkingCopy::validate(&then).is_ok().then_some(then)
        };
        let is_recent = since < ENTRIES / 2 && !self.is_damaged_near(number);
        if is_recent || !self.has_copy_within(since, number) {
            return by_going_back().or_else(|| self.state_at(number));
        }
        let replayed = self.state_at(number);
        // A replay passes over damage, and so may lack something.
        if self.is_damaged_near(number) { by_going_back().or(replayed) } else { replayed }
    }

    /// Whether a replay up to this entry has to pass over anything.
    pub fn is_damaged_before(&self, number: u64) -> bool {
        self.state_at(number - 1).is_none() || self.is_damaged_near(number - 1)
    }

    /// Whether a file at most about `distance` entries before entry `number` has a copy.
    fn has_copy_within(&self, distance: u64, number: u64) -> bool {
        let mut files = (number.saturating_sub(distance)..=number).rev().step_by(ENTRIES as usize);
        files.any(|number| self.with_file(number, |file| file.has_copy()))
    }

    /// The campaign as it stands, from a `campaign.ron` that nobody has edited, if that follows a
    /// recent entry here and the journal has no newer copy. It spares a longer replay.
    pub fn state_from(&self, copy: WorkingCopy) -> Option<Campaign> {
        let (stamp, last) = (copy.entry, self.last());
        let is_usable = (stamp..=stamp.saturating_add(ENTRIES)).contains(&last)
            && (stamp >= first_of(last) || !self.with_file(last, |file| file.has_copy()))
            && self.has_stamped(&copy)
            && !self.is_damaged_near(stamp)
            && (stamp == last || !self.is_damaged_near(last));
        is_usable.then(|| self.replayed(copy.campaign, stamp + 1, last))
    }

    /// `campaign` with entries `from` to `to` applied. A damaged one is passed over, and a valid
    /// campaign stays valid.
    pub fn replayed(&self, mut campaign: Campaign, from: u64, to: u64) -> Campaign {
        if from > to {
            return campaign;
        }
        let after = |before: &Campaign, numbers: RangeInclusive<u64>| {
            let mut after = before.clone();
            for number in numbers {
                match changes_of(number, self) {
                    Some(changes) => replay(&mut after, &changes),
                    None if number < first_of(to) => self.gap.set(self.gap.get().max(number)),
                    // Damage in the last file shows without a replay.
                    None if self.log().entry(number).is_none() => {}
                    None => self.has_nonsense.set(true),
                }
            }
            after.drop_what_dangles();
            WorkingCopy::validate(&after).is_ok().then_some(after)
        };
        after(&campaign, from..=to).unwrap_or_else(|| {
            self.has_nonsense.set(true);
            for number in from..=to {
                campaign = after(&campaign, number..=number).unwrap_or(campaign);
            }
            campaign
        })
    }
}
