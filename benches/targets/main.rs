//! `cargo bench [GROUP…]` measures the release binary against its speed and memory targets.
//!
//! Invariant: a figure and its baseline are taken in turns in one run, so that whatever else the
//! machine is doing falls on both. docs/dev/performance.md gives the method.

mod bare;
mod campaigns;
mod crowds;
mod footprint;
mod growth;
mod large;
mod notebook;
mod odds;
mod past;
mod pty;
mod report;
mod response;
mod seats;
mod timing;

use std::{env, process::ExitCode};

use anyhow::{Result, bail};

use campaigns::Library;
use report::Row;

type Group = fn(&Library) -> Result<Vec<Row>>;

const GROUPS: [(&str, Group); 11] = [
    ("odds", |_| odds::rows()),
    ("response", response::rows),
    ("watch", response::following),
    ("seats", seats::rows),
    ("growth", growth::play),
    ("past", past::rows),
    ("large", large::rows),
    ("notebook", notebook::rows),
    ("import", large::importing),
    ("memory", footprint::memory),
    ("idle", footprint::idle),
];

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    if args == [bare::FLAG] {
        return bare::run().map(|()| ExitCode::SUCCESS);
    }
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !args.iter().any(|arg| arg == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let chosen: Vec<&str> =
        args.iter().map(String::as_str).filter(|arg| !arg.starts_with('-')).collect();
    let names = GROUPS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no group called {unknown}; the groups are {}", names.join(", "));
    }
    let mut rows = Vec::new();
    for (name, measure) in
        GROUPS.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name))
    {
        eprintln!("Measuring: {name}");
        rows.extend(measure(&Library::new()?)?);
    }
    print!("\n{}", report::table(&rows));
    Ok(if rows.iter().any(Row::is_missed) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
