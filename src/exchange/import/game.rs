//! What an import needs of a game.

use serde_json::Value;

use super::{
    Setting, cast::CastReader, error::Result, evidence::Signs, field::Field, markup::SourceLine,
    stats::StatsReader, vocabulary::Vocabulary,
};
use crate::table::{Packs, Stats};

pub(crate) trait GameImport {
    fn reader(&self, setting: &Setting) -> Box<dyn StatsReader>;
    /// Part of a sheet, for a message about one that could not be read.
    fn example_sheet(&self, packs: &Packs) -> String;
    fn vocabulary(&self, _packs: &Packs) -> Vocabulary {
        Vocabulary::default()
    }
    /// A sentence for each thing on a sheet that the packs have no rule for.
    fn unprovided(&self, _packs: &Packs, _stats: &Stats) -> Vec<String> {
        Vec::new()
    }
    /// `None` if the game has no format of JSON.
    fn read_json(&self, _json: &Value, _cast: &mut CastReader) -> Option<Result<()>> {
        None
    }

    /// Whether a sheet with this field points to this game.
    fn owns_field(&self, field: Field) -> bool;
    /// Whether these are enough to say that a sheet is this game's.
    fn claims(&self, signs: Signs) -> bool;
    /// Whether the game lists this attribute or skill.
    fn is_rating(&self, name: &str) -> bool;
    /// Whether it also needs no field above it.
    fn is_standard(&self, _name: &str) -> bool {
        false
    }
    fn is_attribute(&self, _name: &str) -> bool {
        false
    }
    fn is_ship_attribute(&self, _name: &str) -> bool {
        false
    }
    /// Whether the words read as a rule that belongs to a trait.
    fn mentions_rules(&self, _text: &str) -> bool {
        false
    }
    /// Whether they are the rule that every such trait has.
    fn is_hinder(&self, _text: &str) -> bool {
        false
    }
    /// Whether they start with a box or the like, as a rule of their own does.
    fn starts_rule(&self, _line: &SourceLine, _text: &str) -> bool {
        false
    }
}
