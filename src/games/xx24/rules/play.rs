//! What 2400's rules have in hand while they play an action.

use super::{Item, Risk, Sheet, Standing, State};
use crate::table::{
    Cast, HouseRules, Id, Packs, Result, RuleSet, Stats, Transaction, draws::Shelf,
    tables::RollTable,
};

/// One action in progress on a 2400 table.
pub(crate) struct Play<'a, 'r> {
    pub table: &'a mut State,
    pub cast: &'a mut Cast,
    pub house: &'a HouseRules,
    pub own_tables: &'a [RollTable],
    pub tx: &'a mut Transaction<'r>,
}

impl Play<'_, '_> {
    pub(super) fn stats(&mut self, who: Id) -> Result<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Xx24 { sheet, standing } => Ok((sheet, standing)),
            _ => Err(crate::table::Refusal::OtherGame),
        }
    }

    pub(super) fn sheet(&mut self, who: Id) -> Result<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    pub(super) fn standing(&mut self, who: Id) -> Result<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    pub(super) fn item(&mut self, who: Id, name: &crate::table::Name) -> Result<&mut Item> {
        let found = self.sheet(who)?.items.iter_mut().find(|item| item.name.is(name));
        found.ok_or_else(|| crate::table::Refusal::NotOnSheet { who, name: name.clone() })
    }

    pub(super) fn risk(&mut self) -> Result<&mut Risk> {
        self.table.roll.as_mut().ok_or(crate::table::Refusal::NoRoll)
    }
}

pub(super) fn shelf<'a>(own: &'a [RollTable], packs: &'a Packs) -> Shelf<'a> {
    Shelf { own, packs, rules: RuleSet::Xx24 }
}
