//! A campaign through time: its history, what each audience sees of it, and its folder.

pub mod history;
pub mod store;
pub mod view;
