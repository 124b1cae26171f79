//! Between rolls: hindrances, gear, credits, work and advancement.

use super::{Event, Gift, Hindrance, Item, Play, Refusal, Stock, Tags, creation, member};
use crate::rules::{
    self, Amount, Faces, HouseRule, Id, Luck, Name, Presence, Result, Status, Text, limits,
};

const UPGRADE_COST: u32 = 10;

impl Play<'_, '_> {
    pub(super) fn impose(&mut self, who: Id, name: Name, momentary: bool) -> Result {
        if self.standing(who)?.hindrances.iter().any(|it| it.name.is(&name)) {
            return Err(rules::Refusal::Already("hindered by that"));
        }
        let hindrance = Hindrance::new(name);
        self.hinder(who, Hindrance { momentary: momentary || hindrance.momentary, ..hindrance })
    }

    /// A hindrance that is taken twice is listed once.
    pub(super) fn hinder(&mut self, who: Id, hindrance: Hindrance) -> Result {
        self.tx.log(Event::Hindered { who, name: hindrance.name.clone() });
        let hindrances = &mut self.standing(who)?.hindrances;
        if !hindrances.iter().any(|it| it.name.is(&hindrance.name)) {
            hindrances.push(hindrance);
        }
        Ok(())
    }

    pub(super) fn repair(&mut self, who: Id, name: Name, cost: u32) -> Result {
        let was_damaged =
            match self.sheet(who)?.defences.iter_mut().find(|defence| defence.name.is(&name)) {
                Some(defence) => std::mem::take(&mut defence.broken),
                None => std::mem::take(&mut self.item(who, &name)?.damage) > 0,
            };
        if !was_damaged {
            return Err(rules::Refusal::Already("in good repair"));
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
        let tags = tags.or(creation::usual_tags(&name));
        let cost = tags.cost.unwrap_or(1);
        self.charge(who, cost)?;
        let name = self.sheet(who)?.carry(Item::new(name, tags));
        self.tx.log(Event::Bought { who, name, cost });
        Ok(())
    }

    pub(super) fn give(&mut self, from: Id, to: Id, gift: Gift) -> Result {
        if from == to {
            return Err(rules::Refusal::Already("theirs"));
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
        let supply = self
            .item(who, &name)?
            .supply
            .as_mut()
            .ok_or_else(|| Refusal::NotASupply(name.clone()))?;
        if std::mem::replace(supply, Stock::Plenty) == Stock::Plenty {
            return Err(rules::Refusal::Already("stocked"));
        }
        self.tx.log(Event::Supply { who, name, face: None, stock: Stock::Plenty });
        Ok(())
    }

    pub(super) fn set_goal(&mut self, goal: Option<Text>) -> Result {
        self.table.goal.clone_from(&goal);
        self.tx.log(Event::Goal { goal });
        Ok(())
    }

    /// With the house rule, `faces` are each character's pay, in sheet order.
    pub(super) fn advance(&mut self, faces: Faces) -> Result {
        let living =
            self.cast.iter().filter(|it| it.is_player() && it.profile.status != Status::Dead);
        let team: Vec<Id> =
            living.filter(|it| it.profile.presence != Presence::Retired).map(|it| it.id).collect();
        let paid = if self.house.contains(&HouseRule::AdvancePays) { team.len() } else { 0 };
        let pay = self.tx.throw(&vec![6; paid], faces)?;
        self.tx.log(Event::Advanced { goal: self.table.goal.take() });
        for &who in &team {
            self.standing(who)?.advances += 1;
        }
        team.into_iter()
            .zip(pay)
            .try_for_each(|(who, pay)| self.set_credits(who, Amount::By(pay.into())))
    }

    pub(super) fn improve(&mut self, who: Id, skill: Name) -> Result {
        if self.cast.find(who)?.profile.status == Status::Dead {
            return Err(rules::Refusal::Unable { who, status: Status::Dead });
        }
        let (sheet, standing) = self.stats(who)?;
        standing.advances = standing.advances.checked_sub(1).ok_or(Refusal::NoAdvances { who })?;
        let die = sheet.increase(&skill).ok_or(Refusal::SkillAtBest)?;
        self.tx.log(Event::Improved { who, skill, die });
        Ok(())
    }

    pub(super) fn upgrade(
        &mut self,
        ship: Id,
        function: &Name,
        upgrade: Name,
        payer: Option<Id>,
    ) -> Result {
        let found = self.sheet(ship)?.functions.iter_mut().find(|it| it.name.is(function));
        let upgrades = &mut found
            .ok_or_else(|| rules::Refusal::NotOnSheet { who: ship, name: function.clone() })?
            .upgrades;
        if upgrades.iter().any(|it| it.is(&upgrade)) {
            return Err(rules::Refusal::Already("fitted"));
        }
        upgrades.push(upgrade.clone());
        self.tx.log(Event::Upgraded { ship, function: function.clone(), upgrade });
        payer.map_or(Ok(()), |who| self.set_credits(who, Amount::By(-i64::from(UPGRADE_COST))))
    }

    /// How many jobs are on offer.
    pub fn look_for_work(&mut self, payer: Option<Id>, faces: Faces) -> Result<usize> {
        if let Some(who) = payer {
            self.set_credits(who, Amount::By(-1))?;
        }
        let face = self.tx.throw_one(6, faces)?;
        self.tx.log(Event::LookedForWork { face });
        Ok(match Luck::of(face) {
            Luck::Bad => 0,
            Luck::Uneasy => 1,
            Luck::Good => 2,
        })
    }

    fn charge(&mut self, who: Id, cost: u32) -> Result {
        self.adjust_credits(who, Amount::By(-i64::from(cost))).map(drop)
    }

    fn adjust_credits(&mut self, who: Id, amount: Amount) -> Result<u32> {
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
