//! Events with their words, gathered into rolls for the screens' log and the exports.

use std::collections::HashMap;

use super::LogLine;
use crate::{
    campaign::history::{RollId, TimelineItem},
    table::{Event, Id, RollPhase},
};

/// An event, and how the full log words it for the audience.
pub struct WordedEvent {
    pub event: Event,
    pub line: LogLine,
    pub roll: Option<RollId>,
}

/// The rolls in a stretch of history. The first may have begun before it, and the last be open.
pub struct Rolls<'a> {
    /// Each roll's events, oldest first.
    pub all: Vec<Vec<&'a WordedEvent>>,
    /// For each event, the place in `all` of the roll that it is part of.
    pub of_event: Vec<Option<usize>>,
}

impl<'a> Rolls<'a> {
    /// `events` is oldest first.
    pub fn of(events: &'a [WordedEvent]) -> Self {
        let (mut all, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
        let gather = |event: &'a WordedEvent| {
            let place = *places.entry(event.roll?).or_insert(all.len());
            all.resize_with(places.len(), Vec::new);
            all[place].push(event);
            Some(place)
        };
        let of_event = events.iter().map(gather).collect();
        Self { all, of_event }
    }
}

/// The event in which `who` last acted, after the one that opened that roll if it is another.
pub fn last_roll(who: Id, newest_first: impl Iterator<Item = TimelineItem>) -> Vec<Event> {
    let entries = newest_first.filter_map(TimelineItem::into_entry);
    let events = entries.flat_map(|entry| entry.events.clone().into_iter().rev());
    let mut events = events
        .skip_while(|event| event.engine().and_then(|engine| engine.actor(event)) != Some(who));
    let Some(acted) = events.next() else { return Vec::new() };
    let opens = |event: &Event| event.roll_phase() == RollPhase::Opens;
    let opening = if opens(&acted) { None } else { events.find(opens) };
    opening.into_iter().chain([acted]).collect()
}
