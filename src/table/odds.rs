//! Exact odds of the highest faces of a pool, by counting.
//!
//! Invariant: every figure is a sum of products of non-negative numbers, never a difference. So it
//! is good to a few units in the last place, and it is 0 only for what cannot happen.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Die;

/// A probability that knows whether it is certain, which `1.0` in floating point does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    yes: f64,
    no: f64,
}

/// The probability of each total, from 0 up.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(pub Vec<f64>);

impl Distribution {
    pub fn certain(total: u16) -> Self {
        let mut weights = vec![0.0; usize::from(total) + 1];
        weights[usize::from(total)] = 1.0;
        Self(weights)
    }

    /// The sum of the `keep` highest faces, counting only faces of `lowest` or more.
    ///
    /// Faces are dealt from the top down. The dice that are large enough to show a face and have
    /// shown nothing higher are all equally likely to show it, so the state is only how many dice
    /// have been taken and their sum.
    pub fn highest(pool: &[Die], keep: usize, lowest: u16) -> Self {
        let keep = keep.min(pool.len());
        let top = pool.iter().fold(Die::D12, |top, &die| top.max(die)).sides();
        let width = keep * usize::from(top) + 1;
        let mut done = vec![0.0; width];
        let (mut open, mut row) = (vec![vec![0.0; width]; keep], done.clone());
        open.first_mut().unwrap_or(&mut done)[0] = 1.0;
        for face in (lowest..=top).rev() {
            let large_enough = pool.iter().filter(|die| die.sides() >= face).count();
            // From the most taken down, so that weight moved to a later row is not dealt this face
            // twice.
            for taken in (0..keep.min(large_enough)).rev() {
                let showing = binomial(large_enough - taken, face);
                row.fill(0.0);
                std::mem::swap(&mut open[taken], &mut row);
                for (sum, weight) in row.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
                    for (count, chance) in showing.iter().enumerate() {
                        let count = count.min(keep - taken);
                        let target = open.get_mut(taken + count).unwrap_or(&mut done);
                        target[sum + count * usize::from(face)] += weight * chance;
                    }
                }
            }
        }
        for row in open {
            done.iter_mut().zip(row).for_each(|(total, weight)| *total += weight);
        }
        Self(done)
    }

    /// Each total that can come up, with its probability.
    pub fn totals(&self) -> impl Iterator<Item = (u16, f64)> + '_ {
        (0..).zip(self.0.iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    pub fn chance(&self, holds: impl Fn(u16) -> bool) -> Chance {
        self.totals().map(|(total, weight)| (holds(total), weight)).collect()
    }

    /// The chance that `holds` is true of this total and an independent one.
    pub fn chance_against(&self, other: &Self, holds: impl Fn(u16, u16) -> bool) -> Chance {
        let (holds, other) = (&holds, Vec::from_iter(other.totals()));
        self.totals()
            .flat_map(|(ours, p)| {
                other.iter().map(move |&(theirs, q)| (holds(ours, theirs), p * q))
            })
            .collect()
    }
}

/// The chance that exactly 0, 1, 2… of `dice` dice show `face`, given that none shows more.
fn binomial(dice: usize, face: u16) -> Vec<f64> {
    let (hit, miss) = (1.0 / f64::from(face), f64::from(face - 1) / f64::from(face));
    let mut ways = 1.0;
    let term = |count: usize| {
        let chance = ways * hit.powi(count as i32) * miss.powi((dice - count) as i32);
        ways = ways * (dice - count) as f64 / (count + 1) as f64;
        chance
    };
    (0..=dice).map(term).collect()
}

impl Chance {
    /// From 0 to 1.
    pub fn probability(self) -> f64 {
        if self.yes > 0.0 { self.yes / (self.yes + self.no) } else { 0.0 }
    }

    pub fn is_impossible(self) -> bool {
        self.yes == 0.0
    }
}

impl FromIterator<(bool, f64)> for Chance {
    fn from_iter<I: IntoIterator<Item = (bool, f64)>>(cases: I) -> Self {
        cases.into_iter().fold(Self::default(), |Self { yes, no }, (holds, weight)| {
            if holds { Self { yes: yes + weight, no } } else { Self { yes, no: no + weight } }
        })
    }
}

/// A whole percentage that reads 0% or 100% only when that is the truth.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.probability() * 100.0).round() as u8 {
            0 if self.yes > 0.0 => f.pad("<1%"),
            100 if self.no > 0.0 => f.pad(">99%"),
            percent => f.pad(&format!("{percent}%")),
        }
    }
}

/// What `stakes odds` is asked.
pub struct OddsQuestion {
    pub pool: Vec<Die>,
    /// The other side's pool, or else its total.
    pub against: Option<Vec<Die>>,
    pub stakes: Option<u16>,
    /// How many dice count.
    pub keep: Option<usize>,
    pub hero: Option<Die>,
}

pub struct OddsAnswer {
    /// In a game that adds faces up.
    pub totals: Option<Distribution>,
    /// Each result, by its name.
    pub chances: Vec<(&'static str, Chance)>,
    /// For each size, the chance to win with an effect at least that large.
    pub effect: Vec<(Die, Chance)>,
}
