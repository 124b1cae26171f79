//! Firefly, in the shapes that every screen and export draws.

mod choices;
mod effects;
mod events;
mod game;
mod json;
mod known;
pub(crate) mod record;
mod refusals;
mod roll;
pub(crate) mod sheet;
mod triggers;

pub use known::Known;
pub use record::{ContestRecord, SideRecord};
pub use triggers::{boost_words, reading_report, trigger_sentence, trigger_tags, trigger_workings};
