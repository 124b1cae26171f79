//! What Prime adds to a roll: effect dice and what they buy, answers, stress and named pools.

mod aims;
mod answers;
mod effect;
mod effect_odds;
mod moves;
mod pool_changes;
mod stress;

pub use effect_odds::{BestPairs, EffectOdds};
pub use stress::track_of;
