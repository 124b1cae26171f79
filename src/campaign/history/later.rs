//! The entries that have come since some other, read a file at a time and through a sieve.

use std::sync::Arc;

use super::{Entry, Sieve};
use crate::table::{Campaign, Event, StoryEvent};

/// How the events that put a scene aside are saved.
const CUTS: [&str; 2] = ["Story(Cut(", "Story(Split("];

pub trait Sifted {
    /// It may hold no more than the sieve catches. `None` if it is damaged.
    fn entry(&self, number: u64, sieve: &Sieve) -> Option<Arc<Entry>>;
}

/// Entries whose changes still stand. Only their numbers are in memory.
pub struct Later<'a> {
    /// Oldest first.
    pub numbers: Vec<u64>,
    /// The scene in question is live, so an entry that only put it aside, or went back to it, is
    /// passed over.
    pub skips_cuts: bool,
    pub entries: &'a dyn Sifted,
}

impl Later<'_> {
    /// Those after entry `number`, oldest first, of which the sieve catches something.
    pub fn caught(&self, number: u64, sieve: Sieve) -> impl DoubleEndedIterator<Item = Arc<Entry>> {
        let entries = (!sieve.is_empty()).then(|| self.sifted(number, sieve)).into_iter().flatten();
        entries.filter(|entry| !entry.events.is_empty() || !entry.changes.is_empty())
    }

    /// The first that ends the scene which was live in `campaign`, after entry `number`.
    pub fn ending(&self, number: u64, campaign: &Campaign) -> Option<u64> {
        let sieve = Sieve::default().with_words(["Episode(", "Scene(", "Ended("]);
        self.caught(number, sieve).find(|entry| entry.ends_scene_of(campaign)).map(|it| it.number)
    }

    pub fn next_episode(&self, number: u64) -> Option<u64> {
        self.first_with(number, &["Episode("], |event| matches!(event, Event::Episode { .. }))
    }

    /// The first after entry `number` to put the scene aside, unless that is live again.
    pub fn cut_away(&self, number: u64) -> Option<u64> {
        let is_cut = |event: &Event| {
            matches!(event, Event::Story(StoryEvent::Cut { .. } | StoryEvent::Split { .. }))
        };
        if self.skips_cuts { None } else { self.first_with(number, &CUTS, is_cut) }
    }

    /// One after which `holds` stops holding, if it does not hold after the last.
    pub fn turning_point(&self, holds: impl Fn(u64) -> bool) -> Option<u64> {
        let numbers: Vec<u64> = self.sifted(0, Sieve::default()).map(|it| it.number).collect();
        numbers.get(numbers.partition_point(|&number| holds(number))).copied()
    }

    fn first_with(&self, number: u64, words: &[&str], is_it: fn(&Event) -> bool) -> Option<u64> {
        let mut caught = self.caught(number, Sieve::default().with_words(words));
        caught.find(|entry| entry.events.iter().any(is_it)).map(|entry| entry.number)
    }

    fn sifted(&self, number: u64, sieve: Sieve) -> impl DoubleEndedIterator<Item = Arc<Entry>> {
        let sieve = if self.skips_cuts { sieve.with_words(CUTS) } else { sieve };
        let since = &self.numbers[self.numbers.partition_point(|&it| it <= number)..];
        let entries = since.iter().filter_map(move |&number| self.entries.entry(number, &sieve));
        entries.filter(|entry| !(self.skips_cuts && is_only_a_cut(entry)))
    }
}

fn is_only_a_cut(entry: &Entry) -> bool {
    matches!(
        entry.events[..],
        [Event::Story(StoryEvent::Cut { .. })]
            | [Event::Scene { .. }, Event::Story(StoryEvent::Split { .. })]
    )
}
