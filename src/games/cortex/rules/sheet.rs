//! A Firefly character: the sheet that seldom changes, and the standing that changes in play.

use serde::{Deserialize, Serialize};

use super::{Boost, Consequence, Duration, Trigger, trigger::SavedSheet};
use crate::table::{
    Die, Id, Name, Role, is_default, limits,
    validate::{Check, at_most, unique},
};

pub const ATTRIBUTES: [&str; 3] = ["Mental", "Physical", "Social"];
pub const SHIP_ATTRIBUTES: [&str; 3] = ["Engines", "Hull", "Systems"];
pub const SKILLS: [&str; 19] = [
    "Craft",
    "Drive",
    "Fight",
    "Fix",
    "Fly",
    "Focus",
    "Influence",
    "Know",
    "Labor",
    "Move",
    "Notice",
    "Operate",
    "Perform",
    "Shoot",
    "Sneak",
    "Survive",
    "Throw",
    "Treat",
    "Trick",
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedSheet")]
pub struct Sheet {
    /// An extra's one die.
    #[serde(skip_serializing_if = "is_default")]
    pub die: Option<Die>,
    /// Extras with the same mark are a mob, and share a turn.
    #[serde(skip_serializing_if = "is_default")]
    pub mob: Option<Id>,
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub guide: Vec<GuideEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub kind: TraitKind,
    pub name: Name,
    pub die: Die,
    /// The skill that a specialty belongs to, or those that a distinction highlights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TraitKind {
    Attribute,
    Skill,
    Specialty,
    Distinction,
    Signature,
    /// Free-form, as a minor character has.
    Trait,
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
}

/// A standard attribute or skill with its capital, whichever way it was typed.
pub fn standard_spelling(name: &Name) -> Option<(TraitKind, Name)> {
    let attributes =
        ATTRIBUTES.into_iter().chain(SHIP_ATTRIBUTES).map(|it| (TraitKind::Attribute, it));
    let mut standard = attributes.chain(SKILLS.map(|it| (TraitKind::Skill, it)));
    standard.find(|(_, it)| name.is(it)).map(|(kind, it)| (kind, Name::fixed(it)))
}

impl Sheet {
    pub fn find(&self, name: &str) -> Option<&Trait> {
        self.traits.iter().find(|it| it.name.is(name))
    }

    pub fn of_kind(&self, kind: TraitKind) -> impl Iterator<Item = &Trait> {
        self.traits.iter().filter(move |it| it.kind == kind)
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

impl Trait {
    pub fn new(kind: TraitKind, name: Name, die: Die) -> Self {
        Self { kind, name, die, skills: Vec::new() }
    }
}

impl TraitKind {
    pub const ALL: [Self; 6] = [
        Self::Attribute,
        Self::Skill,
        Self::Specialty,
        Self::Distinction,
        Self::Signature,
        Self::Trait,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Skill => "skill",
            Self::Specialty => "specialty",
            Self::Distinction => "distinction",
            Self::Signature => "signature",
            Self::Trait => "trait",
        }
    }

    /// The die that this kind of trait has unless one is named.
    pub fn usual_die(self) -> Option<Die> {
        match self {
            Self::Specialty | Self::Signature => Some(Die::D6),
            Self::Distinction => Some(Die::D8),
            Self::Attribute | Self::Skill | Self::Trait => None,
        }
    }
}

impl Standing {
    pub fn new(role: Role) -> Self {
        Self { points: u32::from(role == Role::Player), ..Self::default() }
    }

    pub fn complication(&self, name: &str) -> Option<&Complication> {
        self.complications.iter().find(|it| it.name.is(name))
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
