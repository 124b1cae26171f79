//! Using a trigger: paying for it, and doing what it does to the open roll or the next.
//!
//! Invariant: a pool is looked at ahead of time by running its triggers on a copy, so the odds that
//! are shown are those of the dice that are rolled.

use std::borrow::Cow;

use super::{Consequence, Holding, Inquiry, Operation, Reroll, Timing, TriggerUse, Way, Which};
use crate::{
    games::cortex::rules::{
        Boost, DiceInput, DieLabel, Duration, Event, Modifier, Play, Pool, Position, Refusal,
        Shown, Stance,
    },
    table::{Cast, Dice, Id, Name, Result, Transaction, limits},
};

impl Play<'_, '_> {
    pub(crate) fn use_trigger(&mut self, usage: &TriggerUse, real: DiceInput) -> Result {
        let inquiry = Inquiry::new(self.position(), usage)?;
        let way = self.fire(&inquiry, usage)?;
        match self.position().end_of(Some(usage.who)) {
            Ok(end) => self.owe(end, way.points())?,
            Err(_) => self.spend_ahead(usage.who, way)?,
        }
        let Some((end, side)) = inquiry.rerolled(way, &usage.answers)? else { return Ok(()) };
        let faces = side.faces();
        match way.reroll() {
            Some((Reroll::Die, _)) => {
                let free = (0..faces.len()).filter(|&place| !side.is_bought(place));
                let lowest = free.min_by_key(|&place| faces[place].0);
                let place = usage.answers.die.or(lowest).ok_or(Refusal::FacesUnknown)?;
                self.throw_again(end, Some(place), real)?;
            }
            Some((what, _)) if let Some(most) = what.up_to() => {
                self.throw_low_again(end, most, real)?
            }
            _ => self.throw_again(end, None, real)?,
        }
        self.log_change(end, true)
    }

    /// Pays for a trigger, and applies or sets waiting every piece but a reroll.
    pub(crate) fn fire<'i>(&mut self, inquiry: &'i Inquiry, usage: &TriggerUse) -> Result<&'i Way> {
        let (who, trigger) = (usage.who, &inquiry.trigger);
        let consequences = inquiry.consequences(&usage.answers)?;
        let way = inquiry.way(&usage.answers)?;
        self.spend(Some(who), way.points())?;
        self.tx.log(Event::Triggered {
            who,
            name: trigger.name.clone(),
            text: trigger.text.clone(),
            points: way.points(),
            chosen: way.chosen().cloned().collect(),
            unread: trigger.does.unread.clone(),
        });
        if let Some(lasts) = trigger.does.once_per {
            let (name, change) = (trigger.name.clone(), Modifier::Used);
            self.put_boost(inquiry.owner, Boost { name, change, lasts, source: None })?;
        }
        let rerolled = inquiry.rerolled(way, &usage.answers)?.map(|(end, _)| end);
        // One that changes dice is for the next roll, though the last may still be open.
        let is_for_next = rerolled.is_none() && way.now().any(|it| it.changes_pool());
        let own_end = self.position().end_of(Some(who)).ok().filter(|_| !is_for_next);
        for consequence in consequences {
            match (&consequence.piece.does, rerolled) {
                _ if consequence.piece.when != Timing::Now => {
                    let waiting = match own_end {
                        Some(end) => &mut self.side(end)?.waiting,
                        None => &mut self.standing(who)?.waiting,
                    };
                    waiting.push(consequence);
                    waiting.truncate(limits::LIST);
                }
                (Operation::Twos, Some(end)) if consequence.piece.lasts == Some(Duration::Roll) => {
                    self.side(end)?.pool.iter_mut().for_each(|it| it.twos = true);
                }
                (
                    Operation::Ignore(Holding(_, which)) | Operation::Exploit(Holding(_, which)),
                    _,
                ) => {
                    let is_raised = self.table.roll.as_ref().is_some_and(|it| it.raise.is_some());
                    let is_struck = (own_end.is_some() || !is_raised)
                        && self.strike(consequence.bearer, which)?;
                    let is_over = consequence.piece.lasts.is_some_and(Duration::is_one_roll);
                    if !(is_struck && is_raised && is_over) {
                        self.apply(&consequence)?;
                    }
                }
                (&Operation::Effect(change), _) if let Some(end) = own_end => {
                    self.side(end)?.effect.change(change);
                    self.log_effect(end)?;
                }
                (Operation::Keep, _) => self.keep_another(who)?,
                _ => self.apply(&consequence)?,
            }
        }
        Ok(way)
    }

    fn keep_another(&mut self, user: Id) -> Result {
        let end = self.position().end_of(Some(user))?;
        let side = self.side(end)?;
        // A trigger that keeps two may find only one.
        let Ok(Some(face)) = side.next_face() else { return Ok(()) };
        side.kept += 1;
        let who = side.who;
        let tally = self.score()?;
        self.tx.log(Event::Kept { who, face, tally, by_trigger: true });
        Ok(())
    }

    /// What the GM pays for a roll before picking up the dice is still spent on that roll.
    fn spend_ahead(&mut self, who: Id, way: &Way) -> Result {
        let is_due = self.table.roll.as_ref().is_some_and(|roll| roll.raise.is_none());
        let is_for_a_roll =
            way.now().any(|it| it.changes_pool() && it.lasts.is_some_and(Duration::is_one_roll));
        if !self.cast.is_player(who) && (is_due || is_for_a_roll) {
            self.standing(who)?.spent_ahead += way.points();
        }
        Ok(())
    }

    /// Takes an ignored die out of the open roll, unless it is all that a side has. True if it did.
    fn strike(&mut self, bearer: Id, which: &Which) -> Result<bool> {
        let is_it = |name: &Name| if let Which::Named(it) = which { it.is(name) } else { true };
        let is_ignored = |label: &DieLabel| match label {
            DieLabel::Complication(who, name) => *who == bearer && is_it(name),
            DieLabel::Trait(who, name) => *who == bearer && *which != Which::Every && is_it(name),
            _ => false,
        };
        let mut is_struck = false;
        for end in [Stance::Stakes, Stance::Raise] {
            let Ok(side) = self.position().can_change(end) else { continue };
            let Shown::Faces(faces) = &side.shown else { continue };
            let kept = side.pool.iter().cloned().zip(faces.clone());
            let (pool, faces): (Vec<_>, Vec<_>) =
                kept.filter(|it| !is_ignored(&it.0.label)).unzip();
            if !pool.is_empty() && pool.len() < side.pool.len() {
                let side = self.side(end)?;
                (side.pool, side.shown, is_struck) = (pool, Shown::Faces(faces), true);
                self.log_change(end, false)?;
            }
        }
        Ok(is_struck)
    }

    fn throw_low_again(&mut self, end: Stance, most: u16, real: DiceInput) -> Result {
        let side = self.side(end)?;
        let low = side.pool.iter().zip(side.faces()).filter(|(_, (face, _))| *face <= most);
        let low: Vec<_> = low.map(|(die, _)| die.clone()).collect();
        let new = self.show(&low, real)?;
        let (Shown::Faces(faces), Shown::Faces(new)) = (&mut self.side(end)?.shown, new) else {
            return Err(Refusal::FacesKnown.into());
        };
        faces.iter_mut().filter(|face| **face <= most).zip(new).for_each(|(face, new)| *face = new);
        Ok(())
    }
}

impl Pool {
    /// Everyone as they will stand once this pool's triggers have been used.
    pub fn cast_ahead<'c>(&self, at: Position<'c>) -> Result<Cow<'c, Cast>> {
        let cast = at.cast;
        if self.triggers.is_empty() {
            return Ok(Cow::Borrowed(cast));
        }
        let mut ahead = cast.clone();
        let mut tx = Transaction { dice: &mut NoDice, next_id: 0, played: 0, events: Vec::new() };
        for usage in &self.triggers {
            let inquiry = Inquiry::ahead(at.with_cast(&ahead), usage)?;
            let consequences = inquiry.consequences(&usage.answers)?;
            let (table, book) = (&mut at.table.bare(), at.table.rulebook().clone());
            let mut play = Play { table, cast: &mut ahead, house: at.house, book, tx: &mut tx };
            let is_now = |it: &&Consequence| it.piece.when == Timing::Now;
            for consequence in consequences.iter().filter(is_now) {
                play.apply(consequence)?;
                // A cost that takes the roller out still leaves them this roll.
                play.cast.find_mut(consequence.bearer)?.profile.status =
                    cast.find(consequence.bearer)?.profile.status;
            }
        }
        Ok(Cow::Owned(ahead))
    }
}

/// Looking ahead rolls nothing.
struct NoDice;

impl Dice for NoDice {
    fn roll(&mut self, _: u16) -> u16 {
        1
    }
}
