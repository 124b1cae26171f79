//! Using abilities, and getting their uses back.

use super::{Ability, Event, Play, Refresh, Refusal, Sheet};
use crate::table::{self, Id, Name, Result};

impl Sheet {
    pub(super) fn refresh(&mut self, due: &[Refresh]) {
        let is_due = |ability: &&mut Ability| ability.refresh.is_some_and(|it| due.contains(&it));
        self.abilities.iter_mut().filter(is_due).for_each(|it| it.spent = 0);
    }
}

impl Play<'_, '_> {
    /// Uses an ability, or one of an item that is counted.
    pub(super) fn use_up(&mut self, who: Id, name: Name) -> Result {
        self.cast.able(who)?;
        let Some(ability) = self.ability(who, &name)? else {
            let item = self.item(who, &name)?;
            let had = item.quantity.ok_or_else(|| Refusal::NotCounted(name.clone()))?;
            let left = had.checked_sub(1).ok_or(Refusal::NoneLeft { who, name: name.clone() })?;
            item.quantity = Some(left);
            self.tx.log(Event::Used { who, name, left: Some(left) });
            return Ok(());
        };
        if ability.uses_left() == Some(0) {
            return Err(Refusal::NoUses { who, name, refresh: ability.refresh }.into());
        }
        ability.spent += u8::from(ability.uses.is_some());
        let left = ability.uses_left().map(u32::from);
        self.tx.log(Event::Used { who, name, left });
        Ok(())
    }

    /// Sets an ability's uses, or the number of an item, outright.
    pub(super) fn set_left(&mut self, who: Id, name: Name, amount: table::Amount) -> Result {
        let short = Refusal::NoneLeft { who, name: name.clone() }.into();
        let left = match self.ability(who, &name)? {
            Some(ability) => {
                let limit = ability.uses.zip(ability.uses_left());
                let (uses, had) = limit.ok_or_else(|| Refusal::NotCounted(name.clone()))?;
                let left = amount.applied(had.into(), uses.into(), "its uses", short)?;
                ability.spent = uses - left as u8;
                left
            }
            None => {
                let item = self.item(who, &name)?;
                let had = item.quantity.unwrap_or(1);
                *item.quantity.insert(amount.applied(
                    had,
                    table::limits::POINTS,
                    "an item",
                    short,
                )?)
            }
        };
        self.tx.log(Event::Left { who, name, left });
        Ok(())
    }

    pub(super) fn ability(&mut self, who: Id, name: &str) -> Result<Option<&mut Ability>> {
        Ok(self.sheet(who)?.abilities.iter_mut().find(|it| it.name.is(name)))
    }
}
