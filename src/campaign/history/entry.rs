//! One line of the journal. These types are part of the save format.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Change, Entries, Retraction, RollId};
use crate::table::{Campaign, Event, Id, StoryEvent, Tally, is_default};

/// Seconds without an entry after which a sitting is over.
pub const SITTING_GAP: i64 = 4 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// From 1. It comes first on the line, so that an entry can be found without parsing its
    /// neighbours.
    #[serde(rename = "n")]
    pub number: u64,
    pub at: Timestamp,
    /// Seconds of play so far, without pauses and the time between sittings.
    pub played: u64,
    /// The lowest id that has never been handed out.
    pub next_id: u32,
    pub kind: EntryKind,
    /// Absent in format 1, for a hand edit, and for a safety tool, which is anonymous.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Actor>,
    /// The newest entry that stands after this one, which is what `undo` would take back.
    pub top: u64,
    /// The undo entry that `redo` would reverse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redo: Option<u64>,
    /// The latest rewind, carried forward so that damage to its own line cannot bring back what it
    /// removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rewound: Option<Jump>,
    /// An undo or a redo whose changes are left out, as they are large and its target has them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_reference: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// For each event, the roll that it is part of. Empty if the entry has no part in one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls: Vec<Option<RollId>>,
    /// Each record that changed, before and after.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "Change::read_all")]
    pub changes: Vec<Change>,
    /// What leaves the log for as long as this entry stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retracts: Vec<Retraction>,
    /// The numbers that it set, or ran into a bound, which no earlier entry's revert may then move.
    /// Absent before format 3.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: Vec<Tally>,
}

/// Who asks for a change, which decides what they may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    Gm,
    /// The GM, on a screen that the players are looking at.
    SharedScreen,
    /// This character's player, at their seat.
    Seat(Id),
    /// Someone at the table who asks for a safety tool.
    Anonymous,
}

/// `after` is the entry that was on top before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum EntryKind {
    /// The first entry, which cannot be undone.
    Start,
    Act {
        after: u64,
    },
    /// A revert, or a roll that is opened again.
    Mend {
        after: u64,
    },
    Rewind {
        after: u64,
        to: u64,
    },
    /// `roll` when players saw the dice fall; `then` is what `redo` would have reversed before.
    Undo {
        of: u64,
        roll: bool,
        then: Option<u64>,
    },
    Redo {
        of: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    pub from: u64,
    pub to: u64,
}

impl Entry {
    pub fn start(at: Timestamp, played: u64, next_id: u32, events: Vec<Event>) -> Self {
        let (kind, changes) = (EntryKind::Start, Vec::new());
        Self {
            number: 1,
            at,
            played,
            next_id,
            kind,
            by: None,
            top: 1,
            redo: None,
            rewound: None,
            by_reference: false,
            events,
            changes,
            rolls: Vec::new(),
            retracts: Vec::new(),
            fixed: Vec::new(),
        }
    }

    /// Seconds of play at `now`, if this is the newest entry.
    pub fn played_at(&self, now: Timestamp, paused: bool) -> u64 {
        let gap = now.as_second() - self.at.as_second();
        self.played.saturating_add(if paused || gap >= SITTING_GAP { 0 } else { gap.max(0) as u64 })
    }

    /// The jump back that this entry makes if it is an undo, and else the latest rewind.
    pub fn went_back(&self) -> Option<Jump> {
        match (self.kind, self.rewound) {
            (EntryKind::Undo { .. }, _) => Some(Jump { from: self.number, to: self.top }),
            (EntryKind::Redo { of }, Some(rewind)) if rewind.from == of => {
                Some(Jump { from: self.number, ..rewind })
            }
            (_, rewind) => rewind,
        }
    }

    /// The changes that follow from what this entry undoes or redoes, if that can be read.
    pub fn implied_changes(&self, entries: &impl Entries) -> Option<Vec<Change>> {
        match self.kind {
            EntryKind::Undo { of, .. } => Some(reversed(&entries.entry(of)?.changes)),
            EntryKind::Redo { of } => Some(entries.entry(of)?.changes.clone()),
            _ => None,
        }
    }

    /// The entry after this one, as an ordinary action that has yet to be given its events and
    /// changes.
    pub fn next(&self, at: Timestamp, paused: bool) -> Self {
        let number = self.number + 1;
        Self {
            number,
            at,
            played: self.played_at(at, paused),
            next_id: self.next_id,
            kind: EntryKind::Act { after: self.top },
            by: None,
            top: number,
            redo: None,
            rewound: self.rewound,
            by_reference: false,
            events: Vec::new(),
            changes: Vec::new(),
            rolls: Vec::new(),
            retracts: Vec::new(),
            fixed: Vec::new(),
        }
    }

    /// Makes a [`next`](Self::next) entry the undoing of `target`. `then` is the previous entry's
    /// `redo`.
    pub fn undoing(self, target: &Self, roll: bool, then: Option<u64>) -> Self {
        let top = match target.kind {
            EntryKind::Act { after }
            | EntryKind::Mend { after }
            | EntryKind::Rewind { after, .. } => after,
            EntryKind::Start | EntryKind::Undo { .. } | EntryKind::Redo { .. } => target.top,
        };
        let changes = reversed(&target.changes);
        Self {
            kind: EntryKind::Undo { of: target.number, roll, then },
            top,
            redo: Some(self.number),
            changes,
            ..self
        }
    }

    pub fn redoing(self, target: &Self, redo: Option<u64>) -> Self {
        let rewound = match target.kind {
            EntryKind::Rewind { to, .. } => Some(Jump { from: target.number, to }),
            _ => self.rewound,
        };
        let (of, changes) = (target.number, target.changes.clone());
        Self { kind: EntryKind::Redo { of }, top: of, redo, rewound, changes, ..self }
    }

    pub fn mending(self, after: u64, retracts: Vec<Retraction>, changes: Vec<Change>) -> Self {
        Self { kind: EntryKind::Mend { after }, retracts, changes, ..self }
    }

    /// The entry in which the roll that this opens again was first played.
    pub fn reopens(&self) -> Option<u64> {
        self.events
            .iter()
            .find_map(|it| if let Event::Reopened { entry } = it { Some(*entry) } else { None })
    }

    pub fn is_revert(&self) -> bool {
        matches!(self.events.first(), Some(Event::Reverted { .. }))
    }

    /// Whether the log needs more than its events: what it retracts, or the titles that it
    /// replaced.
    pub fn is_logged_whole(&self) -> bool {
        let retitles = |event: &Event| {
            event.starts_scene() || matches!(event, Event::Retitled { .. } | Event::EditedByHand)
        };
        self.takes_back() || self.events.iter().any(retitles)
    }

    pub fn takes_back(&self) -> bool {
        matches!(self.kind, EntryKind::Mend { .. } | EntryKind::Rewind { .. })
    }

    /// No revert takes one of these back.
    pub fn is_safety_tool(&self) -> bool {
        self.events.iter().any(|it| {
            matches!(it, Event::Paused(_) | Event::Forwarded { .. } | Event::Rewound)
                || matches!(it, Event::Boundary { list: Some(_), .. })
        })
    }

    /// Whether it ends the scene that was live in `campaign`, if that is still running.
    pub fn ends_scene_of(&self, campaign: &Campaign) -> bool {
        let is_split = |it: &Event| matches!(it, Event::Story(StoryEvent::Split { .. }));
        self.events.iter().any(|event| match event {
            Event::Episode { .. } => true,
            Event::Scene { .. } => !self.events.iter().any(is_split),
            Event::Story(StoryEvent::Ended { title }) => {
                campaign.story.scene.as_ref() == Some(title)
            }
            _ => false,
        })
    }

    /// A copy with only the events at some places.
    pub fn with_events(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let kept = self.events_and_rolls().enumerate().filter(|(place, _)| keeps(*place));
        let (events, mut rolls): (_, Vec<_>) =
            kept.map(|(_, (event, roll))| (event.clone(), roll)).unzip();
        rolls.truncate(self.rolls.len());
        Self { events, rolls, ..self.clone() }
    }

    pub fn rewinding(self, after: u64, to: u64, changes: Vec<Change>) -> Self {
        let rewound = Some(Jump { from: self.number, to });
        Self {
            kind: EntryKind::Rewind { after, to },
            rewound,
            events: vec![Event::Rewound],
            changes,
            ..self
        }
    }
}

pub(super) fn reversed(changes: &[Change]) -> Vec<Change> {
    changes.iter().rev().map(Change::reversed).collect()
}
