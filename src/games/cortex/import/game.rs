//! A Cortex game, as an import calls on it.

use serde_json::Value;

use super::{CortexReader, is_attribute, is_ship_attribute, standard, toolkit, trigger};
use crate::{
    exchange::import::{
        Result, Setting, cast::CastReader, evidence::Signs, field::Field, game::GameImport,
        markup::SourceLine, stats::StatsReader,
    },
    games::cortex::Cortex,
};

impl GameImport for Cortex {
    fn reader(&self, _: &Setting) -> Box<dyn StatsReader> {
        Box::new(CortexReader::default())
    }

    fn example_sheet(&self) -> &'static str {
        "Mental d8, Fly d10"
    }

    fn read_json(&self, json: &Value, cast: &mut CastReader) -> Option<Result<()>> {
        (!self.is_prime()).then(|| toolkit::read_json(json, cast))
    }

    fn owns_field(&self, field: Field) -> bool {
        use Field::*;
        matches!(field, Distinctions | Signatures | Highlights | Points | HeroDice)
    }

    /// Such a sheet may list credits too.
    fn claims(&self, signs: Signs) -> bool {
        !self.is_prime()
            && (signs.fields > 0
                || signs.attributes >= 2
                || (signs.skills >= 3 && signs.foreign == 0))
    }

    fn is_rating(&self, name: &str) -> bool {
        self.is_standard(name)
    }

    fn is_standard(&self, name: &str) -> bool {
        standard(name).is_some()
    }

    fn is_attribute(&self, name: &str) -> bool {
        is_attribute(name)
    }

    fn is_ship_attribute(&self, name: &str) -> bool {
        is_ship_attribute(name)
    }

    fn mentions_rules(&self, text: &str) -> bool {
        trigger::mentions_rules(text)
    }

    fn is_hinder(&self, text: &str) -> bool {
        trigger::is_hinder(text)
    }

    fn starts_rule(&self, line: &SourceLine, text: &str) -> bool {
        trigger::unmarked(line, text).1.is_some()
    }
}
