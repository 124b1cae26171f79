//! A full-screen terminal campaign tracker for the Firefly RPG, Cortex Prime and 2400.
//!
//! The supported surface is [`run`], which is the whole program. The hidden modules are public only
//! for this crate's own tests and benchmarks, and may change in any release. Each imports only from
//! those listed before it, and reaches a game through [`games`].

#[doc(hidden)]
pub mod table;

#[doc(hidden)]
pub mod campaign;

#[doc(hidden)]
pub mod command;

#[doc(hidden)]
pub mod exchange;

#[doc(hidden)]
pub mod screen;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod seats;

#[doc(hidden)]
pub mod games;

#[doc(hidden)]
pub mod cli;

pub use cli::run;
