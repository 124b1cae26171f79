//! The exact odds against a count of every way that the dice can fall, judged by the code that
//! judges real rolls.

use std::collections::BTreeMap;

use rand::{SeedableRng, rngs::ChaCha12Rng};
use serde_json::Value;
use stakes::{
    campaign::history::Actor,
    games::{
        cortex::{ContestOdds, DieSource, Pool, PoolOdds, Score, Shown, Side, TriggerUse, house},
        xx24::{Bands, Odds, Outcome},
    },
    table::{
        Dice,
        Die::{self, *},
        GameState, HouseRules, Name, RuleSet,
        odds::{Chance, Distribution},
    },
};

use crate::support::Table;

/// The probability of each result.
type Count<T> = BTreeMap<T, f64>;

#[test]
fn totals_jinxes_and_botches_match_a_count_for_every_pool_of_up_to_four_dice() {
    for (place, pool) in pools().into_iter().enumerate() {
        let falls = falls(&pool);
        let hands = [(2, None), (3, None), (4, None), (2 + place % 3, Some(Die::ALL[place % 5]))];
        for (keep, hero) in hands {
            let hand = PoolOdds { keep, hero, ..PoolOdds::new(pool.clone()) };
            let (exact, counted): (Count<u16>, _) =
                (hand.totals().totals().collect(), totals(&hand, &falls));
            assert!(exact.keys().eq(counted.keys()), "{hand:?}");
            exact.iter().for_each(|(total, &weight)| assert_near(weight, counted[total], &hand));
        }
        let hand = PoolOdds::new(pool);
        assert_near(
            hand.jinx().probability(),
            share(&falls, |faces| side(faces).jinxes() > 0),
            &hand,
        );
        assert_near(
            hand.botch().probability(),
            share(&falls, |faces| side(faces).is_botch()),
            &hand,
        );
    }
}

/// The dice are those that the rules roll, and each fall is totalled as a roll of them would be.
#[test]
fn the_odds_shown_for_a_pool_with_a_trigger_match_a_count_of_the_dice_that_it_rolls() {
    let cases: [(&str, &[Die]); 11] = [
        ("1s and 2s count as jinxes.", &[D4, D6, D8]),
        ("Double Fix, but 2s count as jinxes.", &[D4, D6, D6, D8]),
        ("Step up and double Fix.", &[D4, D8, D8, D8]),
        ("Use Know instead of Fix.", &[D4, D12, D8]),
        ("Replace Fix with a d4.", &[D4, D4, D8]),
        ("Add your Know die to your pool.", &[D4, D6, D8, D12]),
        ("Use your Limp Complication as an Asset.", &[D4, D6, D8, D10]),
        ("Double your largest die.", &[D4, D6, D8, D8]),
        ("Step up your smallest die.", &[D6, D6, D8]),
        ("When an ally lends you a die, step it up.", &[D4, D6, D10]),
        ("Give up your Rope Asset to step up Mental.", &[D6, D6, D8]),
    ];
    let setup = "pc Ada\nadd ada: Mental d4, Fix d6, Know d12, asset Rope d6\ncomplication ada: \
        Limp d10\npc Ben\nadd ben: Fix d8";
    for (text, sizes) in cases {
        let table = Table::from_script(Name::fixed("Test"), RuleSet::Firefly, setup);
        let mut session = table.run(&[&format!("define ada: Knack (as written) {text}")]);
        let ids: Vec<_> = session.campaign().characters.iter().map(|it| it.id).collect();
        let picks = [(0, "Mental"), (0, "Fix"), (1, "Fix")]
            .map(|(who, name)| DieSource::Trait(ids[who], Name::fixed(name)).into());
        let triggers = vec![TriggerUse::new(ids[0], Name::fixed("Knack"))];
        let shown = Pool { who: Some(ids[0]), picks: picks.into(), triggers }
            .dice(stakes::games::cortex::Position::of(session.campaign()).unwrap());
        let hand = PoolOdds::of(&shown.unwrap());
        assert_eq!(hand.dice, sizes, "{text}");

        session.run("set ada: mental, fix, fix from ben, using knack", Actor::Gm).unwrap();
        let GameState::Cortex(game) = &session.campaign().game else { panic!("it is Firefly") };
        let rolled = &game.roll.as_ref().unwrap().stakes;
        let falls = falls(&rolled.pool.iter().map(|it| it.die).collect::<Vec<_>>());
        let fallen =
            |faces: &Vec<u16>| Side { shown: Shown::Faces(faces.clone()), ..rolled.clone() };
        for total in 0..=24 {
            let counted = share(&falls, |faces| fallen(faces).total() == total);
            assert_near(hand.totals().chance(|it| it == total).probability(), counted, &text);
        }
        assert_near(hand.jinx().probability(), share(&falls, |it| fallen(it).jinxes() > 0), &text);
        assert_near(hand.botch().probability(), share(&falls, |it| fallen(it).is_botch()), &text);
    }
}

#[test]
fn verdicts_match_a_count_against_pools_and_stakes_under_each_house_rule() {
    let pools = pools();
    let houses =
        [HouseRules::new(), [house::TIES_TO_ACTOR].into(), [house::HERO_DICE_FOR_WINNER].into()];
    for (place, pool) in pools.iter().enumerate() {
        // Every pool acts once and defends once, and the stakes run through every total.
        let hand = PoolOdds {
            keep: 2 + place % 2,
            hero: (place % 7 == 0).then_some(D6),
            lowest: 2,
            ..PoolOdds::new(pool.clone())
        };
        let (defender, fixed) =
            (PoolOdds::new(pools[place * 37 % pools.len()].clone()), place as u16 % 25);
        let actor = totals(&hand, &falls(pool));
        let opponents = [
            (defender.totals(), totals(&defender, &falls(&defender.dice))),
            (Distribution::certain(fixed), [(fixed, 1.0)].into()),
        ];
        for ((spread, stakes), house) in
            opponents.iter().flat_map(|it| houses.iter().map(move |house| (it, house)))
        {
            let pairs =
                actor.iter().flat_map(|(&a, p)| stakes.iter().map(move |(&s, q)| ((a, s), p * q)));
            let pairs: Count<(u16, u16)> = pairs.collect();
            let raises =
                |&(total, stakes): &(u16, u16)| Score::new(stakes, Some(total), house).raised;
            let (duel, case) =
                (ContestOdds::new(&hand.totals(), spread, house), (&hand, stakes, house));
            assert_near(duel.win.probability(), share(&pairs, raises), &case);
            assert_near(
                duel.tie.probability(),
                share(&pairs, |(total, stakes)| total == stakes),
                &case,
            );
            assert_near(
                duel.extraordinary.probability(),
                share(&pairs, |(total, stakes)| *total >= stakes + 5),
                &case,
            );
        }
    }
}

#[test]
fn the_three_outcomes_of_2400_match_a_count_for_every_pool_of_up_to_four_dice() {
    for pool in pools() {
        let (odds, falls) = (Odds::of(&pool, Default::default()), falls(&pool));
        let chances = [
            (Outcome::Disaster, odds.disaster),
            (Outcome::Setback, odds.setback),
            (Outcome::Success, odds.success),
        ];
        for (outcome, chance) in chances {
            let counted = share(&falls, |faces| {
                Bands::default().outcome(*faces.iter().max().unwrap()) == outcome
            });
            assert_near(chance.probability(), counted, &pool);
        }
    }
}

#[test]
fn thirty_dice_sum_to_one_and_keep_their_rarest_results() {
    let mixed: Vec<Die> = Die::ALL.into_iter().cycle().take(30).collect();
    for (dice, keep) in [(mixed.clone(), 2), (mixed, 30), (vec![D4; 30], 7), (vec![D12; 30], 30)] {
        let hand = PoolOdds { keep, hero: Some(D12), ..PoolOdds::new(dice) };
        assert_near(hand.totals().totals().map(|(_, weight)| weight).sum(), 1.0, &hand);
        let all_ones: f64 = hand.dice.iter().map(|die| 1.0 / f64::from(die.sides())).product();
        assert_near(hand.botch().probability() / all_ones, 1.0, &hand);
    }
}

#[test]
fn only_the_impossible_reads_0_and_only_the_certain_100() {
    let totals = PoolOdds::new(vec![D12; 30]).totals();
    let reads = |stakes| {
        ContestOdds::new(&totals, &Distribution::certain(stakes), &HouseRules::new())
            .win
            .to_string()
    };
    assert_eq!([reads(0), reads(24)], [">99%", "0%"]);
    assert_eq!(PoolOdds::new(vec![D12; 30]).botch().to_string(), "<1%");
    assert_eq!(Chance::from_iter([(true, 1.0)]).to_string(), "100%");
}

#[test]
fn the_command_line_gives_figures_that_can_be_worked_by_hand() {
    // The three weights of 3d6 are also printed in the Cortex notebook of HighDiceRoller's icepool.
    let cases: [(&[&str], &str, f64); 12] = [
        (&["d6 d6 d6"], "/totals/0", 1.0 / 216.0),
        (&["3d6"], "/totals/7", 24.0 / 216.0),
        (&["d6", "2D6"], "/totals/9", 36.0 / 216.0),
        (&["d4 d6"], "/jinx", 1.0 - 15.0 / 24.0),
        (&["d4 d6", "--hero", "d12"], "/totals/0", 1.0 / 24.0),
        (&["d4", "--hero", "d4"], "/totals/2", 1.0 / 16.0),
        (&["3d4", "--keep", "9"], "/totals/12", 1.0 / 64.0),
        (&["2d6", "--keep", "1"], "/totals/6", 11.0 / 36.0),
        (&["2d6", "--stakes", "6"], "/extraordinary", 3.0 / 36.0),
        (&["d4", "--against", "d4"], "/win", 6.0 / 16.0),
        (&["d4", "--against", "d4"], "/tie", 4.0 / 16.0),
        (&["d8 d6", "--rules", "2400"], "/setback", 12.0 / 48.0),
    ];
    let table = Table::empty(RuleSet::Firefly);
    for (args, pointer, wanted) in cases {
        let output = table.binary().args(["odds", "--json"]).args(args).output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_near(answer.pointer(pointer).and_then(Value::as_f64).unwrap(), wanted, &args);
    }
}

#[test]
fn the_command_line_draws_a_chart_and_refuses_what_it_cannot_count() {
    let table = Table::empty(RuleSet::Firefly);
    let odds = |args: &[&str]| table.binary().arg("odds").args(args).output().unwrap();
    let chart = String::from_utf8(odds(&["2d6", "--stakes", "10"]).stdout).unwrap();
    assert!(chart.contains("win   8%"), "{chart}");
    assert!(
        chart.lines().any(|line| line.starts_with("   10") && line.ends_with("< the stakes")),
        "{chart}"
    );
    let refusals: [(&[&str], i32, &str); 6] = [
        (&["d7"], 1, "there is no d7"),
        (&["31d6"], 1, "1 to 30 dice"),
        (&["shoot"], 1, "bare dice"),
        (&["d8", "--hero", "2d6"], 1, "one die"),
        (&["d8", "--rules", "2400", "--keep", "3"], 1, "leave out"),
        (&["d8", "--stakes", "3", "--against", "d6"], 2, "cannot be used with"),
    ];
    for (args, code, words) in refusals {
        let output = odds(args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(code) && message.contains(words),
            "{args:?}: {message}"
        );
    }
}

#[test]
fn every_die_is_fair() {
    // What chi-squared exceeds once in a thousand trials of a fair die.
    let limits =
        [(4, 16.27), (6, 20.52), (8, 24.32), (10, 27.88), (12, 31.26), (20, 43.82), (100, 148.2)];
    let mut dice = ChaCha12Rng::seed_from_u64(1);
    for (sides, limit) in limits {
        let mut seen = vec![0.0; usize::from(sides)];
        (0..500 * u32::from(sides)).for_each(|_| seen[usize::from(dice.roll(sides)) - 1] += 1.0);
        let chi_squared: f64 = seen.iter().map(|count: &f64| (count - 500.0).powi(2) / 500.0).sum();
        assert!(chi_squared < limit, "d{sides}: {chi_squared}");
    }
}

/// All 125 pools of one to four dice.
fn pools() -> Vec<Vec<Die>> {
    let mut pools: Vec<Vec<Die>> = Die::ALL.map(|die| vec![die]).into();
    let mut next = 0;
    while let Some(pool) = pools.get(next).filter(|pool| pool.len() < 4).cloned() {
        pools.extend(
            Die::ALL
                .into_iter()
                .filter(|&die| die <= pool[0])
                .map(|die| [vec![die], pool.clone()].concat()),
        );
        next += 1;
    }
    assert_eq!(pools.len(), 125);
    pools
}

/// Every way that the pool can fall. Falls that differ only in order are one, as no total depends
/// on it.
fn falls(pool: &[Die]) -> Count<Vec<u16>> {
    pool.iter().fold([(Vec::new(), 1.0)].into(), |falls, die| {
        let mut more = Count::new();
        for (faces, weight) in falls {
            for face in 1..=die.sides() {
                let mut faces: Vec<u16> = faces.clone();
                faces.insert(faces.partition_point(|&it| it < face), face);
                *more.entry(faces).or_default() += weight / f64::from(die.sides());
            }
        }
        more
    })
}

fn totals(hand: &PoolOdds, falls: &Count<Vec<u16>>) -> Count<u16> {
    let heroes: Vec<Vec<(Die, u16)>> = hand
        .hero
        .map_or(vec![Vec::new()], |die| (1..=die.sides()).map(|face| vec![(die, face)]).collect());
    let mut totals = Count::new();
    for (faces, weight) in falls {
        let mut side = Side { kept: hand.keep - 2, ..side(faces) };
        for hero in &heroes {
            side.heroes.clone_from(hero);
            *totals.entry(side.total()).or_default() += weight / heroes.len() as f64;
        }
    }
    totals
}

fn side(faces: &[u16]) -> Side {
    Side::new(None, Vec::new(), Shown::Faces(faces.to_vec()), true)
}

fn share<T>(count: &Count<T>, holds: impl Fn(&T) -> bool) -> f64 {
    count.iter().filter(|(result, _)| holds(result)).map(|(_, weight)| weight).sum()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, case: &impl std::fmt::Debug) {
    assert!((found - wanted).abs() < 1e-12, "{found} is not {wanted} for {case:?}");
}
