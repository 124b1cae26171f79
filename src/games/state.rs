//! The enums that are built from the shared types: a game's state, its actions, and its part of a
//! view.

use serde::{Deserialize, Serialize};

use super::{RuleSet, cortex, xx24};
use crate::table::{Id, Packs};

/// What a campaign holds that is its game's own, besides the characters' stats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameState {
    #[serde(alias = "Firefly")]
    Cortex(Box<cortex::State>),
    Xx24(Box<xx24::State>),
}

/// What a waiting scene keeps of the state. It is saved without a variant, as only one game has any.
pub type SceneState = cortex::Setting;

#[derive(Clone, Debug, PartialEq)]
pub enum GameAction {
    Cortex(cortex::Action),
    Xx24(xx24::Action),
}

/// Names one line of a sheet to its game's rules.
#[derive(Clone, Debug, PartialEq)]
pub enum SheetKey {
    Cortex(cortex::SheetKey),
    Xx24(xx24::SheetKey),
    /// In any game.
    Counter(Id),
}

/// A roll's numbers, for scripts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figures {
    Cortex { tally: cortex::Score, opportunities: usize },
    Xx24 { highest: Option<u16>, outcome: Option<xx24::Outcome> },
}

/// What a game's own commands and menus need to know, besides what a view shows.
#[derive(Clone, Debug, PartialEq)]
pub enum GameControls {
    Cortex(Box<cortex::view::Known>),
    Xx24(xx24::view::WorkView),
}

impl GameState {
    pub fn rules(&self) -> RuleSet {
        match self {
            Self::Cortex(table) => table.rules(),
            Self::Xx24(_) => RuleSet::Xx24,
        }
    }

    pub fn packs(&self) -> &Packs {
        match self {
            Self::Cortex(table) => &table.packs,
            Self::Xx24(table) => &table.packs,
        }
    }

    pub(crate) fn packs_mut(&mut self) -> &mut Packs {
        match self {
            Self::Cortex(table) => table.packs.packs_mut(),
            Self::Xx24(table) => &mut table.packs,
        }
    }
}
