//! An item, and the tags that can be written after one.

use serde::{Deserialize, Serialize};

use crate::table::{Name, Text, excerpt, fold, is_default, lexer::multiplier, limits};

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
    /// How many there are, of something that is counted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quantity: Option<u32>,
    /// Words that are only shown, but for [`Item::HARMLESS`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stock {
    Plenty,
    LastUse,
    Out,
}

/// What is said about an item, in brackets or by the gear list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    pub cost: Option<u32>,
    pub bulky: bool,
    pub superior: bool,
    pub breaks: Option<u8>,
    pub supply: bool,
    pub quantity: Option<u32>,
    pub free: Vec<Name>,
    pub text: Option<Text>,
}

impl Item {
    pub const HARMLESS: &str = "harmless";

    pub fn new(name: Name, tags: Tags) -> Self {
        let Tags { bulky, superior, breaks, supply, quantity, free: tags, text, .. } = tags;
        let (supply, upgrades) = (supply.then_some(Stock::Plenty), Vec::new());
        Self { name, bulky, superior, breaks, damage: 0, supply, quantity, tags, text, upgrades }
    }

    pub fn breaks_left(&self) -> u8 {
        self.breaks.unwrap_or(1).saturating_sub(self.damage)
    }

    pub fn is_broken(&self) -> bool {
        self.breaks_left() == 0
    }

    pub fn has_run_out(&self) -> bool {
        self.supply == Some(Stock::Out) || self.quantity == Some(0)
    }

    /// Puts what was bought in the place of what has run out, and gives its name.
    pub(super) fn refill(&mut self, bought: Self) -> Name {
        self.supply = self.supply.and(Some(Stock::Plenty));
        self.quantity = bought.quantity.or(self.quantity.map(|left| left.max(1)));
        self.damage = 0;
        self.name.clone()
    }

    /// Breaking it as a defence leaves no hindrance.
    pub fn is_harmless(&self) -> bool {
        self.tags.iter().any(|tag| tag.is(Self::HARMLESS))
    }

    pub fn is_usable(&self) -> bool {
        !self.is_broken() && !self.has_run_out()
    }
}

impl Tags {
    /// Takes one tag. Any word that is not a known one is a free tag.
    pub fn add(&mut self, tag: &str) -> Result<(), String> {
        let folded = fold(tag.trim());
        let (word, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
        let number = |typed: &str, what: &str, least: u32, most: u32| {
            let number = typed.trim_start_matches(['₡', ' ']).parse().ok();
            number.filter(|it| (least..=most).contains(it)).ok_or_else(|| {
                let typed = excerpt(typed);
                format!("\"{typed}\" will not do for {what}; give a number from {least} to {most}")
            })
        };
        let count = multiplier(&folded).unwrap_or(&folded);
        match (word, rest) {
            ("cost", cost) => self.cost = Some(number(cost, "a cost", 0, u32::MAX)?),
            ("breaks" | "break", count) => {
                self.breaks = Some(number(count, "the breaks", 1, u8::MAX.into())? as u8)
            }
            ("bulky", "") => self.bulky = true,
            ("superior", "") => self.superior = true,
            ("supply", "") => self.supply = true,
            ("free" | "trivial", "") => self.cost = Some(0),
            _ if !count.is_empty() && count.bytes().all(|it| it.is_ascii_digit()) => {
                self.quantity = Some(number(count, "a quantity", 0, limits::POINTS)?)
            }
            _ => self.show(Name::new(tag).map_err(|error| error.to_string())?),
        }
        Ok(())
    }

    /// These tags, with whatever `usual` says that they do not.
    pub fn or(self, usual: Self) -> Self {
        let mut all = Self {
            cost: self.cost.or(usual.cost),
            bulky: self.bulky || usual.bulky,
            superior: self.superior || usual.superior,
            breaks: self.breaks.or(usual.breaks),
            supply: self.supply || usual.supply,
            quantity: self.quantity.or(usual.quantity),
            free: self.free,
            text: self.text.or(usual.text),
        };
        usual.free.into_iter().for_each(|tag| all.show(tag));
        all
    }

    fn show(&mut self, tag: Name) {
        if !self.free.iter().any(|it| it.is(&tag)) {
            self.free.push(tag);
        }
    }
}
