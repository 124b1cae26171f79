//! What one game on the Cortex rules is made of: its sets of traits, its difficulties and its harm.
//!
//! Firefly's is `assets/rulebooks/firefly.ron`. A Prime game's is `prime.ron` with its packs on top.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::table::{Die, Name, with_article};

/// The set of a trait that belongs to none of the game's, as a minor character's may.
pub const OTHER_TRAITS: &str = "Traits";

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rulebook {
    pub edition: Edition,
    pub sets: Vec<TraitSet>,
    /// One name for each size of die, from d4 up.
    pub difficulties: Vec<Name>,
    /// How many dice a difficulty is.
    pub difficulty_dice: usize,
    /// The difficulty of a recovery, unless another is named.
    pub recovery: Option<Die>,
    /// The tracks. With none, all harm is complications.
    pub stress: Vec<Name>,
    pub trauma: bool,
    /// What the doom pool starts each session as. With none, the GM has a bank of points.
    pub doom: Vec<Die>,
    pub effects: Effects,
    pub hero_dice: bool,
    /// With none, nobody keeps an episode guide.
    pub prices: Option<Prices>,
    pub budget: Option<Allowances>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    /// Firefly's. A fight is at high stakes, and a botch takes its roller out.
    #[default]
    Plus,
    /// A win is worth an effect, a roll can be answered, and a second trait of a set costs a point.
    Prime,
}

/// Where the size of a win's effect comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effects {
    /// A win has none.
    #[default]
    None,
    /// A die that is kept out of the total.
    Dice,
    /// It starts as a d6.
    Fixed,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitSet {
    pub name: Name,
    /// Those that everyone has. With none, each player names their own.
    #[serde(default)]
    pub traits: Vec<Name>,
    /// Those that a ship has in their place.
    #[serde(default)]
    pub ship_traits: Vec<Name>,
    /// What is rolled for one that a sheet leaves out.
    #[serde(default)]
    pub untrained: Option<Die>,
    /// A new trait's size, unless another is named.
    #[serde(default)]
    pub die: Option<Die>,
    /// One may be rolled at d4, for a plot point.
    #[serde(default)]
    pub hinder: bool,
    /// Any number of them may be in one pool.
    #[serde(default)]
    pub free: bool,
    /// A trigger that speaks of an asset may mean one of them.
    #[serde(default)]
    pub assets: bool,
    /// A name that no set lists is one more of these.
    #[serde(default)]
    pub open: bool,
    /// Each may name, in brackets, the skills that it goes with.
    #[serde(default)]
    pub with_skills: bool,
}

/// What each step of advancement costs, in episodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub specialty: usize,
    pub new_signature: usize,
    pub signature_step: usize,
    pub distinction: usize,
    pub signature_trigger: usize,
    pub trigger: usize,
    pub new_skill: usize,
    pub skill_step: usize,
    pub attribute: usize,
}

/// What a new character gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allowances {
    /// In steps above d4: d8 d8 d8 and d10 d8 d6 are both six.
    pub attribute_steps: usize,
    pub distinctions: usize,
    pub highlights: usize,
    pub skill_steps: usize,
    pub points: usize,
    pub triggers: usize,
}

impl Edition {
    /// What a 1 is called, and several.
    pub fn jinx_words(self) -> [&'static str; 2] {
        match self {
            Self::Plus => ["jinx", "jinxes"],
            Self::Prime => ["hitch", "hitches"],
        }
    }

    /// What a win by 5 is called.
    pub fn great_win(self) -> &'static str {
        match self {
            Self::Plus => "extraordinary",
            Self::Prime => "heroic",
        }
    }

    /// Before any pack.
    pub fn rulebook(self) -> &'static Arc<Rulebook> {
        static FIREFLY: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
            Arc::new(shipped(include_str!("../../../../assets/rulebooks/firefly.ron")))
        });
        static PRIME: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
            Arc::new(shipped(include_str!("../../../../assets/rulebooks/prime.ron")))
        });
        match self {
            Self::Plus => &FIREFLY,
            Self::Prime => &PRIME,
        }
    }
}

pub(super) fn shipped<T: serde::de::DeserializeOwned>(text: &str) -> T {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).expect("the shipped files are tested")
}

impl Rulebook {
    pub fn firefly() -> &'static Self {
        Edition::Plus.rulebook()
    }

    pub fn is_prime(&self) -> bool {
        self.edition == Edition::Prime
    }

    pub fn set(&self, name: &str) -> Option<&TraitSet> {
        self.sets.iter().find(|set| set.name.is(name))
    }

    /// Where a set comes on a sheet. One that the game lacks comes last.
    pub fn rank(&self, set: &str) -> usize {
        self.sets.iter().position(|it| it.name.is(set)).unwrap_or(self.sets.len())
    }

    /// A trait that some set lists, as that set spells it.
    pub fn listed(&self, name: &str) -> Option<(&TraitSet, &Name)> {
        self.sets.iter().find_map(|set| Some((set, set.listed().find(|it| it.is(name))?)))
    }

    pub fn spelled(&self, name: Name) -> Name {
        self.listed(&name).map_or(name, |(_, listed)| listed.clone())
    }

    pub fn open_set(&self) -> Option<&TraitSet> {
        self.sets.iter().find(|set| set.open)
    }

    /// The set of a trait that a sheet leaves out.
    pub fn set_of_unwritten(&self, name: &str) -> Option<&TraitSet> {
        self.listed(name).map(|(set, _)| set).or(self.open_set())
    }

    pub fn is_ship_trait(&self, name: &str) -> bool {
        self.sets.iter().flat_map(|set| &set.ship_traits).any(|it| it.is(name))
    }

    pub fn difficulties(&self) -> impl Iterator<Item = (&Name, Die)> {
        self.difficulties.iter().zip(Die::ALL)
    }

    pub fn difficulty(&self, die: Die) -> &str {
        self.difficulties().find(|it| it.1 == die).map_or("", |(name, _)| name)
    }

    pub fn recovery_difficulty(&self) -> Die {
        self.recovery.unwrap_or(Die::D6)
    }

    pub fn track(&self, name: &str) -> Option<&Name> {
        self.stress.iter().find(|track| track.is(name))
    }

    pub fn has_doom(&self) -> bool {
        !self.doom.is_empty()
    }
}

impl TraitSet {
    pub fn listed(&self) -> impl Iterator<Item = &Name> {
        self.traits.iter().chain(&self.ship_traits)
    }

    /// Everyone has the same traits in it, so their names give nothing away.
    pub fn is_common(&self) -> bool {
        !self.traits.is_empty()
    }
}

/// "a specialty" for Specialties, and "gear" for a set whose name is no plural.
pub fn one_of(set: &str) -> String {
    let one = singular(set);
    if one == set.to_lowercase() { one } else { with_article(&one) }
}

/// What one trait of a set is called: "specialty" for Specialties.
pub fn singular(set: &str) -> String {
    let set = set.to_lowercase();
    let takes_es = |stem: &str| ["ch", "sh", "ss", "x"].iter().any(|it| stem.ends_with(it));
    if let Some(stem) = set.strip_suffix("es").filter(|stem| takes_es(stem)) {
        return stem.to_owned();
    }
    match (set.strip_suffix("ies"), set.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.ends_with(['s', 'u', 'i']) => stem.to_owned(),
        _ => set,
    }
}
