//! Which game's screen a campaign gets.

use super::game::Game;
use crate::{
    games::{cortex::screen::Cortex, xx24::screen::Xx24},
    table::RuleSet,
};

pub(super) fn game(rules: RuleSet) -> &'static dyn Game {
    match rules {
        RuleSet::Firefly => &Cortex,
        RuleSet::Xx24 => &Xx24,
    }
}
