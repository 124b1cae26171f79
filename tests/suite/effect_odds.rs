//! The odds of each size of effect against a count of every way that the dice can fall, in which
//! the roller tries every two dice for the total and every other for the effect.

use stakes::{
    games::cortex::{BestPairs, Effects, PoolOdds, house::EFFECT_TIE_STEPS_DOWN},
    table::{
        Die::{self, *},
        HouseRules,
    },
};

/// A total, and the place of its effect die among the sizes.
type Pair = (u16, usize);

#[derive(Clone, Copy, Debug)]
struct Case {
    lowest: u16,
    steps: i8,
    effects: Effects,
    ties_step_down: bool,
}

const USUAL: Case = Case { lowest: 2, steps: 0, effects: Effects::Dice, ties_step_down: false };

#[test]
fn they_match_a_count_for_every_pool_of_up_to_four_dice() {
    let others = [vec![D8, D8], vec![D10, D6, D4], vec![D4], vec![D12, D6, D6]];
    let cases = [
        USUAL,
        Case { lowest: 3, ..USUAL },
        Case { steps: 1, ties_step_down: true, ..USUAL },
        Case { steps: -1, ..USUAL },
        Case { effects: Effects::Fixed, ties_step_down: true, ..USUAL },
    ];
    let mut pools: Vec<Vec<Die>> = vec![Vec::new()];
    for start in 0.. {
        let Some(pool) = pools.get(start).filter(|pool| pool.len() < 4).cloned() else { break };
        let larger = Die::ALL.into_iter().filter(|&die| pool.last() <= Some(&die));
        pools.extend(larger.map(|die| [&pool[..], &[die]].concat()));
    }
    for (place, pool) in pools.iter().enumerate().skip(1) {
        check(pool, &others[place % others.len()], cases[place % cases.len()]);
    }
}

#[test]
fn they_match_a_count_for_larger_pools() {
    for pool in [&[D10, D8, D6, D4, D4][..], &[D6; 5], &[D8, D4, D4, D4, D4, D4]] {
        check(pool, &[D8, D6, D6], USUAL);
    }
}

#[test]
fn with_twelve_dice_against_six_any_effect_is_as_likely_as_a_win() {
    let own = odds(&[D12, D12, D10, D10, D10, D8, D8, D8, D6, D6, D4, D4], USUAL);
    let other = odds(&[D12, D10, D10, D8, D8, D6], USUAL);
    let by_size = own.effect_odds_raising(&other.best_pairs(), &HouseRules::new());
    let win = own.totals().chance_against(&other.totals(), |own, other| own > other);
    assert!((by_size[0].probability() - win.probability()).abs() < 1e-12);
    assert!(by_size.is_sorted_by(|small, large| small.probability() > large.probability()));
}

#[test]
fn an_effect_that_no_roll_reaches_is_impossible() {
    let stakes = BestPairs::certain(6, None);
    let by_size = odds(&[D6, D4, D4], USUAL).effect_odds_raising(&stakes, &HouseRules::new());
    assert_eq!(by_size.map(|chance| chance.is_impossible()), [false, false, true, true, true]);
}

fn odds(pool: &[Die], case: Case) -> PoolOdds {
    let Case { lowest, steps, effects, .. } = case;
    PoolOdds { lowest, effects, effect_steps: steps, ..PoolOdds::new(pool.to_vec()) }
}

fn check(pool: &[Die], other: &[Die], case: Case) {
    let plain = Case { lowest: 2, steps: 0, ..case };
    let mut theirs = std::collections::BTreeMap::<Pair, f64>::new();
    let rolls = choices(other, plain);
    rolls
        .iter()
        .for_each(|pairs| *theirs.entry(best(pairs)).or_default() += 1.0 / rolls.len() as f64);
    // Rolls that leave the same choices count together.
    let mut ours = std::collections::BTreeMap::<Vec<Pair>, f64>::new();
    let rolls = choices(pool, case);
    rolls
        .iter()
        .for_each(|pairs| *ours.entry(pairs.clone()).or_default() += 1.0 / rolls.len() as f64);

    let (mut raising, mut setting) = ([0.0; 5], [0.0; 5]);
    for (pairs, own) in &ours {
        for (&other, chance) in &theirs {
            let wins = pairs.iter().filter(|pair| pair.0 > other.0);
            let raised = wins.map(|&pair| after_steps(pair, other, case)).max();
            let held = (best(pairs).0 >= other.0).then(|| after_steps(best(pairs), other, case));
            for (sums, effect) in [(&mut raising, raised), (&mut setting, held)] {
                sums.iter_mut()
                    .take(effect.map_or(0, |it| it + 1))
                    .for_each(|sum| *sum += own * chance);
            }
        }
    }
    let house = HouseRules::from_iter(case.ties_step_down.then_some(EFFECT_TIE_STEPS_DOWN));
    let (own, against) = (odds(pool, case), odds(other, plain).best_pairs());
    let exact =
        [own.effect_odds_raising(&against, &house), own.effect_odds_setting(&against, &house)];
    for (exact, counted) in exact.iter().flatten().zip([raising, setting].iter().flatten()) {
        assert!(
            (exact.probability() - counted).abs() < 1e-9,
            "{pool:?} against {other:?}, {case:?}"
        );
        assert_eq!(exact.is_impossible(), *counted == 0.0, "{pool:?} against {other:?}, {case:?}");
    }
}

fn best(pairs: &[Pair]) -> Pair {
    *pairs.iter().max().unwrap()
}

fn after_steps((total, effect): Pair, (other, theirs): Pair, case: Case) -> usize {
    let effect = (effect + usize::from((total - other) / 5)).min(4);
    let is_outdone = theirs > effect || (theirs == effect && case.ties_step_down);
    effect.saturating_sub(usize::from(is_outdone && case.effects == Effects::Dice))
}

/// For each way that the dice can fall, the best total with each effect.
fn choices(pool: &[Die], case: Case) -> Vec<Vec<Pair>> {
    let falls = pool.iter().fold(vec![Vec::new()], |falls, &die| {
        let longer = |fall: &Vec<(u16, Die)>| {
            (1..=die.sides()).map(|face| [&fall[..], &[(face, die)]].concat()).collect::<Vec<_>>()
        };
        falls.iter().flat_map(longer).collect()
    });
    let size = |die: Die| {
        let die = if case.effects == Effects::Dice { die } else { D6 };
        (die as usize).saturating_add_signed(case.steps.into()).min(4)
    };
    let of_fall = |mut live: Vec<(u16, Die)>| {
        live.retain(|&(face, _)| face >= case.lowest);
        if live.len() < 3 {
            return vec![(live.iter().map(|it| it.0).sum(), size(D4))];
        }
        let mut totals = [0; 5];
        for first in 0..live.len() {
            for second in 0..first {
                for effect in (0..live.len()).filter(|it| ![first, second].contains(it)) {
                    let total = &mut totals[size(live[effect].1)];
                    *total = (live[first].0 + live[second].0).max(*total);
                }
            }
        }
        totals.into_iter().zip(0..).filter(|pair| pair.0 > 0).collect()
    };
    falls.into_iter().map(of_fall).collect()
}
