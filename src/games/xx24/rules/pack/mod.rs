//! A pack: one game on the 24XX rules, as data. These types are the format of a pack's file, and
//! of the copy that a campaign keeps.
//!
//! Invariant: a pack holds only names, text and numbers, and nothing in it is ever run.

mod check;
mod forms;
mod stack;

use serde::{Deserialize, Serialize};

pub use check::Fault;
pub use forms::{PackTable, Skills};
pub use stack::{PackInUse, Packs};

use super::{Ability, Pay, Refresh, Tags};
use crate::table::{Counter, Die, Id, Name, Text, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: Name,
    /// Whom the game is by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credit: Option<Text>,
    /// The sign that stands before an amount.
    #[serde(default, skip_serializing_if = "is_default")]
    pub money: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub advance_pays: Option<Pay>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Start,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<MakingStep>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Name>,
    /// Suggestions, for an option that has traits to invent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<AbilityRule>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear: Vec<Gear>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Vec<DieRule>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Vec<CounterRule>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<ShipPlan>,
    /// The table that a job's client is drawn from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clients: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Vec<PackTable>,
}

/// What every new player's character has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    #[serde(skip_serializing_if = "is_default")]
    pub credits: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Option<Vec<Name>>,
}

/// Making a character is one option from each step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakingStep {
    pub name: Name,
    pub options: Vec<Package>,
}

/// One option of a step, and what it gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Package {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Skills,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Name>,
    /// Items of which one is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_of: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub increases: u32,
    /// Traits to invent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: usize,
    /// On top of what everyone starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credits: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityRule {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refresh: Option<Refresh>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrade_cost: Option<u32>,
}

/// A die that every player's character has, and may add to a roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DieRule {
    pub name: Name,
    #[serde(deserialize_with = "forms::sizes")]
    pub sizes: Vec<Die>,
    /// It takes its next size after each roll that it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grows: bool,
    /// The table that is drawn from when its face alone is the highest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when_highest: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CounterRule {
    pub name: Name,
    #[serde(default)]
    pub of: Keeper,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

/// Who keeps a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keeper {
    #[default]
    Character,
    Team,
}

/// What a new ship has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShipPlan {
    pub functions: Vec<FunctionRule>,
    /// Each breaks once, unless the gear list says more.
    #[serde(alias = "armor", skip_serializing_if = "is_default")]
    pub armour: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub upgrade_cost: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FunctionRule {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Name>,
}

impl Package {
    /// One that gives nothing but its name.
    pub fn named(name: Name) -> Self {
        let (skills, items, one_of, abilities, increases, traits, credits) = Default::default();
        Self { name, skills, items, one_of, abilities, increases, traits, credits }
    }
}

impl AbilityRule {
    pub fn ability(&self) -> Ability {
        let Self { name, text, uses, refresh } = self.clone();
        Ability { name, text, uses, refresh, spent: 0 }
    }
}

impl Gear {
    /// All that the list says of it.
    pub fn usual_tags(&self) -> Tags {
        let mut tags = Tags { cost: self.cost, text: self.text.clone(), ..Tags::default() };
        // A pack with a tag that cannot be read is refused.
        self.tags.iter().for_each(|tag| drop(tags.add(tag)));
        tags
    }
}

impl CounterRule {
    /// The counter as it begins: at 0, unless the pack says otherwise or its bounds rule that out.
    pub fn start(&self, id: Id, owner: Option<Id>) -> Counter {
        let Self { name, min, max, secret, .. } = self.clone();
        Counter { id, owner, name, value: self.bounded(self.start.unwrap_or(0)), min, max, secret }
    }

    pub fn bounded(&self, value: i32) -> i32 {
        value.max(self.min.unwrap_or(value)).min(self.max.unwrap_or(i32::MAX))
    }
}
