//! Unix signals and job control.
//!
//! Invariant: the process ends from a thread of its own, as crossterm's reader spins for ever on a
//! dead terminal and the drawing thread may be waiting on anything.

use std::{io, sync::Arc, thread, time::Duration};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::retry_on_intr,
    process::{Signal, getpgrp, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
    flag,
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::terminal;

/// How long a terminal that has stopped reading may hold up the end.
const PATIENCE: Duration = Duration::from_secs(1);

/// From now on a write past the limit on a file's size fails like any other, and kills nothing.
pub(crate) fn survive_size_limit() -> io::Result<()> {
    // Any handler will do, so the flag is never read.
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// From now on a fatal signal, or the loss of the terminal, restores it and ends the process.
pub(super) fn guard() -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        thread::spawn(end_on_hang_up);
        signals.forever().for_each(end);
    })?;
    Ok(())
}

/// Calls `resumed` each time that the process continues after a stop. Never returns, unless it
/// cannot listen.
pub(super) fn on_resume(resumed: impl Fn()) {
    if let Ok(mut signals) = Signals::new([SIGCONT]) {
        signals.forever().for_each(|_| resumed());
    }
}

/// Stops the whole job, as the terminal would have. With no shell to resume it, the system ignores
/// the signal.
pub(super) fn stop_until_resumed() {
    let in_background = || tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp());
    while kill_current_process_group(Signal::TSTP).is_ok() && in_background() {
        // Woken by `bg`, or by `kill`, whose signal needs a moment to act before the job stops
        // again.
        thread::sleep(PATIENCE / 4);
        if !in_background() {
            break;
        }
    }
}

/// SIGHUP goes to the shell, which may not pass it on.
fn end_on_hang_up() {
    let stdin = io::stdin();
    let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
    if retry_on_intr(|| poll(&mut terminal, None)).is_ok()
        && terminal[0].revents().contains(PollFlags::HUP)
    {
        end(SIGHUP);
    }
}

/// Dies of the signal itself, so that the parent can tell what happened.
fn end(signal: i32) {
    let die = move || drop(emulate_default_handler(signal));
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        die();
    });
    let _out = io::stdout().lock();
    terminal::restore();
    die();
}
