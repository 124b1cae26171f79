//! How soon the screens answer, in the sample.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use stakes::store::Folder;

use crate::{
    bare::Bare,
    campaigns::{Campaign, Library},
    pty::Pty,
    report::{Row, Target},
    timing::{medians, timed},
};

const BARE: &str = "bare ratatui";

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let sample = library.sample()?;
    let starting = medians(101, |_| {
        let ours = sample.open()?.first_frame;
        Ok([ours, Bare::open()?.pty.first_frame])
    })?;
    let saving = Target::TimesPlus(2.0, Duration::from_millis(1));
    Ok(vec![
        Row::new("Start to first frame", starting, BARE, Target::Times(3.0)),
        Row::new(
            "Key to frame in the builder, with odds",
            building(&sample)?,
            BARE,
            Target::Times(3.0),
        ),
        Row::new(
            "One action, saved and drawn",
            acting(&sample, library.path())?,
            "its writes and syncs",
            saving,
        ),
    ])
}

/// From the GM's key to the players' frame.
pub fn following(library: &Library) -> Result<Vec<Row>> {
    let sample = library.sample()?;
    let (mut gm, mut players) = (sample.play()?, sample.watch()?);
    let times = medians(101, |round| {
        let note = format!("Mark {round}.");
        gm.answer(&format!(":note {note}"), |screen| screen.contains(&note))?;
        let typed = gm.press("\r")?;
        let followed = players.until(|screen| screen.contains(&note))?;
        Ok([followed - typed, gm.until(|screen| !screen.contains("Command"))? - typed])
    })?;
    let target = Target::AtMost(Duration::from_millis(50).into());
    Ok(vec![Row::new("The GM's key to the frame of `watch`", times, "the GM's own frame", target)])
}

/// Presses a key that changes the plot points of Marit, who is selected, and waits to see them change.
pub fn change_points(screen: &mut Pty, key: &str) -> Result<Duration> {
    let points = |screen: &str| {
        Some(screen.lines().find(|it| it.contains("Marit") && it.contains('●'))?.to_owned())
    };
    let before = points(&screen.screen())
        .with_context(|| format!("Marit has no points in\n{}", screen.screen()))?;
    screen.answer(key, |screen| points(screen).is_some_and(|now| now != before))
}

/// Gives a point in even rounds, and takes it back in odd ones.
pub fn act(screen: &mut Pty, round: usize) -> Result<Duration> {
    change_points(screen, if round.is_multiple_of(2) { "+" } else { "-" })
}

/// Takes the third die of a pool from d8 to d4 to off, against stakes of 13.
fn building(sample: &Campaign) -> Result<[Duration; 2]> {
    let (mut screen, mut bare) = (sample.play()?, Bare::open()?);
    screen
        .answer("r13\rsi", |screen| screen.contains("[Influence d10]") && screen.contains('%'))?;
    medians(301, |round| {
        let tile =
            ["[Captain on Credit d8", "[Captain on Credit d4", "C Captain on Credit"][round % 3];
        let ours = screen.answer("C", |screen| screen.contains(tile))?;
        Ok([ours, bare.key_to_frame()?])
    })
}

fn acting(sample: &Campaign, scratch: &Path) -> Result<[Duration; 2]> {
    let mut screen = sample.play()?;
    medians(301, |round| Ok([act(&mut screen, round)?, bare_save(&sample.folder, scratch)?]))
}

/// Writes the bytes of the campaign's latest save again in `scratch`, with the same syncs and renames.
fn bare_save(campaign: &Folder, scratch: &Path) -> Result<Duration> {
    let newest = fs::read_dir(campaign.journal())?
        .flatten()
        .map(|it| it.path())
        .max()
        .context("no journal")?;
    let journal = fs::read_to_string(newest)?;
    let entry = journal.split_inclusive('\n').next_back().context("no entry")?;
    let (players, working_copy) =
        (fs::read(campaign.players())?, fs::read(campaign.working_copy())?);
    let temporary = scratch.join("bare.tmp");
    // The disk gets the rest that it gets between keys.
    thread::sleep(Duration::from_millis(15));
    timed(|| {
        let mut journal =
            File::options().create(true).append(true).open(scratch.join("bare-journal"))?;
        journal.write_all(entry.as_bytes())?;
        journal.sync_data()?;
        fs::write(&temporary, players)?;
        fs::rename(&temporary, scratch.join("bare-players"))?;
        let mut copy = File::create(&temporary)?;
        copy.write_all(&working_copy)?;
        copy.sync_data()?;
        Ok(fs::rename(&temporary, scratch.join("bare-campaign"))?)
    })
}
