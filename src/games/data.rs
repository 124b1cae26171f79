//! The enums that the shared types are built from: which game is played, a character's numbers in
//! it, and why it refused an action.

use serde::{Deserialize, Serialize};

use super::{cortex, xx24};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleSet {
    Firefly,
    Xx24,
    /// Cortex Prime.
    Cortex,
}

/// A sheet changes seldom and a standing with every roll, so history records them apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Stats {
    #[serde(alias = "Firefly")]
    Cortex {
        #[serde(default)]
        sheet: cortex::Sheet,
        #[serde(default)]
        standing: cortex::Standing,
    },
    Xx24 {
        #[serde(default)]
        sheet: xx24::Sheet,
        #[serde(default)]
        standing: xx24::Standing,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameRefusal {
    Cortex(cortex::Refusal),
    Xx24(xx24::Refusal),
}

impl GameRefusal {
    /// The open roll could be settled if one more thing were known of a total that was called out.
    pub fn awaits_a_called_die(&self) -> bool {
        matches!(self, Self::Cortex(cortex::Refusal::NeedsHighest { .. }))
    }
}

/// A pack's fields that are one game's own. No two games have a field of one label, so a pack's
/// labels tell its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameFields {
    Cortex(Box<cortex::pack::Fields>),
    Xx24(Box<xx24::pack::Fields>),
}
