//! What a long log costs: the same table after 100,000 entries and after fewer.

use std::time::Duration;

use anyhow::Result;

use crate::{
    campaigns::{Campaign, Length, Library},
    pty::Pty,
    report::{Row, Target},
    response::{act, change_points},
    timing::{medians, printing},
};

const SHORT: &str = "100 entries";
/// It is in no entry, so a search for it reads them all.
const ABSENT: &str = "zeppelins";

pub fn play(library: &Library) -> Result<Vec<Row>> {
    let (long, short) =
        (library.played(Length::HundredThousand)?, library.played(Length::Hundred)?);
    let opening = medians(51, |_| {
        let long = long.open()?.first_frame;
        Ok([long, short.open()?.first_frame])
    })?;
    let showing = medians(51, |_| Ok([run(&long, "show")?, run(&short, "show")?]))?;
    let (mut one, mut other) = (long.play()?, short.play()?);
    let acting = long.saving(102, || {
        medians(101, |round| Ok([act(&mut one, round)?, act(&mut other, round)?]))
    })?;
    let undoing = long.saving(102, || {
        medians(101, |round| Ok([undo(&mut one, round)?, undo(&mut other, round)?]))
    })?;
    let little_more = Target::Plus(Duration::from_millis(15));
    Ok(vec![
        Row::new("100,000 entries: one action", acting, SHORT, Target::Times(1.5)),
        Row::new("100,000 entries: start to first frame", opening, SHORT, little_more),
        Row::new("100,000 entries: undo", undoing, SHORT, little_more),
        Row::new("100,000 entries: `show`", showing, SHORT, little_more),
    ])
}

pub fn reading(library: &Library) -> Result<Vec<Row>> {
    let (long, tenth) =
        (library.played(Length::HundredThousand)?, library.played(Length::TenThousand)?);
    let listing = medians(3, |_| Ok([run(&long, "log")?, run(&tenth, "log")?]))?;
    let (mut long, mut tenth, mut short) =
        (long.play()?, tenth.play()?, library.played(Length::Hundred)?.play()?);
    let searching = medians(3, |_| Ok([search_all(&mut long)?, search_all(&mut tenth)?]))?;
    begin_search(&mut long)?;
    begin_search(&mut short)?;
    let typing =
        medians(101, |round| Ok([type_on(&mut long, round)?, type_on(&mut short, round)?]))?;
    // Ten times the entries, and a fifth more for noise.
    let (linear, one_refresh) =
        (Target::Times(12.0), Target::AtMost(Duration::from_millis(16).into()));
    Ok(vec![
        Row::new("100,000 entries: `log`", listing, "10,000 entries", linear),
        Row::new("100,000 entries: a search of them all", searching, "10,000 entries", linear),
        Row::new("100,000 entries: key to frame while searching", typing, SHORT, one_refresh),
    ])
}

pub fn search_all(screen: &mut Pty) -> Result<Duration> {
    begin_search(screen)?;
    let paste = format!("\x1b[200~{ABSENT}\x1b[201~");
    let took = screen.answer(&paste, |screen| screen.contains("Search the log: 0 lines"))?;
    screen.answer("\x1b", |screen| !screen.contains("Search the log"))?;
    Ok(took)
}

/// Takes back an even number of rounds of [`act`], the last first.
fn undo(screen: &mut Pty, round: usize) -> Result<Duration> {
    change_points(screen, "u", if round.is_multiple_of(2) { 1 } else { -1 })
}

fn begin_search(screen: &mut Pty) -> Result<Duration> {
    screen.answer("/", |screen| screen.contains("Search the log") && !screen.contains("searching"))
}

/// Each key starts a search of every entry, while the one before is still under way.
fn type_on(screen: &mut Pty, round: usize) -> Result<Duration> {
    match round {
        0 => screen.answer(ABSENT, |screen| screen.contains(ABSENT)),
        _ if round.is_multiple_of(2) => screen.answer("s", |screen| screen.contains(ABSENT)),
        _ => screen.answer("\x7f", |screen| !screen.contains(ABSENT)),
    }
}

/// Both verbs print Marit's name.
fn run(campaign: &Campaign, verb: &str) -> Result<Duration> {
    printing(&mut campaign.command(verb), "Marit")
}
