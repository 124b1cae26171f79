//! A named number that the team or a character keeps.

use serde::{Deserialize, Serialize};

use super::{Id, Name, is_default, limits, list::keyed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub id: Id,
    /// `None` for the team.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    pub name: Name,
    pub value: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl Counter {
    /// The least and the most that it can be.
    pub fn bounds(&self) -> (i32, i32) {
        (self.min.unwrap_or(-limits::COUNT), self.max.unwrap_or(limits::COUNT))
    }
}

keyed!(Counter);
