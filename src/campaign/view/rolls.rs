//! Which events make up one roll. The screens' log and the exports all tell rolls from this.
//!
//! Invariant: it is given only events that the audience may read, and goes by their types and
//! entries, never by their words.

use super::{LogLine, Presenter, games};
use crate::{
    campaign::history::TimelineItem,
    table::{Event, Id},
};

/// An event, and how the full log words it for the audience.
pub struct WordedEvent {
    pub event: Event,
    pub line: LogLine,
}

/// What an event has to do with a roll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RollPhase {
    Opens,
    Continues,
    Closes,
    /// Comes of the open roll if there is one, even in an entry of its own.
    Sequel,
    /// Goes with picking up the dice, so it is never of a roll that its entry has closed.
    Prelude,
    /// Is of a roll only if that roll is in its entry.
    Incident,
    Apart,
}

/// The rolls in a stretch of history. The first may have begun before it, and the last be open.
pub struct Rolls<'a> {
    /// Each roll's events, oldest first.
    pub all: Vec<Vec<&'a WordedEvent>>,
    /// For each event, the place in `all` of the roll that it is part of.
    pub of_event: Vec<Option<usize>>,
}

impl Presenter<'_> {
    /// `told` is oldest first.
    pub fn rolls(self, told: &[WordedEvent]) -> Rolls<'_> {
        let (mut of_event, mut count, mut open) = (Vec::with_capacity(told.len()), 0, None);
        for entry in told.chunk_by(|a, b| a.line.entry == b.line.entry) {
            // The roll that this entry is about so far, and the events that wait for one.
            let (mut current, mut waiting) = (None, Vec::new());
            for WordedEvent { event, .. } in entry {
                let phase = self.roll_phase(event);
                match phase {
                    RollPhase::Opens | RollPhase::Continues | RollPhase::Closes => {
                        if open.is_none() || (phase == RollPhase::Opens && current != open) {
                            (open, count) = (Some(count), count + 1);
                        }
                        current = open;
                        waiting.drain(..).for_each(|place| of_event[place] = current);
                        open.take_if(|_| phase == RollPhase::Closes);
                    }
                    RollPhase::Sequel => current = current.or(open),
                    RollPhase::Prelude if current != open => current = None,
                    RollPhase::Prelude | RollPhase::Incident | RollPhase::Apart => {}
                }
                if current.is_none() && phase != RollPhase::Apart {
                    waiting.push(of_event.len());
                }
                of_event.push(current.filter(|_| phase != RollPhase::Apart));
            }
        }
        let mut all = vec![Vec::new(); count];
        for (told, roll) in told.iter().zip(&of_event) {
            roll.iter().for_each(|&roll| all[roll].push(told));
        }
        Rolls { all, of_event }
    }

    /// The event in which `who` last acted, after the one that opened that roll if it is another.
    pub fn last_roll(
        self,
        who: Id,
        newest_first: impl Iterator<Item = TimelineItem>,
    ) -> Vec<Event> {
        let events = newest_first.flat_map(|item| match item {
            TimelineItem::Entry(entry) => entry.events.iter().rev().cloned().collect(),
            _ => Vec::new(),
        });
        let mut events = events.skip_while(|event| games::actor(event) != Some(who));
        let Some(acted) = events.next() else { return Vec::new() };
        let opens = |event: &Event| self.roll_phase(event) == RollPhase::Opens;
        let opening = if opens(&acted) { None } else { events.find(opens) };
        opening.into_iter().chain([acted]).collect()
    }

    pub(super) fn roll_phase(self, event: &Event) -> RollPhase {
        match event {
            Event::Reopened { .. } => RollPhase::Opens,
            Event::RealDice { .. } => RollPhase::Incident,
            _ => games::roll_phase(self.campaign.rules(), event),
        }
    }
}
