//! Closing a roll and applying what it did.

use super::{
    Cause, Complication, Contest, Effects, Event, HighStakes, Play, Position, Recovery, SheetKey,
    Stance, downtime::Harm, member,
};
use crate::table::{self, Result, Role, Status};

impl Play<'_, '_> {
    pub fn settle(&mut self) -> Result {
        self.contest()?.forget_answer();
        let aimed: Vec<_> = self
            .position()
            .aimed()
            .into_iter()
            .map(|(aim, effect)| (aim.clone(), effect))
            .collect();
        let recovered = self.position().recovery().map(|(_, result)| result);
        let victims = [Stance::Stakes, Stance::Raise].map(|end| self.position().victim(end));
        let beats = self.position().beats_after();
        let house = self.position().house.clone();
        let contest = self.table.roll.take().ok_or(table::Refusal::NoRoll)?;
        let tally = contest.tally(&house);
        if contest.raise.is_some() {
            // Stakes that were high for one actor by name say nothing of the next.
            let mut again = contest.again();
            if let HighStakes::Only(named) = &mut again.high_stakes
                && let Some(actor) = &contest.raise
            {
                named.retain(|who| *who != actor.who);
                again.high_stakes =
                    if named.is_empty() { HighStakes::Unsaid } else { again.high_stakes };
            }
            self.table.last_raised =
                Some(again).filter(|_| contest.recovery.is_none() && contest.answers == 0);
        }
        let Contest { stakes: defender, raise: Some(actor), recovery, .. } = contest else {
            self.tx.log(Event::Dropped);
            return self.award(None, contest.stakes.spent, Cause::Refund);
        };
        self.tx.log(Event::Settled { defender: defender.who, actor: actor.who, tally });
        if tally.extraordinary && self.book.hero_dice {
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
        if let Some((recovery, result)) = recovery.zip(recovered) {
            self.finish_recovery(recovery, result)?;
        }
        let victims: Vec<_> = victims.into_iter().flatten().collect();
        aimed.into_iter().try_for_each(|(aim, effect)| self.spend_effect(aim, effect, &victims))?;
        let mut due = defender.due(Stance::Stakes, tally).chain(actor.due(Stance::Raise, tally));
        due.try_for_each(|it| self.apply(it))?;
        beats.into_iter().for_each(|beats| self.set_beats(beats));
        victims.into_iter().try_for_each(|who| self.take_out(who))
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
            table::Event::Status { who, status: Status::TakenOut | Status::Dead, .. } => Some(*who),
            _ => None,
        });
        harmed.map_or(Ok(()), |who| Err(table::Refusal::WouldHarm { who }))
    }

    fn finish_recovery(&mut self, recovery: Recovery, result: RecoveryResult) -> Result {
        let Recovery { who, complication: name } = recovery;
        match result {
            RecoveryResult::Gone => self.erase(who, SheetKey::Complication(name)),
            RecoveryResult::Eased => self.ease_and_log(who, name),
            RecoveryResult::Worse(jinxes) => {
                let harm: Harm = self.harm(who, name, |had| had?.up_by(jinxes))?;
                self.log_harm(who, harm)
            }
            RecoveryResult::Same => Ok(()),
        }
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

impl<'a> Position<'a> {
    /// What settling the open roll would do, if it is a recovery. An opportunity may have rid the
    /// patient of the complication already.
    pub fn recovery(self) -> Option<(&'a Complication, RecoveryResult)> {
        let contest = self.contest().ok()?;
        let (recovery, actor) = (contest.recovery.as_ref()?, contest.raise.as_ref()?);
        let harm =
            member(self.cast, recovery.who).ok()?.standing.complication(&recovery.complication)?;
        let (score, is_prime) = (contest.tally(self.house), contest.effects != Effects::None);
        let is_outdone =
            !is_prime || score.effect.is_some_and(|it| it.is_past_d12 || it.die > harm.die);
        let result = match actor.jinxes() {
            _ if score.raised && is_outdone => RecoveryResult::Gone,
            _ if score.raised => RecoveryResult::Eased,
            0 if !is_prime => RecoveryResult::Eased,
            jinxes if jinxes == 0 || actor.jinxes_bought => RecoveryResult::Same,
            jinxes => RecoveryResult::Worse(jinxes),
        };
        Some((harm, result))
    }
}
