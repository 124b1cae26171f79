//! Lines that a later entry has taken out of the log.
//!
//! Invariant: no entry is ever changed. The entry that takes lines out says which, so they are back
//! as soon as that entry no longer stands.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::table::is_default;

/// Events of an earlier entry that no longer stand. This is part of the save format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retraction {
    pub entry: u64,
    /// Their places in the entry, or `None` for the whole of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Option<BTreeSet<usize>>,
}

/// The retractions met so far on a walk from the newest entry back.
#[derive(Default)]
pub struct Retractions(HashMap<u64, Vec<Retraction>>);

impl Retraction {
    pub fn whole(entry: u64) -> Self {
        Self { entry, events: None }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.entry == other.entry
            && self.events.as_ref().is_none_or(|places| places.iter().any(|&it| other.covers(it)))
    }

    pub fn covers(&self, place: usize) -> bool {
        self.events.as_ref().is_none_or(|places| places.contains(&place))
    }
}

impl Retractions {
    /// Takes note of what `entry` retracts, unless it has been reverted itself.
    pub fn meet(&mut self, entry: &Entry) {
        if !entry.retracts.is_empty() && !self.is_reverted(entry.number) {
            for retraction in &entry.retracts {
                self.0.entry(retraction.entry).or_default().push(retraction.clone());
            }
        }
    }

    pub fn is_reverted(&self, number: u64) -> bool {
        self.of(number).iter().any(|it| it.events.is_none())
    }

    pub fn touches(&self, number: u64) -> bool {
        !self.of(number).is_empty()
    }

    pub fn covers(&self, number: u64, place: usize) -> bool {
        self.of(number).iter().any(|it| it.covers(place))
    }

    /// The entry with only the events that stand.
    pub fn apply(&self, entry: Arc<Entry>) -> Arc<Entry> {
        if !self.touches(entry.number) {
            return entry;
        }
        Arc::new(entry.with_events(|place| !self.covers(entry.number, place)))
    }

    fn of(&self, number: u64) -> &[Retraction] {
        self.0.get(&number).map_or(&[], Vec::as_slice)
    }
}
