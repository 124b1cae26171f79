//! The GM's screen and the players'.

pub mod app;
pub mod ui;
