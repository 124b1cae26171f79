//! The trackers that an audience knows of, and counters as lines of a sheet and of the log.

use std::borrow::Cow;

use super::{
    Presenter, SheetKey, Tone, View,
    sheet::{self, Class, Section, SheetLine},
    wording::Wording,
};
use crate::table::{Character, Id, Mark, SceneTrait, Tracked, Tracker, TrackerKind};

const SECTION: Section =
    Section { title: Cow::Borrowed("Counters"), class: Class::Records, part: None };

impl View {
    pub fn tracker(&self, id: Id) -> Option<&Tracker> {
        self.trackers.iter().find(|it| it.id == id)
    }

    /// Those that are no character's.
    pub fn table_trackers(&self) -> impl Iterator<Item = &Tracker> {
        self.trackers.iter().filter(|it| it.owner.is_none())
    }

    /// The same, a kind at a time.
    pub fn table_trackers_by_kind(&self) -> Vec<(TrackerKind, Vec<&Tracker>)> {
        let all: Vec<&Tracker> = self.table_trackers().collect();
        let kinds = all.chunk_by(|a, b| a.kind() == b.kind());
        kinds.map(|alike| (alike[0].kind(), alike.to_vec())).collect()
    }

    pub fn trackers_of(&self, kind: TrackerKind) -> impl Iterator<Item = &Tracker> {
        self.trackers.iter().filter(move |it| it.kind() == kind)
    }

    /// A character's, or with `None` the team's.
    pub fn counters_of(&self, owner: Option<Id>) -> impl Iterator<Item = &Tracker> {
        self.trackers_of(TrackerKind::Counter).filter(move |it| it.owner == owner)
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
    pub fn tracker_title(&self, tracker: &Tracker) -> String {
        match tracker.owner.and_then(|who| self.cast.get(who)) {
            Some(owner) => format!("{}'s {}", owner.name(), tracker.name),
            None => tracker.name.to_string(),
        }
    }
}

impl Presenter<'_> {
    pub(super) fn trackers(self) -> Vec<Tracker> {
        self.campaign.live_trackers().filter(|it| self.knows_of(it)).collect()
    }

    pub(super) fn scene_traits(self) -> Vec<SceneTrait> {
        let all = self.campaign.scene_traits().iter();
        all.filter(|it| self.knows_of(&it.tracker())).cloned().collect()
    }

    pub(crate) fn knows_of(self, tracker: &Tracker) -> bool {
        self.is_gm() || self.campaign.is_public(tracker)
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
