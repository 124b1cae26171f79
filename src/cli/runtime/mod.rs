//! The event loops, the terminal, signals, file watching and tmux.
//!
//! Invariant: nothing here decides anything about a campaign.

mod background;
pub mod config;
mod drafts;
pub mod driver;
pub mod editor;
pub mod events;
pub mod follow;
mod hosting;
pub mod packs;
pub mod paths;
pub mod play;
mod prep_files;
#[cfg(unix)]
pub(super) mod signals;
pub mod terminal;
pub mod tmux;
mod uncertain;
pub mod watch;
mod windows;
