//! Memory in play, and what the screens do when left alone. Both are read from Linux's /proc.

use std::{fs, thread, time::Duration};

use anyhow::{Context, Result, ensure};

use crate::{
    bare::Bare,
    campaigns::{Length, Library},
    past::search_all,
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
    screen.answer(":revert 3\r", |screen| screen.contains("Taken back"))?;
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
    let cpu = |screen: usize| after[screen].1.saturating_sub(before[screen].1);
    // The GM's screen counts the spotlight's minutes.
    ensure!(after[0].0 <= 1 && after[1].0 == 0, "an idle screen has drawn");
    let row = |(screen, verb)| {
        let (what, most) =
            (format!("CPU time in an idle minute (`{verb}`)"), Target::AtMost(MEASURABLE.into()));
        Row::new(&what, [cpu(screen), cpu(2)], BARE, most)
    };
    Ok(Vec::from_iter(Row::worst([(0, "play"), (1, "watch")].map(row))))
}

fn skipped(what: &'static str) -> Row {
    Row::Skipped { what, why: "it needs Linux".to_owned() }
}

/// The most that has been resident at once.
pub fn peak(program: &Pty) -> Result<Amount> {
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
