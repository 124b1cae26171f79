//! A roll's id, which each of its events is given when its entry is written.

use serde::{Deserialize, Serialize};

use super::{Entry, TimelineItem};
use crate::table::{Event, RollPhase};

/// The number of the entry in which the roll began. A roll that is reopened keeps its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RollId(pub u64);

impl Entry {
    /// The roll that the event at this place is part of.
    pub fn roll_at(&self, place: usize) -> Option<RollId> {
        *self.rolls.get(place)?
    }

    /// Each event, with the roll that it is part of.
    pub fn events_and_rolls(&self) -> impl DoubleEndedIterator<Item = (&Event, Option<RollId>)> {
        self.events.iter().enumerate().map(|(place, event)| (event, self.roll_at(place)))
    }

    /// Whether it has a part in a roll and does not say which, as before format 3.
    pub fn lacks_roll_ids(&self) -> bool {
        self.rolls.is_empty() && self.events.iter().any(needs_id)
    }

    /// Whether it begins a roll before it has any part in an earlier one.
    pub fn begins_afresh(&self) -> bool {
        let first = self.events.iter().find(|event| needs_id(event));
        first.is_some_and(|event| event.roll_phase() == RollPhase::Opens)
    }

    /// Gives each event its roll. `open` is the one that was open before this entry.
    pub fn with_roll_ids(self, mut open: Option<RollId>) -> Self {
        let mut rolls = Vec::with_capacity(self.events.len());
        // The roll that the entry is about so far, and the places of events that wait for one.
        let (mut current, mut waiting) = (None, Vec::new());
        for (place, event) in self.events.iter().enumerate() {
            let phase = event.roll_phase();
            match phase {
                RollPhase::Opens | RollPhase::Continues | RollPhase::Closes => {
                    if let Event::Reopened { entry } = event {
                        open = Some(RollId(*entry));
                    } else if open.is_none() || (phase == RollPhase::Opens && current != open) {
                        open = Some(RollId(self.number));
                    }
                    current = open;
                    waiting.drain(..).for_each(|earlier| rolls[earlier] = current);
                    open.take_if(|_| phase == RollPhase::Closes);
                }
                RollPhase::Sequel if waiting.is_empty() => current = current.or(open),
                RollPhase::Prelude if current != open => current = None,
                RollPhase::Sequel | RollPhase::Prelude | RollPhase::Incident | RollPhase::Apart => {
                }
            }
            if current.is_none() && phase != RollPhase::Apart {
                waiting.push(place);
            }
            rolls.push(current.filter(|_| phase != RollPhase::Apart));
        }
        Self { rolls, ..self }
    }
}

/// The roll that is open after some history, which is newest first.
pub fn open_roll(history: impl Iterator<Item = TimelineItem>) -> Option<RollId> {
    // An entry from before format 3 has no ids, so its roll is followed back to where it began.
    let mut oldest_step = None;
    for entry in history.filter_map(TimelineItem::into_entry) {
        let Some(last) = entry.events.iter().rposition(is_step) else { continue };
        if entry.events[last].closes_a_roll() {
            break;
        } else if !entry.lacks_roll_ids() {
            return entry.roll_at(last);
        }
        oldest_step = Some(RollId(entry.reopens().unwrap_or(entry.number)));
        if entry.events.iter().any(|event| event.roll_phase() == RollPhase::Opens) {
            break;
        }
    }
    oldest_step
}

/// The next `least` items of some history, newest first, and as many more as reach back to the
/// start of a roll that they would cut in two.
pub fn with_whole_rolls(
    history: impl Iterator<Item = TimelineItem>,
    least: usize,
) -> Vec<TimelineItem> {
    let (mut items, mut awaited) = (Vec::new(), None);
    for item in history {
        if let TimelineItem::Entry(entry) = &item {
            let earliest = entry.rolls.iter().flatten().next().copied().or(awaited);
            // A reopened roll starts anew, however long ago it first began.
            awaited = earliest.filter(|roll| roll.0 < entry.number && entry.reopens().is_none());
        }
        items.push(item);
        if items.len() >= least && awaited.is_none() {
            break;
        }
    }
    items
}

fn needs_id(event: &Event) -> bool {
    is_step(event) || event.roll_phase() == RollPhase::Sequel
}

fn is_step(event: &Event) -> bool {
    matches!(event.roll_phase(), RollPhase::Opens | RollPhase::Continues | RollPhase::Closes)
}
