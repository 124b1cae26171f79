//! A die that belongs to a scene.

use serde::{Deserialize, Serialize};

use super::{Die, Id, Name, is_default, list::keyed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneTrait {
    pub id: Id,
    pub name: Name,
    pub die: Die,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

keyed!(SceneTrait);
