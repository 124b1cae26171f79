//! Correcting a roll until it is settled: a forgotten die, one too many, a face misheard.

use super::{
    Cause, DiceInput, DieLabel, Event, Play, Pool, Refusal, Shown, Side, Stance, Who,
    gathering::check_size, roll::check_highest,
};
use crate::table::{Amount, Die, FaceUse, Faces, Id, Result, Role};

impl Side {
    /// Whether the die at this place shows a 1 that was paid for, as a jinx or an opportunity.
    pub(super) fn is_bought(&self, place: usize) -> bool {
        let is_jinx = self.faces().get(place).is_some_and(|it| it.1 == FaceUse::Jinx);
        is_jinx && (self.jinxes_bought || self.opportunities_taken >= self.jinxes())
    }

    /// For the die at one place, or else for all of them.
    pub(super) fn can_reroll(&self, place: Option<usize>) -> Result {
        let is_bought = match place {
            Some(place) => self.is_bought(place),
            None => self.jinxes_bought || self.opportunities_taken > 0,
        };
        if is_bought { Err(Refusal::RerollsBoughtJinx.into()) } else { Ok(()) }
    }
}

impl Play<'_, '_> {
    pub(super) fn add_dice(&mut self, pool: &Pool, real: Faces) -> Result {
        let end = self.position().end_of(pool.who)?;
        let side = self.position().can_change(end)?;
        let mut dice = pool.resolve(&pool.picks, &side.pool, self.position())?;
        dice.iter_mut().for_each(|die| die.twos = side.pool.iter().any(|it| it.twos));
        check_size(side.pool.len() + dice.len())?;
        let is_named = |label: &DieLabel| !matches!(label, DieLabel::Bare | DieLabel::Difficulty);
        if dice
            .iter()
            .any(|new| is_named(&new.label) && side.pool.iter().any(|old| old.label == new.label))
        {
            return Err(Refusal::TwiceInPool.into());
        }
        let is_helper = |who: &Id| {
            self.cast.get(*who).is_some_and(|it| matches!(it.role(), Role::Player | Role::Major))
        };
        let mut lenders = dice.iter().filter_map(|it| it.label.lender()).filter(is_helper);
        if let Some(who) = lenders.find(|who| side.who.is_some() && side.lenders().contains(who)) {
            return Err(Refusal::OneDiePerHelper { who }.into());
        }
        let roller = side.who;
        let more = self.show(&dice, real.into())?;
        let spent = self.pay_for_traits(roller, &dice)?;
        let side = self.side(end)?;
        side.spent += spent;
        let (Shown::Faces(faces), Shown::Faces(more)) = (&mut side.shown, more) else {
            return Err(Refusal::FacesUnknown.into());
        };
        faces.extend(more);
        side.pool.extend(dice);
        self.log_change(end, false)
    }

    pub(super) fn drop_die(&mut self, who: Who, place: usize) -> Result {
        let end = self.position().end_of(who)?;
        let jinxes = self.position().can_change(end)?.jinxes();
        let faces = self.faces(end, place)?;
        if faces.len() == 1 {
            return Err(Refusal::EmptyPool.into());
        }
        faces.remove(place);
        let side = self.side(end)?;
        let (roller, dropped) = (side.who, side.pool.remove(place));
        if dropped.is_bought {
            side.spent = side.spent.saturating_sub(1);
            self.award(roller, 1, Cause::Refund)?;
        }
        let payee = self.payee(roller, &dropped);
        if dropped.paid && self.position().purse(payee) > 0 {
            self.pay(payee, Amount::By(-1), Cause::Refund)?;
        }
        self.square_spending(end, jinxes)?;
        self.log_change(end, false)
    }

    pub(super) fn retype(&mut self, who: Who, place: Option<usize>, real: DiceInput) -> Result {
        let end = self.position().end_of(who)?;
        let jinxes = self.position().can_change(end)?.jinxes();
        let rerolled = real == DiceInput::Program;
        if rerolled {
            self.side(end)?.can_reroll(place)?;
        }
        self.throw_again(end, place, real)?;
        if !rerolled {
            self.square_spending(end, jinxes)?;
        }
        self.log_change(end, rerolled)
    }

    /// Nothing stays paid for that a correction says was never rolled. `jinxes` is how many there
    /// were before it.
    fn square_spending(&mut self, end: Stance, jinxes: usize) -> Result {
        let is_gm = self.position().side(end)?.is_gm(self.cast);
        let side = self.side(end)?;
        if (side.jinxes_bought && side.jinxes() < jinxes)
            || side.jinxes() < side.opportunities_taken.min(jinxes)
        {
            return Err(Refusal::CorrectsBoughtJinx.into());
        }
        if matches!(side.shown, Shown::Called(_)) {
            return Ok(());
        }
        let spare = side.live_dice().saturating_sub(2);
        let (who, refund) = (side.who, side.kept.saturating_sub(spare));
        side.kept -= refund;
        side.spent = side.spent.saturating_sub(if is_gm { refund as u32 } else { 0 });
        self.award(who, refund as u32, Cause::Refund)?;
        self.refund_lost_effects(end)
    }

    /// New faces for one die, or for the whole pool.
    pub(super) fn throw_again(
        &mut self,
        end: Stance,
        place: Option<usize>,
        real: DiceInput,
    ) -> Result {
        let pool = self.side(end)?.pool.clone();
        let Some(place) = place else {
            let mut shown = self.show(&pool, real)?;
            let side = self.side(end)?;
            if let Shown::Called(new) = &mut shown {
                // Dice that were paid for stay paid for.
                new.kept = match &side.shown {
                    Shown::Called(old) => old.kept.clone(),
                    Shown::Faces(_) if side.kept > 0 => return Err(Refusal::FacesKnown.into()),
                    Shown::Faces(_) => Vec::new(),
                };
            }
            side.shown = shown;
            side.pool.iter_mut().for_each(|die| die.is_effect = false);
            return self.check_called_effects(self.position().side(end)?);
        };
        self.faces(end, place)?;
        let Shown::Faces(face) = self.show(&pool[place..=place], real)? else {
            return Err(Refusal::FacesKnown.into());
        };
        self.faces(end, place)?[place] = face[0];
        Ok(())
    }

    pub(super) fn name_highest(&mut self, who: Who, die: Die) -> Result {
        let end = self.position().end_of(who)?;
        let side = self.side(end)?;
        let Shown::Called(call) = &mut side.shown else { return Err(Refusal::FacesKnown.into()) };
        check_highest(die, call.total, &side.pool)?;
        call.highest = Some(die);
        self.log_change(end, false)
    }

    /// The side's faces, if they are known and there is one at `place`.
    fn faces(&mut self, end: Stance, place: usize) -> Result<&mut Vec<u16>> {
        match &mut self.side(end)?.shown {
            Shown::Faces(faces) if place >= faces.len() => {
                Err(Refusal::NoSuchDie { dice: faces.len() }.into())
            }
            Shown::Faces(faces) => Ok(faces),
            Shown::Called(_) => Err(Refusal::FacesUnknown.into()),
        }
    }

    pub(super) fn log_change(&mut self, end: Stance, rerolled: bool) -> Result {
        let tally = self.score()?;
        let side = self.side(end)?;
        let (who, pool, shown) = (side.who, side.pool.clone(), side.shown.clone());
        self.tx.log(Event::Changed { end, who, pool, shown, rerolled, tally });
        Ok(())
    }
}
