//! What the players' seats need of a session, besides its one write path.

use serde::Serialize;

use super::Session;
use crate::campaign::{
    history::{Timeline, TimelineItem},
    store::Result,
};
use crate::table::{Event, RollPhase};

/// How many entries back to look for the start of the open roll.
const LONGEST_ROLL: usize = 256;

impl Session {
    /// Shows on the players' screen where to take a seat, or with `None` no longer.
    ///
    /// Only this program knows the address, so a crash cannot leave it up for good. Another that
    /// writes the players' file leaves it out, and [`Self::refresh`] puts it back.
    pub fn invite(&mut self, address: Option<String>) {
        self.is_unfinished |= self.invitation != address;
        self.invitation = address;
    }

    /// Says on the players' screen that a seat asks to rewind, or no longer.
    pub fn show_rewind_request(&mut self, is_asked: bool) {
        self.is_unfinished |= std::mem::replace(&mut self.asks_to_rewind, is_asked) != is_asked;
    }

    /// The entry in which the latest roll began, or was reopened.
    pub fn latest_roll(&self) -> Option<u64> {
        let recent = Timeline::new(&self.head, &self.journal).hurried().take(LONGEST_ROLL);
        let opens = |event: &Event| event.roll_phase() == RollPhase::Opens;
        let mut entries = recent.filter_map(TimelineItem::into_entry);
        entries.find(|entry| entry.events.iter().any(opens)).map(|entry| entry.number)
    }

    pub fn save_seats(&self, seats: &impl Serialize) -> Result<()> {
        self.folder.write_seats(&*self.env.disk, seats)
    }
}
