//! 2400, in the shapes that every screen and export draws.

mod events;
pub mod phrases;
pub(crate) mod record;
mod refusals;
mod roll;
pub(crate) mod sheet;
mod work;

pub use record::RiskRecord;
pub use roll::{bands, burdens};
pub use sheet::item_tags;
pub use work::{Job, WorkView};

use crate::{
    campaign::view::{Presenter, Terms},
    games::xx24::{Event, Sheet, Standing},
    table::{Id, Stats},
};

pub(crate) const TERMS: Terms = Terms {
    player: "player character",
    team: "Team",
    major: "opponent",
    point: "credit",
    points: "Credits",
    harm: "hindrance",
    harms: "Hindrances",
    out: "out",
    out_of_action: "out of action",
    roll_verb: "risk",
    harm_verb: "harm",
    has_goal: true,
};

impl Presenter<'_> {
    /// An amount, after the packs' sign for money.
    pub fn money(self, amount: impl std::fmt::Display) -> String {
        format!("{}{amount}", self.campaign.packs().money())
    }
}

/// What players know of an opponent: what hinders it.
pub(crate) fn public_stats(standing: &Standing) -> Stats {
    let standing = Standing { hindrances: standing.hindrances.clone(), ..Standing::default() };
    Stats::Xx24 { sheet: Sheet::default(), standing }
}

pub(crate) fn points_moved(event: &Event) -> Option<(Id, i64)> {
    match *event {
        Event::Credits { who, change, .. } => Some((who, change.into())),
        Event::Bought { who, cost, .. } | Event::Repaired { who, cost, .. } => {
            Some((who, -i64::from(cost)))
        }
        _ => None,
    }
}
