//! 2400, and other games on the 24XX rules.
//!
//! Invariant: only player characters roll, and a risk's consequences are applied only when it is
//! settled.

mod ability;
mod access;
mod action;
mod advancement;
pub mod creation;
mod downtime;
mod event;
mod game;
pub mod house;
mod item;
mod moves;
mod outcome;
pub mod pack;
mod pack_dice;
mod risk;
mod roll;
mod scene;
mod settlement;
mod severity;
mod sheet;
mod sheet_edits;
mod stats;
mod upkeep;
mod work;

use serde::{Deserialize, Serialize};

pub use ability::{Ability, Refresh};
pub use action::{Action, Addition, Aid, Attempt, Gift, SheetKey};
pub use event::{Event, Refusal};
pub use item::{Item, Stock, Tags};
pub use outcome::{Bands, Odds, Outcome};
pub use pack_dice::{Bite, HeldDie};
pub use risk::{Basis, Consequence, Fate, Risk, RiskDie, SharerFate};
pub use severity::{Severity, SeverityRule};
pub use sheet::{Defence, Function, Hindrance, SHAKEN, Sheet, Skill, Standing};
pub use work::{Pay, Work};

use crate::table::{
    Cast, HouseRules, Id, Packs, Result, RuleSet, Stats, Text, Transaction,
    draws::Shelf,
    is_default, limits,
    tables::RollTable,
    validate::{Check, at_most},
};

/// What a setback leaves of a risk of death.
pub const MAIMED: &str = "Maimed";

/// What a 2400 campaign holds besides its characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub goal: Option<Text>,
    pub roll: Option<Risk>,
    #[serde(skip_serializing_if = "is_default")]
    pub work: Work,
    #[serde(skip_serializing_if = "is_srd_alone")]
    pub packs: Packs,
}

impl Default for Table {
    fn default() -> Self {
        Self { goal: None, roll: None, work: Work::default(), packs: Packs::usual(RuleSet::Xx24) }
    }
}

fn is_srd_alone(packs: &Packs) -> bool {
    *packs == Packs::usual(RuleSet::Xx24)
}

impl Table {
    pub(crate) fn validate(&self, cast: &Cast) -> Check {
        at_most(self.work.offers.len(), limits::LIST, "offers")?;
        self.roll.iter().try_for_each(|risk| risk.validate(cast))
    }
}

/// One action in progress on a 2400 table.
pub(crate) struct Play<'a, 'r> {
    pub table: &'a mut Table,
    pub cast: &'a mut Cast,
    pub house: &'a HouseRules,
    pub own_tables: &'a [RollTable],
    pub tx: &'a mut Transaction<'r>,
}

impl Play<'_, '_> {
    fn stats(&mut self, who: Id) -> Result<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Xx24 { sheet, standing } => Ok((sheet, standing)),
            _ => Err(crate::table::Refusal::OtherGame),
        }
    }

    fn sheet(&mut self, who: Id) -> Result<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    fn standing(&mut self, who: Id) -> Result<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    fn item(&mut self, who: Id, name: &crate::table::Name) -> Result<&mut Item> {
        let found = self.sheet(who)?.items.iter_mut().find(|item| item.name.is(name));
        found.ok_or_else(|| crate::table::Refusal::NotOnSheet { who, name: name.clone() })
    }

    fn risk(&mut self) -> Result<&mut Risk> {
        self.table.roll.as_mut().ok_or(crate::table::Refusal::NoRoll)
    }
}

fn shelf<'a>(own: &'a [RollTable], packs: &'a Packs) -> Shelf<'a> {
    Shelf { own, packs, rules: RuleSet::Xx24 }
}

pub type Member<'a> = crate::table::member::Member<'a, Sheet, Standing>;

pub fn member(cast: &Cast, who: Id) -> Result<Member<'_>> {
    cast.find(who)?.xx24()
}

pub fn members(cast: &Cast) -> impl Iterator<Item = Member<'_>> + Clone {
    cast.iter().filter_map(|character| character.xx24().ok())
}
