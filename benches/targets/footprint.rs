//! Memory in play, and what the screens do when left alone. Both are read from Linux's /proc.

use std::{fs, thread, time::Duration};

use anyhow::{Context, Result};

use crate::{
    bare::Bare,
    campaigns::{Length, Library},
    growth::search_all,
    pty::Pty,
    report::{Amount, Row, Target},
    response::{act, change_points},
};

const BARE: &str = "bare ratatui";
const MINUTE: Duration = Duration::from_secs(60);
/// One tick of the clock that `top` and `ps` count in.
const MEASURABLE: Duration = Duration::from_millis(10);

pub fn memory(library: &Library) -> Result<Vec<Row>> {
    const WHAT: &str = "Peak memory, 100,000 entries and 200 characters";
    if !cfg!(target_os = "linux") {
        return Ok(vec![skipped(WHAT)]);
    }
    let (mut screen, bare) = (library.played(Length::Crowded)?.play()?, Bare::open()?);
    for round in 0..200 {
        act(&mut screen, round)?;
    }
    change_points(&mut screen, "u", 1)?;
    search_all(&mut screen)?;
    screen.press("/")?;
    for letter in "yard hands have heard".chars() {
        screen.press(&letter.to_string())?;
    }
    screen.until(|screen| screen.contains("have heard ") && screen.contains("the latest"))?;
    screen.answer("\x1b", |screen| !screen.contains("Search the log"))?;
    screen.answer(" statistics\r", |screen| screen.contains("Share of the spotlight"))?;
    Ok(vec![Row::new(
        WHAT,
        [peak(&screen)?, peak(&bare.pty)?],
        BARE,
        Target::AtMost(Amount::Bytes(30_000_000)),
    )])
}

pub fn idle(library: &Library) -> Result<Vec<Row>> {
    if !cfg!(target_os = "linux") {
        return Ok(vec![skipped("An idle minute")]);
    }
    let sample = library.sample()?;
    let mut screens = [sample.play()?, sample.watch()?, Bare::open()?.pty];
    thread::sleep(Duration::from_secs(2));
    let mut use_so_far =
        || -> Result<Vec<_>> { screens.iter_mut().map(|it| Ok((it.frames(), cpu(it)?))).collect() };
    let before = use_so_far()?;
    thread::sleep(MINUTE);
    let after = use_so_far()?;
    let (frames, cpu) = (
        |it: usize| Amount::Count(after[it].0),
        |it: usize| after[it].1.saturating_sub(before[it].1),
    );
    // The GM's screen counts the spotlight's minutes.
    let rows =
        [("play", 1), ("watch", 0)].into_iter().enumerate().flat_map(|(screen, (verb, most))| {
            let (what, most) =
                (format!("An idle minute of `{verb}`"), Target::AtMost(Amount::Count(most)));
            [
                Row::new(&format!("{what}: frames"), [frames(screen), frames(2)], BARE, most),
                Row::new(
                    &format!("{what}: CPU time"),
                    [cpu(screen), cpu(2)],
                    BARE,
                    Target::AtMost(MEASURABLE.into()),
                ),
            ]
        });
    Ok(rows.collect())
}

fn skipped(what: &'static str) -> Row {
    Row::Skipped { what, why: "it needs Linux".to_owned() }
}

/// The most that has been resident at once.
fn peak(program: &Pty) -> Result<Amount> {
    let status = fs::read_to_string(format!("/proc/{}/status", program.process_id()?))?;
    let (_, rest) = status.split_once("VmHWM:").context("the kernel gives no peak")?;
    Ok(Amount::Bytes(first_number(rest)? * 1024))
}

/// The time that all its threads have run.
fn cpu(program: &Pty) -> Result<Duration> {
    let threads = fs::read_dir(format!("/proc/{}/task", program.process_id()?))?;
    let times =
        threads.map(|thread| first_number(&fs::read_to_string(thread?.path().join("schedstat"))?));
    times.sum::<Result<u64>>().map(Duration::from_nanos)
}

fn first_number(text: &str) -> Result<u64> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}
