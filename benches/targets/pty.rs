//! A program on an 80×24 pseudo-terminal.
//!
//! Invariant: output is stamped as it arrives and emulated afterwards, so no figure includes the
//! emulator.

use std::{
    ffi::OsStr,
    io::{Read, Write},
    process::Command,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use portable_pty::{Child, CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};

/// Only a program that never shows what is awaited takes this long.
const DEADLINE: Duration = Duration::from_secs(30);
/// The pause before a key, as a very quick typist would leave.
const BETWEEN_KEYS: Duration = Duration::from_millis(15);
/// Output that follows other output within this is the same frame.
const ONE_FRAME: Duration = Duration::from_millis(2);

pub struct Pty {
    /// From the start of the process to its first frame.
    pub first_frame: Duration,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Pty {
    /// Starts `command`, and waits for a frame of which `shows` is true.
    pub fn open(command: &Command, shows: impl Fn(&str) -> bool) -> Result<Self> {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env("TERM", "xterm-256color");
        builder.env_remove("NO_COLOR");
        command
            .get_envs()
            .for_each(|(name, value)| builder.env(name, value.unwrap_or(OsStr::new(""))));
        let PtyPair { master, slave } =
            native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })?;
        let (mut source, keys, (sender, output)) =
            (master.try_clone_reader()?, master.take_writer()?, mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 16_384];
            while let Ok(count @ 1..) = source.read(&mut bytes)
                && sender.send((Instant::now(), bytes[..count].to_vec())).is_ok()
            {}
        });
        let (parser, start) =
            (vt100::Parser::new(24.try_into()?, 80.try_into()?, 0), Instant::now());
        let child = slave.spawn_command(builder)?;
        let mut pty =
            Self { first_frame: Duration::ZERO, child, keys, output, parser, _master: master };
        pty.first_frame = pty.until(shows)? - start;
        Ok(pty)
    }

    /// The time from typing `keys` to a frame that `shows` their effect.
    pub fn answer(&mut self, keys: &str, shows: impl Fn(&str) -> bool) -> Result<Duration> {
        self.awaits(&shows).with_context(|| format!("before the keys {keys:?}"))?;
        let typed = self.send(keys)?;
        Ok(self.until(shows).with_context(|| format!("after the keys {keys:?}"))? - typed)
    }

    /// Checks that `shows` is not true yet, or any frame at all would pass for the answer.
    pub fn awaits(&mut self, shows: impl Fn(&str) -> bool) -> Result<()> {
        self.rest();
        ensure!(!shows(&self.screen()), "what is awaited is there already:\n{}", self.screen());
        Ok(())
    }

    pub fn press(&mut self, keys: &str) -> Result<Instant> {
        self.rest();
        self.send(keys)
    }

    /// Lets the last frame arrive whole.
    fn rest(&mut self) {
        thread::sleep(BETWEEN_KEYS);
        self.frames();
    }

    fn send(&mut self, keys: &str) -> Result<Instant> {
        let now = Instant::now();
        self.keys.write_all(keys.as_bytes())?;
        Ok(now)
    }

    /// When the output arrived that made `shows` true of the screen's text.
    pub fn until(&mut self, shows: impl Fn(&str) -> bool) -> Result<Instant> {
        let start = Instant::now();
        loop {
            let next = self.output.recv_timeout(DEADLINE.saturating_sub(start.elapsed()));
            let (at, bytes) =
                next.with_context(|| format!("the screen stopped at\n{}", self.screen()))?;
            // A frame can come in pieces, and emulating the first must not hold up the rest.
            thread::sleep(ONE_FRAME);
            self.parser.process(&bytes);
            if shows(&self.screen()) {
                return Ok(at);
            }
        }
    }

    /// Takes in the output so far, and counts its frames.
    pub fn frames(&mut self) -> usize {
        let pieces: Vec<_> = self.output.try_iter().collect();
        pieces.iter().for_each(|(_, bytes)| self.parser.process(bytes));
        pieces.chunk_by(|(earlier, _), (later, _)| *later - *earlier < ONE_FRAME).count()
    }

    pub fn screen(&self) -> String {
        self.parser.screen().rows(0, 80).collect::<Vec<_>>().join("\n")
    }

    pub fn process_id(&self) -> Result<u32> {
        self.child.process_id().context("the process has no id")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}
