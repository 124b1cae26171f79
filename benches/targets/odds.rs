//! The chance that 2d12 2d10 3d8 3d6 2d4 beats d12 d10 2d8 2d6, and with what effect in Cortex
//! Prime, here and in the Python library icepool.

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use stakes::{
    games::cortex::{ContestOdds, Effects, PoolOdds},
    table::{Die, HouseRules, odds::Chance},
};

use crate::{
    report::{Row, Target},
    timing::medians,
};

const ICEPOOL: &str = "2.1.3";
const POOLS: [&[u16]; 2] = [&[12, 12, 10, 10, 8, 8, 8, 6, 6, 6, 4, 4], &[12, 10, 8, 8, 6, 6]];
/// One count is too quick for the clock.
const COUNTS: u32 = 100;
const BUDGET: Duration = Duration::from_millis(2);

struct Question {
    what: &'static str,
    /// Its name in `odds.py`.
    name: &'static str,
    rounds: usize,
    target: Target,
    count: fn([PoolOdds; 2]) -> Vec<Chance>,
}

fn questions() -> [Question; 2] {
    let (what, target) = ("Odds of 12 dice against 6", Target::Fraction(200.0));
    let win = Question { what, name: "win", rounds: 21, target, count: win };
    // icepool takes many seconds over this one.
    let (what, target) = ("The same for each size of effect", Target::AtMost(BUDGET.into()));
    [win, Question { what, name: "effect", rounds: 1, target, count: effect }]
}

pub fn rows() -> Result<Vec<Row>> {
    match install() {
        Ok(python) => questions().into_iter().map(|question| question.row(&python)).collect(),
        Err(cause) => {
            eprintln!("{cause:#}");
            let why = || "it needs python3 with venv, and pip".to_owned();
            Ok(questions().map(|it| Row::Skipped { what: it.what, why: why() }).into())
        }
    }
}

fn win([actor, stakes]: [PoolOdds; 2]) -> Vec<Chance> {
    vec![ContestOdds::new(&actor.totals(), &stakes.totals(), &HouseRules::new()).win]
}

fn effect(pools: [PoolOdds; 2]) -> Vec<Chance> {
    let [actor, stakes] = pools.map(|pool| PoolOdds { effects: Effects::Dice, ..pool });
    actor.effect_odds_raising(&stakes.best_pairs(), &HouseRules::new()).into()
}

impl Question {
    fn row(self, python: &Path) -> Result<Row> {
        let times = medians(self.rounds, |_| {
            let ((ours, our_time), (theirs, their_time)) = (self.here(), self.in_icepool(python)?);
            let mut pairs = ours.iter().zip(&theirs);
            ensure!(
                ours.len() == theirs.len() && pairs.all(|(a, b)| (a - b).abs() < 1e-12),
                "the chances are {ours:?} here, and {theirs:?} in icepool"
            );
            Ok([our_time, their_time])
        })?;
        Ok(Row::new(self.what, times, "icepool", self.target))
    }

    fn here(&self) -> (Vec<f64>, Duration) {
        let pool = |sides: &[u16]| {
            PoolOdds::new(sides.iter().copied().filter_map(Die::with_sides).collect())
        };
        let (start, mut chances) = (Instant::now(), Vec::new());
        for _ in 0..COUNTS {
            chances = black_box((self.count)(black_box(POOLS).map(pool)));
        }
        let took = start.elapsed() / COUNTS;
        (chances.into_iter().map(|chance| chance.probability()).collect(), took)
    }

    /// A new process each time, as icepool remembers its answers. Starting Python and importing are
    /// not timed.
    fn in_icepool(&self, python: &Path) -> Result<(Vec<f64>, Duration)> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/targets/odds.py");
        let pools =
            POOLS.map(|sides| sides.iter().map(u16::to_string).collect::<Vec<_>>().join(","));
        let printed = output(Command::new(python).args([script, self.name]).args(pools))?;
        let figures: Vec<f64> =
            printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let (seconds, chances) = figures.split_first().context("icepool printed nothing")?;
        Ok((chances.to_vec(), Duration::from_secs_f64(*seconds)))
    }
}

/// The Python of a virtual environment that has icepool.
fn install() -> Result<PathBuf> {
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join("icepool");
    let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let pip = || {
        output(Command::new(&python).args(["-m", "pip", "install", &format!("icepool=={ICEPOOL}")]))
    };
    if pip().is_err() {
        output(Command::new("python3").args(["-m", "venv", "--clear"]).arg(&venv))?;
        pip()?;
    }
    Ok(python)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("{} did not start", command.get_program().display()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
