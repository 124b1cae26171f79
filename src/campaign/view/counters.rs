//! Counters as lines of a sheet, in JSON and in the log.
//!
//! Invariant: players know of a counter only while it is not secret and its owner is not hidden.

use serde_json::{Value, json};

use super::{
    Presenter, SheetKey, Tone, View,
    json::object,
    sheet::{self, Class, Section, SheetLine},
    wording::Wording,
};
use crate::table::{Character, Counter, Id, Mark};

const SECTION: Section = Section { title: "Counters", class: Class::Records, part: None };

impl View {
    pub fn counter(&self, id: Id) -> Option<&Counter> {
        self.counters.iter().find(|it| it.id == id)
    }

    /// A character's, or with `None` the team's.
    pub fn counters_of(&self, owner: Option<Id>) -> impl Iterator<Item = &Counter> {
        self.counters.iter().filter(move |it| it.owner == owner)
    }

    pub fn counter_lines(&self, owner: Option<Id>) -> impl Iterator<Item = SheetLine> {
        self.counters_of(owner).map(|it| SheetLine {
            figure: Some(it.reading()),
            detail: if it.secret { "secret" } else { "" }.to_owned(),
            ..SheetLine::new(SECTION, it.name.clone(), SheetKey::Counter(it.id))
        })
    }

    /// Every line of a character's sheet, and then their counters.
    pub fn sheet(&self, character: &Character) -> Vec<SheetLine> {
        let mut lines = sheet::lines(character);
        lines.extend(self.counter_lines(Some(character.id)));
        lines
    }

    /// "Heat", or "Ada's Debt".
    pub fn counter_title(&self, counter: &Counter) -> String {
        match counter.owner.and_then(|who| self.cast.get(who)) {
            Some(owner) => format!("{}'s {}", owner.name(), counter.name),
            None => counter.name.to_string(),
        }
    }

    pub(super) fn counters_json(&self, owner: Option<Id>) -> Value {
        object(self.counters_of(owner).map(|it| (&*it.name, json!(it.value))))
    }
}

impl Presenter<'_> {
    pub(super) fn counters(self) -> Vec<Counter> {
        let is_known = |it: &&Counter| {
            (self.is_gm() || !it.secret) && it.owner.is_none_or(|who| self.sees(who))
        };
        self.campaign.counters.iter().filter(is_known).cloned().collect()
    }

    pub(super) fn counted(
        self,
        mark: Mark,
        owner: Option<Id>,
        name: &str,
        change: i32,
        now: i32,
    ) -> Wording {
        let whose = owner.map_or("The team".into(), |who| self.name(who));
        let moved = match change {
            _ if change == now || change == 0 => "is",
            ..0 => "falls to",
            _ => "rises to",
        };
        let text = format!("{whose}'s {} {moved} {now}", self.thing(mark, name));
        let wording = self.marked(mark, Tone::Play, text);
        let is_public = wording.public && owner.is_none_or(|who| self.is_seen(who));
        wording.public_if(is_public)
    }
}
