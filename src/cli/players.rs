//! The subcommands that put the table before the players.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};

use super::{
    args::{Appearance, Sharing},
    campaigns::{locate, locate_for, open},
};
use crate::{
    runtime::{self, tmux::Server},
    view::Audience,
};

pub fn watch(campaign: &str, look: Appearance, has_keys: bool) -> Result<()> {
    runtime::watch::run(&locate_for(campaign, Audience::Players)?, &look.config()?, has_keys)
}

pub fn table(
    out: &mut impl Write,
    Sharing { campaign, attach, stop }: &Sharing,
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
    // Opening mends the players' file.
    let server = Server::of(open(campaign, None)?.folder())?;
    server.start(&look.config()?)?;
    if *attach {
        return server.attach();
    }
    writeln!(out, "The table is running. Show it, read-only, in any terminal of this account:\n")?;
    writeln!(out, "    {}\n", server.attach_command())?;
    Ok(writeln!(
        out,
        "No key works there: close that terminal to leave, or add --stop here to end the table."
    )?)
}
