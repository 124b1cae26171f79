//! A Cortex character: the sheet that seldom changes, and the standing that changes in play.

use serde::{Deserialize, Serialize};

use super::{Boost, Consequence, Duration, Rulebook, Trigger, trigger::SavedSheet};
use crate::table::{
    Die, Id, Name, Role, is_default, limits,
    validate::{Check, at_most, unique},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedSheet")]
pub struct Sheet {
    /// An extra's one die.
    #[serde(skip_serializing_if = "is_default")]
    pub die: Option<Die>,
    /// Extras with the same mark are a mob, and share a turn.
    #[serde(skip_serializing_if = "is_default")]
    pub mob: Option<Id>,
    /// Each set's are together, in the rulebook's order.
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub guide: Vec<GuideEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trait {
    /// The name of its set. It stays on the sheet if the game loses that set.
    pub set: Name,
    pub name: Name,
    pub die: Die,
    /// The skill that a specialty belongs to, or those that a distinction highlights.
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Vec<Name>,
}

/// A finished episode, which can be spent once on advancement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuideEntry {
    pub title: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    pub points: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub hero_dice: Vec<Die>,
    #[serde(skip_serializing_if = "is_default")]
    pub assets: Vec<Asset>,
    #[serde(skip_serializing_if = "is_default")]
    pub complications: Vec<Complication>,
    #[serde(skip_serializing_if = "is_default")]
    pub boosts: Vec<Boost>,
    /// What triggers will do when the character's next roll is settled.
    #[serde(skip_serializing_if = "is_default")]
    pub waiting: Vec<Consequence>,
    /// The character's own traits in the last pool that they rolled.
    #[serde(skip_serializing_if = "is_default")]
    pub last_pool: Vec<Name>,
    /// Has made this episode's callback.
    #[serde(skip_serializing_if = "is_default")]
    pub called_back: bool,
    /// Points from the bank that went on triggers for a roll that this GM character has yet to
    /// make.
    #[serde(skip_serializing_if = "is_default")]
    pub spent_ahead: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asset {
    pub name: Name,
    pub die: Die,
    pub lasts: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Complication {
    pub name: Name,
    pub die: Die,
    /// This scene's recovery has been attempted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tried: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: HarmKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HarmKind {
    Stress,
    Trauma,
    #[default]
    Complication,
}

impl Sheet {
    pub fn find(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|it| it.name.is(name))
    }

    pub fn in_set<'a>(&'a self, set: &'a str) -> impl Iterator<Item = &'a Trait> {
        self.traits.iter().filter(move |it| it.set.is(set))
    }

    /// The names of the sets that it has traits of.
    pub fn sets(&self) -> Vec<&Name> {
        let mut sets: Vec<&Name> = Vec::new();
        for it in &self.traits {
            if !sets.iter().any(|set| set.is(&it.set)) {
                sets.push(&it.set);
            }
        }
        sets
    }

    pub fn is_arranged(&self, book: &Rulebook) -> bool {
        self.traits.is_sorted_by_key(|it| book.rank(&it.set))
    }

    pub fn arrange(&mut self, book: &Rulebook) {
        self.traits.sort_by_key(|it| book.rank(&it.set));
    }

    pub fn trigger(&self, name: &str) -> Option<&Trigger> {
        self.triggers.iter().find(|it| it.name.is(name))
    }

    pub fn unspent_episodes(&self) -> usize {
        self.guide.iter().filter(|entry| !entry.spent).count()
    }

    /// Writes a trait, in place of any of that name.
    pub fn put(&mut self, new: Trait) {
        match self.traits.iter_mut().find(|old| old.name.is(&new.name)) {
            Some(old) => *old = new,
            None => self.traits.push(new),
        }
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.traits.len(), limits::LIST, "traits")?;
        at_most(self.triggers.len(), limits::LIST, "triggers")?;
        self.triggers
            .iter()
            .try_for_each(|it| at_most(it.does.pieces().count(), limits::LIST, "effects"))?;
        unique(self.traits.iter().map(|it| &it.name), "name: ")?;
        unique(self.triggers.iter().map(|it| &it.name), "name: ")
    }
}

impl Rulebook {
    /// What is rolled for a trait that a whole sheet leaves out, if anything is.
    pub fn untrained(&self, name: &Name) -> Option<Trait> {
        let set = self.set_of_unwritten(name)?;
        Some(Trait::new(set.name.clone(), self.spelled(name.clone()), set.untrained?))
    }
}

impl Trait {
    pub fn new(set: impl Into<Name>, name: Name, die: Die) -> Self {
        Self { set: set.into(), name, die, skills: Vec::new() }
    }
}

impl Standing {
    pub fn new(role: Role) -> Self {
        Self { points: u32::from(role == Role::Player), ..Self::default() }
    }

    pub fn complication(&self, name: &str) -> Option<&Complication> {
        self.complications.iter().find(|it| it.name.is(name))
    }

    pub fn harms(&self, kind: HarmKind) -> impl Iterator<Item = &Complication> {
        self.complications.iter().filter(move |it| it.kind == kind)
    }

    pub fn asset(&self, name: &str) -> Option<&Asset> {
        self.assets.iter().find(|it| it.name.is(name))
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.spent_ahead as usize, limits::POINTS as usize, "spent_ahead")?;
        at_most(self.points as usize, limits::POINTS as usize, "points")?;
        at_most(self.assets.len(), limits::LIST, "assets")?;
        at_most(self.waiting.len(), limits::LIST, "waiting")?;
        at_most(self.boosts.len(), limits::LIST, "boosts")?;
        at_most(self.complications.len(), limits::LIST, "complications")?;
        unique(self.assets.iter().map(|it| &it.name), "name: ")?;
        unique(self.complications.iter().map(|it| &it.name), "name: ")?;
        match self.complications.iter().find(|it| it.die == Die::D4) {
            Some(it) => Err(crate::table::ValidationError::new(
                "a complication is d6 to d12",
                format!("{:?}", &*it.name),
            )),
            None => Ok(()),
        }
    }
}
