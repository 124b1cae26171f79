//! A scene that waits while the party is split.

use serde::{Deserialize, Serialize};

use super::{Id, Name, SceneState, is_default, list::keyed};

/// A scene as it was left. It takes a fresh id each time, so the longest waiting is listed first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaitingScene {
    pub id: Id,
    pub title: Name,
    /// Seconds into play at which it was left.
    pub since: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub setting: SceneState,
}

keyed!(WaitingScene);
