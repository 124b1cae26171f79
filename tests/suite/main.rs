//! One test binary, so that the crate is linked once.

mod config;
mod docs;
#[cfg(unix)]
mod follow;
mod frames;
mod layers;
mod leaks;
mod making;
mod odds;
mod picture;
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
