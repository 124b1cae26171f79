//! Setting the stakes and raising them.

use super::{
    Call, Cause, Contest, DiceInput, DieLabel, DieSource, Effects, Event, Exchange, HighStakes,
    Inquiry, Play, Pool, PoolDie, PoolItem, Recovery, Refusal, Shown, Side, Stance, Who,
};
use crate::table::{self, Die, Id, Name, Result, limits};

impl Play<'_, '_> {
    pub(super) fn set(&mut self, pool: &Pool, real: DiceInput) -> Result {
        self.move_on()?;
        let stakes = self.throw(pool, real)?;
        self.table.roll = Some(Contest::new(stakes, self.book.effects));
        self.log_roll(Stance::Stakes)
    }

    pub(super) fn restake(&mut self) -> Result {
        if self.table.roll.as_ref().is_some_and(|it| it.raise.is_none()) {
            return Err(table::Refusal::Already("waiting for someone to raise"));
        }
        self.move_on()?;
        let contest = self.table.last_raised.clone().ok_or(Refusal::NothingToRestake)?;
        let Side { who, pool, shown, .. } = contest.stakes.clone();
        who.iter().try_for_each(|&it| self.cast.able_here(it).map(drop))?;
        self.tx.log(Event::Restaked { who, pool, shown, tally: contest.tally(self.house) });
        let high_stakes = contest.high_stakes.clone();
        self.table.roll = Some(Contest { is_restaked: true, ..contest });
        if high_stakes == HighStakes::Unsaid { Ok(()) } else { self.set_high_stakes(high_stakes) }
    }

    pub(super) fn reserve(&mut self, who: Id) -> Result {
        self.cast.find(who)?;
        self.contest()?.reserved_for = Some(who);
        Ok(())
    }

    pub(super) fn raise(&mut self, pool: &Pool, real: DiceInput) -> Result {
        let contest = self.table.roll.as_ref().ok_or(Refusal::NoStakes)?;
        if contest.raise.is_some() {
            return Err(Refusal::AlreadyRaised.into());
        }
        if let Some(who) = pool.who.filter(|&who| contest.stakes.rolls_for(who)) {
            return Err(Refusal::AgainstThemselves { who }.into());
        }
        if let Some(behind) = &contest.answering {
            self.position().check_behind(behind, pool.who)?;
        }
        let defender = contest.stakes.who;
        let defenders: Vec<Id> = self.position().involved(&contest.stakes).collect();
        let mut side = self.throw(pool, real)?;
        for who in defenders {
            self.standing(who)?.end_defence();
        }
        let contest = self.contest()?;
        if let Some(earlier) = contest.answering.take() {
            side.follow(*earlier);
            (contest.raise, contest.reserved_for) = (Some(side), None);
            contest.answers = (contest.answers + 1).min(limits::POINTS as usize);
            return self.log_roll(Stance::Raise);
        }
        let in_fight = self.table.turn.as_ref().is_some_and(|order| order.fight);
        if let Some(actor) = side.who.filter(|_| in_fight) {
            self.act_in_fight(actor)?;
        }
        let is_unsaid = self.contest()?.high_stakes == HighStakes::Unsaid;
        if in_fight
            && is_unsaid
            && !self.book.is_prime()
            && defender.is_some()
            && side.who.is_some()
        {
            self.set_high_stakes(HighStakes::Both)?;
        }
        let contest = self.contest()?;
        let (raise, stakes) = (side.pool.clone(), contest.stakes.pool.clone());
        let actor = side.who.filter(|_| in_fight && contest.recovery.is_none());
        (contest.raise, contest.reserved_for) = (Some(side), None);
        if let Some((actor, order)) = actor.zip(self.table.turn.as_mut()) {
            order.remember(Exchange { actor, raise, defender, stakes });
        }
        self.log_roll(Stance::Raise)
    }

    pub(super) fn recover(
        &mut self,
        who: Id,
        name: &Name,
        difficulty: Option<Die>,
        again: bool,
        real: DiceInput,
    ) -> Result {
        self.move_on()?;
        let complication = self.complication(who, name)?;
        if std::mem::replace(&mut complication.tried, true) && !again {
            return Err(Refusal::AlreadyTried { who }.into());
        }
        self.tx.log(Event::Recovering { who, complication: name.clone() });
        let difficulty = difficulty.unwrap_or(self.book.recovery_difficulty());
        let picks = [DieSource::Complication(who, name.clone()), DieSource::Difficulty(difficulty)]
            .map(PoolItem::from);
        // A recovery's difficulty is its own, and not the scene's.
        let last_stakes = self.table.last_stakes.clone();
        self.set(&Pool { picks: picks.into(), ..Pool::default() }, real)?;
        self.table.last_stakes = last_stakes;
        self.contest()?.recovery = Some(Recovery { who, complication: name.clone() });
        Ok(())
    }

    /// Naming a second character adds to the first; naming one after "both" narrows to them.
    pub(super) fn high(&mut self, who: Option<Who>) -> Result {
        if let Some(who) =
            who.filter(|_| self.table.roll.as_ref().is_some_and(|it| it.raise.is_some()))
        {
            self.position().end_of(who)?;
        }
        let high_stakes = match (who, self.contest()?.high_stakes.clone()) {
            (None, _) => HighStakes::Both,
            (Some(who), HighStakes::Only(named)) if named.contains(&who) => HighStakes::Only(named),
            (Some(who), HighStakes::Only(named)) => HighStakes::Only([named, vec![who]].concat()),
            (Some(who), _) => HighStakes::Only(vec![who]),
        };
        self.set_high_stakes(high_stakes)
    }

    pub(super) fn low(&mut self) -> Result {
        self.set_high_stakes(HighStakes::Nobody)
    }

    fn set_high_stakes(&mut self, high_stakes: HighStakes) -> Result {
        self.contest()?.high_stakes = high_stakes.clone();
        self.tx.log(Event::HighStakes { high_stakes });
        Ok(())
    }

    /// Rolls one side, and does all that goes with picking the dice up.
    fn throw(&mut self, pool: &Pool, real: DiceInput) -> Result<Side> {
        let dice = pool.dice(self.position())?;
        pool.check_triggers(&dice, self.position())?;
        let is_miscounted = match &real {
            DiceInput::Faces(faces) => faces.len() > dice.len(),
            DiceInput::Program | DiceInput::Mixed(_) => dice.is_empty(),
            DiceInput::Called(_) => false,
        };
        if let Some((name, is_trait)) = pool.left_out(self.position())
            && (is_miscounted || (is_trait && self.book.is_prime()))
        {
            return Err(Refusal::LeftOut(name.clone()).into());
        }
        let is_real = real != DiceInput::Program;
        let shown = self.show(&dice, real)?;
        let mut side = Side::new(pool.who, dice, shown, is_real);
        self.check_called_effects(&side)?;
        // The GM rolling for extras is those extras rolling.
        let first_extra = side.extras().next();
        side.who = side.who.or(first_extra);
        side.spent += self.pay_for_traits(side.who, &side.pool)?;
        let of_scene = |it: &&PoolDie| {
            matches!(it.label, DieLabel::Difficulty | DieLabel::Scene(..) | DieLabel::Pool(..))
        };
        if side.is_gm(self.cast) && side.pool.iter().any(|it| of_scene(&it)) {
            self.table.last_stakes = side.pool.iter().filter(of_scene).cloned().collect();
        }
        for who in side.who.into_iter().chain(side.lenders()) {
            self.cast.find_mut(who)?.enter();
        }
        for usage in &pool.triggers {
            let inquiry = Inquiry::new(self.position(), usage)?;
            let points = self.fire(&inquiry, usage)?.points();
            side.spent += if self.cast.is_player(usage.who) { 0 } else { points };
        }
        if let Some(who) = pool.who {
            self.remember(who, pool)?;
        }
        if let Some(who) = side.who {
            let standing = self.standing(who)?;
            side.spent += standing.spent_ahead;
            standing.effect_changes().for_each(|change| side.effect.change(change));
        }
        let is_raise = self.table.roll.is_some();
        for who in side.who.into_iter().chain(side.lenders()) {
            let standing = self.standing(who)?;
            side.waiting.append(&mut standing.waiting);
            standing.end_roll(is_raise);
        }
        side.waiting.truncate(limits::LIST);
        Ok(side)
    }

    pub(super) fn check_called_effects(&self, side: &Side) -> Result {
        let Shown::Called(Call { total, effects, .. }) = &side.shown else { return Ok(()) };
        let is_possible = match effects[..] {
            [] => true,
            _ if self.book.effects != Effects::Dice => false,
            _ if side.spare_dice() == 0 => *effects == [Die::D4],
            _ => side.could_keep(*total, effects),
        };
        if is_possible { Ok(()) } else { Err(Refusal::NoSuchEffect { who: side.who }.into()) }
    }

    pub(super) fn show(&mut self, dice: &[PoolDie], real: DiceInput) -> Result<Shown> {
        let sides: Vec<u16> = dice.iter().map(|it| it.die.sides()).collect();
        match real {
            DiceInput::Called(call) => Ok(Shown::Called(check_call(call, dice)?)),
            _ if dice.is_empty() => Err(Refusal::EmptyPool.into()),
            DiceInput::Faces(faces) => self.tx.throw(&sides, Some(faces)).map(Shown::Faces),
            DiceInput::Program => self.tx.throw(&sides, None).map(Shown::Faces),
            DiceInput::Mixed(typed) => {
                let faces = typed.iter().zip(&sides);
                let faces =
                    faces.map(|(face, &die)| face.unwrap_or_else(|| self.tx.dice.roll(die)));
                let faces = faces.collect();
                self.tx.throw(&sides, Some(faces)).map(Shown::Faces)
            }
        }
    }

    /// A distinction at d4 earns a point, which a further trait may then cost. Gives what the GM
    /// has spent.
    pub(super) fn pay_for_traits(&mut self, roller: Who, dice: &[PoolDie]) -> Result<u32> {
        for die in dice.iter().filter(|it| it.paid) {
            self.award(self.payee(roller, die), 1, Cause::Distinction)?;
        }
        let bought = dice.iter().filter(|it| it.is_bought).count() as u32;
        self.buy_dice(roller, bought)?;
        Ok(if roller.is_some_and(|who| self.cast.is_player(who)) { 0 } else { bought })
    }

    /// A crew member's d4 pays them; a ship's pays whoever acts with it.
    pub(super) fn payee(&self, roller: Who, die: &PoolDie) -> Who {
        match die.label {
            DieLabel::Trait(owner, _) if self.cast.is_player(owner) => Some(owner),
            _ => roller,
        }
    }

    fn remember(&mut self, who: Id, pool: &Pool) -> Result {
        let roller = super::member(self.cast, who)?;
        let own = pool.picks.iter().filter_map(|pick| match &pick.source {
            DieSource::Trait(owner, name) if *owner == who => {
                Some(roller.sheet.find(name).map_or(name, |it| &it.name))
            }
            _ => None,
        });
        let own: Vec<Name> = own.cloned().collect();
        if !own.is_empty() && own != roller.standing.last_pool {
            self.standing(who)?.last_pool = own;
        }
        Ok(())
    }

    fn log_roll(&mut self, end: Stance) -> Result {
        let tally = self.score()?;
        let side = self.side(end)?;
        let (who, pool, shown, botch) =
            (side.who, side.pool.clone(), side.shown.clone(), side.is_botch());
        self.tx.log(Event::Rolled { end, who, pool, shown, botch, tally });
        Ok(())
    }
}

/// A call that the pool could really have shown. With no pool, one that some pool could.
fn check_call(mut call: Call, dice: &[PoolDie]) -> Result<Call> {
    if call.total == 0 && call.jinxes == 0 {
        call.jinxes = dice.len().max(1);
    }
    let mut sizes: Vec<u16> = dice.iter().map(|it| it.die.sides()).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let lowest = PoolDie::lowest_face(dice);
    let possible = match sizes.len().checked_sub(call.jinxes) {
        _ if dice.is_empty() => call.total != 1 && call.total <= 24,
        None => false,
        Some(0) => call.total == 0,
        Some(1) => (lowest..=sizes[0]).contains(&call.total),
        Some(_) => (2 * lowest..=sizes[0] + sizes[1]).contains(&call.total),
    };
    if call.jinxes > limits::POOL {
        return Err(table::Refusal::Limit { what: "dice in a pool", most: limits::POOL });
    }
    if !possible {
        return Err(Refusal::ImpossibleCall { total: call.total, jinxes: call.jinxes }.into());
    }
    call.highest.map_or(Ok(()), |die| check_highest(die, call.total, dice))?;
    Ok(call)
}

pub(super) fn check_highest(die: Die, total: u16, dice: &[PoolDie]) -> Result {
    if !dice.is_empty() && dice.iter().all(|it| it.die != die) {
        return Err(Refusal::NotInPool(die).into());
    }
    if 2 * die.sides() < total { Err(Refusal::NotHighest { die, total }.into()) } else { Ok(()) }
}
