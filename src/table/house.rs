//! House rules: each is a departure from a default, switched on for one campaign. A game lists its
//! own.

use std::{collections::BTreeSet, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor},
};

use super::RuleSet;

/// The house rules that a campaign has switched on.
pub type HouseRules = BTreeSet<HouseRule>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HouseRule {
    /// The bare word that stands for it in a saved file.
    pub saved_as: &'static str,
    pub name: &'static str,
    /// What the setting is called when the rule is off, which is its default, and when it is on.
    pub values: [&'static str; 2],
    pub help: &'static str,
}

impl HouseRule {
    pub const HIDE_ODDS: Self = Self {
        saved_as: "HideOdds",
        name: "players-see-odds",
        values: ["yes", "no"],
        help: "whether the players' screen shows odds",
    };

    pub const OPEN_SHEETS: Self = Self {
        saved_as: "OpenSheets",
        name: "open-sheets",
        values: ["no", "yes"],
        help: "whether players read all that a GM character rolls",
    };

    pub fn of(rules: RuleSet) -> &'static [Self] {
        rules.game().house_rules()
    }

    pub fn value(self, on: bool) -> &'static str {
        self.values[usize::from(on)]
    }
}

impl Serialize for HouseRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("HouseRule", 0, self.saved_as)
    }
}

impl<'de> Deserialize<'de> for HouseRule {
    fn deserialize<D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        saved.deserialize_enum("HouseRule", &[], SavedRule)
    }
}

/// Reads a bare word as a variant of an enum that has every game's house rules.
struct SavedRule;

impl<'de> Visitor<'de> for SavedRule {
    type Value = HouseRule;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a house rule")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<HouseRule, A::Error> {
        let (rule, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| rule)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<HouseRule, E> {
        let all = || RuleSet::ALL.into_iter().flat_map(HouseRule::of).copied();
        all().find(|rule| rule.saved_as == word).ok_or_else(|| {
            let known: BTreeSet<&str> = all().map(|rule| rule.saved_as).collect();
            let known = Vec::from_iter(known).join(", ");
            E::custom(format!("`{word}` is no house rule; there are {known}"))
        })
    }
}

impl<'de> DeserializeSeed<'de> for SavedRule {
    type Value = HouseRule;

    fn deserialize<D: Deserializer<'de>>(self, saved: D) -> Result<HouseRule, D::Error> {
        saved.deserialize_identifier(self)
    }
}
