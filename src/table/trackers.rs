//! Trackers: the named things on the table that go up and down, and that can be kept secret.
//!
//! Each kind is saved in a list of its own. Hiding, renaming, clearing and every view go through
//! [`Tracker`], so a new kind needs only a [`Gauge`], an `impl Tracked` and its list named here.

use serde::{Deserialize, Serialize};

use super::{Campaign, Clock, Counter, Die, Id, Keyed, List, Name, SceneTrait};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracker {
    pub id: Id,
    /// The character whose it is. With none, it is the whole table's.
    pub owner: Option<Id>,
    pub name: Name,
    pub secret: bool,
    pub gauge: Gauge,
}

/// What a tracker measures, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gauge {
    Clock {
        filled: u16,
        segments: u16,
    },
    Counter {
        value: i32,
        min: Option<i32>,
        max: Option<i32>,
    },
    SceneTrait(Die),
    /// Largest first.
    Pool(Vec<Die>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackerKind {
    Clock,
    Counter,
    SceneTrait,
    Pool,
}

/// The saved form of one kind of tracker.
pub(crate) trait Tracked {
    fn tracker(&self) -> Tracker;
    fn name(&self) -> &Name;
    fn name_and_secrecy(&mut self) -> (&mut Name, &mut bool);
}

/// A list of trackers, whatever their kind.
pub(crate) trait TrackerList {
    fn all(&self) -> Vec<Tracker>;
    fn by_id(&self, id: Id) -> Option<&dyn Tracked>;
    fn by_id_mut(&mut self, id: Id) -> Option<&mut dyn Tracked>;
    fn remove(&mut self, id: Id);
}

impl Campaign {
    /// The campaign's own lists and the live scene's, in the order in which screens show them.
    fn live_lists(&self) -> Vec<&dyn TrackerList> {
        let mut lists: Vec<&dyn TrackerList> = vec![&self.clocks, &self.counters];
        lists.extend(self.rules().game().trackers(&self.game));
        lists
    }

    fn lists(&self) -> Vec<&dyn TrackerList> {
        let mut lists = self.live_lists();
        lists.extend(self.waiting.iter().map(|scene| &scene.setting.traits as &dyn TrackerList));
        lists
    }

    fn lists_mut(&mut self) -> Vec<&mut dyn TrackerList> {
        let game = self.rules().game();
        let mut lists: Vec<&mut dyn TrackerList> = vec![&mut self.clocks, &mut self.counters];
        lists.extend(game.trackers_mut(&mut self.game));
        let waiting = self.waiting.iter_mut();
        lists.extend(waiting.map(|scene| &mut scene.setting.traits as &mut dyn TrackerList));
        lists
    }

    /// Every tracker, those of waiting scenes too.
    pub fn trackers(&self) -> impl Iterator<Item = Tracker> {
        self.lists().into_iter().flat_map(TrackerList::all)
    }

    /// Those that are in play now.
    pub fn live_trackers(&self) -> impl Iterator<Item = Tracker> {
        self.live_lists().into_iter().flat_map(TrackerList::all)
    }

    pub fn tracker(&self, id: Id) -> Option<Tracker> {
        self.lists().into_iter().find_map(|list| list.by_id(id)).map(Tracked::tracker)
    }

    /// The name of a tracker that is still there.
    pub fn name_of(&self, id: Id) -> Option<&Name> {
        self.lists().into_iter().find_map(|list| list.by_id(id)).map(Tracked::name)
    }

    /// Whether players may know of a tracker: it is not secret, and its owner is not hidden.
    pub fn is_public(&self, tracker: &Tracker) -> bool {
        let is_seen = |owner| self.characters.get(owner).is_some_and(|it| !it.profile.hidden);
        !tracker.secret && tracker.owner.is_none_or(is_seen)
    }

    /// `name`, numbered if another tracker in the same list and of the same owner has it.
    pub fn free_name(&self, tracker: &Tracker, name: &Name) -> Name {
        let list = self.lists().into_iter().find(|list| list.by_id(tracker.id).is_some());
        let mut others = list.map(TrackerList::all).unwrap_or_default();
        others.retain(|other| other.id != tracker.id && other.owner == tracker.owner);
        name.numbered(|name| others.iter().any(|other| other.name.is(name)))
    }

    pub(super) fn tracker_name_and_secrecy(&mut self, id: Id) -> Option<(&mut Name, &mut bool)> {
        let found = self.lists_mut().into_iter().find_map(|list| list.by_id_mut(id));
        found.map(|tracked| tracked.name_and_secrecy())
    }

    pub(super) fn remove_tracker(&mut self, id: Id) {
        self.lists_mut().into_iter().for_each(|list| list.remove(id));
    }
}

impl Tracker {
    pub fn kind(&self) -> TrackerKind {
        match self.gauge {
            Gauge::Clock { .. } => TrackerKind::Clock,
            Gauge::Counter { .. } => TrackerKind::Counter,
            Gauge::SceneTrait(_) => TrackerKind::SceneTrait,
            Gauge::Pool(_) => TrackerKind::Pool,
        }
    }

    /// "2/4", "7" or "d8".
    pub fn reading(&self) -> String {
        match &self.gauge {
            Gauge::Clock { filled, segments } => format!("{filled}/{segments}"),
            Gauge::Counter { value, max: Some(max), .. } => format!("{value}/{max}"),
            Gauge::Counter { value, max: None, .. } => value.to_string(),
            Gauge::SceneTrait(die) => die.to_string(),
            Gauge::Pool(dice) if dice.is_empty() => "empty".to_owned(),
            Gauge::Pool(dice) => dice.iter().map(|die| die.word()).collect::<Vec<_>>().join(" "),
        }
    }

    /// The same, for a sentence: a clock is "2 of 4".
    pub fn spoken_reading(&self) -> String {
        match self.gauge {
            Gauge::Clock { filled, segments } => format!("{filled} of {segments}"),
            _ => self.reading(),
        }
    }

    pub fn is_running_clock(&self) -> bool {
        matches!(self.gauge, Gauge::Clock { filled, segments } if filled < segments)
    }
}

impl TrackerKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Counter => "counter",
            Self::SceneTrait => "scene trait",
            Self::Pool => "pool",
        }
    }

    /// What the players' screen and the phones list them under.
    pub fn topic(self) -> &'static str {
        match self {
            Self::Clock => "Clocks",
            Self::Counter => "Team",
            Self::SceneTrait => "Scene",
            Self::Pool => "Pools",
        }
    }
}

impl<T: Keyed + Tracked> TrackerList for List<T> {
    fn all(&self) -> Vec<Tracker> {
        self.iter().map(T::tracker).collect()
    }

    fn by_id(&self, id: Id) -> Option<&dyn Tracked> {
        Some(self.get(id)?)
    }

    fn by_id_mut(&mut self, id: Id) -> Option<&mut dyn Tracked> {
        Some(self.get_mut(id)?)
    }

    fn remove(&mut self, id: Id) {
        self.take(id);
    }
}

impl Tracked for Clock {
    fn tracker(&self) -> Tracker {
        let Self { id, name, secret, filled, segments } = self.clone();
        Tracker { id, owner: None, name, secret, gauge: Gauge::Clock { filled, segments } }
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_and_secrecy(&mut self) -> (&mut Name, &mut bool) {
        (&mut self.name, &mut self.secret)
    }
}

impl Tracked for Counter {
    fn tracker(&self) -> Tracker {
        let Self { id, name, secret, owner, value, min, max } = self.clone();
        Tracker { id, owner, name, secret, gauge: Gauge::Counter { value, min, max } }
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_and_secrecy(&mut self) -> (&mut Name, &mut bool) {
        (&mut self.name, &mut self.secret)
    }
}

impl Tracked for SceneTrait {
    fn tracker(&self) -> Tracker {
        let Self { id, name, secret, die } = self.clone();
        Tracker { id, owner: None, name, secret, gauge: Gauge::SceneTrait(die) }
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_and_secrecy(&mut self) -> (&mut Name, &mut bool) {
        (&mut self.name, &mut self.secret)
    }
}
