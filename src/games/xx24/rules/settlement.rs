//! After the dice: defences, the GM's word on who suffers what, and settling.

use super::{
    Consequence, Event, Fate, Hindrance, Item, Outcome, Play, Refusal, SHAKEN, SharerFate,
};
use crate::table::{self, Id, Name, Result, Role, Status};

impl Play<'_, '_> {
    pub(super) fn seal(&mut self, who: Id, fate: Fate) -> Result {
        self.check_suffers(who)?;
        self.unseal(who)?;
        self.risk()?.fates.push(SharerFate { who, fate: fate.clone() });
        self.tx.log(Event::Fated { who, fate });
        Ok(())
    }

    pub(super) fn break_for(&mut self, who: Id, name: Name) -> Result {
        let risk = self.risk()?.clone();
        risk.outcome().ok_or(Refusal::NotRolled)?;
        if risk.against == Some(who) {
            if risk.struck {
                return Err(table::Refusal::Already("spent: one success breaks one defence"));
            }
            risk.target(self.cast).ok_or(Refusal::NeedsSuccess)?;
            self.risk()?.struck = true;
            return self.take_break(who, name);
        }
        if let Some(item) = self.sheet(who)?.item(&name) {
            item.check_usable(who)?;
        }
        if self.cast.find(who)?.role() == Role::Ship {
            // Hull armour breaks harmlessly, for everyone aboard. A function leaves them Shaken.
            let sheet = self.sheet(who)?;
            let is_function = sheet.item(&name).is_none() && sheet.function(&name).is_some();
            let is_saved = |&sharer: &Id| match is_function {
                true => risk.break_would_help(sharer, false),
                false => risk.ship_would_help(sharer),
            };
            let saved: Vec<Id> = risk.sharers().filter(is_saved).collect();
            let fate = if is_function { Fate::Hindered(Name::fixed(SHAKEN)) } else { Fate::Spared };
            if saved.is_empty() {
                return Err(Refusal::BreakGainsNothing { who }.into());
            }
            self.take_break(who, name)?;
            return saved.into_iter().try_for_each(|sharer| self.seal(sharer, fate.clone()));
        }
        self.check_suffers(who)?;
        let is_harmless = self.is_harmless(who, &name);
        if !risk.break_would_help(who, is_harmless) {
            return Err(Refusal::BreakGainsNothing { who }.into());
        }
        self.unseal(who)?;
        let fate = if is_harmless { Fate::BrokeHarmlessly } else { Fate::Broke };
        self.risk()?.fates.push(SharerFate { who, fate: fate(name.clone()) });
        self.take_break(who, name)
    }

    /// One break of an item, a defence or a function.
    pub(super) fn take_break(&mut self, who: Id, name: Name) -> Result {
        let broken = Refusal::Broken { who, name: name.clone() };
        let left = match self.fixture(who, &name)? {
            Some(true) => return Err(broken.into()),
            Some(is_broken) => {
                *is_broken = true;
                0
            }
            None => {
                let item = self.item(who, &name)?;
                let left = item.breaks_left().checked_sub(1).ok_or(broken)?;
                item.damage += 1;
                left
            }
        };
        let harmless = self.is_harmless(who, &name);
        self.tx.log(Event::Broke { who, name, left, harmless });
        Ok(())
    }

    fn is_harmless(&mut self, who: Id, name: &Name) -> bool {
        self.item(who, name).is_ok_and(|item| item.is_harmless())
    }

    /// Whether the defence or the function of this name is broken. An item comes before a function.
    pub(super) fn fixture(&mut self, who: Id, name: &str) -> Result<Option<&mut bool>> {
        let sheet = self.sheet(who)?;
        let is_item = sheet.item(name).is_some();
        let defence = sheet.defences.iter_mut().find(|it| it.name.is(name));
        let function = sheet.functions.iter_mut().find(|it| !is_item && it.name.is(name));
        Ok(defence.map(|it| &mut it.broken).or(function.map(|it| &mut it.broken)))
    }

    /// Notes that the open success has taken `opponent` out, if that is what happened.
    pub fn strike(&mut self, opponent: Id) -> bool {
        let risk = self.table.roll.as_mut();
        let won = risk.filter(|risk| {
            risk.against == Some(opponent) && risk.outcome() == Some(Outcome::Success)
        });
        won.map(|risk| risk.struck = true).is_some()
    }

    pub fn settle(&mut self) -> Result {
        let risk = self.table.roll.take().ok_or(table::Refusal::NoRoll)?;
        let Some(outcome) = risk.outcome() else {
            self.tx.log(Event::Withdrew { who: risk.who });
            return Ok(());
        };
        self.tx.log(Event::Settled { who: risk.who, outcome });
        for who in risk.sharers() {
            match risk.consequence(who) {
                Some(Consequence::Death) => {
                    self.cast.find_mut(who)?.profile.status = Status::Dead;
                    self.tx.log(table::Event::Status { who, status: Status::Dead, in_play: true });
                }
                Some(Consequence::Hindrance(name)) => self.hinder(who, Hindrance::new(name))?,
                Some(Consequence::Narrated { full }) => {
                    self.tx.log(Event::Suffered {
                        who,
                        risking: risk.risking.clone(),
                        posed_by: risk.posed_by,
                        full,
                    });
                }
                None => {}
            }
        }
        self.settle_pack_dice(&risk)?;
        self.learn_from(&risk)
    }

    /// Settles any open roll on the way to something else, unless that would kill or injure someone
    /// unasked.
    pub(super) fn move_on(&mut self) -> Result {
        let Some(risk) = &self.table.roll else { return Ok(()) };
        if risk.awaits_a_victim() {
            return Err(Refusal::NobodyPicked.into());
        }
        risk.victim().map_or_else(|| self.settle(), |who| Err(table::Refusal::WouldHarm { who }))
    }

    /// Checks that a character can be removed.
    pub fn dismiss(&self, who: Id) -> Result {
        let in_roll = self.table.roll.as_ref().is_some_and(|risk| risk.ids().any(|id| id == who));
        if in_roll { Err(table::Refusal::InOpenRoll { who }) } else { Ok(()) }
    }

    fn check_suffers(&mut self, who: Id) -> Result {
        let risk = self.risk()?;
        match risk.outcome() {
            None => Err(Refusal::NotRolled.into()),
            Some(_) if risk.sharers().all(|sharer| sharer != who) => {
                Err(Refusal::NotSharing { who }.into())
            }
            Some(Outcome::Success) => Err(Refusal::NothingToSuffer.into()),
            Some(_) => Ok(()),
        }
    }
}

impl Item {
    /// One that is broken or has run out can neither help nor defend.
    pub(super) fn check_usable(&self, who: Id) -> Result {
        let name = self.name.clone();
        if self.is_broken() {
            Err(Refusal::Broken { who, name }.into())
        } else if self.quantity == Some(0) {
            Err(Refusal::NoneLeft { who, name }.into())
        } else if self.has_run_out() {
            Err(Refusal::RunOut { who, name }.into())
        } else {
            Ok(())
        }
    }
}
