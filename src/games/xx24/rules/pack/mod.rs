//! What a pack for a game on the 24XX rules holds, besides what any pack may.

mod check;
mod fields;
mod forms;
mod shipped;
mod stack;

pub use fields::{
    AbilityRule, Advancement, DieRule, Fields, FunctionRule, Gear, MakingStep, Package, ShipPlan,
    Start,
};
pub use forms::{NameOrNothing, Skills};
pub(crate) use shipped::{EXAMPLE, SRD};
