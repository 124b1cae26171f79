//! What it costs to read a long log: reverting, listing, searching and exporting.

use std::time::Duration;

use anyhow::Result;

use crate::{
    campaigns::{Campaign, EARLY, Length, Library},
    pty::Pty,
    report::{Row, Target},
    timing::{medians, printing},
};

const TENTH: &str = "10,000 entries";
/// It is in no entry, so a search for it reads them all.
const ABSENT: &str = "zeppelins";

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let (long, tenth) =
        (library.played(Length::HundredThousand)?, library.played(Length::TenThousand)?);
    let in_a_second = |what: &str, times| {
        let most = Target::AtMost(Duration::from_secs(1).into());
        Row::new(&format!("100,000 entries: {what}"), times, TENTH, most)
    };
    let both = |verb, args: &[&str]| {
        let run = |campaign: &Campaign| printing(campaign.command(verb).args(args), "Marit");
        medians(3, |_| Ok([run(&long)?, run(&tenth)?]))
    };
    let export = |format| {
        Ok(in_a_second(&format!("an export ({format})"), both("export", &["--format", format])?))
    };
    let exports = ["md", "html", "csv"].map(export).into_iter().collect::<Result<Vec<_>>>()?;
    let mut rows = vec![in_a_second("`log`", both("log", &[])?)];
    rows.extend(Row::worst(exports));

    let mut screens = [long.play()?, tenth.play()?];
    let mut on_both = |rounds, search: fn(&mut Pty) -> Result<Duration>| {
        medians(rounds, |_| Ok([search(&mut screens[0])?, search(&mut screens[1])?]))
    };
    rows.push(in_a_second("a search of them all", on_both(3, search_all)?));
    let at_once = Target::AtMost(Duration::from_millis(16).into());
    let first = on_both(21, first_matches)?;
    rows.push(Row::new("100,000 entries: a search's first matches", first, TENTH, at_once));
    drop(screens);

    let reverts =
        EARLY.map(|early| revert(&tenth, early)).into_iter().collect::<Result<Vec<_>>>()?;
    rows.extend(Row::worst(reverts));
    Ok(rows)
}

fn revert(campaign: &Campaign, (what, command): (&str, &str)) -> Result<Row> {
    let run = |command, said| printing(campaign.command("do").arg(command), said);
    let times = medians(11, |_| {
        let reverting = campaign.saving(1, || run(command, "back"))?;
        run("undo", "Undid")?;
        Ok([reverting, run("note Plain", "Plain")?])
    })?;
    let what = format!("10,000 entries: reverting one of the first ({what})");
    Ok(Row::new(&what, times, "a plain `stakes do`", Target::Times(5.0)))
}

pub fn search_all(screen: &mut Pty) -> Result<Duration> {
    search(screen, ABSENT, "Search the log: 0 lines")
}

fn first_matches(screen: &mut Pty) -> Result<Duration> {
    search(screen, "lead weight", "find the lead weight")
}

fn search(screen: &mut Pty, words: &str, shown: &str) -> Result<Duration> {
    screen
        .answer("/", |screen| screen.contains("Search the log") && !screen.contains("searching"))?;
    // A search starts with the newest lines, so one that finds nothing clears them first.
    screen.answer("\x1b[200~qq\x1b[201~", |screen| {
        screen.contains("/ qq") && !screen.contains("weight")
    })?;
    let paste = format!("\x7f\x7f\x1b[200~{words}\x1b[201~");
    let took = screen.answer(&paste, |screen| screen.contains(words) && screen.contains(shown))?;
    screen.answer("\x1b", |screen| !screen.contains("Search the log"))?;
    Ok(took)
}
