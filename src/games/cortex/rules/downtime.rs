//! Between rolls: complications, assets, hero dice, scene traits, and what a new session or
//! episode resets.

use std::collections::BTreeMap;

use super::{
    Asset, Cause, Complication, Duration, Event, Play, Refusal, SceneTrait, Standing, house, member,
};
use crate::table::{self, Amount, Die, HouseRules, Id, Mark, Name, Result, Role, Stats};

/// A complication as it stands after being taken or stepped up.
pub(super) struct Harm {
    pub name: Name,
    pub die: Die,
    /// It went past d12, which takes its bearer out.
    pub overflows: bool,
}

/// What a harm of this size comes to on top of what is there: the larger of it and one step up.
/// `None` past d12.
pub fn stacked(had: Option<Die>, size: Die) -> Option<Die> {
    had.map_or(Some(size), |had| Some(had.up()?.max(size)))
}

impl Standing {
    pub(crate) fn end_episode(&mut self, house: &HouseRules) {
        self.expire(Duration::Episode);
        self.called_back = false;
        if house.contains(&house::HERO_DICE_EXPIRE) {
            self.hero_dice.clear();
        }
    }
}

impl Play<'_, '_> {
    pub(super) fn complicate(&mut self, who: Id, name: Name, size: Die) -> Result {
        if size == Die::D4 {
            return Err(Refusal::ComplicationTooSmall.into());
        }
        let harm = self.take_complication(who, name, size)?;
        self.log_harm(who, harm)
    }

    pub(super) fn take_complication(&mut self, who: Id, name: Name, size: Die) -> Result<Harm> {
        self.harm(who, name, |had| stacked(had, size))
    }

    /// `grow` turns the die that the complication had, if any, into its new one, or `None` past
    /// d12.
    pub(super) fn harm(
        &mut self,
        who: Id,
        name: Name,
        grow: impl FnOnce(Option<Die>) -> Option<Die>,
    ) -> Result<Harm> {
        let (kind, name) = self.book.kind_of_harm(&name);
        let complications = &mut self.standing(who)?.complications;
        let had = complications.iter_mut().find(|it| it.name.is(&name));
        let grown = grow(had.as_ref().map(|it| it.die));
        let (die, overflows) = (grown.unwrap_or(Die::D12), grown.is_none());
        let name = had.as_ref().map_or(name, |it| it.name.clone());
        match had {
            Some(had) => had.die = die,
            None => {
                complications.push(Complication { name: name.clone(), die, tried: false, kind })
            }
        }
        Ok(Harm { name, die, overflows })
    }

    pub(super) fn log_harm(&mut self, who: Id, Harm { name, die, overflows }: Harm) -> Result {
        self.log_complication(who, name.clone(), Some(die));
        if overflows { self.overwhelm(who, &name) } else { Ok(()) }
    }

    /// With no die, it is gone.
    pub(super) fn log_complication(&mut self, who: Id, name: Name, die: Option<Die>) {
        let (kind, _) = self.book.kind_of_harm(&name);
        self.tx.log(Event::Complication { who, name, die, kind });
    }

    pub(super) fn ease_and_log(&mut self, who: Id, name: Name) -> Result {
        let die = self.ease(who, &name)?;
        self.log_complication(who, name, die);
        Ok(())
    }

    /// Steps a complication back, and gives its new die unless it is gone.
    pub(super) fn ease(&mut self, who: Id, name: &Name) -> Result<Option<Die>> {
        let complication = self.complication(who, name)?;
        let die = complication.die.back().filter(|&die| die >= Die::D6);
        match die {
            Some(die) => complication.die = die,
            None => self.standing(who)?.complications.retain(|it| !it.name.is(name)),
        }
        Ok(die)
    }

    pub(super) fn complication(&mut self, who: Id, name: &Name) -> Result<&mut Complication> {
        let found = self.standing(who)?.complications.iter_mut().find(|it| it.name.is(name));
        found.ok_or_else(|| table::Refusal::NotOnSheet { who, name: name.clone() })
    }

    pub(super) fn make_asset(&mut self, who: Id, name: Name) -> Result {
        if member(self.cast, who)?.standing.asset(&name).is_some() {
            return Err(table::Refusal::NameTaken(name));
        }

        self.position().has_purse(Some(who))?;
        self.spend(Some(who), 1)?;
        self.put_asset(who, Asset { name, die: Die::D6, lasts: Duration::Scene })
    }

    pub(super) fn extend_asset(&mut self, who: Id, name: &Name) -> Result {
        let asset = self.asset(who, name)?;
        if asset.lasts == Duration::Episode {
            return Err(table::Refusal::Already("lasting the episode"));
        }
        self.position().has_purse(Some(who))?;
        self.spend(Some(who), 1)?;
        self.put_asset(who, Asset { lasts: Duration::Episode, ..asset })
    }

    pub(super) fn asset(&self, who: Id, name: &Name) -> Result<Asset> {
        let found = member(self.cast, who)?.standing.asset(name).cloned();
        found.ok_or_else(|| table::Refusal::NotOnSheet { who, name: name.clone() })
    }

    pub(super) fn put_asset(&mut self, who: Id, asset: Asset) -> Result {
        let Asset { name, die, lasts } = asset.clone();
        let assets = &mut self.standing(who)?.assets;
        match assets.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) => *old = asset,
            None => assets.push(asset),
        }
        self.tx.log(Event::Asset { who, name, die, lasts });
        Ok(())
    }

    pub(super) fn bank_hero_die(&mut self, who: Id, die: Die) -> Result {
        let has_hero_dice = self.book.hero_dice;
        let banked = &mut self.standing(who)?.hero_dice;
        // Like a full purse, a full bank loses the excess, so that it can never block a roll.
        if !has_hero_dice || banked.len() >= table::limits::LIST {
            return Ok(());
        }
        banked.push(die);
        self.tx.log(Event::HeroBanked { who, die });
        Ok(())
    }

    /// Adds a scene trait, or changes the die of the one of that name. Changing it never reveals
    /// it.
    pub fn scene_trait(&mut self, name: Name, die: Die, secret: bool) {
        let new = match self.table.traits.iter().find(|old| old.name.is(&name)).cloned() {
            Some(old) => SceneTrait { die, secret: secret || old.secret, ..old },
            None => SceneTrait { id: self.tx.fresh_id(), name, die, secret },
        };
        self.tx.log(Event::SceneTrait {
            mark: Mark { id: new.id, secret: new.secret },
            name: new.name.clone(),
            die,
        });
        self.table.traits.put(new);
    }

    /// Each new crew member adds a point to the bank, and extras who arrive together are a mob.
    pub fn welcome(&mut self, added: &[Id]) -> Result {
        let with_role = |role| {
            added
                .iter()
                .copied()
                .filter(|&id| self.cast.get(id).is_some_and(|it| it.role() == role))
                .collect()
        };
        let [crew, extras]: [Vec<Id>; 2] = [Role::Player, Role::Extra].map(with_role);
        // Extras that arrive together are one mob, unless they come with different marks, as
        // imported ones may.
        let mut mobs = BTreeMap::<Option<Id>, Vec<Id>>::new();
        for &extra in extras.iter().filter(|_| extras.len() > 1) {
            mobs.entry(self.sheet(extra)?.mob).or_default().push(extra);
        }
        for mob in mobs.into_values() {
            for &extra in &mob {
                self.sheet(extra)?.mob = mob.first().copied().filter(|_| mob.len() > 1);
            }
        }
        if self.book.has_doom() {
            Ok(())
        } else {
            self.award(None, crew.len() as u32, Cause::Reset)
        }
    }

    /// Readies the table for a character's removal.
    pub fn dismiss(&mut self, who: Id) -> Result {
        if self.table.roll.as_ref().is_some_and(|roll| {
            roll.ids().chain(roll.sides().flat_map(|(_, side)| side.lenders())).any(|id| id == who)
        }) {
            return Err(table::Refusal::InOpenRoll { who });
        }
        self.forget_turns(who);
        Ok(())
    }

    pub fn begin_episode(&mut self) {
        let carry = self.book.is_prime() || self.plays_by(house::CARRY_POINTS);
        let players = self.cast.at_table().filter(|_| !self.book.has_doom()).count() as u32;
        self.table.bank = players.min(table::limits::POINTS);
        self.reset_doom();
        for character in self.cast.iter_mut() {
            let is_crew = character.is_player();
            let Stats::Cortex { standing, .. } = &mut character.stats else { continue };
            standing.end_episode(self.house);
            if is_crew {
                standing.points = if carry { standing.points.max(1) } else { 1 };
            }
        }
    }

    pub fn begin_session(&mut self) -> Result {
        for character in self.cast.iter_mut() {
            if let Stats::Cortex { standing, .. } = &mut character.stats {
                standing.end(Duration::Session);
            }
        }
        self.reset_doom();
        let broke =
            super::members(self.cast).filter(|it| it.is_player() && it.standing.points == 0);
        let broke: Vec<Id> = broke.map(|it| it.id).collect();
        broke.into_iter().try_for_each(|who| self.pay(Some(who), Amount::To(1), Cause::Reset))
    }
}
