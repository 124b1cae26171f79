//! Prime's contests: whoever is behind answers with a new roll, or gives in.
//!
//! Answering turns the roll round. The leader's total becomes the stakes, and what follows is a
//! raise like any other.

use crate::games::cortex::rules::{
    Cause, Contest, Effects, Event, Play, Position, Refusal, Side, Stance, Timing,
};
use crate::table::{self, Result, Who, limits};

impl<'a> Position<'a> {
    /// The side that may answer or give in.
    pub fn behind(self) -> Result<&'a Side> {
        let contest = self.contest()?;
        if contest.effects == Effects::None {
            return Err(table::Refusal::OtherGame);
        }
        if let Some(side) = &contest.answering {
            return Ok(side);
        }
        let side = self.can_change(Stance::Stakes)?;
        match self.tally()?.winner().ok_or(Refusal::NotRaised)? {
            _ if contest.recovery.is_some() => Err(Refusal::NotAContest.into()),
            Stance::Stakes => Err(Refusal::ContestOver.into()),
            Stance::Raise => Ok(side),
        }
    }

    pub(crate) fn can_answer(self) -> Result<&'a Side> {
        let side = self.behind()?;
        side.who.iter().try_for_each(|&who| self.cast.able_here(who).map(drop))?;
        Ok(side)
    }

    pub(crate) fn check_behind(self, side: &Side, who: Who) -> Result {
        let is_theirs = who.map_or(side.is_gm(self.cast), |who| side.rolls_for(who));
        if is_theirs { Ok(()) } else { Err(Refusal::NotBehind { who: side.who }.into()) }
    }
}

impl Contest {
    /// The side of whoever raised first, and so took the turn.
    pub fn actor(&self) -> Stance {
        if self.answers.is_multiple_of(2) { Stance::Raise } else { Stance::Stakes }
    }

    /// Puts the roll back as it was before an answer that was never rolled.
    pub(crate) fn forget_answer(&mut self) {
        if let Some(behind) = self.answering.take() {
            self.raise = Some(std::mem::replace(&mut self.stakes, *behind));
            self.reserved_for = None;
        }
    }
}

impl Side {
    /// An answer takes over what was spent on the roll before it, and what waits for the verdict.
    pub(crate) fn follow(&mut self, earlier: Self) {
        let had_hitch = earlier.jinxes() > 0;
        for mut waiting in earlier.waiting {
            match waiting.piece.when {
                Timing::OnJinx if had_hitch => waiting.piece.when = Timing::Afterward,
                Timing::OnJinx => continue,
                _ => {}
            }
            self.waiting.push(waiting);
        }
        self.waiting.truncate(limits::LIST);
        self.spent = (self.spent + earlier.spent).min(limits::POINTS);
        self.effect.aims = earlier.effect.aims;
    }
}

impl Play<'_, '_> {
    pub(crate) fn answer(&mut self, who: Who) -> Result {
        let behind = self.position().can_answer()?;
        self.position().check_behind(behind, who)?;
        let contest = self.contest()?;
        let Some(mut leader) = contest.raise.take() else { return Ok(()) };
        leader.effect.picked = leader.effect_dice(Effects::Dice);
        let behind = std::mem::replace(&mut contest.stakes, leader);
        let who = behind.who;
        (contest.answering, contest.reserved_for) = (Some(Box::new(behind)), who);
        contest.is_restaked = false;
        let tally = self.score()?;
        self.tx.log(Event::Answering { who, tally });
        Ok(())
    }

    /// Closes the roll with no harm. Someone who has yet to roll against open stakes may too, for
    /// no point.
    pub(crate) fn give_in(&mut self, who: Who) -> Result {
        let contest = self.position().contest()?;
        if contest.raise.is_none() && contest.answering.is_none() {
            if contest.effects == Effects::None || contest.recovery.is_some() {
                return Err(Refusal::NotAContest.into());
            }
            if self.position().end_of(who).is_ok() {
                return Err(Refusal::NotRaised.into());
            }
            self.tx.log(Event::Yielded { who, is_paid: false });
            return self.settle();
        }
        let behind = self.position().behind()?;
        self.position().check_behind(behind, who)?;
        let (who, is_paid) = (behind.who, !behind.is_gm(self.cast));
        let contest = self.contest()?;
        contest.forget_answer();
        contest.is_yielded = true;
        let is_on_them = |aim: &crate::games::cortex::rules::Aim| {
            aim.bearer().is_some_and(|it| contest.stakes.rolls_for(it))
        };
        let aims = contest.raise.iter().flat_map(|leader| &leader.effect.aims);
        let spared: Vec<_> = aims.filter(|aim| !is_on_them(aim)).cloned().collect();
        self.side(Stance::Raise)?.effect.aims = spared;
        self.tx.log(Event::Yielded { who, is_paid });
        if is_paid {
            self.award(who, 1, Cause::Yielded)?;
        }
        self.settle()
    }
}
