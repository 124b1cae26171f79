//! The exact odds of a roll. Verdicts come from [`Score`], the same code that judges real
//! rolls.

use super::{Effects, PoolDie, Score, Stance};
use crate::table::{
    Die, HouseRules,
    odds::{Chance, Distribution},
};

/// A pool as the odds see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolOdds {
    pub dice: Vec<Die>,
    /// How many dice count in all.
    pub keep: usize,
    pub hero: Option<Die>,
    /// The lowest face that is no jinx.
    pub lowest: u16,
    pub effects: Effects,
    /// What triggers do to the effect die.
    pub effect_steps: i8,
}

/// The actor's chances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContestOdds {
    pub win: Chance,
    pub tie: Chance,
    pub extraordinary: Chance,
}

impl PoolOdds {
    pub fn new(dice: Vec<Die>) -> Self {
        Self { dice, keep: 2, hero: None, lowest: 2, effects: Effects::None, effect_steps: 0 }
    }

    pub fn of(pool: &[PoolDie]) -> Self {
        Self {
            lowest: PoolDie::lowest_face(pool),
            ..Self::new(pool.iter().map(|it| it.die).collect())
        }
    }

    pub fn totals(&self) -> Distribution {
        let pool = Distribution::highest(&self.dice, self.keep, self.lowest);
        let Some(hero) = self.hero else { return pool };
        let mut totals = vec![0.0; pool.0.len() + usize::from(hero.sides())];
        for (total, weight) in pool.totals() {
            for face in 1..=hero.sides() {
                // A botch cannot be improved, and a 1 adds nothing.
                let added = if total == 0 || face == 1 { 0 } else { face };
                totals[usize::from(total + added)] += weight / f64::from(hero.sides());
            }
        }
        Distribution(totals)
    }

    /// At least one in the pool.
    pub fn jinx(&self) -> Chance {
        let (mut clean, jinxes) = (1.0, f64::from(self.lowest - 1));
        let mut cases = Vec::new();
        for sides in self.dice.iter().map(|die| f64::from(die.sides())) {
            cases.push((true, clean * jinxes / sides));
            clean *= (sides - jinxes) / sides;
        }
        cases.into_iter().chain([(false, clean)]).collect()
    }

    pub fn botch(&self) -> Chance {
        Distribution::highest(&self.dice, 1, self.lowest).chance(|total| total == 0)
    }
}

impl ContestOdds {
    pub fn new(actor: &Distribution, stakes: &Distribution, house: &HouseRules) -> Self {
        let chance = |holds: fn(Score) -> bool| {
            actor.chance_against(stakes, |total, stakes| {
                holds(Score::new(stakes, Some(total), house))
            })
        };
        Self {
            win: chance(|tally| tally.raised),
            tie: chance(|tally| tally.total == Some(tally.stakes)),
            extraordinary: chance(|tally| tally.raised && tally.extraordinary),
        }
    }
}

impl Score {
    /// The chance that the score is as `wanted` after this side rolls a hero die.
    pub fn chance_with_hero(
        self,
        end: Stance,
        die: Die,
        house: &HouseRules,
        wanted: impl Fn(Self) -> bool,
    ) -> Chance {
        let after = |face| self.plus(end, if face == 1 { 0 } else { face }, house);
        (1..=die.sides()).map(|face| (wanted(after(face)), 1.0)).collect()
    }
}
