//! The table as it stands, and what it allows.
//!
//! Invariant: the checks that guard a move when it is made are the ones that list it.

use super::{Contest, Refusal, Rulebook, Score, Side, Stance, State, Who, house, member};
use crate::table::{self, Cast, Die, HouseRules, Id, Result, Role};

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub table: &'a State,
    pub cast: &'a Cast,
    pub house: &'a HouseRules,
}

impl<'a> Position<'a> {
    /// `house` gives way to the open roll's own house rules, if it has any.
    pub fn new(table: &'a State, cast: &'a Cast, house: &'a HouseRules) -> Self {
        let own = table.roll.as_ref().and_then(|contest| contest.house_rules.as_ref());
        Self { table, cast, house: own.unwrap_or(house) }
    }

    pub fn book(self) -> &'a Rulebook {
        self.table.rulebook()
    }

    /// The same table, with everyone as they will stand later.
    pub fn with_cast(self, cast: &'a Cast) -> Self {
        Self { cast, ..self }
    }

    /// Who would be Taken Out on this side if the roll were settled now.
    pub fn victim(self, end: Stance) -> Option<Id> {
        let contest = self.contest().ok()?;
        let (side, winner) = (contest.side(end)?, contest.tally(self.house).winner()?);
        let high = contest.is_high(end, self.cast);
        let is_fatal =
            !self.book().is_prime() && !self.house.contains(&house::BOTCH_ONLY_AT_HIGH_STAKES);
        let botched = side.is_botch() && (high || is_fatal) && !contest.is_yielded;
        let beaten = high && winner != end && !contest.stayed && !contest.is_yielded;
        // If one of the mob, or the ship, is out already, that was the one who fell.
        let is_mob =
            side.who.and_then(|who| self.cast.get(who)).is_some_and(|it| it.role() == Role::Extra);
        let mut lenders = side
            .lenders()
            .into_iter()
            .filter(|it| !side.fell_later.contains(it))
            .filter_map(|who| self.cast.get(who));
        let has_fallen = lenders.any(|it| {
            !it.is_active() && (it.role().is_ship() || (is_mob && it.role() == Role::Extra))
        });
        side.falls
            .or(side.who)
            .filter(|&who| (botched || beaten) && !has_fallen && self.cast.able(who).is_ok())
    }

    /// The 1s on the GM's side that nobody has bought.
    pub fn opportunities(self) -> usize {
        let sides = self
            .table
            .roll
            .iter()
            .flat_map(Contest::sides)
            .filter(|(_, side)| side.is_gm(self.cast));
        sides.map(|(_, side)| side.jinxes().saturating_sub(side.opportunities_taken)).sum()
    }

    /// The points that `who` can spend: their own if crew, else the bank or what doom is worth.
    pub fn purse(self, who: Who) -> u32 {
        let crew = who.and_then(|id| member(self.cast, id).ok()).filter(|it| it.is_player());
        match crew {
            Some(crew) => crew.standing.points,
            None if self.book().has_doom() => {
                self.table.doom().map_or(0, |it| it.spendable().len() as u32)
            }
            None => self.table.bank,
        }
    }

    /// The crew's ship has no points, and the bank is not its purse.
    pub(super) fn has_purse(self, who: Who) -> Result {
        let ship = who.and_then(|id| self.cast.get(id)).filter(|it| it.role() == Role::Ship);
        ship.map_or(Ok(()), |ship| Err(Refusal::ShipHasNoPoints { ship: ship.id }.into()))
    }

    pub(super) fn contest(self) -> Result<&'a Contest> {
        self.table.roll.as_ref().ok_or(table::Refusal::NoRoll)
    }

    pub(super) fn side(self, end: Stance) -> Result<&'a Side> {
        Ok(self.contest()?.side(end).ok_or(Refusal::NotRaised)?)
    }

    pub(super) fn tally(self) -> Result<Score> {
        Ok(self.contest()?.tally(self.house))
    }

    /// The side that `who` rolled. Between two of the GM's, `gm` is the one with no character, else
    /// the loser.
    pub fn end_of(self, who: Who) -> Result<Stance> {
        let (contest, winner) = (self.contest()?, self.tally()?.winner());
        let theirs = contest
            .sides()
            .filter(|(_, side)| who.map_or(side.is_gm(self.cast), |id| side.rolls_for(id)));
        let best = theirs.min_by_key(|&(end, side)| (side.who != who, Some(end) == winner));
        Ok(best.ok_or(Refusal::NotInRoll { who })?.0)
    }

    pub(super) fn can_change(self, end: Stance) -> Result<&'a Side> {
        if self.contest()?.stayed { Err(Refusal::TotalsFinal.into()) } else { self.side(end) }
    }

    pub(super) fn can_improve(self, end: Stance) -> Result<&'a Side> {
        let side = self.can_change(end)?;
        if side.is_botch() { Err(Refusal::Botched { who: side.who }.into()) } else { Ok(side) }
    }

    /// All who raise against one set of stakes face the same total.
    pub(super) fn is_unshared(self, end: Stance) -> Result {
        let is_shared = end == Stance::Stakes && self.contest()?.is_restaked;
        if is_shared { Err(Refusal::SharedStakes.into()) } else { Ok(()) }
    }

    pub(super) fn can_spend(self, end: Stance) -> Result {
        self.is_unshared(end)?;
        self.can_pay(self.can_improve(end)?.who, 1)
    }

    pub(super) fn can_pay(self, who: Who, points: u32) -> Result {
        let (who, has) = (who.filter(|&id| self.cast.is_player(id)), self.purse(who));
        if has < points { Err(Refusal::NoPoints { who, has }.into()) } else { Ok(()) }
    }

    pub(super) fn can_keep(self, end: Stance) -> Result<Option<u16>> {
        self.is_unshared(end)?;
        let face = self.can_improve(end)?.next_face()?;
        self.can_spend(end).map(|()| face)
    }

    /// The side whose jinxes would be bought to give `bearer` a complication.
    pub(super) fn can_jinx(self, bearer: Id) -> Result<Stance> {
        let contest = self.contest()?;
        let end = self.end_with(bearer)?;
        let side = self.side(end)?;
        let who = side.who.unwrap_or(bearer);
        if side.jinxes() == 0 || (side.is_gm(self.cast) && !(side.is_botch() && side.who.is_some()))
        {
            return Err(Refusal::NoJinx { who }.into());
        }
        if side.jinxes_bought {
            return Err(Refusal::JinxesBought { who }.into());
        }
        if contest.recovery.is_some() && end == Stance::Raise && !self.tally()?.raised {
            return Err(Refusal::JinxesHarmRecovery.into());
        }
        if self.house.contains(&house::JINXES_PAID_FROM_BANK) && !side.is_botch() {
            self.can_pay(None, 1)?;
        }
        Ok(end)
    }

    /// The same for buying a player's hitches for a pool.
    pub(super) fn can_feed(self, roller: Id) -> Result<Stance> {
        let end = self.can_jinx(roller)?;
        if self.side(end)?.is_gm(self.cast) {
            Err(Refusal::NoJinx { who: roller }.into())
        } else {
            Ok(end)
        }
    }

    /// The side that still has a 1 for `who` to buy.
    pub(super) fn can_take_opportunity(self, who: Id) -> Result<Stance> {
        let mut sides = self.contest()?.sides();
        let open = sides
            .find(|(_, side)| side.is_gm(self.cast) && side.jinxes() > side.opportunities_taken);
        let (end, _) = open.ok_or(Refusal::NoOpportunity)?;
        if !self.cast.is_player(who) {
            return Err(table::Refusal::OnlyPlayers { who });
        }
        if !self.cast.find(who)?.is_present() {
            return Err(Refusal::NotAtTable { who }.into());
        }
        self.can_pay(Some(who), 1).map(|()| end)
    }

    /// The losing side that would stay in, with `bearer` taking the complication.
    pub(super) fn can_stay(self, bearer: Id) -> Result<Stance> {
        let winner = self.tally()?.winner().ok_or(Refusal::NotRaised)?;
        let end = self.can_fall(bearer)?;
        self.can_improve(end)?;
        if end == winner {
            return Err(Refusal::NotLosing { who: bearer }.into());
        }
        if !self.contest()?.is_high(end, self.cast) {
            return Err(Refusal::NotHighStakes { who: bearer }.into());
        }
        self.cast.able(bearer).map(|_| end)
    }

    pub fn staying_die(self, end: Stance) -> Result<Die> {
        let winner = self.side(end.other())?;
        let die = match self.tally()?.effect {
            Some(effect) => effect.die,
            None if self.book().is_prime() => Err(Refusal::NeedsEffect { who: winner.who })?,
            None => winner.highest_die(self.house)?,
        };
        Ok(die.max(Die::D6))
    }

    /// The side for which `who` can take the fall: as its roller, one of its mob, or the ship that
    /// it acted with.
    pub(super) fn can_fall(self, who: Id) -> Result<Stance> {
        let end = self.end_with(who)?;
        let role = self.cast.find(who)?.role();
        let stands_in = role.is_ship() || role == Role::Extra;
        if stands_in || self.side(end)?.who == Some(who) {
            Ok(end)
        } else {
            Err(Refusal::CannotFall { who }.into())
        }
    }

    /// The side that `who` rolled, or else lent a die to.
    fn end_with(self, who: Id) -> Result<Stance> {
        self.end_of(Some(who)).or_else(|refusal| {
            let lent = self.contest()?.sides().filter(|(_, side)| side.lenders().contains(&who));
            lent.last().map(|(end, _)| end).ok_or(refusal)
        })
    }

    pub(super) fn involved(self, side: &Side) -> impl Iterator<Item = Id> + use<'a> {
        side.who.into_iter().chain(side.lenders()).filter(move |&who| self.cast.get(who).is_some())
    }
}
