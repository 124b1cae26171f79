//! Choosing effect dice, and spending them on harm, a pool or an asset.
//!
//! An effect is only aimed until the roll is settled, so it follows every correction before that.

use crate::games::cortex::rules::{
    Aim, Asset, Cause, Duration, Effect, Effects, Event, Play, PoolCause, Position, Refusal, Shown,
    Stance, named_pool::largest_first, side::MOST_EFFECTS,
};
use crate::table::{self, Die, Id, Result, Who};

impl<'a> Position<'a> {
    /// What the leader's effects come to, but for one that the loser took to stay in.
    fn effects(self) -> Vec<Effect> {
        let Ok(contest) = self.contest() else { return Vec::new() };
        let all = contest.leaders_effects(contest.tally(self.house), self.house);
        all.into_iter().skip(contest.stayed.into()).collect()
    }

    /// What settling would spend the winner's effects on.
    pub fn aimed(self) -> Vec<(&'a Aim, Effect)> {
        let winner = self.tally().ok().and_then(|score| self.side(score.winner()?).ok());
        winner.into_iter().flat_map(|side| &side.effect.aims).zip(self.effects()).collect()
    }

    /// The winner, and the next effect that they have to spend.
    pub fn next_effect(self) -> Result<(Stance, Effect)> {
        let contest = self.with_effects()?;
        let winner = self.tally()?.winner().ok_or(Refusal::NotRaised)?;
        let side = self.side(winner)?;
        if contest.recovery.is_some() || side.is_botch() {
            return Err(Refusal::NoEffect.into());
        }
        if side.effect_dice(contest.effects).is_empty() {
            return Err(Refusal::NeedsEffect { who: side.who }.into());
        }
        let next = self.effects().get(side.effect.aims.len()).copied();
        Ok((winner, next.ok_or(Refusal::EffectSpent)?))
    }

    /// The first effect is for whoever lost. A further one may reach anyone but the winners.
    pub(crate) fn can_harm(self, bearer: Id) -> Result {
        let (winner, _) = self.next_effect()?;
        let (winners, losers) = (self.side(winner)?, self.side(winner.other())?);
        let is_on = |side| self.involved(side).any(|who| who == bearer);
        let is_further = !winners.effect.aims.is_empty() || self.contest()?.stayed;
        let is_for_anyone = losers.who.is_none() || is_further;
        self.cast.find(bearer)?;
        if is_on(losers) || (is_for_anyone && !is_on(winners)) {
            Ok(())
        } else {
            Err(Refusal::NotTheLoser { who: bearer }.into())
        }
    }

    pub(crate) fn can_keep_another_effect(self, end: Stance) -> Result {
        let effects = self.with_effects()?.effects;
        self.is_unshared(end)?;
        let side = self.can_improve(end)?;
        if side.has_another_effect(effects) {
            Ok(())
        } else {
            Err(Refusal::NoOtherEffect { who: side.who }.into())
        }
    }

    fn with_effects(self) -> Result<&'a crate::games::cortex::rules::Contest> {
        let contest = self.contest()?;
        if contest.effects == Effects::None { Err(table::Refusal::OtherGame) } else { Ok(contest) }
    }
}

impl Play<'_, '_> {
    /// Each die beyond those that are paid for costs a point.
    pub(crate) fn pick_effect(&mut self, who: Who, sizes: Vec<Die>) -> Result {
        let end = self.position().end_of(who)?;
        let effects = self.position().with_effects()?.effects;
        self.position().is_unshared(end)?;
        if sizes.len() > MOST_EFFECTS {
            return Err(table::Refusal::Limit { what: "effect dice", most: MOST_EFFECTS });
        }
        for _ in 1 + self.position().can_change(end)?.effect.more..sizes.len() {
            self.position().can_keep_another_effect(end)?;
            let roller = self.side(end)?.who;
            self.buy_dice(roller, 1)?;
            self.owe(end, 1)?;
            self.side(end)?.effect.more += 1;
        }
        let side = self.side(end)?;
        let is_there = match (&side.shown, effects) {
            (_, Effects::Fixed) if sizes.iter().all(|&size| size == Die::D6) => true,
            (_, Effects::Fixed) => return Err(Refusal::EffectsAreFixed.into()),
            _ if side.spare_dice() == 0 => sizes == [Die::D4],
            (Shown::Faces(_), _) => !side.ways_to_keep(&sizes).is_empty(),
            (Shown::Called(call), _) => side.could_keep(call.total, &sizes),
        };
        if !is_there {
            return Err(Refusal::NoSuchEffect { who: side.who }.into());
        }
        match &mut side.shown {
            Shown::Called(call) => call.effects = largest_first(sizes),
            Shown::Faces(_) => side.effect.picked = sizes,
        }
        self.log_effect(end)
    }

    pub(crate) fn log_effect(&mut self, end: Stance) -> Result {
        let tally = self.score()?;
        let effects = self.contest()?.effects;
        let side = self.side(end)?;
        let dice = side.stepped_effects(effects).into_iter().map(|effect| effect.die).collect();
        let (who, pool, shown) = (side.who, side.pool.clone(), side.shown.clone());
        self.tx.log(Event::Effect { end, who, pool, shown, dice, tally });
        Ok(())
    }

    pub(crate) fn aim(&mut self, mut aim: Aim) -> Result {
        let (winner, effect) = self.position().next_effect()?;
        match &mut aim {
            Aim::Harm { bearer, name } => {
                self.position().can_harm(*bearer)?;
                *name = self.book.track(name).unwrap_or(name).clone();
            }
            Aim::Wear { pool, die } => {
                let pool = self.named_pool(pool.id)?;
                if pool.dice.is_empty() {
                    return Err(table::Refusal::Already("overcome"));
                }
                if let Some(die) = die.filter(|die| !pool.dice.contains(die)) {
                    return Err(Refusal::NotInPool(die).into());
                }
                if let Some(die) =
                    die.filter(|&die| Some(die) != pool.target(effect.die, Some(die)))
                {
                    return Err(Refusal::TooLargeToRemove(die).into());
                }
            }
            Aim::Asset { who, .. } => _ = self.cast.find(*who)?,
        }
        let side = self.side(winner)?;
        if side.effect.aims.iter().any(|earlier| earlier.repeats(&aim)) {
            return Err(Refusal::SameAim.into());
        }
        side.effect.aims.push(aim.clone());
        let who = side.who;
        self.tx.log(Event::Aimed { who, aim });
        Ok(())
    }

    /// `falls` is whoever the roll takes out in any case.
    pub(crate) fn spend_effect(&mut self, aim: Aim, effect: Effect, falls: &[Id]) -> Result {
        let die = effect.die.max(Die::D6);
        match aim {
            Aim::Harm { bearer, name } => {
                let mut harm = self.take_complication(bearer, name, die)?;
                harm.overflows |= effect.is_past_d12 && falls.contains(&bearer);
                self.log_harm(bearer, harm)
            }
            Aim::Wear { pool, die: target } => match self.table.pools.get(pool.id) {
                Some(pool) => {
                    let (id, dice) = (pool.id, pool.worn(effect.die, target));
                    self.refill(id, dice, PoolCause::Worn)
                }
                None => Ok(()),
            },
            Aim::Asset { who, name } => {
                let old = self.asset(who, &name).ok();
                let lasts = old.as_ref().map_or(Duration::Scene, |old| old.lasts);
                self.put_asset(
                    who,
                    Asset { name, die: die.max(old.map_or(die, |it| it.die)), lasts },
                )
            }
        }
    }

    /// Gives back the points for effect dice that a correction has taken away.
    pub(crate) fn refund_lost_effects(&mut self, end: Stance) -> Result {
        let effects = self.contest()?.effects;
        let side = self.side(end)?;
        let lost = side.effect.more.saturating_sub(side.spare_dice().saturating_sub(1));
        if effects != Effects::Dice || lost == 0 {
            return Ok(());
        }
        side.effect.more -= lost;
        side.spent = side.spent.saturating_sub(lost as u32);
        let who = side.who;
        self.award(who, lost as u32, Cause::Refund)
    }
}
