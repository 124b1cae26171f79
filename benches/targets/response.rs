//! How soon the screens answer, in the sample.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use stakes::campaign::store::Folder;

use crate::{
    bare::Bare,
    campaigns::{Campaign, Library},
    pty::Pty,
    report::{Row, Target},
    timing::{medians, timed},
};

const BARE: &str = "bare ratatui";
const CTRL_P: &str = "\x10";
const ROUNDS: usize = 301;

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let sample = library.sample()?;
    let starting = medians(101, |_| {
        let ours = sample.open()?.first_frame;
        Ok([ours, Bare::open()?.pty.first_frame])
    })?;
    let (typing, acting) = (typing(&sample)?, acting(&sample, library.path())?);
    let one_sync = Target::TimesPlus(1.5, Duration::from_micros(1500));
    Ok(vec![
        Row::new("Start to first frame", starting, BARE, Target::Times(2.0)),
        Row::new("Key to frame in a roll, with odds", typing, BARE, Target::Times(2.0)),
        Row::new("One action, saved and drawn", acting, "a bare append and sync", one_sync),
    ])
}

/// From the GM's key to the players' frame.
pub fn following(library: &Library) -> Result<Vec<Row>> {
    let sample = library.sample()?;
    let (mut gm, mut players) = (sample.play()?, sample.watch()?);
    let hiding = medians(101, |_| {
        follow_command(&mut gm, &mut players, "reveal lark", |it| it.contains("Deputy Lark"))?;
        follow_command(&mut gm, &mut players, "hide lark", |it| !it.contains("Deputy Lark"))
    })?;
    let pausing = medians(101, |_| {
        let mut toggle = |is_paused: bool| {
            let covered = |screen: &str| screen.contains("Marit") != is_paused;
            players.awaits(covered)?;
            let typed = gm.press(CTRL_P)?;
            let followed = players.until(covered)?;
            let own = gm.until(|screen| screen.contains("PAUSED") == is_paused)?;
            anyhow::Ok([followed - typed, own - typed])
        };
        let times = toggle(true)?;
        toggle(false).map(|_| times)
    })?;
    let noting = medians(101, |round| {
        let note = format!("Mark {round}.");
        follow_command(&mut gm, &mut players, &format!("note {note}"), |it| it.contains(&note))
    })?;
    let (own, soon) = ("the GM's own frame", Target::AtMost(Duration::from_millis(50).into()));
    let changes = [("a note", noting), ("hiding someone", hiding), ("a pause", pausing)];
    let row = |(change, times)| {
        Row::new(&format!("A change reaches `watch` ({change})"), times, own, soon)
    };
    Ok(Vec::from_iter(Row::worst(changes.map(row))))
}

/// From the Enter that runs a command to the players' frame that `shows` it, and to the GM's.
fn follow_command(
    gm: &mut Pty,
    players: &mut Pty,
    command: &str,
    shows: impl Fn(&str) -> bool,
) -> Result<[Duration; 2]> {
    gm.answer(&format!(":{command}"), |screen| screen.contains(&format!(": {command}")))?;
    players.awaits(&shows)?;
    let typed = gm.press("\r")?;
    let followed = players.until(shows)?;
    Ok([followed - typed, gm.until(|screen| !screen.contains("Command"))? - typed])
}

/// Gives Marit, who is selected, a second plot point in even rounds, and takes it back in odd ones.
pub fn act(screen: &mut Pty, round: usize) -> Result<Duration> {
    let (key, change) = if round.is_multiple_of(2) { ("+", 1) } else { ("-", -1) };
    change_points(screen, key, change)
}

/// Presses a key, and waits to see Marit's plot points change by so many.
pub fn change_points(screen: &mut Pty, key: &str, change: isize) -> Result<Duration> {
    let points = |screen: &str| {
        let row = screen.lines().find(|it| it.contains("1 Marit"))?;
        Some(row.matches('●').count())
    };
    let before = points(&screen.screen())
        .with_context(|| format!("Marit has no row in\n{}", screen.screen()))?;
    screen.answer(key, |screen| points(screen) == before.checked_add_signed(change))
}

/// Types and deletes the 8 of a third die, "d8", against two dice of the GM's.
fn typing(sample: &Campaign) -> Result<[Duration; 2]> {
    let (mut screen, mut bare) = (sample.play()?, Bare::open()?);
    screen.answer("r1social influence hard rising d", |screen| {
        screen.contains("Influence d10 + d ") && screen.contains("↑↓ pick")
    })?;
    let odds =
        |screen: &str| Some(screen.split_once("Marit wins")?.1.split_once('%')?.0.to_owned());
    medians(ROUNDS, |round| {
        let (key, before) = (["8", "\x7f"][round % 2], odds(&screen.screen()));
        let ours =
            screen.answer(key, |screen| odds(screen).is_some_and(|it| Some(it) != before))?;
        Ok([ours, bare.key_to_frame()?])
    })
}

fn acting(sample: &Campaign, scratch: &Path) -> Result<[Duration; 2]> {
    let mut screen = sample.play()?;
    sample.saving(ROUNDS + 1, || {
        medians(ROUNDS, |round| {
            Ok([act(&mut screen, round)?, bare_append(&sample.folder, scratch)?])
        })
    })
}

/// Appends the campaign's latest entry to a file in `scratch`, and syncs it.
pub fn bare_append(campaign: &Folder, scratch: &Path) -> Result<Duration> {
    // The disk gets the rest that it gets between keys.
    thread::sleep(Duration::from_millis(15));
    let files = fs::read_dir(campaign.journal())?.flatten().map(|it| it.path());
    let journal = fs::read_to_string(files.max().context("no journal")?)?;
    let entry = journal.split_inclusive('\n').next_back().context("no entry")?;
    timed(|| {
        let mut journal =
            File::options().create(true).append(true).open(scratch.join("bare-journal"))?;
        journal.write_all(entry.as_bytes())?;
        Ok(journal.sync_data()?)
    })
}
