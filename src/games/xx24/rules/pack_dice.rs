//! The dice that a pack gives every player's character: how they bite and how they grow.

use super::{Basis, Event, HeldDie, Packs, Play, Refusal, Risk, pack::DieRule};
use crate::table::{
    self, Die, Id, Name, Result, Step, draws,
    odds::{Chance, Distribution},
};

/// A pack's die that came up highest, and so draws from its table.
pub struct Bite<'a> {
    pub die: &'a Name,
    pub table: &'a Name,
    /// Where the table is read, if it is not rolled on afresh.
    pub face: Option<u16>,
}

impl DieRule {
    fn bites(&self, own_face: u16, highest_other: u16) -> bool {
        own_face > highest_other || (self.on_tie && own_face == highest_other)
    }

    pub(super) fn at(&self, place: usize) -> Option<HeldDie> {
        Some(HeldDie { name: self.name.clone(), die: *self.sizes.get(place)?, place })
    }

    /// Where a die stands, even once the pack or the die has been edited.
    pub(super) fn place_of(&self, held: &HeldDie) -> usize {
        match self.sizes.iter().position(|it| *it == held.die) {
            _ if self.sizes.get(held.place) == Some(&held.die) => held.place,
            Some(place) => place,
            None => held.place.min(self.sizes.len().saturating_sub(1)),
        }
    }
}

impl Risk {
    /// Each of the packs' dice in the roll, with its place.
    pub fn pack_dice<'a>(&'a self, packs: &'a Packs) -> impl Iterator<Item = (usize, &'a DieRule)> {
        self.dice.iter().enumerate().filter_map(|(place, it)| match &it.basis {
            Basis::PackDie(name) => Some((place, packs.die(name)?)),
            _ => None,
        })
    }

    /// For each die that has a table, the chance that it bites.
    pub fn bite_odds<'a>(&'a self, packs: &'a Packs) -> Vec<(&'a Name, Chance)> {
        let odds = |(place, rule): (usize, &'a DieRule)| {
            let mut others: Vec<Die> = self.dice.iter().map(|it| it.die).collect();
            let own = Distribution::highest(&[others.remove(place)], 1, 1);
            let others = Distribution::highest(&others, 1, 1);
            (&rule.name, own.chance_against(&others, |own, others| rule.bites(own, others)))
        };
        self.pack_dice(packs).filter(|(_, it)| it.when_highest.is_some()).map(odds).collect()
    }

    /// Several dice can bite at once, if they tie.
    pub fn bites<'a>(&'a self, packs: &'a Packs) -> Vec<Bite<'a>> {
        let bite = |(place, rule): (usize, &'a DieRule)| {
            let mut others = self.faces.clone()?;
            let face = others.remove(place);
            let table = rule.when_highest.as_ref()?;
            let bite = Bite { die: &rule.name, table, face: rule.by_face.then_some(face) };
            rule.bites(face, others.into_iter().max().unwrap_or(0)).then_some(bite)
        };
        self.pack_dice(packs).filter_map(bite).collect()
    }
}

impl Play<'_, '_> {
    pub(super) fn settle_pack_dice(&mut self, risk: &Risk) -> Result {
        let (who, packs) = (risk.who, self.table.packs.clone());
        for Bite { die, table, face } in risk.bites(&packs) {
            self.tx.log(Event::Bit { who, name: die.clone() });
            // A table that cannot be drawn must not keep the roll open for good.
            let shelf = super::shelf(self.own_tables, &packs);
            let drawn = match face {
                Some(face) => draws::look_up(shelf, self.tx, table, face),
                None => draws::draw(shelf, self.tx, table, None, false),
            };
            if drawn.is_err() {
                self.tx.log(Event::Undrawn { table: table.clone() });
            }
        }
        for (_, rule) in risk.pack_dice(&packs).filter(|(_, it)| it.grows) {
            let held = self.standing(who)?.die(&rule.name);
            if let Some(next) = held.and_then(|it| rule.at(rule.place_of(it) + 1)) {
                self.resize(who, next)?;
            }
        }
        Ok(())
    }

    /// One size on or back, or with `None` to the first.
    pub(super) fn step_die(&mut self, who: Id, name: Name, step: Option<Step>) -> Result {
        let rule = self.table.packs.die(&name).cloned();
        let found = rule.zip(self.standing(who)?.die(&name));
        let (rule, held) = found.ok_or(table::Refusal::NotOnSheet { who, name })?;
        let place = match (step, rule.place_of(held)) {
            (None | Some(Step::Back), 0) => None,
            (None, _) => Some(0),
            (Some(Step::Back), place) => Some(place - 1),
            (Some(Step::Up), place) => Some(place + 1),
        };
        let end = if place.is_none() { "at its first size" } else { "at its last size" };
        self.resize(who, place.and_then(|it| rule.at(it)).ok_or(table::Refusal::Already(end))?)
    }

    fn resize(&mut self, who: Id, new: HeldDie) -> Result {
        let held = self.standing(who)?.dice.iter_mut().find(|it| it.name.is(&new.name));
        *held.ok_or(Refusal::SetByPack(new.name.clone()))? = new.clone();
        self.tx.log(Event::Resized { who, name: new.name, die: new.die });
        Ok(())
    }
}
