//! Borrows the terminal, and gives it back as it was.
//!
//! Invariant: every way out goes through [`restore`], which cannot fail, and no frame is written
//! after it.

use std::{
    env,
    io::{self, IsTerminal, Write},
    panic, process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use anyhow::{Context, Result, ensure};
use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste},
    execute, queue,
    style::ResetColor,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};

use super::{config::Config, uncertain::UncertainRows};

/// The terminal is in our modes. It changes only under the lock on stdout.
static BORROWED: AtomicBool = AtomicBool::new(false);
/// Something else has had the terminal, so neither its modes nor its contents can be trusted.
static DISTURBED: AtomicBool = AtomicBool::new(false);

/// Another program has the terminal, so nothing is drawn.
static LENT: AtomicBool = AtomicBool::new(false);

/// While this lasts, the terminal is another program's.
pub(super) struct Loan(());

pub struct Screen {
    terminal: Terminal<CrosstermBackend<Output>>,
    config: Config,
}

impl Screen {
    pub fn open(config: &Config) -> Result<Self> {
        ensure!(
            io::stdin().is_terminal()
                && io::stdout().is_terminal()
                && env::var_os("TERM").is_none_or(|it| it != "dumb"),
            "this needs a full-screen terminal (over ssh, use `ssh -t`); `stakes show` and \
             `stakes do` work without one"
        );
        guard_exits()?;
        let screen = Self {
            terminal: Terminal::new(CrosstermBackend::new(Output::default()))?,
            config: *config,
        };
        borrow(config).context("the terminal could not be set up")?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        if LENT.load(SeqCst) {
            return Ok(());
        }
        if DISTURBED.swap(false, SeqCst) {
            borrow(&self.config)?;
            // `clear` would ask the terminal where its cursor is, and the input thread would take
            // the answer.
            let size = self.terminal.size()?;
            self.terminal.resize(size.into())?;
        }
        let mut uncertain = UncertainRows::default();
        self.terminal.draw(|frame| {
            draw(frame);
            self.config.theme.finish(frame.buffer_mut());
            uncertain = UncertainRows::take(frame.buffer_mut());
        })?;
        Ok(uncertain.draw(self.terminal.backend_mut())?)
    }

    /// Makes the next [`draw`](Self::draw) start from nothing, as Ctrl-L should.
    pub fn refresh(&mut self) {
        disturb();
    }

    /// Ctrl-Z. Returns once the shell resumes the program, whose next [`draw`](Self::draw) takes
    /// the terminal again.
    pub fn suspend(&mut self) {
        #[cfg(unix)]
        {
            restore();
            super::signals::stop_until_resumed();
        }
        disturb();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored, as the terminal may be gone and there would be nowhere to report them.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    if BORROWED.swap(false, SeqCst) {
        drop(execute!(out, DisableMouseCapture));
        drop(execute!(out, DisableBracketedPaste));
        drop(execute!(out, ResetColor, LeaveAlternateScreen, Show));
        drop(terminal::disable_raw_mode());
    }
}

pub(super) fn lend() -> Loan {
    LENT.store(true, SeqCst);
    restore();
    Loan(())
}

impl Drop for Loan {
    fn drop(&mut self) {
        disturb();
        LENT.store(false, SeqCst);
    }
}

pub(super) fn disturb() {
    DISTURBED.store(true, SeqCst);
}

/// Ends the process from any thread. The lock keeps the terminal from being borrowed again
/// meanwhile.
pub(super) fn abandon(code: i32) -> ! {
    let _out = io::stdout().lock();
    restore();
    process::exit(code)
}

/// What it writes goes out with the next frame.
fn borrow(config: &Config) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if BORROWED.swap(true, SeqCst) {
        // A shell may have reset the modes, and crossterm does nothing while it believes that they
        // are set.
        terminal::disable_raw_mode()?;
    } else {
        queue!(out, EnterAlternateScreen)?;
    }
    terminal::enable_raw_mode()?;
    // Older Windows consoles have no bracketed paste, and work without it.
    drop(queue!(out, EnableBracketedPaste));
    match config.mouse {
        // Clicks and the wheel alone: crossterm's command also asks for an event at every movement.
        true if cfg!(unix) => out.write_all(b"\x1b[?1000h\x1b[?1006h"),
        true => execute!(out, crossterm::event::EnableMouseCapture),
        false => Ok(()),
    }
}

fn guard_exits() -> io::Result<()> {
    static GUARDED: AtomicBool = AtomicBool::new(false);
    if GUARDED.swap(true, SeqCst) {
        return Ok(());
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        // A thread that died alone would leave a program running with no screen.
        abandon(101);
    }));
    #[cfg(unix)]
    super::signals::guard()?;
    Ok(())
}

/// Gathers a frame into one write, which is dropped if the terminal has been given back.
#[derive(Default)]
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let (frame, mut out) = (self.0.drain(..), io::stdout().lock());
        if BORROWED.load(SeqCst) {
            out.write_all(frame.as_slice()).and_then(|()| out.flush())
        } else {
            Ok(())
        }
    }
}
