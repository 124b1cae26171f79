//! A three-way merge of the file as it was, the file as it is, and the campaign.
//!
//! The file as it was is kept only as a fingerprint of each paragraph, clue, trait and the like.
//! That is enough to tell who changed what, and does not double the size of the campaign.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    Embedded, SceneDraft,
    fingerprints::{Fingerprints, fingerprint},
    words::Words,
};
use crate::table::{
    Attachment, Clue, Plan, Refusal, Result, Text, limits,
    prose::{self, Medium},
};

/// "Ours" is the campaign's, and "theirs" the file's.
pub struct Merge<'a> {
    base: &'a Fingerprints,
    theirs: Vec<u32>,
    /// How many pieces both have alike.
    pub shared: usize,
    /// How many were taken from the file.
    pub taken: usize,
    /// How many that were written at the table stay.
    pub own: usize,
    /// How many that were changed at the table gave way to the file's. None of them is a text.
    pub overruled: usize,
}

impl<'a> Merge<'a> {
    pub fn new(base: &'a Fingerprints) -> Self {
        Self { base, theirs: Vec::new(), shared: 0, taken: 0, own: 0, overruled: 0 }
    }

    /// Of all that the file has been seen to hold.
    pub fn fingerprints(self) -> Fingerprints {
        Fingerprints(self.theirs)
    }

    /// Notes a piece that the file holds, and says whether it is new or changed there.
    pub fn is_new(&mut self, field: &str, theirs: &impl Serialize) -> bool {
        let print = fingerprint(field, theirs);
        self.theirs.push(print);
        !self.base.has(print)
    }

    fn is_own(&self, field: &str, ours: &impl Serialize) -> bool {
        !self.base.has(fingerprint(field, ours))
    }

    pub fn value<T: Serialize + PartialEq>(
        &mut self,
        field: &str,
        ours: &mut Option<T>,
        theirs: Option<T>,
    ) {
        let mut list = Vec::from_iter(ours.take());
        self.list(field, &mut list, Vec::from_iter(theirs), |_, _| true);
        *ours = list.pop();
    }

    /// In the file's order, with each item that only we have after the one that it followed.
    pub fn list<T: Serialize + PartialEq>(
        &mut self,
        field: &str,
        ours: &mut Vec<T>,
        theirs: Vec<T>,
        is_same: impl Fn(&T, &T) -> bool,
    ) {
        let mut left: Vec<Option<T>> = ours.drain(..).map(Some).collect();
        // Each item, with its place in our list if it had one.
        let mut merged: Vec<(T, Option<usize>)> = Vec::new();
        for item in theirs {
            let is_new = self.is_new(field, &item);
            let place =
                left.iter().position(|old| old.as_ref().is_some_and(|old| is_same(old, &item)));
            match place.and_then(|place| left[place].take()) {
                Some(old) if old == item || !is_new => {
                    *if old == item { &mut self.shared } else { &mut self.own } += 1;
                    merged.push((old, place));
                }
                old if is_new => {
                    self.taken += 1;
                    self.overruled += usize::from(old.is_some_and(|old| self.is_own(field, &old)));
                    merged.push((item, place));
                }
                // It was removed at the table.
                _ => {}
            }
        }
        let mut at = 0;
        for (place, item) in left.into_iter().enumerate() {
            match item {
                None => {
                    at = merged.iter().position(|it| it.1 == Some(place)).map_or(at, |it| it + 1)
                }
                Some(item) if self.is_own(field, &item) => {
                    self.own += 1;
                    at += merged[at..].iter().take_while(|it| it.1.is_none()).count();
                    merged.insert(at, (item, Some(place)));
                    at += 1;
                }
                Some(_) => {}
            }
        }
        ours.extend(merged.into_iter().map(|(item, _)| item));
    }

    /// The GM's own text, paragraph by paragraph. One that both changed is there twice.
    pub fn notes(&mut self, field: &str, ours: &mut Option<Text>, theirs: Option<&Text>) -> Result {
        self.paragraphs(field, ours, theirs, |text| text.split("\n\n").collect())
    }

    /// The same for a text that players may come to read.
    pub fn text(&mut self, field: &str, ours: &mut Option<Text>, theirs: Option<&Text>) -> Result {
        self.paragraphs(field, ours, theirs, prose::paragraphs)
    }

    fn paragraphs(
        &mut self,
        field: &str,
        ours: &mut Option<Text>,
        theirs: Option<&Text>,
        split: fn(&str) -> Vec<&str>,
    ) -> Result {
        let before = ours.clone();
        let [old, new] = [before.as_ref(), theirs]
            .map(|text| counted(text.map(|text| split(text)).unwrap_or_default()));
        let mut merged = old.clone();
        self.list(field, &mut merged, new.clone(), |one, other| one == other);
        if merged == new {
            *ours = theirs.cloned();
        } else if merged != old {
            let paragraphs: Vec<String> =
                merged.into_iter().map(|(text, _)| closed(text)).collect();
            let what = "characters in a text that was changed both in the file and at the table";
            let too_long = Refusal::Limit { what, most: limits::TEXT };
            let text = (!paragraphs.is_empty()).then(|| Text::new(&paragraphs.join("\n\n")));
            *ours = text.transpose().or(Err(too_long))?;
        }
        Ok(())
    }

    pub fn picture(&mut self, ours: &mut Option<Attachment>, theirs: &Embedded) {
        if *theirs == Embedded::Unread {
            return;
        }
        // One that the GM has kept back stays so when its file is redrawn.
        let is_kept_back = ours.as_ref().is_some_and(|it| it.waits && self.is_own("picture", it));
        self.value("picture", ours, theirs.found().cloned());
        ours.iter_mut().for_each(|picture| picture.waits |= is_kept_back);
    }

    /// All of a scene but its cast and its handouts.
    pub fn scene(&mut self, plan: &mut Plan, scene: &SceneDraft) -> Result {
        self.value("act", &mut plan.act, scene.act.clone());
        self.text("aloud", &mut plan.aloud, scene.aloud.as_ref())?;
        self.notes("text", &mut plan.text, scene.text.as_ref())?;
        self.list("trait", &mut plan.traits, scene.traits.clone(), |a, b| a.name.is(&b.name));
        self.list("clock", &mut plan.clocks, scene.clocks.clone(), |a, b| a.name.is(&b.name));
        self.list("pool", &mut plan.pools, scene.pools.clone(), |a, b| a.name.is(&b.name));
        self.picture(&mut plan.picture, &scene.picture);
        self.value("timed", &mut plan.timed, scene.timed.clone());
        let mut texts = plan.clues.iter().map(|clue| clue.text.clone()).collect();
        self.list("clue", &mut texts, scene.clues.clone(), |one, other| one == other);
        plan.clues = with_found(texts, std::mem::take(&mut plan.clues));
        Ok(())
    }
}

/// Each with how many like it came before, so that a paragraph can be there twice.
fn counted(paragraphs: Vec<&str>) -> Vec<(&str, usize)> {
    let mut seen = HashMap::new();
    let count = |text| (text, *seen.entry(text).and_modify(|count| *count += 1).or_insert(0));
    paragraphs.into_iter().map(count).collect()
}

/// A comment or a fence that was left open would turn the next one inside out.
fn closed(paragraph: &str) -> String {
    let open = ["%%", "```"].into_iter().filter(|mark| paragraph.matches(mark).count() % 2 == 1);
    open.fold(paragraph.to_owned(), |text, mark| text + "\n" + mark)
}

/// A clue that has been found stays, whatever the file does. With words added or cut it is the same
/// clue, and players keep what they were shown. With one word for another it may be a new fact.
fn with_found(texts: Vec<Text>, old: Vec<Clue>) -> Vec<Clue> {
    let as_it_was = |text: &Text| old.iter().find(|clue| clue.text == *text);
    let shown = |text: &Text| {
        Words::of(prose::for_players(text, Medium::Clue).as_deref().unwrap_or_default())
    };
    let gone = old.iter().filter(|clue| clue.found.is_some() && !texts.contains(&clue.text));
    let kept =
        |text: &Text| as_it_was(text).cloned().unwrap_or(Clue { text: text.clone(), found: None });
    let mut clues: Vec<Clue> = texts.iter().map(kept).collect();
    for found in gone {
        let words = shown(&found.text);
        let new = clues.iter_mut().filter(|it| it.found.is_none() && as_it_was(&it.text).is_none());
        let reworded = new.filter_map(|clue| Some((words.added_or_cut(&shown(&clue.text))?, clue)));
        match reworded.min_by_key(|(count, _)| *count) {
            Some((_, clue)) => clue.found.clone_from(&found.found),
            None => clues.push(found.clone()),
        }
    }
    clues
}
