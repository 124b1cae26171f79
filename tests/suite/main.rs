//! One test binary, so that the crate is linked once.
//!
//! The modules for Unix alone drive the program through a pseudo-terminal, with signals and tmux.

mod authority;
mod config;
mod docs;
mod docs_pictures;
mod effect_odds;
mod export;
mod export_prime;
mod follow;
mod frames;
mod import;
mod import_again;
mod import_cli;
mod import_fuzz;
mod import_prep;
mod import_prime;
mod import_sheets;
mod import_tables;
mod layers;
mod leaks;
mod making;
mod mending;
mod moves;
mod odds;
mod pack_faults;
mod packs;
mod parity;
mod pictures;
mod properties;
#[cfg(unix)]
mod pty;
mod random_play;
mod reading;
mod recap;
mod reverts;
mod roll_lines;
mod round_trip;
mod screen;
mod scripts;
mod seats;
mod storage;
mod support;
mod svg;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tmux;
mod triggers;
mod vocabulary;
mod watch;
#[cfg(windows)]
mod windows;
