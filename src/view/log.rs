//! The log as an audience reads it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Lens;
use crate::{
    history::{Entry, SITTING_GAP, Stood},
    rules::{Event, Id, is_default},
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
}

/// How much a line matters to the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    Bookkeeping,
    Play,
    /// What the table will remember next week.
    Moment,
    Note,
    Scene,
    Episode,
}

impl Lens<'_> {
    /// The log, oldest first, from what stands, newest first.
    pub fn log(self, stood: impl Iterator<Item = Stood>) -> Vec<LogLine> {
        self.last_lines(stood, usize::MAX)
    }

    pub fn last_lines(self, stood: impl Iterator<Item = Stood>, most: usize) -> Vec<LogLine> {
        let mut lines: Vec<LogLine> = self.newest_first(stood).take(most).collect();
        lines.reverse();
        lines
    }

    pub fn newest_first(self, stood: impl Iterator<Item = Stood>) -> impl Iterator<Item = LogLine> {
        stood.flat_map(move |stood| self.lines(&stood).into_iter().rev())
    }

    /// The big moments of the latest sitting, oldest first.
    pub fn previously(self, stood: impl Iterator<Item = Stood>, most: usize) -> Vec<LogLine> {
        let mut later: Option<Timestamp> = None;
        let sitting = stood.take_while(|stood| match stood {
            Stood::Entry(entry) => {
                later.replace(entry.at).is_none_or(|it| it.as_second() - entry.at.as_second() < SITTING_GAP)
            }
            Stood::RollTakenBack(_) | Stood::Damaged(_) => true,
        });
        let mut lines: Vec<_> =
            self.newest_first(sitting).filter(|line| line.tone >= Tone::Moment).take(most).collect();
        lines.reverse();
        lines
    }

    pub fn lines(self, stood: &Stood) -> Vec<LogLine> {
        match stood {
            Stood::Entry(entry) => self.entry_lines(entry),
            Stood::RollTakenBack(undo) if !self.is_gm() => {
                let text = "A roll was taken back".to_owned();
                vec![LogLine { entry: undo.number, at: undo.at, text, tone: Tone::Play, secret: false, mark: None }]
            }
            Stood::RollTakenBack(_) | Stood::Damaged(_) => Vec::new(),
        }
    }

    pub fn entry_lines(self, entry: &Entry) -> Vec<LogLine> {
        entry.events.iter().filter_map(|event| self.event_line(entry, event)).collect()
    }

    /// The line for one of the entry's events, if this audience has one.
    pub fn event_line(self, entry: &Entry, event: &Event) -> Option<LogLine> {
        self.say(event).map(|said| LogLine {
            entry: entry.number,
            at: entry.at,
            text: said.text,
            tone: said.tone,
            secret: !said.public,
            mark: said.mark,
        })
    }

    /// Whether this audience saw dice fall in the entry.
    pub fn saw_roll(self, entry: &Entry) -> bool {
        entry.events.iter().any(|event| event.is_roll() && self.say(event).is_some())
    }
}
