//! The difference between two campaigns, as records before and after. These types are part of the
//! save format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::{
    Amendment, Campaign, Character, Clock, Counter, Departed, Game, Holder, HouseRules, Id, KeySet,
    Keyed, List, Name, Page, Plan, Profile, Renames, Ruling, Safety, SceneTrait, Spotlight, Stats,
    Story, Text, WaitingScene, firefly, tables::RollTable, xx24,
};

/// One record, before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change(Record, Record);

/// A part of the campaign that is replaced whole. `None` is a thing that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Record {
    Title(Name),
    HouseRules(HouseRules),
    Story(Story),
    Safety(Safety),
    Spotlight(Spotlight),
    Clock(Id, Option<Clock>),
    Counter(Id, Option<Counter>),
    Plan(Id, Option<Plan>),
    Waiting(Id, Option<Box<WaitingScene>>),
    Page(Id, Option<Page>),
    Table(Id, Option<RollTable>),
    Ruling(Id, Option<Ruling>),
    Departed(Id, Option<Departed>),
    Amendment(Id, Option<Amendment>),
    Renames(Id, Option<Renames>),
    Hotkeys(Id, Option<KeySet>),

    Character(Id, Option<Box<Character>>),
    Profile(Id, Profile),
    FireflySheet(Id, firefly::Sheet),
    FireflyStanding(Id, firefly::Standing),
    Xx24Sheet(Id, Box<xx24::Sheet>),
    Xx24Standing(Id, xx24::Standing),

    /// Only when a hand edit swaps one game for the other.
    Game(Game),
    Bank(u32),
    SceneTrait(Id, Option<SceneTrait>),
    Contest(Option<Box<firefly::Contest>>),
    Turn(Option<firefly::TurnOrder>),
    LastStakes(Vec<firefly::PoolDie>),
    LastRaised(Option<Box<firefly::Contest>>),
    Timed(Option<firefly::TimedAction>),
    Goal(Option<Text>),
    Risk(Option<xx24::Risk>),
    Packs(crate::rules::Packs),
    Work(xx24::Work),
}

/// The changes that turn `old` into `new`.
pub fn diff(old: &Campaign, new: &Campaign) -> Vec<Change> {
    let mut changes = Changes(Vec::new());
    changes.one(&old.title, &new.title, Record::Title);
    changes.one(&old.house_rules, &new.house_rules, Record::HouseRules);
    changes.one(&old.story, &new.story, Record::Story);
    changes.one(&old.safety, &new.safety, Record::Safety);
    changes.one(&old.spotlight, &new.spotlight, Record::Spotlight);
    changes.each(&old.clocks, &new.clocks, Record::Clock);
    changes.each(&old.counters, &new.counters, Record::Counter);
    changes.each(&old.plans, &new.plans, Record::Plan);
    changes.each(&old.waiting, &new.waiting, |id, it| Record::Waiting(id, it.map(Box::new)));
    changes.each(&old.pages, &new.pages, Record::Page);
    changes.each(&old.tables, &new.tables, Record::Table);
    changes.each(&old.rulings, &new.rulings, Record::Ruling);
    changes.each(&old.departed, &new.departed, Record::Departed);
    changes.each(&old.amendments, &new.amendments, Record::Amendment);
    changes.each(&old.renames, &new.renames, Record::Renames);
    changes.each(&old.hotkeys, &new.hotkeys, Record::Hotkeys);
    for id in ids(&old.characters, &new.characters) {
        let before = old.characters.get(id);
        if !before.is_some_and(|it| new.characters.shares(it)) {
            changes.character(id, before, new.characters.get(id));
        }
    }
    match (&old.game, &new.game) {
        (Game::Firefly(old), Game::Firefly(new)) => {
            changes.one(&old.bank, &new.bank, Record::Bank);
            changes.each(&old.traits, &new.traits, Record::SceneTrait);
            changes.one(&old.roll, &new.roll, |roll| Record::Contest(roll.map(Box::new)));
            changes.one(&old.turn, &new.turn, Record::Turn);
            changes.one(&old.last_stakes, &new.last_stakes, Record::LastStakes);
            changes
                .one(&old.last_raised, &new.last_raised, |it| Record::LastRaised(it.map(Box::new)));
            changes.one(&old.timed, &new.timed, Record::Timed);
        }
        (Game::Xx24(old), Game::Xx24(new)) => {
            changes.one(&old.goal, &new.goal, Record::Goal);
            changes.one(&old.roll, &new.roll, Record::Risk);
            changes.one(&old.packs, &new.packs, Record::Packs);
            changes.one(&old.work, &new.work, Record::Work);
        }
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
    /// The episode and the scene as they were, if that is what changed.
    pub fn story_before(&self) -> Option<&Story> {
        if let Record::Story(story) = &self.0 { Some(story) } else { None }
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
        record: fn(Id, Option<T>) -> Record,
    ) {
        for id in ids(old, new) {
            self.one(&old.get(id), &new.get(id), |it| record(id, it.cloned()));
        }
    }

    fn character(&mut self, id: Id, old: Option<&Character>, new: Option<&Character>) {
        let Some((old, new)) =
            old.zip(new).filter(|(old, new)| old.stats.rules() == new.stats.rules())
        else {
            return self.one(&old, &new, |it| Record::Character(id, it.cloned().map(Box::new)));
        };
        self.one(&old.profile, &new.profile, |it| Record::Profile(id, it));
        if let (Ok(old), Ok(new)) = (old.firefly(), new.firefly()) {
            self.one(old.sheet, new.sheet, |it| Record::FireflySheet(id, it));
            self.one(old.standing, new.standing, |it| Record::FireflyStanding(id, it));
        }
        if let (Ok(old), Ok(new)) = (old.xx24(), new.xx24()) {
            self.one(old.sheet, new.sheet, |it| Record::Xx24Sheet(id, Box::new(it)));
            self.one(old.standing, new.standing, |it| Record::Xx24Standing(id, it));
        }
    }
}

fn ids<T: Keyed>(old: &[T], new: &[T]) -> BTreeSet<Id> {
    old.iter().chain(new.iter()).map(Keyed::id).collect()
}

impl Record {
    fn put(self, campaign: &mut Campaign) {
        match (self, &mut campaign.game) {
            (Self::Title(title), _) => campaign.title = title,
            (Self::HouseRules(house), _) => campaign.house_rules = house,
            (Self::Story(story), _) => campaign.story = story,
            (Self::Safety(safety), _) => campaign.safety = safety,
            (Self::Spotlight(spotlight), _) => campaign.spotlight = spotlight,
            (Self::Clock(id, it), _) => put(&mut campaign.clocks, id, it),
            (Self::Counter(id, it), _) => put(&mut campaign.counters, id, it),
            (Self::Plan(id, it), _) => put(&mut campaign.plans, id, it),
            (Self::Waiting(id, it), _) => put(&mut campaign.waiting, id, it.map(|it| *it)),
            (Self::Page(id, it), _) => put(&mut campaign.pages, id, it),
            (Self::Table(id, it), _) => put(&mut campaign.tables, id, it),
            (Self::Ruling(id, it), _) => put(&mut campaign.rulings, id, it),
            (Self::Departed(id, it), _) => put(&mut campaign.departed, id, it),
            (Self::Amendment(id, it), _) => put(&mut campaign.amendments, id, it),
            (Self::Renames(id, it), _) => put(&mut campaign.renames, id, it),
            (Self::Hotkeys(id, it), _) => put(&mut campaign.hotkeys, id, it),
            (Self::Character(id, it), _) => put(&mut campaign.characters, id, it.map(|it| *it)),
            (
                record @ (Self::Profile(id, _)
                | Self::FireflySheet(id, _)
                | Self::FireflyStanding(id, _)
                | Self::Xx24Sheet(id, _)
                | Self::Xx24Standing(id, _)),
                _,
            ) => {
                if let Some(character) = campaign.characters.get_mut(id) {
                    record.put_on(character);
                }
            }
            (Self::Game(new), game) => *game = new,
            (Self::Bank(bank), Game::Firefly(table)) => table.bank = bank,
            (Self::SceneTrait(id, it), Game::Firefly(table)) => put(&mut table.traits, id, it),
            (Self::Contest(roll), Game::Firefly(table)) => table.roll = roll.map(|roll| *roll),
            (Self::Turn(turn), Game::Firefly(table)) => table.turn = turn,
            (Self::LastStakes(dice), Game::Firefly(table)) => table.last_stakes = dice,
            (Self::LastRaised(roll), Game::Firefly(table)) => {
                table.last_raised = roll.map(|it| *it)
            }
            (Self::Timed(timed), Game::Firefly(table)) => table.timed = timed,
            (Self::Goal(goal), Game::Xx24(table)) => table.goal = goal,
            (Self::Risk(roll), Game::Xx24(table)) => table.roll = roll,
            (Self::Packs(packs), Game::Xx24(table)) => table.packs = packs,
            (Self::Work(work), Game::Xx24(table)) => table.work = work,
            (
                Self::Bank(_)
                | Self::SceneTrait(..)
                | Self::Contest(_)
                | Self::Turn(_)
                | Self::LastStakes(_)
                | Self::LastRaised(_)
                | Self::Timed(_)
                | Self::Goal(_)
                | Self::Packs(_)
                | Self::Work(_)
                | Self::Risk(_),
                _,
            ) => {}
        }
    }

    fn put_on(self, character: &mut Character) {
        match (self, &mut character.stats) {
            (Self::Profile(_, new), _) => character.profile = new,
            (Self::FireflySheet(_, new), Stats::Firefly { sheet, .. }) => *sheet = new,
            (Self::FireflyStanding(_, new), Stats::Firefly { standing, .. }) => *standing = new,
            (Self::Xx24Sheet(_, new), Stats::Xx24 { sheet, .. }) => *sheet = *new,
            (Self::Xx24Standing(_, new), Stats::Xx24 { standing, .. }) => *standing = new,
            _ => {}
        }
    }
}

fn put<T: Keyed>(list: &mut List<T, impl Holder<T>>, id: Id, item: Option<T>) {
    match item {
        Some(item) => list.put(item),
        None => drop(list.take(id)),
    }
}
