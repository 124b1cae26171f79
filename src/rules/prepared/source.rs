//! What the campaign remembers of each file of prep. These types are part of the save format.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::merge::Fingerprints;
use crate::rules::{Campaign, Id, Name, fold, is_default, list::keyed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub id: Id,
    /// Its first top heading, or else its name.
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// Of the text that was last taken in.
    pub digest: String,
    /// What the GM has said that some of its headings are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Vec<(Name, HeadingKind)>,
    /// Shared, so that an action neither copies nor compares them.
    #[serde(serialize_with = "write_shared", deserialize_with = "read_shared")]
    pub(super) entries: Arc<Vec<Entry>>,
}

/// What one heading was over at the last import, and what it became.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub kind: HeadingKind,
    pub title: Name,
    pub thing: Id,
    pub prints: Fingerprints,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handouts: Vec<Id>,
    /// Who plays each name in a scene's cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast: Vec<(Name, Vec<Id>)>,
}

/// In the order in which they are taken in, as a scene needs its cast and its pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum HeadingKind {
    Character,
    Table,
    Page,
    Handout,
    Scene,
}

/// Where some prep has come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Its first top heading, or else its file's name. A piece that was pasted may have neither.
    pub name: Option<Name>,
    /// The name is the first of several top headings, as every file made from one template has.
    pub is_name_common: bool,
    pub path: Option<String>,
    pub digest: String,
    pub choices: Vec<(Name, HeadingKind)>,
}

keyed!(Source);

impl HeadingKind {
    pub const ALL: [Self; 5] =
        [Self::Scene, Self::Handout, Self::Page, Self::Character, Self::Table];

    pub fn word(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Table => "table",
            Self::Page => "page",
            Self::Handout => "handout",
            Self::Scene => "scene",
        }
    }
}

impl Source {
    pub(super) fn things(&self) -> impl Iterator<Item = Id> {
        self.entries.iter().map(|entry| entry.thing)
    }

    /// Without those whom a rewind from `now` has left out, so that the file brings them in again.
    pub fn rewound(&self, now: &Campaign, then: &Campaign) -> Self {
        let is_lost = |who| now.characters.get(who).is_some() && then.characters.get(who).is_none();
        let entries = self.entries.iter().filter(|entry| !is_lost(entry.thing));
        Self { entries: Arc::new(entries.cloned().collect()), ..self.clone() }
    }

    /// For each heading of the file as it is, the place of its entry. One whose title is new is
    /// the entry that has lost its heading, if they hold much the same.
    pub(super) fn pair(
        &self,
        headings: &[(HeadingKind, &Name, &Fingerprints)],
    ) -> Vec<Option<usize>> {
        let places = self.entries.iter().enumerate();
        let mut unpaired: HashMap<_, _> =
            places.map(|(place, entry)| ((entry.kind, fold(&entry.title)), place)).collect();
        let mut pairs: Vec<Option<usize>> = headings
            .iter()
            .map(|&(kind, title, _)| unpaired.remove(&(kind, fold(title))))
            .collect();
        let mut lost: Vec<usize> = unpaired.into_values().collect();
        lost.sort_unstable();
        for (pair, &(kind, title, prints)) in
            pairs.iter_mut().zip(headings).filter(|it| it.0.is_none())
        {
            let likeness = |&place: &usize| {
                let entry = &self.entries[place];
                let shared = if entry.kind == kind { entry.prints.shared_with(prints) } else { 0 };
                // Many characters have the same dice.
                let is_alike = match kind {
                    HeadingKind::Character if !share_a_word(&entry.title, title) => {
                        entry.prints == *prints
                    }
                    _ => 2 * shared >= prints.len().min(entry.prints.len()),
                };
                (shared > 0 && is_alike).then_some((shared, std::cmp::Reverse(place)))
            };
            *pair = lost.iter().filter_map(likeness).max().map(|(_, place)| place.0);
            lost.retain(|place| Some(*place) != *pair);
        }
        pairs
    }
}

impl Origin {
    /// The file that this is a later state of, whose parts now have these fingerprints.
    pub(super) fn among<'c>(
        &self,
        sources: &'c [Source],
        prints: &[Fingerprints],
    ) -> Option<&'c Source> {
        let is_much_the_same = |source: &Source| {
            let before = Fingerprints::all(source.entries.iter().map(|entry| &entry.prints));
            let now = Fingerprints::all(prints.iter());
            2 * before.intersection(&now).count() > now.len().min(before.len())
        };
        let is_at_path = |source: &Source| self.path.is_some() && source.path == self.path;
        let is_named = |source: &Source| self.name.as_ref().is_some_and(|it| it.is(&source.name));
        let mut newest_first = sources.iter().rev();
        newest_first
            .clone()
            .find(|it| {
                is_named(it) && (!self.is_name_common || is_at_path(it) || is_much_the_same(it))
            })
            .or_else(|| {
                newest_first
                    .find(|it| (is_at_path(it) || self.name.is_none()) && is_much_the_same(it))
            })
    }
}

fn share_a_word(one: &str, other: &str) -> bool {
    one.split(' ').any(|word| other.split(' ').any(|its| Name::same(word, its)))
}

fn write_shared<S: Serializer>(
    entries: &Arc<Vec<Entry>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    entries.as_slice().serialize(serializer)
}

fn read_shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Vec<Entry>>, D::Error> {
    Vec::deserialize(deserializer).map(Arc::new)
}
