//! The event loops, the terminal, signals, file watching and tmux.
//!
//! Invariant: nothing here decides anything about a campaign, and every thread blocks while there is nothing to do.

pub mod config;
pub mod events;
pub mod follow;
#[cfg(unix)]
mod signals;
pub mod terminal;
pub mod tmux;
pub mod watch;
