//! Closing a roll and applying what it did.

use super::{
    Cause, Contest, Event, HighStakes, Play, Recovery, Side, Stance, downtime::Harm, member,
};
use crate::table::{self, Result, Role, Status};

impl Play<'_, '_> {
    pub fn settle(&mut self) -> Result {
        let victims = [Stance::Stakes, Stance::Raise].map(|end| self.position().victim(end));
        let beats = self.position().beats_after();
        let house = self.position().house.clone();
        let contest = self.table.roll.take().ok_or(table::Refusal::NoRoll)?;
        let tally = contest.tally(&house);
        if contest.raise.is_some() {
            // Stakes that were high for one actor by name say nothing of the next.
            let mut again = contest.again();
            if let HighStakes::Only(named) = &mut again.peril
                && let Some(actor) = &contest.raise
            {
                named.retain(|who| *who != actor.who);
                again.peril = if named.is_empty() { HighStakes::Unsaid } else { again.peril };
            }
            self.table.last_raised = Some(again).filter(|_| contest.recovery.is_none());
        }
        let Contest { stakes: defender, raise: Some(actor), recovery, .. } = contest else {
            self.tx.log(Event::Dropped);
            return self.award(None, contest.stakes.spent, Cause::Refund);
        };
        self.tx.log(Event::Settled { defender: defender.who, actor: actor.who, tally });
        if tally.extraordinary {
            let (winner, loser) =
                if tally.raised { (&actor, &defender) } else { (&defender, &actor) };
            let banks = |who: &_| {
                self.cast
                    .get(*who)
                    .is_some_and(|it| matches!(it.role(), Role::Player | Role::Major))
            };
            if let Some(who) = winner.who.filter(banks) {
                self.bank_hero_die(who, loser.highest_die(&house)?)?;
            }
        }
        for (spender, opponent) in [(&defender, &actor), (&actor, &defender)] {
            if !opponent.is_gm(self.cast) {
                self.award(opponent.who, spender.spent, Cause::Owed)?;
            }
        }
        if let Some(recovery) = recovery {
            self.finish_recovery(recovery, &actor, tally.raised)?;
        }
        let mut due = defender.due(Stance::Stakes, tally).chain(actor.due(Stance::Raise, tally));
        due.try_for_each(|it| self.apply(it))?;
        beats.into_iter().for_each(|beats| self.set_beats(beats));
        victims.into_iter().flatten().try_for_each(|who| self.take_out(who))
    }

    /// Settles any open roll on the way to something else, unless that would take someone out
    /// unasked.
    pub(super) fn move_on(&mut self) -> Result {
        if self.table.roll.is_none() {
            return Ok(());
        }
        let logged = self.tx.events.len();
        self.settle()?;
        let harmed = self.tx.events[logged..].iter().find_map(|event| match event {
            table::Event::Status { who, status: Status::TakenOut, .. } => Some(*who),
            _ => None,
        });
        harmed.map_or(Ok(()), |who| Err(table::Refusal::WouldHarm { who }))
    }

    fn finish_recovery(
        &mut self,
        Recovery { who, complication: name }: Recovery,
        actor: &Side,
        raised: bool,
    ) -> Result {
        // An opportunity may have rid them of it already.
        if member(self.cast, who)?.standing.complication(&name).is_none() {
            return Ok(());
        }
        match RecoveryResult::of(actor, raised) {
            RecoveryResult::Gone => {
                self.standing(who)?.complications.retain(|it| !it.name.is(&name));
                self.tx.log(Event::Complication { who, name, die: None });
            }
            RecoveryResult::Eased => {
                let die = self.ease(who, &name)?;
                self.tx.log(Event::Complication { who, name, die });
            }
            RecoveryResult::Worse(jinxes) => {
                let harm: Harm = self.harm(who, name, |had| had?.up_by(jinxes))?;
                self.log_harm(who, harm)?;
            }
            RecoveryResult::Same => {}
        }
        Ok(())
    }
}

/// What a recovery roll does to its complication.
#[derive(Clone, Copy)]
pub enum RecoveryResult {
    Gone,
    Eased,
    /// By so many steps.
    Worse(usize),
    Same,
}

impl RecoveryResult {
    pub fn of(actor: &Side, raised: bool) -> Self {
        match actor.jinxes() {
            _ if raised => Self::Gone,
            0 => Self::Eased,
            _ if actor.jinxes_bought => Self::Same,
            jinxes => Self::Worse(jinxes),
        }
    }
}
