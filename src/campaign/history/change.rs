//! The difference between two campaigns, as records before and after. These types are part of the
//! save format.

use std::{collections::BTreeSet, mem::discriminant};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Sieve;
use crate::{
    games::{cortex, xx24},
    table::{
        Amendment, Campaign, Character, Clock, Counter, Departed, GameState, Holder, HouseRules,
        Id, Keyed, List, Name, Packs, Page, Plan, PlayerNumber, Profile, Renames, Ruling, Safety,
        SceneTrait, Source, Spotlight, Stats, Story, Text, TimedAction, WaitingScene,
        tables::RollTable,
    },
};

/// One record, before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change(Record, Record);

/// Makes [`Record`], and the code that finds and replays each kind, from one table.
///
/// A row is a field, with the name and the type of its record. Rows must cover the struct, so a
/// new field does not compile until it has one.
macro_rules! records {
    ($($part:ty, found by $find:ident, saved at $at:tt {
        values { $($field:ident: $record:ident($value:ty),)* }
        lists { $($list:ident: $(#[$saved:meta])? $item_record:ident($item:ty),)* }
        $(nested { $($nested:ident),* })?
    })*) => {
        /// A part of the campaign that is replaced whole. `None` is a thing that does not exist.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        enum Record {
            $($($record(Box<$value>),)* $($(#[$saved])? $item_record(Id, Option<Box<$item>>),)*)*
            /// Only when a hand edit swaps one game for the other.
            Game(GameState),
            Character(Id, Option<Box<Character>>),
            Profile(Id, Profile),
            #[serde(alias = "FireflySheet")]
            CortexSheet(Id, cortex::Sheet),
            #[serde(alias = "FireflyStanding")]
            CortexStanding(Id, cortex::Standing),
            Xx24Sheet(Id, Box<xx24::Sheet>),
            Xx24Standing(Id, xx24::Standing),
        }

        $(impl Part for $part {
            fn compare(&self, new: &Self, changes: &mut Changes) {
                let Self { $($field,)* $($list,)* $($($nested: _,)*)? } = self;
                $(changes.one($field, &new.$field, |value| Record::$record(Box::new(value)));)*
                $(changes.each($list, &new.$list, Record::$item_record);)*
            }
        })*

        impl Record {
            /// Where it is in the saved form of a campaign, and its own saved form.
            fn saved(&self) -> (Vec<String>, Option<Value>) {
                let part = |id, path: &[&str]| path_to(&["characters"], Some(id), path);
                match self {
                    $($(Self::$record(value) => {
                        (path_to(&$at, None, &[stringify!($field)]), saved(value))
                    })*
                    $(Self::$item_record(id, item) => {
                        let list = [&$at[..], &[stringify!($list)]].concat();
                        (path_to(&list, Some(id), &[]), item.as_ref().and_then(saved))
                    })*)*
                    Self::Game(game) => (path_to(&["game"], None, &[]), saved(game)),
                    Self::Character(id, it) => (part(id, &[]), it.as_ref().and_then(saved)),
                    Self::Profile(id, it) => (part(id, &["profile"]), saved(it)),
                    Self::CortexSheet(id, it) => (part(id, &["stats", "Cortex", "sheet"]), saved(it)),
                    Self::CortexStanding(id, it) => {
                        (part(id, &["stats", "Cortex", "standing"]), saved(it))
                    }
                    Self::Xx24Sheet(id, it) => (part(id, &["stats", "Xx24", "sheet"]), saved(it)),
                    Self::Xx24Standing(id, it) => {
                        (part(id, &["stats", "Xx24", "standing"]), saved(it))
                    }
                }
            }

            /// Makes a sieve catch any record that holds all or part of this one.
            fn caught_by(&self, sieve: Sieve) -> Sieve {
                let part = |sieve: Sieve, name, id| {
                    sieve.with_record(name, id).with_record("Character", id)
                };
                match *self {
                    $($(Self::$record(_) => {
                        sieve.with_words([concat!("(", stringify!($record), "("), "(Game("])
                    })*
                    $(Self::$item_record(id, _) => {
                        sieve.with_record(stringify!($item_record), id).with_words(["(Game("])
                    })*)*
                    Self::Game(_) => sieve.with_words([",changes:["]),
                    Self::Character(id, _) => sieve.with_character(id),
                    Self::Profile(id, _) => part(sieve, "Profile", id),
                    Self::CortexSheet(id, _) | Self::Xx24Sheet(id, _) => part(sieve, "Sheet", id),
                    Self::CortexStanding(id, _) | Self::Xx24Standing(id, _) => {
                        part(sieve, "Standing", id)
                    }
                }
            }

            fn put(self, campaign: &mut Campaign) {
                match self {
                    $($(Self::$record(value) => {
                        if let Some(part) = $find(campaign) {
                            part.$field = *value;
                        }
                    })*
                    $(Self::$item_record(id, item) => {
                        if let Some(part) = $find(campaign) {
                            put(&mut part.$list, id, item);
                        }
                    })*)*
                    Self::Game(game) => campaign.game = game,
                    Self::Character(id, character) => put(&mut campaign.characters, id, character),
                    Self::Profile(id, _)
                    | Self::CortexSheet(id, _)
                    | Self::CortexStanding(id, _)
                    | Self::Xx24Sheet(id, _)
                    | Self::Xx24Standing(id, _) => {
                        if let Some(character) = campaign.characters.get_mut(id) {
                            self.put_on(character);
                        }
                    }
                }
            }
        }
    };
}

records! {
    Campaign, found by whole, saved at [] {
        values {
            title: Title(Name),
            house_rules: HouseRules(HouseRules),
            story: Story(Story),
            safety: Safety(Safety),
            spotlight: Spotlight(Spotlight),
        }
        lists {
            clocks: Clock(Clock),
            counters: Counter(Counter),
            plans: Plan(Plan),
            waiting: Waiting(WaitingScene),
            pages: Page(Page),
            sources: Source(Source),
            tables: Table(RollTable),
            rulings: Ruling(Ruling),
            departed: Departed(Departed),
            amendments: Amendment(Amendment),
            renames: Renames(Renames),
            numbers: #[serde(alias = "Hotkeys")] Number(PlayerNumber),
        }
        nested { characters, game }
    }
    cortex::State, found by cortex_table, saved at ["game", "Cortex"] {
        values {
            edition: Edition(cortex::Edition),
            bank: Bank(u32),
            roll: Contest(Option<cortex::Contest>),
            turn: Turn(Option<cortex::TurnOrder>),
            last_stakes: LastStakes(Vec<cortex::PoolDie>),
            last_raised: LastRaised(Option<cortex::Contest>),
            timed: Timed(Option<TimedAction>),
            packs: CortexPacks(cortex::pack::Stack),
        }
        lists {
            traits: SceneTrait(SceneTrait),
            pools: NamedPool(cortex::NamedPool),
        }
    }
    xx24::State, found by xx24_table, saved at ["game", "Xx24"] {
        values {
            goal: Goal(Option<Text>),
            roll: Risk(Option<xx24::Risk>),
            packs: Packs(Packs),
            work: Work(xx24::Work),
        }
        lists {}
    }
}

/// A struct that has rows in the table of records.
trait Part {
    fn compare(&self, new: &Self, changes: &mut Changes);
}

fn whole(campaign: &mut Campaign) -> Option<&mut Campaign> {
    Some(campaign)
}

fn cortex_table(campaign: &mut Campaign) -> Option<&mut cortex::State> {
    if let GameState::Cortex(table) = &mut campaign.game { Some(table) } else { None }
}

fn xx24_table(campaign: &mut Campaign) -> Option<&mut xx24::State> {
    if let GameState::Xx24(table) = &mut campaign.game { Some(table) } else { None }
}

/// The changes that turn `old` into `new`.
pub fn diff(old: &Campaign, new: &Campaign) -> Vec<Change> {
    let mut changes = Changes(Vec::new());
    old.compare(new, &mut changes);
    for id in ids(&old.characters, &new.characters) {
        let before = old.characters.get(id);
        if !before.is_some_and(|it| new.characters.shares(it)) {
            changes.character(id, before, new.characters.get(id));
        }
    }
    match (&old.game, &new.game) {
        (GameState::Cortex(old), GameState::Cortex(new)) => old.compare(new, &mut changes),
        (GameState::Xx24(old), GameState::Xx24(new)) => old.compare(new, &mut changes),
        (old, new) => changes.one(old, new, Record::Game),
    }
    changes.0
}

/// Puts each change's new record in place. One for a character who is not there is passed over.
pub fn replay(campaign: &mut Campaign, changes: &[Change]) {
    for Change(_, after) in changes {
        after.clone().put(campaign);
    }
}

impl Change {
    /// Two records that an older format told apart may be the same today.
    pub(super) fn read_all<'de, D: Deserializer<'de>>(saved: D) -> Result<Vec<Self>, D::Error> {
        let mut all = Vec::<Self>::deserialize(saved)?;
        all.retain(|Self(before, after)| before != after);
        Ok(all)
    }

    /// The episode and the scene as they were, if that is what changed.
    pub fn story_before(&self) -> Option<&Story> {
        if let Record::Story(story) = &self.0 { Some(story) } else { None }
    }

    /// The campaign's title as it was, if that is what changed.
    pub fn title_before(&self) -> Option<&Name> {
        if let Record::Title(title) = &self.0 { Some(title) } else { None }
    }

    /// The record's path in the saved form of a campaign, and that form of it before and after.
    pub(super) fn saved(&self) -> (Vec<String>, [Option<Value>; 2]) {
        let ((path, before), (_, after)) = (self.0.saved(), self.1.saved());
        (path, [before, after])
    }

    /// Makes a sieve catch whatever else changes this record.
    pub(super) fn caught_by(&self, sieve: Sieve) -> Sieve {
        self.0.caught_by(sieve)
    }

    pub(super) fn reversed(&self) -> Self {
        Self(self.1.clone(), self.0.clone())
    }
}

struct Changes(Vec<Change>);

impl Changes {
    fn one<T: Clone + PartialEq>(&mut self, old: &T, new: &T, record: impl Fn(T) -> Record) {
        if old != new {
            self.0.push(Change(record(old.clone()), record(new.clone())));
        }
    }

    fn each<T: Clone + PartialEq + Keyed>(
        &mut self,
        old: &List<T>,
        new: &List<T>,
        record: fn(Id, Option<Box<T>>) -> Record,
    ) {
        for id in ids(old, new) {
            self.one(&old.get(id), &new.get(id), |it| record(id, it.cloned().map(Box::new)));
        }
    }

    fn character(&mut self, id: Id, old: Option<&Character>, new: Option<&Character>) {
        let Some((old, new)) =
            old.zip(new).filter(|(old, new)| discriminant(&old.stats) == discriminant(&new.stats))
        else {
            return self.one(&old, &new, |it| Record::Character(id, it.cloned().map(Box::new)));
        };
        let Character { id: _, profile, stats } = old;
        self.one(profile, &new.profile, |it| Record::Profile(id, it));
        match stats {
            Stats::Cortex { sheet, standing } => {
                let Ok(new) = new.cortex() else { return };
                self.one(sheet, new.sheet, |it| Record::CortexSheet(id, it));
                self.one(standing, new.standing, |it| Record::CortexStanding(id, it));
            }
            Stats::Xx24 { sheet, standing } => {
                let Ok(new) = new.xx24() else { return };
                self.one(sheet, new.sheet, |it| Record::Xx24Sheet(id, Box::new(it)));
                self.one(standing, new.standing, |it| Record::Xx24Standing(id, it));
            }
        }
    }
}

fn saved(value: &impl Serialize) -> Option<Value> {
    serde_json::to_value(value).ok()
}

fn path_to(outer: &[&str], id: Option<&Id>, inner: &[&str]) -> Vec<String> {
    let steps = |steps: &[&str]| steps.iter().map(|&step| step.to_owned()).collect::<Vec<_>>();
    [steps(outer), Vec::from_iter(id.map(Id::to_string)), steps(inner)].concat()
}

fn ids<T: Keyed>(old: &[T], new: &[T]) -> BTreeSet<Id> {
    old.iter().chain(new.iter()).map(Keyed::id).collect()
}

impl Record {
    fn put_on(self, character: &mut Character) {
        match (self, &mut character.stats) {
            (Self::Profile(_, new), _) => character.profile = new,
            (Self::CortexSheet(_, new), Stats::Cortex { sheet, .. }) => *sheet = new,
            (Self::CortexStanding(_, new), Stats::Cortex { standing, .. }) => *standing = new,
            (Self::Xx24Sheet(_, new), Stats::Xx24 { sheet, .. }) => *sheet = *new,
            (Self::Xx24Standing(_, new), Stats::Xx24 { standing, .. }) => *standing = new,
            _ => {}
        }
    }
}

fn put<T: Keyed>(list: &mut List<T, impl Holder<T>>, id: Id, item: Option<Box<T>>) {
    match item {
        Some(item) => list.put(*item),
        None => drop(list.take(id)),
    }
}
