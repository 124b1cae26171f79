//! The command line: arguments, subcommands and exit codes.
//!
//! Invariant: 0 is done, 1 is refused or failed with the reason on stderr, and 2 is wrong usage.

mod args;
mod campaigns;
mod exchange;
mod odds;
mod players;
pub mod runtime;
mod stderr;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::{campaign::history::Actor, command, seats::Endpoint};
use args::{Args, Verb};
use runtime::{play, watch::Keys};
use stderr::complain;

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let Err(error) = dispatch(Args::parse()) else { return ExitCode::SUCCESS };
    // A closed pipe is no failure: a reader such as `head` has had all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(&format!("{error:#}"));
    ExitCode::FAILURE
}

fn dispatch(Args { verb, seed, look }: Args) -> Result<()> {
    #[cfg(unix)]
    crate::cli::runtime::signals::survive_size_limit()?;
    let out = &mut io::BufWriter::new(io::stdout());
    match verb {
        None => play::pick(&look.config()?, seed)?,
        Some(Verb::Play { campaign, shared, seats, seats_url }) => {
            let actor = if shared { Actor::SharedScreen } else { Actor::Gm };
            let seats = seats.map(|socket| Endpoint { socket, url: seats_url });
            play::play(campaigns::locate(&campaign)?, actor, seats, &look.config()?, seed)?;
        }
        Some(Verb::New { campaign, rules, sample, packs }) => {
            campaigns::new(out, &campaign, rules, &packs, sample, seed)?
        }
        Some(Verb::Do { campaign, commands }) => campaigns::run(&campaign, commands, seed)?,
        Some(Verb::Show(reading)) => campaigns::show(out, &reading)?,
        Some(Verb::Log(reading)) => campaigns::log(out, &reading)?,
        Some(Verb::Watch { campaign, no_keys, pause_key }) => {
            let keys = match (pause_key, no_keys) {
                (true, _) => Keys::PauseOnly,
                (_, true) => Keys::Unoffered,
                _ => Keys::Browsing,
            };
            players::watch(&campaign, look, keys)?
        }
        Some(Verb::Table(sharing)) => players::table(out, &sharing, look)?,
        Some(Verb::Odds(question)) => odds::answer(out, &question)?,
        Some(Verb::Import(what)) => exchange::import(out, &what)?,
        Some(Verb::Export(what)) => exchange::export(out, &what)?,
        Some(Verb::Check { campaign }) => campaigns::check(out, &campaign)?,
        Some(Verb::Restore { campaign, take_file }) => {
            campaigns::restore(out, &campaign, take_file)?
        }
        Some(Verb::Commands { rules }) => {
            write!(out, "{}", command::reference(rules).trim_start())?
        }
        Some(Verb::Completions { shell }) => {
            // Into memory first, as the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "stakes", &mut script);
            out.write_all(&script)?;
        }
        Some(Verb::Man) => clap_mangen::Man::new(Args::command()).render(out)?,
    }
    Ok(out.flush()?)
}
