//! Medians of a figure and its baseline, taken in turns.

use std::time::{Duration, Instant};

use anyhow::Result;

/// `round` is given its number and measures each thing once. Round 0 warms the caches, and does not count.
pub fn medians<const N: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> Result<[Duration; N]>,
) -> Result<[Duration; N]> {
    let mut taken = (0..=rounds).map(round).collect::<Result<Vec<_>>>()?.split_off(1);
    Ok(std::array::from_fn(|thing| {
        taken.sort_by_key(|times| times[thing]);
        taken[rounds / 2][thing]
    }))
}

pub fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}
