//! The exact odds of winning with each size of effect.
//!
//! A roller's choice turns on little: the two best dice, the third best face, and the largest of
//! the other dice that are no hitch. The rolls that share those are counted together.

use crate::games::cortex::rules::{EXTRAORDINARY, Effect, Effects, PoolOdds};
use crate::table::{Die, HouseRules, odds::Chance};

const SIZES: usize = Die::ALL.len();

/// A total, and the effect die that is kept with it.
type Pair = (u16, Die);

/// What a side's dice come to when it takes its best total, with the chance of each. The effect die
/// is `None` where it is not known, or is not to count.
#[derive(Clone, Debug, PartialEq)]
pub struct BestPairs(pub Vec<(u16, Option<Die>, f64)>);

/// For each size from d4 up, the chance to win with an effect at least that large.
pub type EffectOdds = [Chance; SIZES];

impl BestPairs {
    pub fn certain(total: u16, effect: Option<Die>) -> Self {
        Self(vec![(total, effect, 1.0)])
    }
}

impl PoolOdds {
    pub fn best_pairs(&self) -> BestPairs {
        let mut chances = [[0.0; SIZES]; 25];
        self.each_choice(|pairs, chance| {
            let (total, die) = pairs[0];
            chances[usize::from(total)][self.effect_of(die).die as usize] += chance;
        });
        let rows = (0..).zip(chances).flat_map(|(total, row)| {
            let die = |die| Some(die).filter(|_| self.effects == Effects::Dice);
            Die::ALL.into_iter().zip(row).map(move |(size, chance)| (total, die(size), chance))
        });
        BestPairs(rows.filter(|&(.., chance)| chance > 0.0).collect())
    }

    /// For whoever rolls second, and so picks the pair that does most against the stakes.
    pub fn effect_odds_raising(&self, stakes: &BestPairs, house: &HouseRules) -> EffectOdds {
        // For each size: the chance of each highest stakes against which it is reached, plus one.
        let mut reach = [[0.0; 25]; SIZES];
        self.each_choice(|pairs, chance| {
            let mut beaten = [0; SIZES];
            for &(total, die) in pairs {
                let own = self.effect_of(die).die as u16;
                for (size, beaten) in (0u16..).zip(&mut beaten) {
                    let margin = (size.saturating_sub(own) * EXTRAORDINARY).max(1);
                    *beaten = (total + 1).saturating_sub(margin).max(*beaten);
                }
            }
            reach.iter_mut().zip(beaten).for_each(|(row, at)| row[usize::from(at)] += chance);
        });
        Die::ALL.map(|wanted| {
            let cases = stakes.0.iter().flat_map(|&(stakes, theirs, chance)| {
                let suffices = |&die: &Die| Effect::from(die).against(theirs, house).die >= wanted;
                let needed = Die::ALL.into_iter().find(suffices);
                let row = (0..).zip(reach[needed.unwrap_or(Die::D4) as usize]);
                row.map(move |(beaten, own)| (needed.is_some() && stakes < beaten, chance * own))
            });
            cases.collect()
        })
    }

    /// For whoever rolls first, and so takes their best total and wins a tie.
    pub fn effect_odds_setting(&self, raise: &BestPairs, house: &HouseRules) -> EffectOdds {
        let mut outcomes = [0.0; SIZES + 1];
        for &(total, die, own) in &self.best_pairs().0 {
            let effect = die.map_or(self.effect_of(Die::D6), Effect::from);
            for &(other, theirs, chance) in &raise.0 {
                let won = total.checked_sub(other).map(|margin| effect.won_by(margin));
                let place = won.map_or(0, |it| it.against(theirs, house).die as usize + 1);
                outcomes[place] += own * chance;
            }
        }
        Die::ALL
            .map(|wanted| (0..).zip(outcomes).map(|(at, p)| (at > wanted as usize, p)).collect())
    }

    fn effect_of(&self, kept: Die) -> Effect {
        let die = if self.effects == Effects::Dice { kept } else { Die::D6 };
        Effect::from(die).stepped(self.effect_steps)
    }

    /// Gives each choice that the dice can leave, the best total first, with its chance.
    fn each_choice(&self, mut visit: impl FnMut(&[Pair], f64)) {
        let counts = Die::ALL.map(|size| self.dice.iter().filter(|&&die| die == size).count());
        let rolls: f64 = self.dice.iter().map(|die| f64::from(die.sides())).product();
        let mut visit = |pairs: &[Pair], ways: f64| {
            if ways > 0.0 {
                visit(pairs, ways / rolls);
            }
        };
        let hitch = self.lowest - 1;
        let all_hitches = |dice: usize| f64::from(hitch).powi(dice as i32);
        // The faces that can count, best first. Between equal ones, the smaller die's is counted.
        let shown = (self.lowest..=12).rev().flat_map(|face| Die::ALL.map(|die| (face, die)));
        let shown: Vec<Pair> =
            shown.filter(|&(face, die)| face <= die.sides() && counts[die as usize] > 0).collect();

        visit(&[(0, Die::D4)], all_hitches(self.dice.len()));
        for (place, &first) in shown.iter().enumerate() {
            let lone = counts[first.1 as usize] as f64 * all_hitches(self.dice.len() - 1);
            visit(&[(first.0, Die::D4)], lone);
            for &second in &shown[place..] {
                let rest = Rest { counts, first, second };
                let mut lower = rest.ways_up_to(hitch);
                let only_hitches = lower;
                visit(&[(first.0 + second.0, Die::D4)], only_hitches.iter().product());
                for third in self.lowest..=second.0 {
                    let ways = rest.ways_up_to(third);
                    for (largest, ways) in by_largest(only_hitches, lower, ways) {
                        let pairs = [
                            (first.0 + second.0, largest),
                            (first.0 + third, second.1),
                            (second.0 + third, first.1),
                        ];
                        visit(&pairs, ways);
                    }
                    lower = ways;
                }
            }
        }
    }
}

/// The dice that are left, once the best two are known.
struct Rest {
    counts: [usize; SIZES],
    first: Pair,
    second: Pair,
}

impl Rest {
    /// For the dice of each size: the ways to show their share of the best two, and otherwise no
    /// more than `face`.
    fn ways_up_to(&self, face: u16) -> [f64; SIZES] {
        let Self { counts, first, second: (second_face, second_size) } = *self;
        let is_pair = first == self.second;
        Die::ALL.map(|size| {
            let (dice, picks) = match counts[size as usize] {
                dice if size == first.1 && !is_pair => (dice - 1, dice as f64),
                dice => (dice, 1.0),
            };
            let power = |faces: u16, dice: usize| f64::from(faces).powi(dice as i32);
            if size != second_size {
                // A smaller die with the second's face would have been counted before it.
                let highest = second_face - u16::from(size < second_size);
                return picks * power(face.min(highest).min(size.sides()), dice);
            }
            let counted = 1 + usize::from(is_pair);
            let most = if face == second_face { dice } else { counted.min(dice) };
            let below = face.min(second_face - 1);
            let showing = |count| choose(dice, count) * power(below, dice - count);
            picks * (counted..=most).map(showing).sum::<f64>()
        })
    }
}

/// The ways for the rest to reach one face and no more, by the largest of them that is no hitch.
/// Each list has the ways for each size: to be all hitches, to stay below that face, and to stay
/// within it.
fn by_largest(
    hitches: [f64; SIZES],
    below: [f64; SIZES],
    within: [f64; SIZES],
) -> impl Iterator<Item = (Die, f64)> {
    // Of the smaller dice together.
    let (mut stay_below, mut reach) = (1.0, 0.0);
    Die::ALL.into_iter().enumerate().map(move |(size, die)| {
        let (reaches, is_live_below) = (within[size] - below[size], below[size] - hitches[size]);
        let larger: f64 = hitches[size + 1..].iter().product();
        let ways = (reaches * (stay_below + reach) + is_live_below * reach) * larger;
        (stay_below, reach) =
            (stay_below * below[size], reach * within[size] + stay_below * reaches);
        (die, ways)
    })
}

fn choose(from: usize, count: usize) -> f64 {
    (0..count).fold(1.0, |ways, taken| ways * (from - taken) as f64 / (taken + 1) as f64)
}
