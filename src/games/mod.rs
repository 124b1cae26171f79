//! The games, each in a folder of its own, and the one list of them.
//!
//! Each layer says what it needs of a game as a trait in its own `game.rs`, and reaches it by
//! [`RuleSet::game`].

pub mod cortex;
mod data;
mod state;
pub mod xx24;

pub use data::{GameFields, GameRefusal, RuleSet, Stats};
pub use state::{Figures, GameAction, GameControls, GameState, SceneState, SheetKey};

use serde::{de::MapAccess, ser::SerializeStruct};

use crate::{
    campaign::view::game::{DataView, GameView},
    command::game::GameCommands,
    exchange::{export::game::GameExport, import::game::GameImport},
    screen::app::game::GameScreen,
    seats::game::GameSeats,
    session::game::GameSample,
    table::{
        Action, Event, Id, Name, PackInUse,
        game::{GameRules, StatsRules},
        pack::{GamePart, Labelled},
    },
};

/// All that the program needs of one rule set.
pub(crate) trait Game:
    GameRules + GameView + GameCommands + GameImport + GameExport + GameScreen + GameSample + GameSeats
{
}

/// What can be told from a game's data alone. Rule sets that share their data types share this.
pub(crate) trait Engine: StatsRules + DataView {}

impl Game for cortex::Cortex {}
impl Engine for cortex::CortexEngine {}
impl Game for xx24::Xx24 {}
impl Engine for xx24::Xx24 {}

impl RuleSet {
    pub const ALL: [Self; 3] = [Self::Firefly, Self::Xx24, Self::Cortex];

    pub(crate) fn game(self) -> &'static dyn Game {
        match self {
            Self::Firefly => &cortex::FIREFLY,
            Self::Cortex => &cortex::PRIME,
            Self::Xx24 => &xx24::Xx24,
        }
    }

    /// As the command line and JSON spell it.
    pub fn key(self) -> &'static str {
        self.game().key()
    }

    /// The pack that a campaign uses unless others are named. A save holds only its name.
    pub fn built_in_pack(self) -> Option<&'static PackInUse> {
        self.game().built_in_pack()
    }

    /// The text of a pack that shows how to write one.
    pub fn example_pack(self) -> Option<&'static str> {
        self.game().example_pack()
    }

    pub fn title(self) -> &'static str {
        self.game().title()
    }
}

impl Stats {
    pub(crate) fn engine(&self) -> &'static dyn Engine {
        match self {
            Self::Cortex { .. } => &cortex::CortexEngine,
            Self::Xx24 { .. } => &xx24::Xx24,
        }
    }
}

impl Event {
    /// `None` for an event that every game has.
    pub(crate) fn engine(&self) -> Option<&'static dyn Engine> {
        match self {
            Self::Cortex(_) => Some(&cortex::CortexEngine),
            Self::Xx24(_) => Some(&xx24::Xx24),
            _ => None,
        }
    }
}

impl SheetKey {
    pub fn erase(self, who: Id) -> Action {
        match self {
            Self::Cortex(key) => cortex::Action::Erase(who, key).into(),
            Self::Xx24(key) => xx24::Action::Erase(who, key).into(),
            Self::Counter(id) => Action::Clear(id),
        }
    }

    pub fn relabel(self, who: Id, name: Name) -> Action {
        match self {
            Self::Cortex(key) => cortex::Action::RenamePart(who, key, name).into(),
            Self::Xx24(key) => xx24::Action::RenamePart(who, key, name).into(),
            Self::Counter(id) => Action::RenameThing(id, name),
        }
    }
}

impl GameFields {
    /// Each game's, with nothing in them, and their labels.
    fn blanks() -> [(Self, &'static [&'static str]); 2] {
        [
            (Self::Cortex(Box::default()), cortex::pack::Fields::LABELS),
            (Self::Xx24(Box::default()), xx24::pack::Fields::LABELS),
        ]
    }

    pub(crate) fn labels() -> Vec<&'static str> {
        Self::blanks().map(|(_, labels)| labels).concat()
    }

    /// The blank fields of the game that has this label.
    pub(crate) fn with_label(label: &str) -> Option<Self> {
        Self::blanks().into_iter().find_map(|(blank, own)| own.contains(&label).then_some(blank))
    }

    pub(crate) fn is_blank(&self) -> bool {
        Self::blanks().iter().any(|(blank, _)| blank == self)
    }

    pub(crate) fn part(&self) -> &dyn GamePart {
        match self {
            Self::Cortex(fields) => &**fields,
            Self::Xx24(fields) => &**fields,
        }
    }

    pub(crate) fn read<'de, M: MapAccess<'de>>(
        &mut self,
        label: &str,
        map: &mut M,
    ) -> Result<(), M::Error> {
        match self {
            Self::Cortex(fields) => fields.read(label, map),
            Self::Xx24(fields) => fields.read(label, map),
        }
    }

    pub(crate) fn write<S: SerializeStruct>(&self, out: &mut S) -> Result<(), S::Error> {
        match self {
            Self::Cortex(fields) => fields.write(out),
            Self::Xx24(fields) => fields.write(out),
        }
    }
}
