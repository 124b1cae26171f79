//! What the GM's screen and the commands need besides what a view shows.

use super::{Presenter, Seating};
use crate::{
    games::GameControls,
    table::{Move, Numbers, Packs},
};

/// What it takes to act on a view. The players' file has none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub numbers: Numbers,
    /// Filled in by the screen: its last roll was made with real dice.
    pub types_real_dice: bool,
    pub moves: Vec<Move>,
    /// Filled in by the screen that serves the seats.
    pub seating: Seating,
    pub packs: Packs,
    pub game: Option<GameControls>,
}

impl Presenter<'_> {
    pub(super) fn controls(self) -> Controls {
        Controls {
            numbers: self.campaign.current_numbers(),
            types_real_dice: false,
            moves: self.moves(),
            seating: Seating::default(),
            packs: self.campaign.packs().clone(),
            game: self.campaign.rules().game().controls(self),
        }
    }
}
