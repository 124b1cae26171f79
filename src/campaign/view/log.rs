//! The full log as an audience reads it: a line for each event.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Presenter, WordedEvent};
use crate::{
    campaign::history::{Entry, RollId, TimelineItem},
    table::{Event, Id, is_default},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    pub entry: u64,
    pub at: Timestamp,
    pub text: String,
    pub tone: Tone,
    /// Players cannot read this line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// What to name to reveal, hide or strike it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mark: Option<Id>,
    /// It tells of all or part of a roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_roll: bool,
}

/// How much a line matters to the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    Bookkeeping,
    Play,
    /// The table has asked to skip ahead.
    FastForward,
    /// What the table will remember next week.
    Moment,
    Note,
    Scene,
    Episode,
}

impl Presenter<'_> {
    /// The log, oldest first, from what stands, newest first.
    pub fn log(self, item: impl Iterator<Item = TimelineItem>) -> Vec<LogLine> {
        let mut lines: Vec<LogLine> = self.newest_first(item).collect();
        lines.reverse();
        lines
    }

    pub fn newest_first(
        self,
        item: impl Iterator<Item = TimelineItem>,
    ) -> impl Iterator<Item = LogLine> {
        item.flat_map(move |item| self.lines(&item).into_iter().rev())
    }

    pub fn lines(self, item: &TimelineItem) -> Vec<LogLine> {
        match item {
            TimelineItem::Entry(entry) => self.entry_lines(entry),
            TimelineItem::RollTakenBack(undo) if !self.is_gm() => {
                let text = "A roll was taken back".to_owned();
                vec![LogLine {
                    entry: undo.number,
                    at: undo.at,
                    text,
                    tone: Tone::Play,
                    secret: false,
                    mark: None,
                    is_roll: false,
                }]
            }
            TimelineItem::RollTakenBack(_) | TimelineItem::Damaged(_) => Vec::new(),
        }
    }

    pub fn entry_lines(self, entry: &Entry) -> Vec<LogLine> {
        entry.events_and_rolls().filter_map(|(event, roll)| self.line(entry, event, roll)).collect()
    }

    /// Those of the entry's events that this audience can read, with their lines.
    pub fn worded(self, entry: &Entry) -> impl DoubleEndedIterator<Item = WordedEvent> {
        entry.events_and_rolls().filter_map(move |(event, roll)| {
            Some(WordedEvent { line: self.line(entry, event, roll)?, event: event.clone(), roll })
        })
    }

    fn line(self, entry: &Entry, event: &Event, roll: Option<RollId>) -> Option<LogLine> {
        self.say(event).map(|said| LogLine {
            entry: entry.number,
            at: entry.at,
            text: said.text,
            tone: said.tone,
            secret: !said.public,
            mark: said.mark,
            is_roll: roll.is_some(),
        })
    }

    /// Whether this audience saw dice fall in the entry.
    pub fn saw_roll(self, entry: &Entry) -> bool {
        let mut fresh = entry.events.iter().take_while(|it| !matches!(it, Event::Reopened { .. }));
        fresh.any(|event| event.is_roll() && self.say(event).is_some())
    }
}
