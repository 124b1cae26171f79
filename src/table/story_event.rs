//! The events of the story's frame.

use serde::{Deserialize, Serialize};

use super::{Id, Mark, Name, Picture, Text, is_default};

/// What happens between scenes, and to what is written in them. The journal stores these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum StoryEvent {
    /// These have gone to the scene that has just begun.
    Split {
        who: Vec<Id>,
    },
    Cut {
        title: Name,
    },
    Moved {
        who: Id,
        title: Name,
    },
    /// No player's character is left in it.
    Ended {
        title: Name,
    },
    /// A scene's text to read aloud.
    Read {
        mark: Mark,
        text: Text,
    },
    Found {
        mark: Mark,
        text: Text,
    },
    Unfound {
        text: Text,
    },
    Wrote {
        title: Name,
    },
    HandedOut {
        mark: Mark,
        title: Name,
        text: Option<Text>,
        #[serde(default, skip_serializing_if = "is_default")]
        picture: Option<Picture>,
    },
    /// A scene's picture is shown.
    Pictured {
        mark: Mark,
        picture: Picture,
    },
    TookDown,
    Wrapped {
        title: Name,
    },
}
