//! Announcing a risk, rolling it, and correcting it.

use super::{Aid, Attempt, Consequence, Event, Fate, Play, Refusal, Risk};
use crate::table::{self, Faces, Id, Name, Result};

impl Play<'_, '_> {
    pub(super) fn warn(&mut self, attempt: &Attempt) -> Result {
        self.move_on()?;
        let risk = Risk::new(attempt, self.cast, &self.table.packs)?;
        if let Some(opponent) = risk.against {
            self.cast.find_mut(opponent)?.enter();
        }
        let Risk { who, dice, risking, against, battle, severity, posed_by, .. } = risk.clone();
        self.tx.log(Event::Warned { who, dice, risking, against, battle, severity, posed_by });
        self.table.roll = Some(risk);
        Ok(())
    }

    pub(super) fn go(&mut self, faces: Faces) -> Result {
        let risk = self.announced()?;
        let (sides, sharers): (_, Vec<Id>) = (risk.sides(), risk.rollers().collect());
        for who in sharers {
            self.cast.able(who)?;
            self.standing(who)?.hindrances.retain(|hindrance| !hindrance.momentary);
        }
        let faces = self.tx.throw(&sides, faces)?;
        self.show(faces, false)
    }

    pub(super) fn withdraw(&mut self) -> Result {
        let who = self.announced()?.who;
        self.table.roll = None;
        self.tx.log(Event::Withdrew { who });
        Ok(())
    }

    pub(super) fn add_dice(&mut self, aid: &[Aid], real: Faces) -> Result {
        if real.is_none()
            && let Some(risk) = self.table.roll.as_mut().filter(|it| it.faces.is_none())
        {
            for aid in aid {
                risk.add(aid, self.cast)?;
                let (who, name) = match aid.clone() {
                    Aid::Ally { who, skill, .. } => (who, skill),
                    Aid::PackDie(name) | Aid::Function(_, name) => (risk.who, Some(name)),
                    Aid::Help(item) => (risk.who, item),
                };
                self.tx.log(Event::Pushed { who, name: name.unwrap_or(Name::fixed("help")) });
            }
            return Ok(());
        }
        let mut faces = self.faces()?;
        let risk = self.table.roll.as_mut().ok_or(table::Refusal::NoRoll)?;
        aid.iter().try_for_each(|aid| risk.add(aid, self.cast))?;
        faces.extend(self.tx.throw(&risk.sides()[faces.len()..], real)?);
        self.show(faces, true)
    }

    pub(super) fn drop_die(&mut self, place: usize) -> Result {
        if let Some(risk) = self.table.roll.as_mut().filter(|it| it.faces.is_none())
            && let Some(who) = risk.helper_at(place)
        {
            risk.dice.remove(place);
            self.tx.log(Event::StoppedHelping { who });
            return Ok(());
        }
        let mut faces = self.faces_with(place)?;
        if place == 0 {
            return Err(Refusal::SkillDieStays.into());
        }
        faces.remove(place);
        if let Some(ally) = self.risk()?.dice.remove(place).who {
            self.unseal(ally)?;
        }
        self.show(faces, true)
    }

    pub(super) fn retype(&mut self, place: Option<usize>, real: Faces) -> Result {
        let mut faces = self.faces_with(place.unwrap_or(0))?;
        let sides = self.risk()?.sides();
        match place {
            Some(place) => faces[place] = self.tx.throw_one(sides[place], real)?,
            None => faces = self.tx.throw(&sides, real)?,
        }
        self.show(faces, true)
    }

    fn show(&mut self, faces: Vec<u16>, corrected: bool) -> Result {
        let risk = self.risk()?;
        risk.faces = Some(faces.clone());
        let (who, dice, outcome) =
            (risk.who, risk.dice.clone(), risk.outcome().ok_or(Refusal::NotRolled)?);
        // A correction takes back what it makes pointless: any fate on a success, and a break that
        // now gains nothing.
        let usual = risk.severity().consequence(outcome);
        let is_light = usual.as_ref().is_some_and(Consequence::is_shaken);
        let pointless = risk
            .fates
            .iter()
            .filter(|it| usual.is_none() || (is_light && matches!(it.fate, Fate::Broke(_))));
        let pointless: Vec<Id> = pointless.map(|share| share.who).collect();
        pointless.into_iter().try_for_each(|sharer| self.unseal(sharer))?;
        self.tx.log(Event::Rolled { who, dice, faces, outcome, corrected });
        Ok(())
    }

    /// Takes back what was decided for `who`, and with it any break that they made.
    pub(super) fn unseal(&mut self, who: Id) -> Result {
        let risk = self.risk()?;
        let fate = risk.fate(who).cloned();
        risk.fates.retain(|share| share.who != who);
        if let Some(Fate::Broke(name) | Fate::BrokeHarmlessly(name)) = fate
            && let Ok(item) = self.item(who, &name)
        {
            item.damage = item.damage.saturating_sub(1);
        }
        Ok(())
    }

    fn announced(&mut self) -> Result<&mut Risk> {
        let risk = self.risk()?;
        if risk.faces.is_some() { Err(Refusal::AlreadyRolled.into()) } else { Ok(risk) }
    }

    fn faces(&mut self) -> Result<Vec<u16>> {
        Ok(self.risk()?.faces.clone().ok_or(Refusal::NotRolled)?)
    }

    fn faces_with(&mut self, place: usize) -> Result<Vec<u16>> {
        let faces = self.faces()?;
        if place < faces.len() {
            Ok(faces)
        } else {
            Err(Refusal::NoSuchDie { dice: faces.len() }.into())
        }
    }
}

impl Risk {
    /// The ally whose die this is.
    pub fn helper_at(&self, place: usize) -> Option<Id> {
        self.dice.get(place)?.who.filter(|&who| who != self.who)
    }
}
