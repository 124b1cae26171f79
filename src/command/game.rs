//! What the shared commands need of a game.

use super::{Group, Verb, prep_kind::PrepKind};
use crate::{campaign::view::View, table::Character};

pub(crate) trait GameCommands {
    fn verbs(&self, group: Group) -> Vec<Verb>;
    /// Its own ways to add to a prepared scene.
    fn prep_kinds(&self) -> &'static [PrepKind] {
        &[]
    }
    /// The names that can stand in a roll as this character's: with `is_lent`, before `from`.
    fn pool_words(&self, view: &View, character: Option<&Character>, is_lent: bool) -> Vec<String>;
}
