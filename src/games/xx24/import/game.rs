//! 2400, as an import calls on it.

use super::{Xx24Reader, is_skill};
use crate::{
    exchange::import::{
        Setting, evidence::Signs, field::Field, game::GameImport, stats::StatsReader,
    },
    games::xx24::Xx24,
    table::Packs,
};

impl GameImport for Xx24 {
    fn reader(&self, setting: &Setting) -> Box<dyn StatsReader> {
        Box::new(Xx24Reader::new(setting.packs.clone()))
    }

    fn example_sheet(&self, _: &Packs) -> String {
        "Skills: Hacking d8".to_owned()
    }

    fn owns_field(&self, field: Field) -> bool {
        use Field::*;
        matches!(field, Credits | Hindrances | Defences | Risks | Functions)
    }

    /// Another game's sheet may list credits, so it must have nothing of another's.
    fn claims(&self, signs: Signs) -> bool {
        signs.fields + signs.skills > 0 && signs.foreign == 0
    }

    fn is_rating(&self, name: &str) -> bool {
        is_skill(name)
    }
}
