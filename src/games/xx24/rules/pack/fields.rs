//! 2400's own fields of a pack.

use serde::{Deserialize, Serialize};

use super::{NameOrNothing, Skills, forms};
use crate::{
    games::xx24::rules::{Ability, Bands, Pay, Refresh, SeverityRule, Tags},
    table::{Die, Name, Text, is_default, pack::pack_fields},
};

pack_fields! {
    pub struct Fields {
        /// The sign for an amount, or nothing in a game with no money.
        pub money: Option<NameOrNothing>,
        pub advance_pays: Option<Pay>,
        pub bands: Option<Bands>,
        pub severities: Vec<SeverityRule>,
        pub advancement: Option<Advancement>,
        pub start: Start,
        pub steps: Vec<MakingStep>,
        pub skills: Vec<Name>,
        /// Suggestions, for an option that has traits to invent.
        pub traits: Vec<Name>,
        pub abilities: Vec<AbilityRule>,
        pub gear: Vec<Gear>,
        pub dice: Vec<DieRule>,
        pub ship: Option<ShipPlan>,
    }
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
    /// Skills of which one is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_skill_of: Skills,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Name>,
    /// Items or abilities of which one is taken.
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

impl Package {
    /// One that gives nothing but its name.
    pub fn named(name: Name) -> Self {
        let (skills, one_skill_of, items, one_of, abilities, increases, traits, credits) =
            Default::default();
        Self { name, skills, one_skill_of, items, one_of, abilities, increases, traits, credits }
    }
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

impl AbilityRule {
    pub fn ability(&self) -> Ability {
        let Self { name, text, uses, refresh } = self.clone();
        Ability { name, text, uses, refresh, spent: 0 }
    }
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

impl Gear {
    /// All that the list says of it.
    pub fn usual_tags(&self) -> Tags {
        let mut tags = Tags { cost: self.cost, text: self.text.clone(), ..Tags::default() };
        // A pack with a tag that cannot be read is refused.
        self.tags.iter().for_each(|tag| drop(tags.add(tag)));
        tags
    }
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
    /// That table is read at the die's own face.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_face: bool,
    /// A tie for the highest face counts too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_tie: bool,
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

/// The ways to grow, besides spending an increase on a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advancement {
    /// A skill steps up when its die shows its highest face.
    pub on_highest_face: bool,
    /// An increase may buy one of the packs' abilities.
    pub abilities: bool,
}
