//! Spending on the open roll: kept dice, hero dice, jinxes, opportunities and staying in.

use super::{
    Cause, Event, HarmKind, Play, Refusal, Shown, Stance, Who, downtime::Harm, house, member,
};
use crate::table::{self, Die, Faces, Id, Name, Result, limits};

impl Play<'_, '_> {
    pub(super) fn keep(&mut self, who: Who, called: Faces) -> Result {
        let end = self.position().end_of(who)?;
        let known = self.position().can_keep(end)?;
        let side = self.side(end)?;
        let who = side.who;
        let face = match (known, called.as_deref(), &mut side.shown) {
            (Some(face), None, _) => face,
            (Some(face), Some(&[called]), _) if called == face => face,
            (None, Some(&[face]), Shown::Called(call)) => {
                let most = call.highest_unkept();
                if !(2..=most).contains(&face) {
                    return Err(Refusal::ImpossibleNextFace { most }.into());
                }
                call.kept.push(face);
                face
            }
            (Some(_), ..) => return Err(Refusal::FacesKnown.into()),
            (None, ..) => return Err(Refusal::NeedsNextFace { who }.into()),
        };
        side.kept += 1;
        self.spend_on_roll(end, 1)?;
        let tally = self.score()?;
        self.tx.log(Event::Kept { who, face, tally, by_trigger: false });
        Ok(())
    }

    pub(super) fn hero(&mut self, who: Who, die: Die, face: Faces) -> Result {
        let end = self.position().end_of(who)?;
        self.position().is_unshared(end)?;
        let side = self.position().can_improve(end)?;
        if side.heroes.len() >= limits::POOL {
            return Err(table::Refusal::Limit { what: "hero dice in a roll", most: limits::POOL });
        }
        let who = side.who;
        let banked = who.and_then(|id| {
            Some((
                id,
                member(self.cast, id).ok()?.standing.hero_dice.iter().position(|&it| it == die)?,
            ))
        });
        let (owner, place) = banked.ok_or(Refusal::NoHeroDie { who, die })?;
        self.cast.able(owner)?;
        self.spend_on_roll(end, 1)?;
        let face = self.tx.throw_one(die.sides(), face)?;
        self.standing(owner)?.hero_dice.remove(place);
        self.side(end)?.heroes.push((die, face));
        let tally = self.score()?;
        self.tx.log(Event::Hero { who, die, face, tally });
        Ok(())
    }

    pub(super) fn jinx(&mut self, bearer: Id, name: Name) -> Result {
        let end = self.position().can_jinx(bearer)?;
        let side = self.side(end)?;
        side.jinxes_bought = true;
        let (roller, jinxes, botch) = (side.who, side.jinxes(), side.is_botch());
        // A helper gets the point with the complication. A ship takes one in the roller's place,
        // not their point.
        let paid =
            if self.cast.is_player(bearer) { Some(bearer) } else { roller }.filter(|_| !botch);
        if paid.is_some() {
            if self.plays_by(house::JINXES_PAID_FROM_BANK) {
                self.spend(None, 1)?;
            }
            self.award(paid, 1, Cause::Jinx)?;
        }
        let Harm { name, die, overflows } = self.harm(bearer, name, |had| match had {
            Some(die) => die.up_by(jinxes),
            None => Die::D6.up_by(jinxes - 1),
        })?;
        self.tx.log(Event::Jinx { bearer, paid, complication: name.clone(), die });
        if overflows { self.overwhelm(bearer, &name) } else { Ok(()) }
    }

    pub(super) fn opportunity(&mut self, who: Id, bearer: Id, name: &Name) -> Result {
        let end = self.position().can_take_opportunity(who)?;
        if !self.cast.find(bearer)?.role().is_open() {
            return Err(Refusal::NotOfTheCrew { who: bearer }.into());
        }
        if self.complication(bearer, name)?.kind == HarmKind::Trauma {
            return Err(Refusal::TraumaStays.into());
        }
        self.side(end)?.opportunities_taken += 1;
        self.spend(Some(who), 1)?;
        let die = self.ease(bearer, name)?;
        let bearer = Some(bearer).filter(|&it| it != who);
        self.tx.log(Event::Opportunity { who, bearer, complication: name.clone(), die });
        Ok(())
    }

    pub(super) fn stay(&mut self, bearer: Id, name: Name) -> Result {
        let end = self.position().can_stay(bearer)?;
        let who = self.side(end)?.who;
        self.position().can_pay(who, 1)?;
        let size = self.position().staying_die(end)?;
        self.contest()?.stayed = true;
        // In Prime this is what the winner's first effect goes on, however it was aimed.
        let aims = &mut self.side(end.other())?.effect.aims;
        if !aims.is_empty() {
            aims.remove(aims.iter().position(|aim| aim.bearer() == Some(bearer)).unwrap_or(0));
        }
        let harm = self.take_complication(bearer, name, size)?;
        if harm.overflows {
            return self.log_harm(bearer, harm);
        }
        let Harm { name, die, .. } = harm;
        self.spend_on_roll(end, 1)?;
        self.tx.log(Event::Stayed { who: who.unwrap_or(bearer), bearer, complication: name, die });
        Ok(())
    }

    pub(super) fn fall(&mut self, who: Id) -> Result {
        let end = self.position().can_fall(who)?;
        self.cast.able(who)?;
        self.side(end)?.falls = Some(who);
        self.tx.log(Event::Falls { who });
        Ok(())
    }

    /// What the GM spends leaves the bank now, and is remembered for the crew member on the other
    /// side.
    pub(super) fn spend_on_roll(&mut self, end: Stance, points: u32) -> Result {
        let who = self.side(end)?.who;
        self.spend(who, points)?;
        self.owe(end, points)
    }

    pub(super) fn owe(&mut self, end: Stance, points: u32) -> Result {
        if self.position().side(end)?.is_gm(self.cast) {
            self.side(end)?.spent += points;
        }
        Ok(())
    }
}
