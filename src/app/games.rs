//! Which game's screen a campaign gets.

use super::{firefly::Firefly, game::Game, xx24::Xx24};
use crate::rules::RuleSet;

pub(super) fn game(rules: RuleSet) -> &'static dyn Game {
    match rules {
        RuleSet::Firefly => &Firefly,
        RuleSet::Xx24 => &Xx24,
    }
}
