//! `stakes table`: a tmux server that shows one campaign's players' screen and at most can pause
//! it.
//!
//! Invariant: the server has one pane, no key bindings and no shell. tmux is given no title, and
//! the only path that it gets from a campaign is an argument of its own, which ends in
//! `players.ron` and so is never tmux syntax.

use std::{
    env,
    io::{self, ErrorKind},
    path::{self, PathBuf},
    process::{Command, Output},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};

use super::config::Config;
use crate::campaign::store::Folder;

const SESSION: &str = "table";

/// Run before the session exists, so that no client ever meets the defaults.
const LOCKDOWN: [&str; 12] = [
    "set -g prefix None",
    "set -g prefix2 None",
    "unbind -a -T prefix",
    "unbind -a -T root",
    "unbind -a -T copy-mode",
    "unbind -a -T copy-mode-vi",
    "set -g status off",
    "set -g mouse off",
    "set -g window-size smallest",
    "set -g automatic-rename off",
    // Were the pane to close, every client would fall back to the shell that attached it.
    "set -g remain-on-exit on",
    "set -g history-limit 0",
];

/// Keys from a client that is not read-only stop at tmux, so that `q` cannot end the screen for
/// everyone.
const DEAFEN: &str = "select-pane -d";

/// In its place, where the GM allows the pause key. The screen then ignores every other key.
const LISTEN: &str = "select-pane -e ; set -g @pause-key on";

pub struct Server {
    socket: String,
    players: PathBuf,
}

impl Server {
    /// The same server for a folder however its path is spelt.
    pub fn of(folder: &Folder) -> Result<Self> {
        let players = folder
            .path()
            .canonicalize()
            .or_else(|_| path::absolute(folder.path()))?
            .join(Folder::PLAYERS);
        // FNV-1a, as the standard hasher may change between releases and lose a running server.
        let bytes = players.as_os_str().as_encoded_bytes().iter();
        let hash = bytes.fold(0x811c_9dc5_u32, |hash, &byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        Ok(Self { socket: format!("stakes-{hash:08x}"), players })
    }

    /// Starts the server unless it is running, and the screen in it again if that has died.
    /// Once the pause key has been allowed, it stays so until the server ends.
    pub fn start(&self, config: &Config, allows_pause: bool) -> Result<()> {
        let mut outcome = self.start_once(config, allows_pause)?;
        // The server may have been on its way out, or another `stakes table` may have got in first.
        for _ in 0..3 {
            if !outcome.status.success() {
                thread::sleep(Duration::from_millis(50));
                outcome = self.start_once(config, allows_pause)?;
            }
        }
        succeeded(&outcome)
    }

    /// Says whether there was a server to end.
    pub fn stop(&self) -> Result<bool> {
        Ok(run(self.tmux().arg("kill-server"))?.status.success())
    }

    /// Shows the table in this terminal until the server ends.
    pub fn attach(&self) -> Result<()> {
        let status = self.tmux().args(self.attachment()?.split(' ')).status().map_err(explain)?;
        // tmux counts the end of its server as a failure, and here it is the usual way out.
        ensure!(status.success() || self.pane_is_dead()?.is_none(), "tmux could not attach");
        Ok(())
    }

    /// What [`attach`](Self::attach) runs, for people to type.
    pub fn attach_command(&self) -> Result<String> {
        Ok(format!("tmux -L {} -f /dev/null -u {}", self.socket, self.attachment()?))
    }

    pub fn has_pause_key(&self) -> Result<bool> {
        Ok(run(self.tmux().args(["show", "-gqv", "@pause-key"]))?.stdout.starts_with(b"on"))
    }

    /// No key of a read-only client reaches the pane.
    fn attachment(&self) -> Result<&'static str> {
        Ok(if self.has_pause_key()? { "attach" } else { "attach -r" })
    }

    fn start_once(&self, config: &Config, allows_pause: bool) -> Result<Output> {
        let (mut tmux, had_pause_key) = (self.tmux(), self.has_pause_key()?);
        let (flag, input) = match allows_pause || had_pause_key {
            true => ("--pause-key", LISTEN),
            false => ("--no-keys", DEAFEN),
        };
        match self.pane_is_dead()? {
            Some(false) if had_pause_key || !allows_pause => {
                return run(tmux.args(input.split(' ')));
            }
            Some(_) => tmux.args(["respawn-pane", "-k"]),
            None => {
                let lockdown = LOCKDOWN.iter().flat_map(|command| command.split(' ').chain([";"]));
                tmux.args(lockdown).args(["new-session", "-d", "-s", SESSION, "-n", SESSION])
            }
        };
        // Given several arguments, tmux runs them with no shell.
        tmux.arg("--")
            .arg(env::current_exe()?)
            .args(["watch", flag])
            .args(config.theme.ascii.then_some("--ascii"));
        run(tmux.arg(&self.players).arg(";").args(input.split(' ')))
    }

    /// `None` if there is no server.
    fn pane_is_dead(&self) -> Result<Option<bool>> {
        let answer = run(self.tmux().args(["list-panes", "-t", SESSION, "-F", "#{pane_dead}"]))?;
        Ok(answer.status.success().then(|| answer.stdout.starts_with(b"1")))
    }

    fn tmux(&self) -> Command {
        let mut tmux = Command::new("tmux");
        // Inside another tmux, these would name a pane of that one.
        tmux.env_remove("TMUX").env_remove("TMUX_PANE").args([
            "-L",
            &self.socket,
            "-f",
            "/dev/null",
            // Without this, tmux shows `_` for all but ASCII where the locale is not UTF-8, as is
            // usual over ssh.
            "-u",
        ]);
        tmux
    }
}

fn run(tmux: &mut Command) -> Result<Output> {
    tmux.output().map_err(explain)
}

fn succeeded(outcome: &Output) -> Result<()> {
    let reason = String::from_utf8_lossy(&outcome.stderr);
    ensure!(
        outcome.status.success(),
        "tmux could not start the table: {}; {WITHOUT_TMUX}",
        reason.trim()
    );
    Ok(())
}

const WITHOUT_TMUX: &str = "`stakes watch` shows the same screen in any second terminal";

fn explain(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound if cfg!(windows) => anyhow!("Windows has no tmux; {WITHOUT_TMUX}"),
        ErrorKind::NotFound => {
            anyhow!(
                "tmux is not installed; get it with `apt install tmux` or `brew install tmux`, or \
                 do without: {WITHOUT_TMUX}"
            )
        }
        _ => anyhow!("tmux could not be run: {error}; {WITHOUT_TMUX}"),
    }
}
