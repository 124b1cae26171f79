//! A timed action: beats that the crew's rolls use up.
//!
//! Invariant: beats never go below 0, and running out ends nothing; the GM says what it means.

use super::{Contest, Duration, Event, Play, Position, Refusal, Score};
use crate::table::{self, Result, TimedAction, limits};

impl Position<'_> {
    /// The beats that there would be if the open roll were settled now, if it counts.
    pub fn beats_after(self) -> Option<u16> {
        let (timed, contest) = (self.table.timed.as_ref()?, self.contest().ok()?);
        contest.raise.as_ref()?;
        contest.side(contest.actor()).filter(|it| !it.is_gm(self.cast) && !contest.is_untimed)?;
        let change = beats_won(contest, contest.tally(self.house));
        Some(timed.beats.saturating_add_signed(change).min(limits::BEATS))
    }

    pub(super) fn can_stall(self) -> Result {
        self.table.timed.as_ref().ok_or(Refusal::NotTimed)?;
        let contest = self.contest()?;
        if contest.raise.as_ref().is_some_and(|actor| actor.is_gm(self.cast)) {
            return Err(Refusal::OnlyCrewBuyTime.into());
        }
        if contest.buys_time { Err(table::Refusal::Already("buying time")) } else { Ok(()) }
    }
}

impl Play<'_, '_> {
    /// The same name again only sets the beats.
    pub(super) fn start_timed(&mut self, timed: TimedAction) -> Result {
        if timed.beats > limits::BEATS {
            return Err(table::Refusal::Limit { what: "beats", most: limits::BEATS.into() });
        }
        match &self.table.timed {
            Some(old) if old.name.is(&timed.name) && old.beats == timed.beats => {
                return Err(table::Refusal::Already("at that many beats"));
            }
            Some(old) if old.name.is(&timed.name) => {
                self.set_beats(timed.beats);
                return Ok(());
            }
            _ if timed.beats == 0 => return Err(Refusal::NoBeats.into()),
            Some(_) => self.end_timed()?,
            None => self.settle_untimed()?,
        }
        self.tx.log(Event::Timed { name: timed.name.clone(), beats: timed.beats });
        self.table.timed = Some(timed);
        Ok(())
    }

    pub(super) fn end_timed(&mut self) -> Result {
        self.table.timed.as_ref().ok_or(Refusal::NotTimed)?;
        self.settle_untimed()?;
        let TimedAction { name, .. } = self.table.timed.take().ok_or(Refusal::NotTimed)?;
        self.end_for_all(Duration::TimedAction);
        self.tx.log(Event::TimedEnded { name });
        Ok(())
    }

    pub(super) fn stall(&mut self) -> Result {
        self.position().can_stall()?;
        self.contest()?.buys_time = true;
        self.tx.log(Event::Stalled);
        Ok(())
    }

    pub(super) fn set_beats(&mut self, beats: u16) {
        let Some(timed) = self.table.timed.as_mut().filter(|it| it.beats != beats) else { return };
        let before = std::mem::replace(&mut timed.beats, beats);
        self.tx.log(Event::Beats { name: timed.name.clone(), before, now: beats });
    }

    /// A roll whose dice were down already counts for the time as it was then.
    fn settle_untimed(&mut self) -> Result {
        let is_raised =
            self.table.roll.as_ref().is_some_and(|it| it.raise.is_some() || it.answering.is_some());
        if is_raised { self.move_on() } else { Ok(()) }
    }
}

fn beats_won(contest: &Contest, score: Score) -> i16 {
    let for_the_task = match (score.winner() == Some(contest.actor()), score.extraordinary) {
        (true, true) => 0,
        (true, false) => -1,
        (false, _) => -2,
    };
    if contest.buys_time { for_the_task + 2 } else { for_the_task }
}
