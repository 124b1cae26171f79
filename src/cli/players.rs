//! The subcommands that put the table before the players.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};

use super::{
    args::{Appearance, Sharing},
    campaigns::{locate, locate_for, read},
};
use crate::{
    campaign::view::Audience,
    cli::runtime::{self, tmux::Server, watch::Keys},
};

pub fn watch(campaign: &str, look: Appearance, keys: Keys) -> Result<()> {
    runtime::watch::run(&locate_for(campaign, Audience::Players)?, &look.config()?, keys)
}

pub fn table(
    out: &mut impl Write,
    Sharing { campaign, attach, stop, pause_key }: &Sharing,
    look: Appearance,
) -> Result<()> {
    if *stop {
        let stopped = Server::of(&locate(campaign)?)?.stop()?;
        return Ok(writeln!(
            out,
            "{}",
            if stopped { "The table is stopped" } else { "The table was not running" }
        )?);
    }
    ensure!(
        !attach || io::stdin().is_terminal(),
        "--attach needs a terminal; over ssh, use `ssh -t`"
    );
    let snapshot = read(campaign)?;
    let server = Server::of(snapshot.folder())?;
    snapshot.publish()?;
    server.start(&look.config()?, *pause_key)?;
    if *attach {
        return server.attach();
    }
    let (how, keys) = match server.has_pause_key()? {
        true => ("", "Only p, which pauses, works"),
        false => (", read-only,", "No key works"),
    };
    writeln!(out, "The table is running. Show it{how} in any terminal of this account:\n")?;
    writeln!(out, "    {}\n", server.attach_command()?)?;
    Ok(writeln!(
        out,
        "{keys} there: close that terminal to leave, or add --stop here to end the table."
    )?)
}
