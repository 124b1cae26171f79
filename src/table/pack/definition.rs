//! One pack, as its file has it.

use super::{CounterRule, GamePart, PackTable};
use crate::{
    games::GameFields,
    table::{Name, RuleSet, Text, limits},
};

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
