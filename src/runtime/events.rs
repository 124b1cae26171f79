//! Everything that can wake a screen, in one queue.
//!
//! Invariant: each source blocks on a thread of its own, so starting is quick and waiting costs nothing.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use crossterm::event::{self, MouseEventKind};

use super::{follow::Follower, terminal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key press, a paste, a click, the wheel or a resize.
    Input(event::Event),
    /// The followed folder may have changed. One comes when following starts, to cover the time before.
    Changed,
    /// Sent by the program's own background work.
    Wake,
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

fn forward_input(sender: &Sender<Event>) -> std::io::Result<()> {
    // crossterm hears of resizes only from its first poll, and there may have been one since the first frame.
    event::poll(Duration::ZERO)?;
    let mut next = Event::Redraw;
    while sender.send(next).is_ok() {
        next = loop {
            match event::read()? {
                // Windows reports both, whatever it is asked for.
                event::Event::Key(key) if key.is_release() => {}
                event::Event::Mouse(mouse)
                    if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)) => {}
                input => break Event::Input(input),
            }
        };
    }
    Ok(())
}
