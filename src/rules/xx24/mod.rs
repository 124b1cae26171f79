//! 2400, and other games on the 24XX rules.
//!
//! Invariant: only player characters roll, and a risk's consequences are applied only when it is settled.

mod action;
mod between;
mod event;
pub mod making;
mod risk;
mod rolling;
mod settling;
mod sheet;
mod writing;

use serde::{Deserialize, Serialize};

pub use action::{Action, Aid, Attempt, Entry, Gift, Part};
pub use event::{Event, Refusal};
pub use risk::{Basis, Consequence, Fate, Odds, Outcome, Risk, RiskDie, Severity, Share};
pub use sheet::{Defence, Function, Hindrance, Item, SHAKEN, Sheet, Skill, Standing, Stock, Tags, sheet, standing};

use super::{Cast, House, Id, Rule, Run, Stats, Text, validate::Check};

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
    pub house: &'a House,
    pub run: &'a mut Run<'r>,
}

impl Play<'_, '_> {
    fn stats(&mut self, who: Id) -> Rule<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Xx24 { sheet, standing } => Ok((sheet, standing)),
            _ => Err(super::Refusal::OtherGame),
        }
    }

    fn sheet(&mut self, who: Id) -> Rule<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    fn standing(&mut self, who: Id) -> Rule<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    fn item(&mut self, who: Id, name: &super::Name) -> Rule<&mut Item> {
        let found = self.sheet(who)?.items.iter_mut().find(|item| item.name.is(name));
        found.ok_or_else(|| super::Refusal::NotOnSheet { who, name: name.clone() })
    }

    fn risk(&mut self) -> Rule<&mut Risk> {
        self.table.roll.as_mut().ok_or(super::Refusal::NoRoll)
    }
}
