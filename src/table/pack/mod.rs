//! A pack: a game, or additions to one, as data. These types are the format of a pack's file, and
//! of the copy that a campaign keeps.
//!
//! Invariant: a pack holds only names, text and numbers, and nothing in it is ever run.

mod changes;
pub(crate) mod check;
mod fields;
mod parts;
mod stack;

pub(super) use changes::{add, follow, restack};
pub use check::{Fault, Known};
pub(crate) use fields::{Labelled, pack_fields};
pub use parts::{CounterRule, Keeper, PackTable};
pub(crate) use stack::pooled;
pub use stack::{PackInUse, Packs};

use super::{Name, RuleSet, Text, limits};
use crate::games::GameFields;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub name: Name,
    /// Whom it is by.
    pub credit: Option<Text>,
    /// Its own page of the help, in Markdown.
    pub rules: Option<Text>,
    pub counters: Vec<CounterRule>,
    /// The table that a job's client is drawn from.
    pub clients: Option<Name>,
    pub tables: Vec<PackTable>,
    /// The fields that only one game reads. In a file they stand among the others. A pack with
    /// none suits every game.
    pub game: Option<GameFields>,
}

/// What the shared code asks of a game's own fields.
pub trait GamePart {
    /// The rules that such a pack is for, as a message names them.
    fn title(&self) -> &'static str;

    fn suits(&self, rules: RuleSet) -> bool;

    /// All that is wrong with them, whatever the pack is stacked with.
    fn faults(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// What they name that neither the stack nor the campaign has.
    fn unknown_names(&self, _known: &Known<'_>) -> Vec<Fault> {
        Vec::new()
    }

    /// Each table that they draw from while in this stack, and what draws from it.
    fn tables_needed(&self, _stack: &Packs) -> Vec<(&Name, &Name)> {
        Vec::new()
    }

    /// Titles and what stands under each, for the preview of an import.
    fn contents(&self) -> Vec<(String, Vec<String>)> {
        Vec::new()
    }
}

impl Pack {
    pub fn parse(text: &str) -> ron::error::SpannedResult<Self> {
        let options = ron::Options::default().with_recursion_limit(limits::NESTING);
        options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text)
    }

    pub fn game_part(&self) -> Option<&dyn GamePart> {
        self.game.as_ref().map(GameFields::part)
    }

    pub fn suits(&self, rules: RuleSet) -> bool {
        self.game_part().is_none_or(|part| part.suits(rules))
    }

    /// Why a campaign of these rules cannot use it, if that is so.
    pub fn misfit(&self, rules: RuleSet) -> Option<String> {
        let game = self.game_part().filter(|part| !part.suits(rules))?.title();
        Some(format!(
            "{} is a pack for {game}, and this campaign plays {}; only a pack of tables and \
             counters suits every game",
            self.name,
            rules.title()
        ))
    }
}
