//! The campaign's past: entries, the changes that they record, and the ways to take them back.
//!
//! Invariant: history only grows. Undo and replay apply recorded changes and never run a rule
//! again, so a later fix to a rule cannot alter an old campaign.

mod change;
mod entry;
mod later;
mod merge;
mod retraction;
mod reversal;
mod rewind;
mod rolls;
pub mod secrecy;
mod sieve;
mod timeline;

use std::{ops::RangeInclusive, sync::Arc};

pub use change::{Change, diff, replay};
pub use entry::{Actor, Entry, EntryKind, Jump, SITTING_GAP};
pub use later::{Later, Sifted};
pub use merge::{Conflict, Difference, Merged, Resolution, merge, supersede};
pub use retraction::{Retraction, Retractions};
pub use reversal::{Obstacle, Reach, Reversal, Transition};
pub use rewind::rewound;
pub use rolls::{RollId, open_roll, with_whole_rolls};
pub use sieve::Sieve;
pub use timeline::{Timeline, TimelineItem};

use crate::table::Campaign;

/// Somewhere to read entries from.
pub trait Entries {
    /// `None` if that entry is damaged or missing.
    fn entry(&self, number: u64) -> Option<Arc<Entry>>;
}

impl<E: Entries> Entries for &E {
    fn entry(&self, number: u64) -> Option<Arc<Entry>> {
        E::entry(self, number)
    }
}

/// A change to the past, other than an undo or a redo. Each names an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mending {
    Revert(u64),
    /// All of the roll that the entry is part of.
    RevertRoll(u64),
    Reopen(u64),
    /// Back to just after the entry, or to the start of the scene.
    Rewind {
        to: Option<u64>,
        keeps_prep: bool,
    },
}

/// Why history cannot go where it was asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryError {
    NothingToUndo,
    NothingToRedo,
    NothingToRewind,
    NoScene,
    DoesNotStand(u64),
    Damaged(u64),
    /// The first entry cannot be reverted.
    Beginning,
    /// All or part of the entry has been taken back already.
    Retracted(u64),
    Safety(u64),
    WouldReveal(u64),
    NoRoll(u64),
    StillOpen,
    /// The open roll would do harm if it were settled to make way.
    AnotherIsOpen,
    /// What settling a roll did cannot be told from the rest of the entry.
    Entangled(u64),
}

/// What entry `number` changed. `None` if it is damaged, or the entry that it refers to is.
pub fn changes_of(number: u64, entries: &impl Entries) -> Option<Vec<Change>> {
    let entry = entries.entry(number)?;
    if entry.by_reference { entry.implied_changes(entries) } else { Some(entry.changes.clone()) }
}

/// Puts each change's old record back.
pub fn unwind(campaign: &mut Campaign, changes: &[Change]) {
    replay(campaign, &entry::reversed(changes));
}

/// `campaign` as it was before the entries that led up to it, if they can all be read.
pub fn unwound(
    mut campaign: Campaign,
    numbers: RangeInclusive<u64>,
    entries: &impl Entries,
) -> Option<Campaign> {
    for number in numbers.rev() {
        unwind(&mut campaign, &changes_of(number, entries)?);
    }
    Some(campaign)
}

/// The entry that `undo` would take back.
pub fn to_undo(head: &Entry, entries: &impl Entries) -> Result<Arc<Entry>, HistoryError> {
    let target = entries.entry(head.top).ok_or(HistoryError::Damaged(head.top))?;
    if target.kind == EntryKind::Start { Err(HistoryError::NothingToUndo) } else { Ok(target) }
}

/// The entry that `redo` would bring back, and what `redo` would reverse after that.
pub fn to_redo(
    head: &Entry,
    entries: &impl Entries,
) -> Result<(Arc<Entry>, Option<u64>), HistoryError> {
    let undo = head.redo.ok_or(HistoryError::NothingToRedo)?;
    let Some(EntryKind::Undo { of, then, .. }) = entries.entry(undo).map(|entry| entry.kind) else {
        return Err(HistoryError::Damaged(undo));
    };
    Ok((entries.entry(of).ok_or(HistoryError::Damaged(of))?, then))
}

/// The entry to rewind to: the one picked, if it still stands, or else the one that began the
/// scene.
pub fn to_rewind(
    head: &Entry,
    entries: impl Entries,
    picked: Option<u64>,
) -> Result<u64, HistoryError> {
    let mut passed = 0;
    for item in Timeline::new(head, entries).hurried() {
        let entry = match item {
            TimelineItem::Entry(entry) => entry,
            TimelineItem::Damaged(number) => return Err(HistoryError::Damaged(number)),
            TimelineItem::RollTakenBack(_) => continue,
        };
        match picked {
            Some(number) if entry.number < number => break,
            Some(number) if entry.number > number => {}
            None if !entry.events.iter().any(|event| event.starts_scene()) => {}
            _ if passed == 0 => return Err(HistoryError::NothingToRewind),
            _ => return Ok(entry.number),
        }
        passed += usize::from(!matches!(entry.kind, EntryKind::Rewind { .. }));
    }
    Err(picked.map_or(HistoryError::NoScene, HistoryError::DoesNotStand))
}
