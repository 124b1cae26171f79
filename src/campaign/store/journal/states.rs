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
        let mut near = (0..=since / ENTRIES).map_while(|files| number.checked_sub(files * ENTRIES));
        let is_recent = since < ENTRIES / 2 && !self.is_damaged_near(number);
        let goes_back = is_recent || !near.any(|it| self.with_file(it, |file| file.has_copy()));
        let back = || {
            let then = unwound(now.clone(), number + 1..=self.last(), self)?;
            WorkingCopy::validate(&then).is_ok().then_some(then)
        };
        if goes_back {
            return back().or_else(|| self.state_at(number));
        }
        // A replay passes over damage, and so may lack something.
        let replayed = self.state_at(number);
        self.is_damaged_near(number).then(back).flatten().or(replayed)
    }

    /// The campaign as it stands, from a `campaign.ron` that nobody has edited, if that follows a
    /// recent entry here. It spares replaying the journal from its last copy.
    pub fn state_from(&self, copy: WorkingCopy) -> Option<Campaign> {
        let (stamp, last) = (copy.entry, self.last());
        let is_usable = (stamp..=stamp.saturating_add(ENTRIES)).contains(&last)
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
                    // Damage in the last file shows without a replay.
                    None if number >= first_of(to) && self.log().entry(number).is_none() => {}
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
