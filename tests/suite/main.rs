//! One test binary, so that the crate is linked once.

mod config;
mod follow;
mod pty;
mod storage;
mod support;
mod terminal;
mod tmux;
mod watch;
