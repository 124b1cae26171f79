//! The chance that 2d12 2d10 3d8 3d6 2d4 beats d12 d10 2d8 2d6, here and in the Python library
//! icepool.

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use stakes::{
    games::cortex::{ContestOdds, PoolOdds},
    table::{Die, HouseRules},
};

use crate::{
    report::{Row, Target},
    timing::medians,
};

const WHAT: &str = "Odds of 12 dice against 6";
const ICEPOOL: &str = "2.1.3";
const POOLS: [&[u16]; 2] = [&[12, 12, 10, 10, 8, 8, 8, 6, 6, 6, 4, 4], &[12, 10, 8, 8, 6, 6]];
/// One count is too quick for the clock.
const COUNTS: u32 = 100;

pub fn rows() -> Result<Vec<Row>> {
    let python = match install() {
        Ok(python) => python,
        Err(cause) => {
            eprintln!("{cause:#}");
            return Ok(vec![Row::Skipped {
                what: WHAT,
                why: "it needs python3 with venv, and pip".to_owned(),
            }]);
        }
    };
    let times = medians(21, |_| {
        let ((ours, our_time), (theirs, their_time)) = (count(), icepool(&python)?);
        ensure!(
            (ours - theirs).abs() < 1e-12,
            "the chance is {ours} here, and {theirs} in icepool"
        );
        Ok([our_time, their_time])
    })?;
    Ok(vec![Row::new(WHAT, times, "icepool", Target::Fraction(200.0))])
}

fn count() -> (f64, Duration) {
    let totals = |sides: &[u16]| {
        PoolOdds::new(sides.iter().copied().filter_map(Die::with_sides).collect()).totals()
    };
    let (start, mut win) = (Instant::now(), 0.0);
    for _ in 0..COUNTS {
        let [actor, stakes] = black_box(POOLS).map(totals);
        win = black_box(ContestOdds::new(&actor, &stakes, &HouseRules::new())).win.probability();
    }
    (win, start.elapsed() / COUNTS)
}

/// A new process each time, as icepool remembers its answers. Starting Python and importing are not
/// timed.
fn icepool(python: &Path) -> Result<(f64, Duration)> {
    let [actor, stakes] = POOLS
        .map(|sides| format!("Pool([d(n).map({{1: 0}}) for n in {sides:?}]).highest(2).sum()"));
    let printed = output(
        Command::new(python)
            .args([
                "-m",
                "timeit",
                "-n",
                "1",
                "-r",
                "1",
                "-u",
                "msec",
                "-s",
                "from icepool import Pool, d",
            ])
            .arg(format!("print(float(({actor} > {stakes}).probability(True)))")),
    )?;
    let first_number = |text: &str| text.split_whitespace().next()?.parse::<f64>().ok();
    let figures = first_number(&printed)
        .zip(printed.split_once("best of 1:").and_then(|(_, it)| first_number(it)));
    let (chance, milliseconds) = figures.with_context(|| format!("timeit printed {printed:?}"))?;
    Ok((chance, Duration::from_secs_f64(milliseconds / 1e3)))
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
