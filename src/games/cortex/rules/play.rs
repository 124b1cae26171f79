//! What the Cortex rules have in hand while they play an action.
//!
//! Invariant: points are unsigned, and every spend goes through [`Play::pay`], which refuses an
//! empty purse.

use std::sync::Arc;

use super::{
    Cause, Contest, Event, Position, Refusal, Rulebook, Score, Sheet, Side, Stance, Standing, State,
};
use crate::table::{
    Amount, Cast, HouseRule, HouseRules, Id, Result, Stats, Status, Transaction, Who, limits,
};

/// One action in progress on a Cortex table.
pub(crate) struct Play<'a, 'r> {
    pub table: &'a mut State,
    pub cast: &'a mut Cast,
    pub house: &'a HouseRules,
    pub book: Arc<Rulebook>,
    pub tx: &'a mut Transaction<'r>,
}

impl Play<'_, '_> {
    pub(super) fn position(&self) -> Position<'_> {
        Position::new(self.table, self.cast, self.house)
    }

    pub(super) fn plays_by(&self, rule: HouseRule) -> bool {
        self.position().house.contains(&rule)
    }

    pub(super) fn stats(&mut self, who: Id) -> Result<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Cortex { sheet, standing } => Ok((sheet, standing)),
            _ => Err(crate::table::Refusal::OtherGame),
        }
    }

    pub(super) fn sheet(&mut self, who: Id) -> Result<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    pub(super) fn standing(&mut self, who: Id) -> Result<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    pub(super) fn contest(&mut self) -> Result<&mut Contest> {
        self.table.roll.as_mut().ok_or(crate::table::Refusal::NoRoll)
    }

    pub(super) fn side(&mut self, end: Stance) -> Result<&mut Side> {
        self.contest()?.side_mut(end).ok_or(Refusal::NotRaised.into())
    }

    /// Where the open roll stands, once each side's effect dice have followed what has changed.
    pub(super) fn score(&mut self) -> Result<Score> {
        let house = self.position().house.clone();
        let contest = self.contest()?;
        contest.pick_effects(&house);
        Ok(contest.tally(&house))
    }

    /// Changes a crew member's points, or the bank for anyone else.
    pub(super) fn pay(&mut self, who: Who, amount: Amount, cause: Cause) -> Result {
        let who = who.filter(|&id| self.cast.is_player(id));
        let before = self.position().purse(who);
        let now = amount.applied(
            before,
            limits::POINTS,
            "plot points",
            Refusal::NoPoints { who, has: before }.into(),
        )?;
        match who {
            Some(id) => self.standing(id)?.points = now,
            None if self.book.has_doom() => return self.pay_in_doom(now as usize, cause),
            None => self.table.bank = now,
        }
        if now != before || cause == Cause::Gm {
            self.tx.log(Event::Points { who, change: now as i32 - before as i32, now, cause });
        }
        Ok(())
    }

    /// Pays out what the rules owe. A full purse loses the excess, so that it can never block a
    /// roll.
    pub(super) fn award(&mut self, who: Who, points: u32, cause: Cause) -> Result {
        let room = limits::POINTS.saturating_sub(self.position().purse(who));
        self.pay(who, Amount::By(points.min(room).into()), cause)
    }

    pub(super) fn spend(&mut self, who: Who, points: u32) -> Result {
        self.pay(who, Amount::By(-i64::from(points)), Cause::Spent)
    }

    /// Further traits of a set, or further effect dice.
    pub(super) fn buy_dice(&mut self, who: Who, dice: u32) -> Result {
        self.pay(who, Amount::By(-i64::from(dice)), Cause::FurtherDice)
    }

    pub(super) fn take_out(&mut self, who: Id) -> Result {
        let character = self.cast.find_mut(who)?;
        if character.is_active() {
            character.profile.status = Status::TakenOut;
            self.tx.log(crate::table::Event::Status {
                who,
                status: Status::TakenOut,
                in_play: true,
            });
        }
        Ok(())
    }
}
