//! A 2400 character, opponent or ship.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Die, Name, Role, Text, ValidationError, is_default, limits,
    validate::{Check, at_most, unique},
};

/// The momentary hindrance that a light blow, or a turned one, leaves.
pub const SHAKEN: &str = "Shaken";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub skills: Vec<Skill>,
    pub items: Vec<Item>,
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
pub struct Item {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bulky: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub superior: bool,
    /// Armour's number of breaks. Any other item has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub breaks: Option<u8>,
    /// Breaks taken since the last repair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: Option<Stock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stock {
    Plenty,
    LastUse,
    Out,
}

/// What is said about an item in brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tags {
    pub cost: Option<u32>,
    pub bulky: bool,
    pub superior: bool,
    pub breaks: Option<u8>,
    pub supply: bool,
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
    /// A ship starts with the basic functions and its hull armour.
    pub fn new(role: Role) -> Self {
        if !role.is_ship() {
            return Self::default();
        }
        let functions = super::creation::PARTS.functions.iter();
        Self {
            functions: functions
                .map(|(name, _)| Function { name: name.clone(), upgrades: Vec::new() })
                .collect(),
            items: vec![Item::new(
                Name::fixed("Hull armour"),
                Tags { breaks: Some(1), ..Tags::default() },
            )],
            ..Self::default()
        }
    }

    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|it| it.name.is(name))
    }

    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items.iter().find(|it| it.name.is(name))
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
        let lists = [
            self.skills.len(),
            self.items.len(),
            self.traits.len(),
            self.defences.len(),
            self.risks.len(),
        ];
        let upgrades = self.functions.iter().map(|function| function.upgrades.len());
        at_most(
            lists.into_iter().chain(upgrades).chain([self.functions.len()]).max().unwrap_or(0),
            limits::LIST,
            "sheet",
        )?;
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

impl Item {
    pub fn new(name: Name, tags: Tags) -> Self {
        let Tags { bulky, superior, breaks, supply, .. } = tags;
        Self { name, bulky, superior, breaks, damage: 0, supply: supply.then_some(Stock::Plenty) }
    }

    pub fn breaks_left(&self) -> u8 {
        self.breaks.unwrap_or(1).saturating_sub(self.damage)
    }

    pub fn is_broken(&self) -> bool {
        self.breaks_left() == 0
    }
}

impl Tags {
    /// These tags, with whatever `usual` says that they do not.
    pub fn or(self, usual: Self) -> Self {
        Self {
            cost: self.cost.or(usual.cost),
            bulky: self.bulky || usual.bulky,
            superior: self.superior || usual.superior,
            breaks: self.breaks.or(usual.breaks),
            supply: self.supply || usual.supply,
        }
    }
}

impl Standing {
    pub fn new(role: Role) -> Self {
        Self { credits: if role == Role::Player { 2 } else { 0 }, ..Self::default() }
    }

    pub(crate) fn validate(&self) -> Check {
        at_most(self.credits as usize, limits::CREDITS as usize, "credits")?;
        at_most(self.advances as usize, limits::POINTS as usize, "advances")?;
        at_most(self.hindrances.len(), limits::LIST, "hindrances")?;
        unique(self.hindrances.iter().map(|it| &it.name), "name: ")
    }
}

impl Hindrance {
    pub fn new(name: Name) -> Self {
        Self { momentary: name.is(SHAKEN), name }
    }
}
