//! Making named pools and changing their dice, and doom in place of the bank.

use crate::games::cortex::rules::{
    Cause, Event, NamedPool, Play, PoolCause, PoolChange, Refusal, Rulebook, State,
    named_pool::{self, DOOM},
};
use crate::table::{self, Die, Gauge, Id, Name, Result, Tracker, limits, trackers::Tracked};

impl State {
    pub fn doom(&self) -> Option<&NamedPool> {
        self.pools.iter().find(|pool| pool.is_doom)
    }
}

impl Play<'_, '_> {
    /// Changing a pool never reveals it.
    pub fn change_pool(&mut self, name: Name, change: PoolChange, secret: bool) -> Result {
        let old = self.table.pools.iter().find(|pool| pool.name.is(&name)).cloned();
        let mut pool = match (old, &change) {
            (Some(old), _) => NamedPool { secret: secret || old.secret, ..old },
            (None, PoolChange::By { .. }) => return Err(Refusal::NoSuchPool(name).into()),
            (None, PoolChange::To(_)) => {
                let is_doom = self.book.has_doom() && self.table.doom().is_none() && name.is(DOOM);
                NamedPool { id: self.tx.fresh_id(), name, dice: Vec::new(), secret, is_doom }
            }
        };
        match change {
            PoolChange::To(dice) => pool.dice = dice,
            PoolChange::By { added, removed } => {
                pool.dice.extend(added);
                for die in removed {
                    let place = pool.dice.iter().position(|&it| it == die);
                    pool.dice.remove(place.ok_or(Refusal::NotInPool(die))?);
                }
            }
        }
        crate::games::cortex::rules::gathering::check_size(pool.dice.len())?;
        let (id, dice) = (pool.id, pool.dice.clone());
        self.table.pools.put(pool);
        self.refill(id, dice, PoolCause::Gm)
    }

    pub(crate) fn named_pool(&self, id: Id) -> Result<&NamedPool> {
        self.table.pools.get(id).ok_or(table::Refusal::Gone)
    }

    /// Like a full purse, a full pool loses the excess, so that it can never block a roll.
    pub(crate) fn refill(&mut self, id: Id, dice: Vec<Die>, cause: PoolCause) -> Result {
        let pool = self.table.pools.get_mut(id).ok_or(table::Refusal::Gone)?;
        pool.dice = named_pool::largest_first(dice);
        pool.dice.truncate(limits::POOL);
        let (mark, name, dice) = (pool.mark(), pool.name.clone(), pool.dice.clone());
        self.tx.log(Event::Pool { mark, name, dice, cause });
        Ok(())
    }

    pub(crate) fn add_to_pool(&mut self, id: Id, die: Die, cause: PoolCause) -> Result {
        let dice = [&self.named_pool(id)?.dice[..], &[die]].concat();
        self.refill(id, dice, cause)
    }

    /// The GM buys a player's hitches for a pool.
    pub(crate) fn feed(&mut self, roller: Id, pool: Id) -> Result {
        let end = self.position().can_feed(roller)?;
        let side = self.side(end)?;
        side.jinxes_bought = true;
        let (hitches, paid) = (side.jinxes(), side.who.filter(|_| !side.is_botch()));
        if paid.is_some() {
            self.award(paid, 1, Cause::Jinx)?;
        }
        let die = Die::D6.up_by(hitches - 1).unwrap_or(Die::D12);
        self.add_to_pool(pool, die, PoolCause::Hitches { paid })
    }

    /// The doom pool, which is made again if it was cleared. `None` in a game that has none.
    pub(crate) fn doom(&mut self) -> Option<Id> {
        self.book.has_doom().then_some(())?;
        if let Some(doom) = self.table.doom() {
            return Some(doom.id);
        }
        let pool = match self.table.pools.iter().find(|pool| pool.name.is(DOOM)) {
            Some(pool) => NamedPool { is_doom: true, ..pool.clone() },
            None => NamedPool::doom(self.tx.fresh_id(), Vec::new()),
        };
        let id = pool.id;
        self.table.pools.put(pool);
        Some(id)
    }

    /// Starts doom if the packs have just given the game one. One that is still as the `old` rules
    /// started it follows the new ones, or goes with them. Harm follows the new tracks.
    pub fn follow_packs(&mut self, old: Option<&std::sync::Arc<Rulebook>>) {
        let start = old.map(|book| named_pool::largest_first(book.doom.clone()));
        let doom = self.table.doom().map(|pool| (pool.id, Some(pool.sorted_dice()) == start));
        match doom {
            Some((id, true)) if !self.book.has_doom() => _ = self.table.pools.take(id),
            Some((_, false)) => {}
            _ => self.reset_doom(),
        }
        for (who, name, die) in self.book.reclassify_harm(self.cast) {
            self.log_complication(who, name, Some(die));
        }
    }

    pub fn reset_doom(&mut self) {
        let Some(doom) = self.doom() else { return };
        let start = named_pool::largest_first(self.book.doom.clone());
        if self.named_pool(doom).is_ok_and(|pool| pool.sorted_dice() != start) {
            _ = self.refill(doom, start, PoolCause::Reset);
        }
    }

    /// A point that the GM gains is a d6, and one that is spent is the smallest die of d6 or more.
    pub(crate) fn pay_in_doom(&mut self, points: usize, cause: Cause) -> Result {
        if points == self.position().purse(None) as usize {
            return Ok(());
        }
        let Some(doom) = self.doom() else { return Ok(()) };
        let pool = self.named_pool(doom)?;
        let mut kept = pool.spendable();
        let is_spent = matches!(cause, Cause::Spent | Cause::FurtherDice);
        let cause = if is_spent { PoolCause::Spent } else { PoolCause::Gm };
        kept.reverse();
        kept.resize(points.min(limits::POOL), Die::D6);
        kept.extend(pool.dice.iter().filter(|&&die| die == Die::D4));
        self.refill(doom, kept, cause)
    }
}

impl Tracked for NamedPool {
    fn tracker(&self) -> Tracker {
        let (id, name, secret) = (self.id, self.name.clone(), self.secret);
        Tracker { id, owner: None, name, secret, gauge: Gauge::Pool(self.sorted_dice()) }
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_and_secrecy(&mut self) -> (&mut Name, &mut bool) {
        (&mut self.name, &mut self.secret)
    }
}
