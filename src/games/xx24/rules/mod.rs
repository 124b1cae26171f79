//! 2400, and other games on the 24XX rules.
//!
//! Invariant: only player characters roll, and a risk's consequences are applied only when it is
//! settled.

mod ability;
mod ability_use;
mod access;
mod action;
mod advancement;
mod attempt;
pub mod creation;
mod downtime;
mod event;
mod game;
pub mod house;
mod item;
mod member;
mod moves;
mod outcome;
pub mod pack;
mod pack_dice;
mod pay;
mod play;
mod refusal;
mod risk;
mod roll;
mod scene;
mod settlement;
mod severity;
mod sheet;
mod sheet_edits;
mod state;
mod stats;
mod upkeep;
mod work;

pub use ability::{Ability, Refresh};
pub use action::{Action, Addition, Gift, SheetKey};
pub use attempt::{Aid, Attempt};
pub use event::Event;
pub use item::{Item, Stock, Tags};
pub use member::{Member, member, members};
pub use outcome::{Bands, Odds, Outcome};
pub use pack_dice::Bite;
pub use pay::Pay;
pub(crate) use play::Play;
pub use refusal::Refusal;
pub use risk::{Basis, Consequence, Fate, Risk, RiskDie, SharerFate};
pub use severity::{MAIMED, Severity, SeverityRule};
pub use sheet::{Defence, Function, HeldDie, Hindrance, SHAKEN, Sheet, Skill, Standing};
pub use state::{State, Work};

use crate::table::Packs;
use play::shelf;
