//! How a line of the log is known, and what has been changed of it since.

use serde::{Deserialize, Serialize};

use super::{Id, Name, Text, is_default, list::keyed};

/// Ties an event to the note, roll or tracker that it is about, and says whether that
/// was secret then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub id: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

/// A later word on every log line with this id's [`Mark`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    pub id: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub struck: bool,
}

/// What parts of a GM character's sheet used to be called, each with its name now. An old name may
/// be the very thing that the new one hides, so players read the new one all through the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Renames {
    pub id: Id,
    pub parts: Vec<(Name, Name)>,
}

keyed!(Amendment, Renames);
