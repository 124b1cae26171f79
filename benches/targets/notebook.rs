//! What long pages and many tables cost: on the disk, and to open.

use std::{fs, time::Duration};

use anyhow::Result;
use stakes::table::RuleSet;

use crate::{
    campaigns::{Campaign, Library},
    footprint::peak,
    report::{Amount, Row, Target},
    timing::{medians, printing},
};

const SENTENCE: &str = "The harbour master’s ledger was never balanced, and the salt got into it. ";
/// Enough that one file of the journal takes a copy of the whole campaign.
const ACTIONS: usize = 128 * 128;

pub fn rows(library: &Library) -> Result<Vec<Row>> {
    let with = |title, steps: Vec<String>| library.after(title, RuleSet::Firefly, &[steps]);
    let (sample, large) = (
        library.sample()?,
        [
            ("500 long pages", with("Pages", pages(500))?),
            ("200 long tables", with("Tables", tables(200))?),
        ],
    );
    let (mut times, mut sizes) = (Vec::new(), Vec::new());
    for (what, campaign) in &large {
        let opening = medians(21, |_| {
            let large = campaign.open()?.first_frame;
            Ok([large, sample.open()?.first_frame])
        })?;
        let soon = Target::AtMost(Duration::from_millis(30).into());
        times.push(Row::new(&format!("{what}: start to first frame"), opening, "the sample", soon));
        if cfg!(target_os = "linux") {
            let peaks = [peak(&campaign.open()?)?, peak(&sample.open()?)?];
            let small = Target::AtMost(Amount::Bytes(50_000_000));
            sizes.push(Row::new(&format!("{what}: memory"), peaks, "the sample", small));
        }
    }
    let grown = [growth(&with("Growing", pages(200))?)?, growth(&library.empty()?)?];
    let disk = Row::new(
        "200 long pages: disk for one action",
        grown,
        "an empty campaign",
        Target::Times(3.0),
    );
    Ok(times.into_iter().chain(Row::worst(sizes)).chain([disk]).collect())
}

/// How much the journal grows at each action.
fn growth(campaign: &Campaign) -> Result<Amount> {
    let journal = || -> Result<u64> {
        fs::read_dir(campaign.folder.journal())?.map(|file| Ok(file?.metadata()?.len())).sum()
    };
    let before = journal()?;
    let notes = (0..ACTIONS).map(|number| format!("note Line {number}"));
    campaign.saving(ACTIONS, || printing(campaign.command("do").args(notes), "Line 0"))?;
    Ok(Amount::Bytes((journal()? - before) / ACTIONS as u64))
}

/// Of 10,000 characters, which is the most.
fn pages(count: usize) -> Vec<String> {
    let text: String = SENTENCE.chars().cycle().take(10_000).collect();
    (1..=count).map(|number| format!("page Place {number}: {text}")).collect()
}

/// Of 200 rows.
fn tables(count: usize) -> Vec<String> {
    let rows: Vec<_> =
        (0..200).map(|row| format!("The harbour master’s ledger is short on page {row}")).collect();
    (1..=count).map(|number| format!("table Rumours {number}: {}", rows.join(", "))).collect()
}
