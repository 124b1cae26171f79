//! The table as it stands. These types are the body of `campaign.ron`, so their names are part of
//! the save format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Amendment, Cast, Counter, Departed, GameState, HouseRules, Id, Keyed, List, Name, Numbers,
    Page, Plan, Renames, RuleSet, Safety, SceneTrait, Source, Text, WaitingScene, is_default,
    list::keyed, tables::RollTable,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub title: Name,
    #[serde(default)]
    pub house_rules: HouseRules,
    #[serde(default)]
    pub story: Story,
    pub game: GameState,
    #[serde(default)]
    pub characters: Cast,
    #[serde(default)]
    pub clocks: List<Clock>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: List<Counter>,
    #[serde(default)]
    pub plans: List<Plan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting: List<WaitingScene>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: List<Page>,
    /// The files that prep has come from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sources: List<Source>,
    #[serde(default)]
    pub tables: List<RollTable>,
    #[serde(default)]
    pub rulings: List<Ruling>,
    #[serde(default)]
    pub safety: Safety,
    #[serde(default)]
    pub spotlight: Spotlight,
    #[serde(default)]
    pub departed: List<Departed>,
    #[serde(default)]
    pub amendments: List<Amendment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub renames: List<Renames>,
    #[serde(default, skip_serializing_if = "is_default", alias = "hotkeys")]
    pub numbers: Numbers,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Story {
    pub episode: Option<Episode>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_wrapped: bool,
    pub scene: Option<Name>,
    /// What the live scene is played from.
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<Id>,
    /// The page that is on the players' screen.
    #[serde(skip_serializing_if = "is_default")]
    pub handout: Option<Id>,
    /// The GM's private note for the next sitting.
    #[serde(skip_serializing_if = "is_default")]
    pub next_time: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Episode {
    pub number: u32,
    pub title: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spotlight {
    /// Seconds into play at which each player character last had a roll, a turn or a marked moment.
    pub last: BTreeMap<Id, u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub opted_out: BTreeSet<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub id: Id,
    pub name: Name,
    pub filled: u16,
    pub segments: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

/// A tentative ruling, waiting for the group to look at it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    pub id: Id,
    pub text: Text,
    /// The group has looked at it and kept it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: bool,
}

keyed!(Clock, Ruling);

impl Campaign {
    pub fn new(title: Name, rules: RuleSet) -> Self {
        Self {
            title,
            house_rules: HouseRules::new(),
            story: Story::default(),
            game: rules.game().new_state(),
            characters: List::default(),
            clocks: List::default(),
            counters: List::default(),
            plans: List::default(),
            waiting: List::default(),
            pages: List::default(),
            sources: List::default(),
            tables: List::default(),
            rulings: List::default(),
            safety: Safety::default(),
            spotlight: Spotlight::default(),
            departed: List::default(),
            amendments: List::default(),
            renames: List::default(),
            numbers: List::default(),
        }
    }

    pub fn rules(&self) -> RuleSet {
        self.game.rules()
    }

    pub fn packs(&self) -> &super::Packs {
        self.game.packs()
    }

    /// An id above every one that the campaign holds.
    pub fn next_id(&self) -> u32 {
        self.ids().chain(ids(&self.amendments)).map(|id| id.0 + 1).max().unwrap_or(1)
    }

    /// The id of everything that has one of its own.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        ids(&self.characters)
            .chain(ids(&self.departed))
            .chain(ids(&self.plans))
            .chain(ids(&self.tables))
            .chain(ids(&self.rulings))
            .chain(ids(&self.waiting))
            .chain(ids(&self.pages))
            .chain(ids(&self.sources))
            .chain(self.trackers().map(|tracker| tracker.id))
    }

    pub fn scene_traits(&self) -> &[SceneTrait] {
        self.rules().game().scene_traits(&self.game).map_or(&[], |traits| traits)
    }
}

fn ids<T: Keyed>(things: &[T]) -> impl Iterator<Item = Id> {
    things.iter().map(Keyed::id)
}
