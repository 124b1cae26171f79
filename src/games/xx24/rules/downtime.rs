//! Between rolls: hindrances, gear, credits and skill increases.

use super::{Event, Gift, Hindrance, Item, Play, Refusal, Stock, Tags, member};
use crate::table::{self, Amount, Faces, Id, Luck, Name, Result, limits};

impl Play<'_, '_> {
    pub(super) fn impose(&mut self, who: Id, name: Name, momentary: bool) -> Result {
        if self.standing(who)?.hindrances.iter().any(|it| it.name.is(&name)) {
            return Err(table::Refusal::Already("hindered by that"));
        }
        let hindrance = Hindrance::new(name);
        self.hinder(who, Hindrance { momentary: momentary || hindrance.momentary, ..hindrance })
    }

    /// One that is suffered again counts again, as "Injury 2", unless it is momentary.
    pub(super) fn hinder(&mut self, who: Id, mut hindrance: Hindrance) -> Result {
        let had = &mut self.standing(who)?.hindrances;
        if !hindrance.momentary {
            // A lasting one takes the place of a momentary namesake.
            had.retain(|it| !(it.momentary && it.name.is(&hindrance.name)));
            hindrance.name = hindrance.name.numbered(|name| had.iter().any(|it| it.name.is(name)));
        }
        let name = hindrance.name.clone();
        if !had.iter().any(|it| it.name.is(&name)) {
            had.push(hindrance);
        }
        self.tx.log(Event::Hindered { who, name });
        Ok(())
    }

    pub(super) fn repair(&mut self, who: Id, name: Name, cost: u32) -> Result {
        let was_damaged = match self.fixture(who, &name)? {
            Some(broken) => std::mem::take(broken),
            None => std::mem::take(&mut self.item(who, &name)?.damage) > 0,
        };
        if !was_damaged {
            return Err(table::Refusal::Already("in good repair"));
        }
        self.charge(who, cost)?;
        self.tx.log(Event::Repaired { who, name, cost });
        Ok(())
    }

    /// Breaks something outright, with no roll.
    pub(super) fn wreck(&mut self, who: Id, name: Name) -> Result {
        if let Ok(item) = self.item(who, &name) {
            item.damage = item.damage.max(item.breaks.unwrap_or(1) - 1);
        }
        self.take_break(who, name)
    }

    pub(super) fn buy(&mut self, who: Id, name: Name, tags: Tags) -> Result {
        let tags = tags.or(self.table.packs.usual_tags(&name));
        let cost = if self.table.packs.has_money() { tags.cost.unwrap_or(1) } else { 0 };
        self.charge(who, cost)?;
        let (new, sheet) = (Item::new(name, tags), self.sheet(who)?);
        let is_empty = |old: &&mut Item| old.name.is(&new.name) && old.has_run_out();
        let name = match sheet.items.iter_mut().find(is_empty) {
            Some(old) => old.refill(new),
            None => sheet.carry(new),
        };
        self.tx.log(Event::Bought { who, name, cost });
        Ok(())
    }

    pub(super) fn give(&mut self, from: Id, to: Id, gift: Gift) -> Result {
        if from == to {
            return Err(table::Refusal::Already("theirs"));
        }
        let (item, credits) = match gift {
            Gift::Item(name) => {
                let item = self.item(from, &name)?.clone();
                self.sheet(from)?.items.retain(|it| !it.name.is(&name));
                (Some(self.sheet(to)?.carry(item)), 0)
            }
            Gift::Credits(credits) => {
                self.charge(from, credits)?;
                self.adjust_credits(to, Amount::By(credits.into()))?;
                (None, credits)
            }
        };
        self.tx.log(Event::Gave { from, to, item, credits });
        Ok(())
    }

    pub(super) fn set_credits(&mut self, who: Id, amount: Amount) -> Result {
        let before = self.standing(who)?.credits;
        let now = self.adjust_credits(who, amount)?;
        self.tx.log(Event::Credits { who, change: now as i32 - before as i32, now });
        Ok(())
    }

    pub(super) fn set_advances(&mut self, who: Id, amount: Amount) -> Result {
        let advances = &mut self.standing(who)?.advances;
        let now = amount.applied(
            *advances,
            limits::POINTS,
            "skill increases",
            Refusal::NoAdvances { who }.into(),
        )?;
        *advances = now;
        self.tx.log(Event::Advances { who, now });
        Ok(())
    }

    pub(super) fn check_supply(&mut self, who: Id, name: Name, faces: Faces) -> Result {
        let before =
            self.item(who, &name)?.supply.ok_or_else(|| Refusal::NotASupply(name.clone()))?;
        if before == Stock::Out {
            return Err(Refusal::RunOut { who, name }.into());
        }
        let face = self.tx.throw_one(6, faces)?;
        let stock = match Luck::of(face) {
            Luck::Bad => Stock::Out,
            Luck::Uneasy => Stock::LastUse,
            Luck::Good => before,
        };
        self.item(who, &name)?.supply = Some(stock);
        self.tx.log(Event::Supply { who, name, face: Some(face), stock });
        Ok(())
    }

    pub(super) fn restock(&mut self, who: Id, name: Name) -> Result {
        let is_supply = self.item(who, &name).is_ok_and(|it| it.supply.is_some());
        if let Some(ability) = self.ability(who, &name)?.filter(|_| !is_supply) {
            let uses = ability.uses.filter(|_| ability.spent > 0);
            let uses = uses.ok_or(table::Refusal::Already("ready"))?;
            return self.set_left(who, name, Amount::To(uses.into()));
        }
        let supply = self
            .item(who, &name)?
            .supply
            .as_mut()
            .ok_or_else(|| Refusal::NotASupply(name.clone()))?;
        if std::mem::replace(supply, Stock::Plenty) == Stock::Plenty {
            return Err(table::Refusal::Already("stocked"));
        }
        self.tx.log(Event::Supply { who, name, face: None, stock: Stock::Plenty });
        Ok(())
    }

    pub(super) fn upgrade(
        &mut self,
        who: Id,
        target: Name,
        upgrade: Name,
        payers: &[Id],
    ) -> Result {
        let packs = &self.table.packs;
        let costs = (packs.ship_upgrade_cost(), packs.item_upgrade_cost(&target));
        let function = self.sheet(who)?.functions.iter_mut().find(|it| it.name.is(&target));
        let (upgrades, cost) = match function {
            Some(function) => (&mut function.upgrades, costs.0),
            None => (&mut self.item(who, &target)?.upgrades, costs.1),
        };
        if upgrades.iter().any(|it| it.is(&upgrade)) {
            return Err(table::Refusal::Already("fitted"));
        }
        upgrades.push(upgrade.clone());
        self.tx.log(Event::Upgraded { ship: who, function: target, upgrade });
        if self.table.packs.has_money() { self.share_cost(payers, cost) } else { Ok(()) }
    }

    /// In equal shares, with whatever one of them cannot pay falling to the others.
    fn share_cost(&mut self, payers: &[Id], cost: u32) -> Result {
        let mut purses = Vec::new();
        for &who in payers {
            purses.push((member(self.cast, who)?.standing.credits, who));
        }
        purses.sort();
        purses.dedup();
        let have = purses.iter().map(|it| it.0).sum();
        if purses.len() > 1 && have < cost {
            return Err(Refusal::ShortTogether { cost, have }.into());
        }
        let mut due = cost;
        for (left, (has, who)) in (1..=purses.len() as u32).rev().zip(purses) {
            let share = if left == 1 { due } else { has.min(due / left) };
            due -= share;
            if share > 0 {
                self.set_credits(who, Amount::By(-i64::from(share)))?;
            }
        }
        Ok(())
    }

    fn charge(&mut self, who: Id, cost: u32) -> Result {
        if cost == 0 {
            return Ok(());
        }
        self.adjust_credits(who, Amount::By(-i64::from(cost))).map(drop)
    }

    pub(super) fn check_has_money(&self) -> Result {
        if self.table.packs.has_money() { Ok(()) } else { Err(Refusal::NoMoney.into()) }
    }

    fn adjust_credits(&mut self, who: Id, amount: Amount) -> Result<u32> {
        self.check_has_money()?;
        let has = member(self.cast, who)?.standing.credits;
        let now = amount.applied(
            has,
            limits::CREDITS,
            "credits",
            Refusal::NoCredits { who, has }.into(),
        )?;
        self.standing(who)?.credits = now;
        Ok(now)
    }
}
