//! What a Cortex campaign holds besides its characters.

use std::{mem::take, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Contest, Edition, NamedPool, PoolDie, Rulebook, TurnOrder, pack};
use crate::table::{
    Cast, List, RuleSet, SceneTrait, TimedAction, is_default, known, limits,
    validate::{Check, at_most, unique},
};

/// What a Cortex campaign holds besides its characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Edition,
    pub bank: u32,
    pub traits: List<SceneTrait>,
    pub roll: Option<Contest>,
    pub turn: Option<TurnOrder>,
    /// The difficulty and the scene traits that the GM last rolled in this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub last_stakes: Vec<PoolDie>,
    /// The stakes of the scene's last settled roll, ready to be set again.
    #[serde(skip_serializing_if = "is_default")]
    pub last_raised: Option<Contest>,
    #[serde(skip_serializing_if = "is_default")]
    pub timed: Option<TimedAction>,
    #[serde(skip_serializing_if = "is_default")]
    pub packs: pack::Stack,
    #[serde(skip_serializing_if = "is_default")]
    pub pools: List<NamedPool>,
}

impl Edition {
    pub fn rules(self) -> RuleSet {
        match self {
            Self::Plus => RuleSet::Firefly,
            Self::Prime => RuleSet::Cortex,
        }
    }
}

impl State {
    pub(crate) fn rules(&self) -> RuleSet {
        self.edition.rules()
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        self.packs.rulebook(self.edition)
    }

    /// One that is played by the same rules, with nothing on it.
    pub fn bare(&self) -> Self {
        Self { edition: self.edition, packs: self.packs.clone(), ..Self::default() }
    }

    pub(crate) fn validate(&self, cast: &Cast) -> Check {
        at_most(self.bank as usize, limits::POINTS as usize, "bank")?;
        at_most(self.traits.len(), limits::LIST, "traits")?;
        unique(self.traits.iter().map(|it| &it.name), "name: ")?;
        at_most(self.pools.len(), limits::LIST, "pools")?;
        unique(self.pools.iter().map(|it| &it.name), "name: ")?;
        self.pools.iter().try_for_each(|it| at_most(it.dice.len(), limits::POOL, "dice"))?;
        self.timed
            .iter()
            .try_for_each(|it| at_most(it.beats.into(), limits::BEATS.into(), "beats"))?;
        self.last_raised
            .iter()
            .flat_map(Contest::sides)
            .try_for_each(|(_, side)| side.validate())?;
        self.roll.iter().try_for_each(|contest| contest.validate(cast))?;
        self.turn.iter().try_for_each(|order| known(cast, order.ids()))
    }
}

/// The part of the table that a waiting scene keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    #[serde(skip_serializing_if = "is_default")]
    pub traits: List<SceneTrait>,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<TurnOrder>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_stakes: Vec<PoolDie>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_raised: Option<Contest>,
    #[serde(skip_serializing_if = "is_default")]
    pub timed: Option<TimedAction>,
}

impl State {
    pub fn take_setting(&mut self) -> Setting {
        Setting {
            traits: take(&mut self.traits),
            turn: self.turn.take(),
            last_stakes: take(&mut self.last_stakes),
            last_raised: self.last_raised.take(),
            timed: self.timed.take(),
        }
    }
}
