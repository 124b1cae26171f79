//! The packs that a campaign uses, read as one.
//!
//! Invariant: steps of one name pool their options, and otherwise a later pack's entry replaces an
//! earlier one of its name.

use std::{
    collections::HashMap,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    AbilityRule, CounterRule, DieRule, Fault, FunctionRule, Gear, Keeper, Pack, PackTable, Package,
    ShipPlan,
};
use crate::{
    games::xx24::rules::{self, Item, Pay, Tags},
    table::{
        Action, Id, Name, ValidationError, fold, limits,
        validate::{Check, at_most, unique},
    },
};

const CREDITS: u32 = 2;
const ITEM_UPGRADE: u32 = 1;
const SHIP_UPGRADE: u32 = 10;

static SRD: LazyLock<Pack> = LazyLock::new(|| {
    Pack::parse(include_str!("../../../../../assets/packs/24xx.ron")).expect("the SRD is tested")
});

/// In order. The default is the built-in pack alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packs(Vec<PackInUse>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackInUse {
    BuiltIn,
    /// Shared, as the campaign is cloned for every action.
    #[serde(serialize_with = "write_shared", deserialize_with = "read_shared")]
    Copy(Arc<Pack>),
}

impl Pack {
    pub fn parse(text: &str) -> ron::error::SpannedResult<Self> {
        let options = ron::Options::default().with_recursion_limit(limits::NESTING);
        options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text)
    }
}

impl PackInUse {
    /// The action that puts it on top of a campaign's packs, or updates the one of its name.
    pub fn adding(self) -> Action {
        rules::Action::AddPack(self).into()
    }
}

impl Packs {
    pub fn none() -> &'static Self {
        static NONE: Packs = Packs(Vec::new());
        &NONE
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Pack> + Clone {
        self.0.iter().map(|it| &**it)
    }

    pub fn in_use(&self) -> &[PackInUse] {
        &self.0
    }

    /// With this pack on top, or in the place of the one with its name.
    pub fn with(mut self, pack: PackInUse) -> Self {
        match self.0.iter_mut().find(|old| old.name.is(&pack.name)) {
            Some(old) => *old = pack,
            None => self.0.push(pack),
        }
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|it| !it.name.is(name));
        self
    }

    /// The action that makes these a campaign's packs.
    pub fn using(self) -> Action {
        rules::Action::Restack(self).into()
    }

    /// Each step's name, and its options from every pack.
    pub fn steps(&self) -> Vec<(&Name, Vec<&Package>)> {
        let steps = || self.iter().flat_map(|it| &it.steps);
        let options = |name: &Name| {
            let alike = steps().filter(|it| it.name.is(name));
            pooled(alike.flat_map(|it| &it.options), |it| &it.name)
        };
        pooled(steps(), |it| &it.name).into_iter().map(|it| (&it.name, options(&it.name))).collect()
    }

    pub fn skills(&self) -> Vec<&Name> {
        self.all(|it| &it.skills, |it| it)
    }

    pub fn traits(&self) -> Vec<&Name> {
        self.all(|it| &it.traits, |it| it)
    }

    pub fn abilities(&self) -> Vec<&AbilityRule> {
        self.all(|it| &it.abilities, |it| &it.name)
    }

    pub fn gear(&self) -> Vec<&Gear> {
        self.all(|it| &it.gear, |it| &it.name)
    }

    pub fn dice(&self) -> Vec<&DieRule> {
        self.all(|it| &it.dice, |it| &it.name)
    }

    pub fn counters(&self) -> Vec<&CounterRule> {
        self.all(|it| &it.counters, |it| &it.name)
    }

    pub fn tables(&self) -> Vec<&PackTable> {
        self.all(|it| &it.tables, |it| &it.name)
    }

    pub fn ability(&self, name: &str) -> Option<&AbilityRule> {
        self.latest(|pack| pack.abilities.iter().find(|it| it.name.is(name)))
    }

    pub fn die(&self, name: &str) -> Option<&DieRule> {
        self.latest(|pack| pack.dice.iter().find(|it| it.name.is(name)))
    }

    pub fn table(&self, name: &str) -> Option<&PackTable> {
        self.latest(|pack| pack.tables.iter().find(|it| it.name.is(name)))
    }

    /// What the packs say of a counter that this owner keeps.
    pub fn counter(&self, owner: Option<Id>, name: &str) -> Option<&CounterRule> {
        self.named_counter(name).filter(|it| (it.of == Keeper::Team) == owner.is_none())
    }

    /// The same for any character.
    pub fn own_counter(&self, name: &str) -> Option<&CounterRule> {
        self.named_counter(name).filter(|it| it.of != Keeper::Team)
    }

    fn named_counter(&self, name: &str) -> Option<&CounterRule> {
        self.latest(|pack| pack.counters.iter().find(|it| it.name.is(name)))
    }

    /// An item of the gear list, in either spelling of armour.
    pub fn listed_item(&self, name: &str) -> Option<&Gear> {
        let spelt = |name: &str| fold(name).replace("armour", "armor");
        let name = spelt(name);
        self.latest(|pack| pack.gear.iter().find(|it| spelt(&it.name) == name))
    }

    pub fn usual_tags(&self, name: &str) -> Tags {
        self.listed_item(name).map(Gear::usual_tags).unwrap_or_default()
    }

    /// An item as the gear list has it.
    pub fn item(&self, name: &Name) -> Item {
        Item::new(name.clone(), self.usual_tags(name))
    }

    pub fn item_upgrade_cost(&self, item: &str) -> u32 {
        self.listed_item(item).and_then(|it| it.upgrade_cost).unwrap_or(ITEM_UPGRADE)
    }

    /// A game that describes no ship has the SRD's.
    pub fn ship(&self) -> &ShipPlan {
        let plan = self.latest(|it| it.ship.as_ref()).or(SRD.ship.as_ref());
        plan.expect("the SRD has a ship")
    }

    pub fn function(&self, name: &str) -> Option<&FunctionRule> {
        self.ship().functions.iter().find(|it| it.name.is(name))
    }

    pub fn ship_upgrade_cost(&self) -> u32 {
        self.ship().upgrade_cost.unwrap_or(SHIP_UPGRADE)
    }

    pub fn starting_credits(&self) -> u32 {
        self.latest(|it| it.start.credits).unwrap_or(CREDITS)
    }

    pub fn starting_items(&self) -> &[Name] {
        self.latest(|it| it.start.items.as_deref()).unwrap_or_default()
    }

    /// The sign for money.
    pub fn money(&self) -> &str {
        self.latest(|it| it.money.as_deref()).unwrap_or("₡")
    }

    /// What the packs say that a reached goal pays.
    pub fn advance_pays(&self) -> Option<Pay> {
        self.latest(|it| it.advance_pays)
    }

    /// What each character gets when the team is paid, and the GM names no sum.
    pub fn usual_pay(&self) -> Pay {
        self.advance_pays().filter(|it| !it.is_nothing()).unwrap_or(Pay::D6)
    }

    /// The table that a job's client is drawn from.
    pub fn clients(&self) -> &str {
        self.latest(|it| it.clients.as_deref()).unwrap_or("Names")
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.0.len(), limits::PACKS, "packs")?;
        unique(self.iter().map(|it| &it.name), "name: ")?;
        let mut copies = self.0.iter().filter(|it| **it != PackInUse::BuiltIn);
        copies.try_for_each(|pack| {
            pack.faults().into_iter().next().map_or(Ok(()), Err).map_err(
                |Fault { cause, mut trail }| {
                    trail.insert(0, "packs:".to_owned());
                    ValidationError {
                        cause: format!("the pack {} is faulty: {cause}", pack.name),
                        trail,
                    }
                },
            )
        })
    }

    fn latest<'a, T>(&'a self, find: impl Fn(&'a Pack) -> Option<T>) -> Option<T> {
        self.iter().rev().find_map(find)
    }

    fn all<T>(&self, list: fn(&Pack) -> &Vec<T>, name: fn(&T) -> &Name) -> Vec<&T> {
        pooled(self.iter().flat_map(list), name)
    }
}

/// The last of each name, in the place of the first.
fn pooled<'a, T>(all: impl Iterator<Item = &'a T>, name: fn(&T) -> &Name) -> Vec<&'a T> {
    let (mut pool, mut places) = (Vec::new(), HashMap::new());
    for entry in all {
        let place = *places.entry(fold(name(entry))).or_insert(pool.len());
        match pool.get_mut(place) {
            Some(old) => *old = entry,
            None => pool.push(entry),
        }
    }
    pool
}

impl Default for Packs {
    fn default() -> Self {
        Self(vec![PackInUse::BuiltIn])
    }
}

impl FromIterator<PackInUse> for Packs {
    fn from_iter<I: IntoIterator<Item = PackInUse>>(packs: I) -> Self {
        packs.into_iter().fold(Self(Vec::new()), Self::with)
    }
}

impl From<Pack> for PackInUse {
    fn from(pack: Pack) -> Self {
        Self::Copy(Arc::new(pack))
    }
}

impl Deref for PackInUse {
    type Target = Pack;

    fn deref(&self) -> &Pack {
        match self {
            Self::BuiltIn => &SRD,
            Self::Copy(pack) => pack,
        }
    }
}

fn write_shared<S: Serializer>(pack: &Arc<Pack>, serializer: S) -> Result<S::Ok, S::Error> {
    Pack::serialize(pack, serializer)
}

fn read_shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Pack>, D::Error> {
    Pack::deserialize(deserializer).map(Arc::new)
}
