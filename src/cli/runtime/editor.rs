//! The GM's own editor, from `$VISUAL` or `$EDITOR`.
//!
//! Invariant: it is waited for on another thread, so the table is served while it is open.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

use anyhow::{Context, Result, ensure};

use super::{events, terminal};
use crate::exchange::import;

pub struct ExternalEditor {
    /// A command line, which may have arguments.
    command: String,
    wake: Arc<dyn Fn() + Send + Sync>,
    running: Option<Receiver<Result<String>>>,
}

impl ExternalEditor {
    /// `wake` is called from another thread when [`Self::finished`] has something.
    pub fn from_env(wake: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        let mut set = ["VISUAL", "EDITOR"].into_iter().filter_map(|it| env::var(it).ok());
        let command = set.find(|it| !it.trim().is_empty())?;
        Some(Self { command, wake: Arc::new(wake), running: None })
    }

    pub fn is_open(&self) -> bool {
        self.running.is_some()
    }

    pub fn open(&mut self, file: PathBuf) {
        let (sender, receiver) = mpsc::channel();
        let (command, wake) = (self.command.clone(), self.wake.clone());
        self.running = Some(receiver);
        let loan = terminal::lend();
        thread::spawn(move || {
            let keyboard = events::release_keyboard();
            let edited = edit(&command, &file);
            drop(fs::remove_file(file));
            drop((loan, keyboard));
            drop(sender.send(edited));
            wake();
        });
    }

    pub fn finished(&mut self) -> Option<Result<String>> {
        match self.running.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => None,
            result => {
                self.running = None;
                result.ok()
            }
        }
    }
}

fn edit(command: &str, path: &Path) -> Result<String> {
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    if cfg!(windows) {
        shell.arg("/C").args(command.split_whitespace());
    } else {
        shell.args(["-c", &format!("{command} \"$@\""), "sh"]);
    }
    let status = shell.arg(path).status().with_context(|| format!("`{command}` did not start"))?;
    ensure!(status.success(), "`{command}` ended with {status}");
    Ok(import::text_in(path)?)
}
