//! Telling which file this is, and which of its things each heading stands for.

use std::{collections::HashMap, sync::Arc};

use super::{
    Fate, HeadingKind, Origin, PrepChange, PrepPart, Source, fingerprints::Fingerprints,
    source::Entry, thing::name_of, words::Words,
};
use crate::table::{Campaign, Id, Name, fold};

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
        campaign: &Campaign,
        parts: &[PrepPart],
        prints: &[Fingerprints],
    ) -> Vec<Option<usize>> {
        let places = self.entries.iter().enumerate();
        let mut unpaired: HashMap<_, _> =
            places.map(|(place, entry)| ((entry.kind, fold(&entry.title)), place)).collect();
        let mut pairs: Vec<Option<usize>> =
            parts.iter().map(|part| unpaired.remove(&(part.kind(), fold(part.title())))).collect();
        let mut lost: Vec<usize> = unpaired.into_values().collect();
        lost.sort_unstable();
        for (pair, (part, prints)) in
            pairs.iter_mut().zip(parts.iter().zip(prints)).filter(|it| it.0.is_none())
        {
            let (kind, title) = (part.kind(), part.title());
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
        // A light edit can change every paragraph, and still leave most of the words.
        let words_at = |place: usize| (place, Words::of_thing(campaign, self.entries[place].thing));
        let mut lost: Vec<(usize, Words)> = lost.into_iter().map(words_at).collect();
        for (pair, part) in pairs.iter_mut().zip(parts) {
            if pair.is_some() || lost.is_empty() {
                continue;
            }
            let words = Words::of_part(part);
            let same_kind =
                lost.iter().filter(|(place, _)| self.entries[*place].kind == part.kind());
            let alike =
                same_kind.filter_map(|(place, old)| Some((old.mostly_shared(&words)?, *place)));
            *pair = alike.max().map(|(_, place)| place);
            lost.retain(|(place, _)| Some(*place) != *pair);
        }
        pairs
    }

    fn is_much_the_same(&self, prints: &[Fingerprints]) -> bool {
        let before = Fingerprints::all(self.entries.iter().map(|entry| &entry.prints));
        let now = Fingerprints::all(prints.iter());
        2 * before.intersection(&now).count() > now.len().min(before.len())
    }

    /// Whether over a third of its scenes are among these parts. Its other headings count only if
    /// one side has no scene, as each week's file may repeat the same people and places.
    fn lives_on_in(
        &self,
        campaign: &Campaign,
        parts: &[PrepPart],
        prints: &[Fingerprints],
    ) -> bool {
        let has_scenes = self.entries.iter().any(|entry| entry.kind == HeadingKind::Scene)
            && parts.iter().any(|part| part.kind() == HeadingKind::Scene);
        let counts = |kind| !has_scenes || kind == HeadingKind::Scene;
        let is_much_the_same = self.is_much_the_same(prints);
        // A template may give the titles, so a title alone is not enough.
        let is_alike = |entry: &Entry, place: usize| {
            let old = Words::of_thing(campaign, entry.thing);
            is_much_the_same && entry.title.is(parts[place].title())
                || 2 * entry.prints.shared_with(&prints[place]) > entry.prints.len()
                || old.mostly_shared(&Words::of_part(&parts[place])).is_some()
        };
        let pairs = self.pair(campaign, parts, prints).into_iter().enumerate();
        let paired = pairs.filter_map(|(place, pair)| Some((&self.entries[pair?], place)));
        let alike = paired.filter(|&(entry, place)| counts(entry.kind) && is_alike(entry, place));
        let before = self.entries.iter().filter(|entry| counts(entry.kind)).count();
        let now = parts.iter().filter(|part| counts(part.kind())).count();
        3 * alike.count() > before.min(now)
    }
}

impl Origin {
    /// The file that this is a later state of, whose parts now have these fingerprints.
    pub(super) fn among<'c>(
        &self,
        campaign: &'c Campaign,
        parts: &[PrepPart],
        prints: &[Fingerprints],
    ) -> Option<&'c Source> {
        let is_at_path = |source: &Source| self.path.is_some() && source.path == self.path;
        let is_earlier_state = |source: &&Source| {
            (!self.is_name_common || source.is_much_the_same(prints))
                && (!self.is_elsewhere(source) || source.lives_on_in(campaign, parts, prints))
        };
        let mut newest_first = campaign.sources.iter().rev();
        let mut named = newest_first.clone().filter(|source| self.has_name_of(source));
        let in_place = named.clone().find(|source| is_at_path(source));
        in_place.or_else(|| named.find(is_earlier_state)).or_else(|| {
            newest_first
                .find(|it| (is_at_path(it) || self.name.is_none()) && it.is_much_the_same(prints))
        })
    }

    /// For a file that is new, what stays of the last one that had its name.
    pub(super) fn spared(&self, campaign: &Campaign) -> Vec<PrepChange> {
        let namesake =
            campaign.sources.iter().rfind(|it| self.has_name_of(it) && self.is_elsewhere(it));
        let Some(Source { path: Some(path), entries, .. }) = namesake else { return Vec::new() };
        let spared = entries.iter().filter_map(|entry| {
            let name = name_of(campaign, entry.thing)?;
            Some(PrepChange::new(entry.kind, name, Fate::OtherFile(path.clone())))
        });
        spared.collect()
    }

    fn has_name_of(&self, source: &Source) -> bool {
        self.name.as_ref().is_some_and(|name| name.is(&source.name))
    }

    fn is_elsewhere(&self, source: &Source) -> bool {
        self.path.is_some() && source.path.is_some() && self.path != source.path
    }
}

fn share_a_word(one: &str, other: &str) -> bool {
    one.split(' ').any(|word| other.split(' ').any(|its| Name::same(word, its)))
}
