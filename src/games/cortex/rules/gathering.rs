//! Working out the dice of a pool from what it names.

use super::{
    DieChange, DieLabel, DieSource, Member, Modifier, Pool, PoolDie, PoolItem, Position, Refusal,
    TraitSet, UnnamedDie, Who, member, members,
};
use crate::table::{self, Cast, Die, Id, Mark, Name, Result, Role, limits};

impl Pool {
    /// The dice, in the order named. An extra who rolls brings its own die first.
    pub fn dice(&self, at: Position<'_>) -> Result<Vec<PoolDie>> {
        let roller = self.who.map(|who| at.cast.able_here(who)).transpose()?;
        let own_die =
            roller.filter(|it| it.role() == Role::Extra).map(|extra| DieSource::Extra(extra.id));
        let mut pool = self.clone();
        let own_die = own_die.filter(|own| self.picks.iter().all(|pick| pick.source != *own));
        pool.picks.splice(..0, own_die.map(PoolItem::from));
        let cast = self.cast_ahead(at)?;
        let at = at.with_cast(&cast);
        let mut dice = pool.resolve(&pool.items(at), &[], at)?;
        let twos = self.rollers_modifiers(&cast).any(|(_, it)| *it == Modifier::TwosAreJinxes);
        dice.iter_mut().for_each(|it| it.twos = twos);
        Ok(dice)
    }

    /// The picks, with what triggers do to the pool as a whole. Here and in [`Self::dice_of`],
    /// the cast is the one from [`Self::cast_ahead`].
    pub fn items(&self, at: Position<'_>) -> Vec<PoolItem> {
        let (mut items, cast) = (self.picks.clone(), at.cast);
        let Some(who) = self.who.filter(|_| !items.is_empty()) else { return items };
        items.extend(self.rollers_modifiers(cast).filter_map(|(name, it)| match it {
            Modifier::Joins(die) => Some(DieSource::Granted(who, name.clone(), *die).into()),
            _ => None,
        }));
        for (_, modifier) in self.rollers_modifiers(cast) {
            let &Modifier::Unnamed(which, change) = modifier else { continue };
            let size = |item: &PoolItem| Some(self.dice_of(item, at).ok()?.first()?.die);
            let sized = items.iter_mut().filter_map(|item| Some((size(item)?, item)));
            let picked = match which {
                UnnamedDie::Largest => sized.min_by_key(|it| std::cmp::Reverse(it.0)),
                UnnamedDie::Smallest => sized.min_by_key(|it| it.0),
                UnnamedDie::Lent | UnnamedDie::Borrowed => None,
            };
            picked.into_iter().for_each(|(_, item)| item.changes.push(change));
        }
        items
    }

    /// A pick that rolls no die, as it is ignored, given up or shut down, and whether it is a trait.
    pub(super) fn left_out(&self, at: Position<'_>) -> Option<(&Name, bool)> {
        let cast = self.cast_ahead(at).ok()?;
        let is_out = |item: &&PoolItem| {
            self.dice_of(item, at.with_cast(&cast)).is_ok_and(|it| it.is_empty())
        };
        match &self.picks.iter().find(is_out)?.source {
            DieSource::Trait(_, name) => Some((name, true)),
            DieSource::Asset(_, name) | DieSource::Complication(_, name) => Some((name, false)),
            _ => None,
        }
    }

    fn rollers_modifiers<'c>(
        &self,
        cast: &'c Cast,
    ) -> impl Iterator<Item = (&'c Name, &'c Modifier)> + use<'c> {
        let roller = self.who.and_then(|who| member(cast, who).ok());
        roller.into_iter().flat_map(|it| it.standing.in_force()).map(|it| (&it.name, &it.change))
    }

    /// `earlier` are the dice that the side has rolled already.
    pub(super) fn resolve<'a>(
        &self,
        picks: impl IntoIterator<Item = &'a PoolItem>,
        earlier: &[PoolDie],
        at: Position<'_>,
    ) -> Result<Vec<PoolDie>> {
        let (mut dice, mut named, mut helpers) = (Vec::new(), Vec::new(), Vec::new());
        let own = earlier.iter().filter_map(|it| match &it.label {
            DieLabel::Trait(who, name) => Some(DieSource::Trait(*who, name.clone())),
            _ => None,
        });
        let mut sets: Vec<&TraitSet> =
            own.filter_map(|source| self.costly_set(&source, at)).collect();
        for pick in picks {
            if !matches!(
                pick.source,
                DieSource::Bare(_) | DieSource::Difficulty(_) | DieSource::Granted(..)
            ) && named.contains(&&pick.source)
            {
                return Err(Refusal::TwiceInPool.into());
            }
            named.push(&pick.source);
            if let DieSource::Trait(owner, _) | DieSource::Asset(owner, _) = pick.source
                && self.who.is_some_and(|who| who != owner)
                && matches!(at.cast.find(owner)?.role(), Role::Player | Role::Major)
            {
                if helpers.contains(&owner) {
                    return Err(Refusal::OneDiePerHelper { who: owner }.into());
                }
                helpers.push(owner);
            }
            let mut more = self.dice_of(pick, at)?;
            if let Some((first, set)) = more.first_mut().zip(self.costly_set(&pick.source, at)) {
                first.is_bought = sets.contains(&set);
                sets.push(set);
            }
            dice.extend(more);
            check_size(dice.len())?;
        }
        Ok(dice)
    }

    /// The set of one of the roller's own traits, if a second from it costs a point.
    fn costly_set<'a>(&self, source: &DieSource, at: Position<'a>) -> Option<&'a TraitSet> {
        (at.book().is_prime() && source.owner() == self.who).then_some(())?;
        source.set(at).filter(|set| !set.free)
    }

    /// One die, more if it is doubled, or none if it is ignored. Steps stop at d4 and d12.
    pub fn dice_of(&self, pick: &PoolItem, at: Position<'_>) -> Result<Vec<PoolDie>> {
        let cast = at.cast;
        let source = self.stand_in(&pick.source, cast).unwrap_or_else(|| pick.source.clone());
        let (label, mut sizes) = source.resolve(at)?;
        let mut changes = pick.changes.clone();
        if let DieSource::Trait(owner, name)
        | DieSource::Asset(owner, name)
        | DieSource::Complication(owner, name) = &source
        {
            let owner = member(cast, *owner)?;
            // A complication that is rolled as an asset for a while gives that asset its name.
            let is_twin = matches!(source, DieSource::Asset(..))
                && owner.standing.complication(name).is_some();
            if !is_twin && owner.standing.ignores(name) {
                return Ok(Vec::new());
            }
            let (boosted, more) = owner.standing.changes_to(name, sizes[0]);
            sizes[0] = boosted;
            changes.extend(more);
            changes.extend(label.lender().into_iter().flat_map(|_| self.loan_changes(owner, cast)));
        }
        if pick.at_d4 && !source.set(at).is_some_and(|set| set.hinder) {
            return Err(Refusal::OnlyDistinctionsAtD4.into());
        }
        if pick.at_d4 {
            sizes[0] = Die::D4;
        }
        let sizes = sizes.into_iter().flat_map(|die| {
            let (die, copies) = DieChange::apply(&changes, die);
            std::iter::repeat_n(die, copies)
        });
        let die = |(place, die)| PoolDie {
            paid: pick.at_d4 && place == 0,
            ..PoolDie::new(die, label.clone())
        };
        Ok(sizes.enumerate().map(die).collect())
    }

    /// The trait that a trigger has rolled in place of this one: its owner's, the roller's or the
    /// ship's.
    fn stand_in(&self, source: &DieSource, cast: &Cast) -> Option<DieSource> {
        let DieSource::Trait(owner, name) = source else { return None };
        let owner = member(cast, *owner).ok()?;
        let other = owner.standing.in_force().find_map(|it| match &it.change {
            Modifier::RolledAs(other) if it.name.is(name) => Some(other),
            _ => None,
        })?;
        let roller = self.who.and_then(|who| member(cast, who).ok()).unwrap_or(owner);
        let ships = members(cast).filter(|it| it.role() == Role::Ship && it.is_active());
        let holder =
            [owner, roller].into_iter().chain(ships).find(|it| it.sheet.find(other).is_some());
        Some(DieSource::Trait(holder.unwrap_or(roller).id, other.clone()))
    }

    /// What the helper's triggers and the roller's do to a die that is lent.
    fn loan_changes(&self, lender: Member<'_>, cast: &Cast) -> Vec<DieChange> {
        if self.who.is_none_or(|who| who == lender.id) || lender.role().is_ship() {
            return Vec::new();
        }
        let lent = lender.standing.in_force().map(|it| (UnnamedDie::Lent, &it.change));
        let borrowed = self.rollers_modifiers(cast).map(|(_, it)| (UnnamedDie::Borrowed, it));
        let changes = lent.chain(borrowed).filter_map(|(wanted, it)| match *it {
            Modifier::Unnamed(die, change) if die == wanted => Some(change),
            _ => None,
        });
        changes.collect()
    }
}

impl DieSource {
    /// Whose trait or asset it is.
    pub fn owner(&self) -> Option<Id> {
        if let Self::Trait(who, _) | Self::Asset(who, _) = self { Some(*who) } else { None }
    }

    /// The name of a trait's set.
    pub fn set_name<'a>(&self, at: Position<'a>) -> Option<&'a Name> {
        let Self::Trait(who, name) = self else { return None };
        let written = member(at.cast, *who).ok()?.sheet.find(name).map(|it| &it.set);
        written.or_else(|| at.book().set_of_unwritten(name).map(|set| &set.name))
    }

    pub fn set<'a>(&self, at: Position<'a>) -> Option<&'a TraitSet> {
        at.book().set(self.set_name(at)?)
    }

    /// Whether a player has to choose between the two. They bring one trait from a set of each
    /// owner's, but only one in all where a ship's stands in for theirs; and one die from each helper.
    /// In Prime a point buys a second trait of a set.
    pub fn excludes(&self, other: &Self, roller: Who, at: Position<'_>) -> bool {
        let is_lent = |source: &Self| {
            let role = source.owner().and_then(|who| at.cast.get(who)).map(|owner| owner.role());
            source.owner() != roller && matches!(role, Some(Role::Player | Role::Major))
        };
        let is_same_owner = self.owner() == other.owner();
        if is_lent(self) || is_lent(other) {
            return is_same_owner;
        }
        let shared = self.set(at).filter(|set| other.set_name(at) == Some(&set.name));
        shared.is_some_and(|set| {
            !set.free && !at.book().is_prime() && (is_same_owner || !set.ship_traits.is_empty())
        })
    }

    /// A character's die is always one.
    fn resolve(&self, at: Position<'_>) -> Result<(DieLabel, Vec<Die>)> {
        let cast = at.cast;
        let missing = |who: Id, name: &Name| table::Refusal::NotOnSheet { who, name: name.clone() };
        let (label, die) = match self {
            Self::Bare(die) => (DieLabel::Bare, *die),
            Self::Difficulty(die) => {
                return Ok((DieLabel::Difficulty, vec![*die; at.book().difficulty_dice]));
            }
            Self::Pool(id) => {
                let pool = at.table.pools.get(*id).ok_or(table::Refusal::Gone)?;
                return Ok((DieLabel::Pool(pool.mark(), pool.name.clone()), pool.sorted_dice()));
            }
            Self::Scene(id) => {
                let it = at.table.traits.get(*id).ok_or(table::Refusal::Gone)?;
                (DieLabel::Scene(Mark { id: it.id, secret: it.secret }, it.name.clone()), it.die)
            }
            Self::Trait(who, name) => {
                let owner = cast.able_here(*who)?;
                let is_whole = matches!(owner.role(), Role::Player | Role::Major);
                let die =
                    owner.cortex()?.sheet.find(name).map(|it| it.die).or_else(|| {
                        at.book().untrained(name).filter(|_| is_whole).map(|it| it.die)
                    });
                (DieLabel::Trait(*who, name.clone()), die.ok_or_else(|| missing(*who, name))?)
            }
            Self::Asset(who, name) => {
                let asset = cast
                    .able_here(*who)?
                    .cortex()?
                    .standing
                    .asset(name)
                    .ok_or_else(|| missing(*who, name))?;
                (DieLabel::Trait(*who, name.clone()), asset.die)
            }
            Self::Complication(who, name) => {
                let found = member(cast, *who)?
                    .standing
                    .complication(name)
                    .ok_or_else(|| missing(*who, name))?;
                (DieLabel::Complication(*who, name.clone()), found.die)
            }
            Self::Granted(who, name, die) => (DieLabel::Trait(*who, name.clone()), *die),
            Self::Extra(who) => (
                DieLabel::Extra(*who),
                cast.able_here(*who)?.cortex()?.sheet.die.unwrap_or(Die::D6),
            ),
        };
        Ok((label, vec![die]))
    }
}

pub(super) fn check_size(dice: usize) -> Result {
    if dice > limits::POOL {
        Err(table::Refusal::Limit { what: "dice in a pool", most: limits::POOL })
    } else {
        Ok(())
    }
}
