//! 2400, and other games on the 24XX rules.
//!
//! Invariant: only player characters roll, and a risk's consequences are applied only when it is
//! settled.

mod action;
pub mod creation;
mod downtime;
mod event;
mod hotkeys;
mod moves;
mod risk;
mod roll;
mod scene;
mod settlement;
mod severity;
mod sheet;
mod sheet_edits;

use serde::{Deserialize, Serialize};

pub use action::{Action, Addition, Aid, Attempt, Gift, SheetKey};
pub use event::{Event, Refusal};
pub(super) use hotkeys::claims;
pub use risk::{Basis, Consequence, Fate, Odds, Outcome, Risk, RiskDie, SharerFate};
pub(super) use scene::end_scene_for;
pub use severity::Severity;
pub use sheet::{Defence, Function, Hindrance, Item, SHAKEN, Sheet, Skill, Standing, Stock, Tags};

use super::{Cast, HouseRules, Id, Result, Stats, Text, Transaction, validate::Check};

/// What a setback leaves of a risk of death.
pub const MAIMED: &str = "Maimed";

/// What a 2400 campaign holds besides its characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub goal: Option<Text>,
    pub roll: Option<Risk>,
}

impl Table {
    pub(super) fn validate(&self, cast: &Cast) -> Check {
        self.roll.iter().try_for_each(|risk| risk.validate(cast))
    }
}

/// One action in progress on a 2400 table.
pub(super) struct Play<'a, 'r> {
    pub table: &'a mut Table,
    pub cast: &'a mut Cast,
    pub house: &'a HouseRules,
    pub tx: &'a mut Transaction<'r>,
}

impl Play<'_, '_> {
    fn stats(&mut self, who: Id) -> Result<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Xx24 { sheet, standing } => Ok((sheet, standing)),
            _ => Err(super::Refusal::OtherGame),
        }
    }

    fn sheet(&mut self, who: Id) -> Result<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    fn standing(&mut self, who: Id) -> Result<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    fn item(&mut self, who: Id, name: &super::Name) -> Result<&mut Item> {
        let found = self.sheet(who)?.items.iter_mut().find(|item| item.name.is(name));
        found.ok_or_else(|| super::Refusal::NotOnSheet { who, name: name.clone() })
    }

    fn risk(&mut self) -> Result<&mut Risk> {
        self.table.roll.as_mut().ok_or(super::Refusal::NoRoll)
    }
}

pub type Member<'a> = super::member::Member<'a, Sheet, Standing>;

pub fn member(cast: &Cast, who: Id) -> Result<Member<'_>> {
    cast.find(who)?.xx24()
}

pub fn members(cast: &Cast) -> impl Iterator<Item = Member<'_>> + Clone {
    cast.iter().filter_map(|character| character.xx24().ok())
}
