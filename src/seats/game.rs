//! What the seats need of a game.

use super::offers::{Offer, Situation};
use crate::table::Character;

pub(crate) trait GameSeats {
    /// What a player can do outside a roll.
    fn offers(&self, situation: Situation<'_>, character: &Character) -> Vec<Offer>;
}
