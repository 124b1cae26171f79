//! The GM's own editor, from `$VISUAL` or `$EDITOR`.
//!
//! Invariant: it is waited for on another thread, so the table is served while it is open.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitStatus},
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
    // A program's bare path may have spaces, as most do on Windows.
    let program = Path::new(command);
    let is_bare = program.is_absolute() && program.is_file();
    let status =
        if is_bare { Command::new(program).arg(path).status() } else { in_shell(command, path) };
    let status = status.with_context(|| format!("`{command}` did not start"))?;
    ensure!(status.success(), "`{command}` ended with {status}");
    Ok(import::text_in(path)?)
}

#[cfg(not(windows))]
fn in_shell(command: &str, path: &Path) -> io::Result<ExitStatus> {
    Command::new("sh").args(["-c", &format!("{command} \"$@\""), "sh"]).arg(path).status()
}

/// `cmd` does not read quotes as `arg` writes them, and would expand a `%` in the path itself.
#[cfg(windows)]
fn in_shell(command: &str, path: &Path) -> io::Result<ExitStatus> {
    use std::os::windows::process::CommandExt;
    let line = format!(r#"/S /C "{command} "%STAKES_FILE%"""#);
    Command::new("cmd").raw_arg(line).env("STAKES_FILE", path).status()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An editor that adds its first argument to the file in its second, or "bare" to its only one.
    fn write_editor(folder: &Path) -> PathBuf {
        let editor = folder.join("my editor.cmd");
        let script = if cfg!(windows) {
            "@if \"%~2\"==\"\" goto bare\r\n@>>%2 echo %1\r\n@exit /b\r\n:bare\r\n@>>%1 echo bare\r\n"
        } else {
            "#!/bin/sh\nif [ $# = 1 ]; then echo bare >>\"$1\"; else echo \"$1\" >>\"$2\"; fi\n"
        };
        fs::write(&editor, script).unwrap();
        #[cfg(unix)]
        fs::set_permissions(&editor, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
        editor
    }

    #[test]
    fn an_editor_starts_from_a_path_with_spaces_whether_quoted_or_bare() {
        let scratch = tempfile::TempDir::new().unwrap();
        let editor = write_editor(scratch.path()).display().to_string();
        let file = scratch.path().join("Tom & Zoë (1).md");
        for (command, added) in [(format!("\"{editor}\" --wait"), "--wait"), (editor, "bare")] {
            fs::write(&file, "Tide ").unwrap();
            assert_eq!(edit(&command, &file).unwrap().trim_end(), format!("Tide {added}"));
        }
    }
}
