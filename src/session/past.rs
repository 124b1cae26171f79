//! The stretch of history that a mending works on, and the entries that make up a roll in it.
//!
//! A roll is often settled in the entry of whatever came next. Only the roll's own share of such an
//! entry is ever taken back.

use std::{cell::Cell, collections::BTreeSet, sync::Arc};

use rand::{SeedableRng, rngs::ChaCha12Rng};

use super::Session;
use crate::{
    campaign::history::{
        Entries, Entry, EntryKind, HistoryError, Later, Retraction, Retractions, RollId, Sieve,
        Sifted, Timeline, TimelineItem, Transition, unwind,
    },
    table::{self, Action, Campaign, Context, Counter, Event, Outcome},
};

/// What stands, from some entry or the start of its roll up to now.
pub(super) struct Past<'a> {
    session: &'a Session,
    /// Oldest first.
    numbers: Vec<u64>,
    /// Those of them that take something back, as they were written.
    mends: Vec<Arc<Entry>>,
    pub retractions: Retractions,
    /// An entry that has turned out to be damaged only on a closer reading.
    pub lost: Cell<Option<u64>>,
}

/// One entry's share in a roll.
pub(super) struct Share {
    pub entry: Arc<Entry>,
    /// The places of the roll's events in it.
    pub events: BTreeSet<usize>,
    /// The entry has no events but the roll's.
    is_sole: bool,
}

impl<'a> Past<'a> {
    pub fn around(session: &'a Session, number: u64) -> Result<Self, HistoryError> {
        let (journal, nothing) = (&session.journal, Sieve::default());
        let rolls = journal.log().entry(number).map(|it| it.rolls.clone()).unwrap_or_default();
        let oldest = rolls.into_iter().flatten().fold(number, |oldest, roll| oldest.min(roll.0));
        let (mut numbers, mut mends) = (Vec::new(), Vec::new());
        let mut timeline = Timeline::new(&session.head, journal.sifted(&nothing)).hurried();
        for item in timeline.by_ref() {
            match item {
                TimelineItem::Damaged(lost) if lost >= number => {
                    return Err(HistoryError::Damaged(lost));
                }
                TimelineItem::Entry(entry) if entry.number >= oldest => {
                    numbers.push(entry.number);
                    if entry.takes_back() {
                        mends.extend(journal.entry(entry.number));
                    }
                }
                TimelineItem::Entry(_) | TimelineItem::Damaged(_) => break,
                TimelineItem::RollTakenBack(_) => {}
            }
        }
        numbers.reverse();
        mends.reverse();
        let retractions = timeline.into_retractions();
        Ok(Self { session, numbers, mends, retractions, lost: Cell::new(None) })
    }

    pub fn entry(&self, number: u64) -> Result<Arc<Entry>, HistoryError> {
        self.numbers.binary_search(&number).map_err(|_| HistoryError::DoesNotStand(number))?;
        self.session.journal.entry(number).ok_or(HistoryError::Damaged(number))
    }

    /// The entries after `number` whose changes may still be there. Among them, one that was
    /// reverted and the revert of it cancel out, and a rewind only joins two stretches of history.
    pub fn marks_since(&self, number: u64) -> Later<'_> {
        let leaves_no_mark = |entry: &&Arc<Entry>| {
            let cancels = entry.is_revert() && entry.retracts.iter().all(|it| it.entry > number);
            cancels || matches!(entry.kind, EntryKind::Rewind { .. })
        };
        let void: BTreeSet<u64> =
            self.mends.iter().filter(leaves_no_mark).map(|it| it.number).collect();
        let stands =
            |it: &u64| *it > number && !void.contains(it) && !self.retractions.is_reverted(*it);
        let numbers = self.numbers.iter().copied().filter(stands).collect();
        Later { numbers, skips_cuts: false, entries: self }
    }

    /// Whether the scene in which a transition was made has ended, in that entry or a later one.
    pub fn has_ended(&self, transition: &Transition) -> bool {
        let before = transition.entry - 1;
        self.marks_since(before).ending(before, &transition.before).is_some()
    }

    /// The entries that would stand again if `target` were reverted. That is refused if it would
    /// revive a revert of something that another has taken back since.
    pub fn restored_by_reverting(&self, target: &Entry) -> Result<Vec<Arc<Entry>>, HistoryError> {
        let mut after = Retractions::default();
        after.meet(&Entry {
            number: u64::MAX,
            retracts: vec![Retraction::whole(target.number)],
            ..target.with_events(|_| false)
        });
        self.mends.iter().rev().for_each(|entry| after.meet(entry));
        let retractors = self.mends.iter().filter(|it| !it.retracts.is_empty());
        let retractors: Vec<_> = retractors.filter(|it| !after.is_reverted(it.number)).collect();
        let mut revived = retractors.iter().filter(|it| self.retractions.is_reverted(it.number));
        if revived.any(|one| retractors.iter().any(|other| take_back_the_same(one, other))) {
            return Err(HistoryError::Retracted(target.number));
        }
        let is_restored =
            |&number: &u64| self.retractions.touches(number) && !after.touches(number);
        let restored = self.numbers.iter().copied().filter(is_restored).map(|it| self.entry(it));
        restored.filter(|it| !it.as_ref().is_ok_and(|entry| entry.is_revert())).collect()
    }

    /// The last roll that entry `number` has a part in, as it stands now. It may have been reopened.
    pub fn roll(&self, number: u64) -> Result<(RollId, Vec<Share>), HistoryError> {
        let entry = self.entry(number)?;
        let mut rolls = entry.rolls.iter().rev().flatten().map(|&id| (id, self.shares(id)));
        rolls.find(|(_, shares)| !shares.is_empty()).ok_or(HistoryError::NoRoll(number))
    }

    fn shares(&self, roll: RollId) -> Vec<Share> {
        let since = self.numbers.iter().filter(|&&number| number >= roll.0);
        let mut shares = Vec::new();
        for entry in since.filter_map(|&number| self.session.journal.log().entry(number)) {
            let is_ours = |&place: &usize| {
                entry.roll_at(place) == Some(roll) && !self.retractions.covers(entry.number, place)
            };
            let events: BTreeSet<usize> = (0..entry.events.len()).filter(is_ours).collect();
            let share = Share { is_sole: events.len() == entry.events.len(), entry, events };
            let is_last = share.events().any(Event::closes_a_roll);
            shares.extend((!share.events.is_empty()).then_some(share));
            if is_last {
                break;
            }
        }
        shares
    }

    /// What a roll was before each time that it was reopened, oldest first.
    pub fn before_reopening(&self, roll: &[Share]) -> Result<Vec<Share>, HistoryError> {
        let (mut earlier, mut first) = (Vec::new(), roll.first().map(|it| it.entry.clone()));
        while let Some(reopening) = first.filter(|it| it.reopens().is_some()) {
            let share = |it: &Retraction| {
                let entry = self.entry(it.entry)?;
                let events = (0..entry.events.len()).filter(|&place| it.covers(place)).collect();
                Ok(Share { entry, events, is_sole: it.events.is_none() })
            };
            let mut shares =
                reopening.retracts.iter().map(share).collect::<Result<Vec<_>, HistoryError>>()?;
            shares.sort_by_key(|it| it.entry.number);
            first = shares.first().map(|it| it.entry.clone());
            earlier.splice(..0, shares);
        }
        Ok(earlier)
    }

    /// What the entry did, and the lines that go with it.
    pub fn whole(&self, number: u64) -> Result<(Transition, Retraction), HistoryError> {
        let after = self.session.state_at(number).ok_or(HistoryError::Damaged(number))?;
        let mut before = after.clone();
        unwind(&mut before, &self.entry(number)?.changes);
        // If the entry started a counter that has changed since, treat it as having been 0, so that
        // reverting keeps the later changes.
        for counter in after.counters.iter() {
            let is_counted = self.session.campaign.counters.get(counter.id) != Some(counter);
            if is_counted && before.counters.get(counter.id).is_none() {
                before.counters.put(Counter { value: 0, ..counter.clone() });
            }
        }
        Ok((Transition { entry: number, before, after }, Retraction::whole(number)))
    }

    /// The same for a roll's share of an entry. The journal does not say where settling ended and
    /// the next thing began, so the roll is settled afresh, and must come out as it was logged.
    pub fn part(&self, share: &Share) -> Result<(Transition, Retraction), HistoryError> {
        let Share { entry, events: ours, is_sole } = share;
        let (mut transition, mut retraction) = self.whole(entry.number)?;
        let Some(close) = entry.events.iter().position(Event::closes_a_roll).filter(|_| !is_sole)
        else {
            return Ok((transition, retraction));
        };
        let settled = settled(&transition.before, entry)
            .ok()
            .filter(|it| comes_out_alike(&entry.events[close..], &it.events))
            .ok_or(HistoryError::Entangled(entry.number))?;
        let settling = close..close + settled.events.len();
        if settling.len() == entry.events.len() {
            return Ok((transition, retraction));
        }
        if ours.contains(&close) {
            (transition.after, retraction.events) = (settled.campaign, Some(settling.collect()));
        } else {
            let rest = (0..entry.events.len()).filter(|place| !settling.contains(place));
            (transition.before, retraction.events) = (settled.campaign, Some(rest.collect()));
        }
        Ok((transition, retraction))
    }
}

impl Sifted for Past<'_> {
    fn entry(&self, number: u64, sieve: &Sieve) -> Option<Arc<Entry>> {
        let entry = self.session.journal.sifted(sieve).entry(number);
        self.lost.set(self.lost.get().or(entry.is_none().then_some(number)));
        entry
    }
}

impl Share {
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.iter().map(|&place| &self.entry.events[place])
    }

    /// The entry, with no other events than the roll's.
    pub fn alone(&self) -> Entry {
        self.entry.with_events(|place| self.events.contains(&place))
    }
}

/// The original entry behind a chain of reverts, or the entry itself if it is no revert.
pub(super) fn first_change(number: u64, entries: &impl Entries) -> u64 {
    let oldest_retracted = |&number: &u64| {
        let entry = entries.entry(number)?;
        entry.retracts.iter().map(|it| it.entry).min().filter(|&older| older < number)
    };
    std::iter::successors(Some(number), oldest_retracted).last().unwrap_or(number)
}

/// A roll that was reopened goes with its reopening, so those two may share what they retract.
fn take_back_the_same(one: &Entry, other: &Entry) -> bool {
    let retracts = |entry: &Entry, number| entry.retracts.iter().any(|it| it.entry == number);
    let is_shared = |ours: &Retraction| other.retracts.iter().any(|theirs| ours.overlaps(theirs));
    one.number != other.number
        && !retracts(one, other.number)
        && !retracts(other, one.number)
        && one.retracts.iter().any(is_shared)
}

/// Settles the open roll, as of `entry`.
pub(super) fn settled(campaign: &Campaign, entry: &Entry) -> table::Result<Outcome> {
    // A preview must not use up the table's own dice.
    let dice = &mut ChaCha12Rng::seed_from_u64(0);
    let context = Context { dice, next_id: entry.next_id, played: entry.played };
    table::apply(campaign, Action::Settle, context)
}

/// A die that bites draws from a table, which changes nothing and need not fall the same way twice.
fn comes_out_alike(logged: &[Event], again: &[Event]) -> bool {
    let is_alike = |pair: (&Event, &Event)| {
        matches!(pair, (&Event::Drew { .. }, &Event::Drew { .. })) || pair.0 == pair.1
    };
    again.len() <= logged.len() && logged.iter().zip(again).all(is_alike)
}
