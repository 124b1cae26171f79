//! Applying a trigger's pieces, at once or when the roll is settled.
//!
//! What has gone since the trigger was used is passed over, so that a piece that waits for it does
//! not block settling.

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::{
    games::cortex::rules::Source,
    table::{Id, Name, is_default},
};

/// A piece with its answers filled in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consequence {
    /// Its trigger's name, or that of the trait whose die it adds.
    pub label: Name,
    pub bearer: Id,
    /// Who gets what is taken from the bearer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recipient: Option<Id>,
    pub piece: Piece,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Source>,
}
