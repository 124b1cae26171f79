//! One test binary, so that the crate is linked once.

mod config;
#[cfg(unix)]
mod follow;
#[cfg(unix)]
mod pty;
mod storage;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tmux;
mod watch;
