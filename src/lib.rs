//! A full-screen terminal campaign tracker for the Firefly RPG and 2400.
//!
//! The supported surface is [`run`], which is the whole program. The hidden modules are public only
//! for this crate's own tests and benchmarks, and may change in any release. Each imports only from
//! those listed before it.

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod history;

#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub mod store;

#[doc(hidden)]
pub mod command;

#[doc(hidden)]
pub mod import;

#[doc(hidden)]
pub mod export;

#[doc(hidden)]
pub mod app;

#[doc(hidden)]
pub mod ui;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod seats;

#[doc(hidden)]
pub mod runtime;

mod cli;

pub use cli::run;
