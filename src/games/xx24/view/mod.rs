//! 2400, in the shapes that every screen and export draws.

mod events;
mod game;
pub mod phrases;
pub(super) mod record;
mod refusals;
mod roll;
pub(super) mod sheet;
mod work;

pub use record::RiskRecord;
pub use roll::{bands, burdens};
pub use sheet::item_tags;
pub use work::{Job, WorkView};
