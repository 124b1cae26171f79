//! A real process on a pseudo-terminal, and the screen that a user would see.

use std::{
    io::{Read, Write},
    process::Command,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, ExitStatus, PtyPair, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{MouseProtocolMode, Screen};

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(30);

pub struct Pty {
    process: Process,
    pair: PtyPair,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    reader: JoinHandle<()>,
    parser: vt100::Parser,
    first_modes: String,
}

/// Killed when dropped, so that a failing test leaves nothing running.
pub struct Process(Box<dyn Child + Send + Sync>);

/// Polls until `done`, and says whether that came before the deadline.
pub fn eventually(mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !done() {
        if start.elapsed() > DEADLINE {
            return false;
        }
        thread::sleep(Duration::from_millis(3));
    }
    true
}

impl Pty {
    /// Takes the program, arguments and environment from `command`.
    pub fn spawn(command: &Command, columns: u16, rows: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env("TERM", "xterm-256color");
        builder.env_remove("NO_COLOR");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let first_modes = modes(&pair);
        let process = Process(pair.slave.spawn_command(builder).unwrap());
        let (mut source, keys) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (sender, output) = mpsc::channel();
        let reader = thread::spawn(move || {
            let mut bytes = [0; 4096];
            while source
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {
            }
        });
        Self {
            process,
            pair,
            keys,
            output,
            reader,
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            first_modes,
        }
    }

    /// Types these bytes: `"\r"` is Enter, `"\x1b"` Esc and `"\x1a"` Ctrl-Z.
    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&mut self) -> &Screen {
        self.output.try_iter().for_each(|bytes| self.parser.process(&bytes));
        self.parser.screen()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) {
        assert!(
            eventually(|| holds(self.screen())),
            "never saw {what}:\n{}",
            self.screen().contents()
        );
    }

    /// The terminal is as it was before the process started.
    #[track_caller]
    pub fn wait_until_restored(&mut self) {
        self.wait_until("the terminal restored", |screen| {
            let is_taken =
                screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
            !is_taken && screen.mouse_protocol_mode() == MouseProtocolMode::None
        });
        assert!(eventually(|| !self.is_raw()), "the terminal was left raw");
    }

    pub fn is_raw(&self) -> bool {
        modes(&self.pair) != self.first_modes
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pair.master.resize(size(columns, rows)).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        let pid = self.process.0.process_id().and_then(|pid| Pid::from_raw(pid.try_into().ok()?));
        kill_process(pid.unwrap(), signal).unwrap();
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.process.wait_for_exit()
    }

    /// Closes the terminal under the process, as killing its pane does.
    pub fn hang_up(self) -> Process {
        let Self { process, pair, output, reader, .. } = self;
        // The reader holds the terminal open until its next read, which the frame after a resize
        // provides.
        drop(output);
        pair.master.resize(size(33, 11)).unwrap();
        assert!(eventually(|| reader.is_finished()));
        process
    }
}

impl Process {
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        assert!(
            eventually(|| self.0.try_wait().unwrap().is_some()),
            "the process is still running"
        );
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            drop(self.0.kill());
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn modes(pair: &PtyPair) -> String {
    let termios = pair.master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", termios.input_flags, termios.output_flags, termios.local_flags)
}
