//! Medians of a figure and its baseline, taken in turns.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

/// `round` is given its number and measures each thing once. Round 0 warms the caches, and does not
/// count.
pub fn medians<const N: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> Result<[Duration; N]>,
) -> Result<[Duration; N]> {
    let taken = (0..=rounds).map(round).collect::<Result<Vec<_>>>()?.split_off(1);
    Ok(std::array::from_fn(|thing| median(taken.iter().map(|times| times[thing]))))
}

pub fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2]
}

pub fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

/// How long a command runs, which has to succeed and print `text`.
pub fn printing(command: &mut Command, text: &str) -> Result<Duration> {
    let start = Instant::now();
    let (output, took) = (command.output()?, start.elapsed());
    ensure!(
        output.status.success() && String::from_utf8(output.stdout)?.contains(text),
        "{command:?} did not print {text:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(took)
}
