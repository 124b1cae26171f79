//! The one place that decides which entries still stand.
//!
//! Each action names the one that stood before it, so the standing entries are a chain from the
//! newest back to the start. Following it takes no memory however long the journal is.

use std::{collections::HashSet, sync::Arc};

use super::{Entries, Entry, EntryKind, Jump, Retractions};

/// How many undone entries a bounded walk searches for rolls that were taken back.
const HURRIED_LOOK: u64 = 128;

#[derive(Clone, Debug)]
pub enum TimelineItem {
    Entry(Arc<Entry>),
    /// The undo entry that took back a roll which players had seen.
    RollTakenBack(Arc<Entry>),
    Damaged(u64),
}

impl TimelineItem {
    pub fn into_entry(self) -> Option<Arc<Entry>> {
        match self {
            Self::Entry(entry) => Some(entry),
            Self::RollTakenBack(_) | Self::Damaged(_) => None,
        }
    }
}

/// Walks what stands, newest first. An entry comes without the events that have been retracted.
pub struct Timeline<E> {
    entries: E,
    /// The next entry to look at, and the next that stands; 0 at the end.
    cursor: u64,
    wanted: u64,
    rewound: Option<Jump>,
    taken_back: HashSet<u64>,
    retractions: Retractions,
    hurried: bool,
}

impl<E: Entries> Timeline<E> {
    pub fn new(head: &Entry, entries: E) -> Self {
        let (cursor, wanted) = (head.number, head.top.min(head.number));
        Self {
            entries,
            cursor,
            wanted,
            rewound: head.rewound,
            taken_back: HashSet::new(),
            retractions: Retractions::default(),
            hurried: false,
        }
    }

    /// Jumps over long runs of undone entries, so that the work is bounded by what is yielded.
    pub fn hurried(self) -> Self {
        Self { hurried: true, ..self }
    }

    /// The retractions made by the entries that the walk has passed.
    pub fn into_retractions(self) -> Retractions {
        self.retractions
    }

    fn stand(&mut self, number: u64) -> TimelineItem {
        let entry = self.entries.entry(number);
        let (next, skips) = match entry.as_ref().map(|entry| entry.kind) {
            Some(EntryKind::Act { after } | EntryKind::Mend { after }) => (after, false),
            Some(EntryKind::Rewind { to, .. }) => (to, true),
            Some(EntryKind::Start) => (0, true),
            Some(EntryKind::Undo { .. } | EntryKind::Redo { .. }) | None => match self.rewound {
                Some(rewind) if rewind.from == number => (rewind.to, true),
                _ => (
                    self.entries.entry(number - 1).map_or(number - 1, |previous| previous.top),
                    false,
                ),
            },
        };
        // A damaged line may point forwards, which would loop for ever.
        self.wanted = next.min(number - 1);
        self.cursor = if skips { self.wanted } else { number - 1 };
        self.rewound = entry.as_ref().map_or(self.rewound, |entry| entry.rewound);
        let Some(entry) = entry else { return TimelineItem::Damaged(number) };
        self.retractions.meet(&entry);
        TimelineItem::Entry(self.retractions.apply(entry))
    }
}

impl<E: Entries> Iterator for Timeline<E> {
    type Item = TimelineItem;

    fn next(&mut self) -> Option<TimelineItem> {
        if self.hurried && self.cursor - self.wanted > HURRIED_LOOK {
            self.cursor = self.wanted;
        }
        while self.cursor > self.wanted {
            let entry = self.entries.entry(self.cursor);
            self.cursor -= 1;
            // Report the undone roll, unless a redo has since put it back in the chain.
            if let Some(entry) = entry
                && let EntryKind::Undo { of, roll: true, .. } = entry.kind
                && of > self.wanted
                && self.taken_back.insert(of)
            {
                return Some(TimelineItem::RollTakenBack(entry));
            }
        }
        (self.wanted > 0).then(|| self.stand(self.wanted))
    }
}
