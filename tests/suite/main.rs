//! One test binary, so that the crate is linked once.

mod config;
#[cfg(unix)]
mod follow;
mod frames;
mod layers;
mod leaks;
mod making;
mod odds;
mod properties;
#[cfg(unix)]
mod pty;
mod random_play;
mod reading;
mod screen;
mod scripts;
mod storage;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tmux;
mod vocabulary;
mod watch;
