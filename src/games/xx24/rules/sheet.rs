//! A 2400 character, opponent or ship.

use serde::{Deserialize, Serialize};

use super::{Ability, Item};
use crate::table::{
    AnyDie, Die, Name, Text, ValidationError, is_default, limits,
    validate::{Check, at_most, unique},
};

/// The momentary hindrance that a light blow, or a turned one, leaves.
pub const SHAKEN: &str = "Shaken";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub skills: Vec<Skill>,
    pub items: Vec<Item>,
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// What has no die: a specialty, an origin, wings.
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub behaviour: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub quirk: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<Defence>,
    /// The risks that an opponent poses.
    #[serde(skip_serializing_if = "is_default")]
    pub risks: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: Name,
    pub die: Die,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    pub credits: u32,
    /// Skill increases earned and not yet spent.
    #[serde(skip_serializing_if = "is_default")]
    pub advances: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub hindrances: Vec<Hindrance>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<HeldDie>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hindrance {
    pub name: Name,
    /// Ends after its bearer's next roll, or with the scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub momentary: bool,
}

impl Sheet {
    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|it| it.name.is(name))
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items.iter().find(|it| it.name.is(name))
    }

    pub fn ability(&self, name: &str) -> Option<&Ability> {
        self.abilities.iter().find(|it| it.name.is(name))
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|it| it.name.is(name))
    }

    /// How many entries the longest of its lists has.
    pub fn longest_list(&self) -> usize {
        let Self { skills, items, abilities, traits, defences, risks, functions, .. } = self;
        let own = [skills.len(), items.len(), abilities.len(), traits.len(), defences.len()];
        let of_items = items.iter().map(|it| it.tags.len().max(it.upgrades.len()));
        let inner = functions.iter().map(|it| it.upgrades.len()).chain(of_items);
        inner.chain(own).chain([risks.len(), functions.len()]).fold(0, usize::max)
    }

    /// More than one may hinder.
    pub fn bulky_items(&self) -> usize {
        self.items.iter().filter(|item| item.bulky).count()
    }

    /// Adds an item, numbering it if the name is taken, and gives the name that it got.
    pub fn carry(&mut self, mut item: Item) -> Name {
        item.name = item.name.numbered(|name| self.item(name).is_some());
        let name = item.name.clone();
        self.items.push(item);
        name
    }

    /// None to d8, to d10, to d12: the new die, or `None` if it was d12 already.
    pub fn increase(&mut self, name: &Name) -> Option<Die> {
        let die = self.skill(name).map_or(Some(Die::D8), |skill| skill.die.up())?;
        self.put_skill(name.clone(), die);
        Some(die)
    }

    pub fn put_skill(&mut self, name: Name, die: Die) {
        match self.skills.iter_mut().find(|skill| skill.name.is(&name)) {
            Some(skill) => skill.die = die,
            None => self.skills.push(Skill { name, die }),
        }
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.longest_list(), limits::LIST, "sheet")?;
        let quantity = self.items.iter().filter_map(|it| it.quantity).max().unwrap_or(0);
        at_most(quantity as usize, limits::POINTS as usize, "quantity")?;
        unique(self.abilities.iter().map(|it| &it.name), "name: ")?;
        unique(self.skills.iter().map(|it| &it.name), "name: ")?;
        unique(self.items.iter().map(|it| &it.name), "name: ")?;
        unique(self.defences.iter().map(|it| &it.name), "name: ")?;
        unique(self.functions.iter().map(|it| &it.name), "name: ")?;
        if let Some(skill) = self.skills.iter().find(|skill| skill.die < Die::D8) {
            return Err(ValidationError::new(
                "a skill is d8, d10 or d12",
                format!("{:?}", &*skill.name),
            ));
        }
        match self.items.iter().find(|item| item.breaks == Some(0)) {
            Some(_) => Err(ValidationError::new("armour has at least one break", "breaks: 0")),
            None => Ok(()),
        }
    }
}

impl Standing {
    pub fn die(&self, name: &str) -> Option<&HeldDie> {
        self.dice.iter().find(|it| it.name.is(name))
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.credits as usize, limits::CREDITS as usize, "credits")?;
        at_most(self.advances as usize, limits::POINTS as usize, "advances")?;
        at_most(self.hindrances.len(), limits::LIST, "hindrances")?;
        at_most(self.dice.len(), limits::LIST, "dice")?;
        unique(self.dice.iter().map(|it| &it.name), "name: ")?;
        unique(self.hindrances.iter().map(|it| &it.name), "name: ")
    }
}

impl Hindrance {
    pub fn new(name: Name) -> Self {
        Self { momentary: name.is(SHAKEN), name }
    }
}

/// One of the packs' dice, as a character has it now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeldDie {
    pub name: Name,
    #[serde(deserialize_with = "AnyDie::deserialize")]
    pub die: Die,
    /// Its place among the pack's sizes, which may have one twice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: usize,
}
