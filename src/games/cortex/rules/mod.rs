//! The Cortex rules.

mod access;
mod action;
mod boost;
mod boosting;
mod contest;
mod corrections;
mod downtime;
mod event;
mod firefly;
mod footing;
mod game;
mod gathering;
pub mod house;
mod member;
mod modifier;
mod moves;
mod named_pool;
mod odds;
pub mod pack;
mod play;
mod players;
mod pool;
mod position;
mod prime;
mod refusal;
mod roll;
mod rulebook;
mod scene;
mod score;
mod settlement;
mod sheet;
mod sheet_edits;
mod side;
mod spends;
mod state;
mod stats;
mod timed;
mod trigger;
mod turn_order;
mod turns;

pub use action::{Action, Addition, DiceInput, PoolChange, SheetKey};
pub use boost::{Boost, Source};
pub use contest::{Contest, HighStakes, Recovery};
pub use downtime::stacked;
pub use event::{Cause, Event, PoolCause};
pub use firefly::{FireflySet, Growth, creation, standard_spelling};
pub use member::{Member, member, members};
pub use modifier::{DieChange, Duration, EffectChange, Modifier, UnnamedDie};
pub use named_pool::NamedPool;
pub use odds::{ContestOdds, PoolOdds};
pub(crate) use play::Play;
pub use pool::{DieLabel, DieSource, Pool, PoolDie, PoolItem};
pub use position::Position;
pub use prime::{BestPairs, EffectOdds, track_of};
pub use refusal::Refusal;
pub use rulebook::{Edition, Effects, OTHER_TRAITS, Rulebook, TraitSet, one_of, singular};
pub use score::{EXTRAORDINARY, Effect, Score, Stance};
pub use settlement::RecoveryResult;
pub use sheet::{Asset, Complication, GuideEntry, HarmKind, Sheet, Standing, Trait};
pub use side::{Aim, Call, Shown, Side};
pub use state::{Setting, State};
pub use trigger::{
    Answers, Clause, Consequence, Definition, Holding, HoldingKind, Inquiry, Missing, Operation,
    Piece, Reading, Reroll, Size, Slot, Target, Timing, Traits, Trigger, TriggerUse, Way, Which,
    phrase, triggers,
};
pub use turn_order::{Exchange, TurnOrder};

use crate::table::{FaceUse, SceneTrait, Turn, Who};
