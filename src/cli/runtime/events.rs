//! Everything that can wake a screen, in one queue.
//!
//! Each source waits on a thread of its own, so that none holds up the screen.

use std::{
    io,
    path::PathBuf,
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use crossterm::event::{self, MouseEventKind};

use super::{follow::Follower, terminal, windows::Console};

/// Held while another program reads the keyboard.
static KEYBOARD: Mutex<()> = Mutex::new(());
/// Held while this program waits for a key. It is taken only by whoever holds [`KEYBOARD`].
static READING: Mutex<()> = Mutex::new(());

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key press, a paste, a click, the wheel or a resize.
    Input(event::Event),
    /// The followed folder may have changed. One comes when following starts, to cover the time
    /// before.
    Changed,
    /// Sent by the program's own background work.
    Wake,
    /// A phone has asked for something, which may change nothing.
    Knock,
    /// Nothing has changed but the terminal, which needs a frame.
    Redraw,
}

pub struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    follower: Option<Follower>,
}

impl Events {
    /// Call once, with a [`Screen`](terminal::Screen) open.
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        let input = sender.clone();
        thread::spawn(move || {
            #[cfg(unix)]
            {
                let sender = input.clone();
                thread::spawn(move || {
                    super::signals::on_resume(|| {
                        terminal::disturb();
                        drop(sender.send(Event::Redraw));
                    });
                });
            }
            if forward_input(&input).is_err() {
                terminal::abandon(1);
            }
        });
        Self { sender, receiver, follower: None }
    }

    /// Reports changes in this campaign folder, and no longer in the one before.
    pub fn follow(&mut self, folder: impl Into<PathBuf>) {
        let sender = self.sender();
        self.follower =
            Some(Follower::start(folder.into(), move || drop(sender.send(Event::Changed))));
    }

    pub fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }

    /// `None` only when the timeout passes.
    pub fn next(&self, timeout: Option<Duration>) -> Option<Event> {
        match timeout {
            Some(timeout) => self.receiver.recv_timeout(timeout).ok(),
            None => self.receiver.recv().ok(),
        }
    }

    pub fn try_next(&self) -> Option<Event> {
        self.receiver.try_recv().ok()
    }
}

/// No key is read until this is dropped.
pub(super) fn release_keyboard() -> MutexGuard<'static, ()> {
    let held = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
    // The reader is blocked until its next event. On Windows that is the release of the last key.
    #[cfg(unix)]
    if signal_hook::low_level::raise(signal_hook::consts::SIGWINCH).is_ok() {
        // Until it has woken, it could still take the other program's first keys.
        drop(READING.lock());
    }
    held
}

fn forward_input(sender: &Sender<Event>) -> io::Result<()> {
    // crossterm hears of resizes only from its first poll, and there may have been one since the
    // first frame.
    event::poll(Duration::ZERO)?;
    let (mut console, mut events) = (Console::default(), vec![Event::Redraw]);
    while events.into_iter().all(|event| sender.send(event).is_ok()) {
        let keyboard = KEYBOARD.lock();
        let _reading = READING.lock();
        drop(keyboard);
        let inputs = if cfg!(windows) {
            console.read(next_input)?
        } else {
            Vec::from_iter(next_input(None)?)
        };
        events = inputs.into_iter().map(Event::Input).collect();
    }
    Ok(())
}

/// `None` only when the timeout passes. The mouse's movements are passed over.
fn next_input(timeout: Option<Duration>) -> io::Result<Option<event::Event>> {
    let start = Instant::now();
    while timeout.map_or(Ok(true), |it| event::poll(it.saturating_sub(start.elapsed())))? {
        match event::read()? {
            event::Event::Mouse(mouse)
                if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)) => {}
            // Only Windows has a use for releases.
            event::Event::Key(key) if key.is_release() && !cfg!(windows) => {}
            input => return Ok(Some(input)),
        }
    }
    Ok(None)
}
