//! What a trigger leaves in force, and for how long.
//!
//! Invariant: a boost changes dice as they are picked up, and never the sheet.

use serde::{Deserialize, Serialize};

use super::{Duration, Modifier, trigger::SavedBoost};
use crate::table::{Id, Name, is_default};

/// What stands for the name of a GM character's trigger, where players may come to read it.
pub(super) const UNNAMED_TRIGGER: &str = "Trigger";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedBoost")]
pub struct Boost {
    /// The die that it changes or adds. One that is about no die has its trigger's name.
    pub name: Name,
    pub change: Modifier,
    pub lasts: Duration,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
}

/// The trigger that an effect comes from, and ends with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub trigger: Name,
    /// Whose trigger it is, if not the bearer's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    /// It is a GM character's, which players may not read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_secret: bool,
    /// The effect is not what the trigger is used for, so it may be used again meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_price: bool,
}

impl Source {
    pub fn own(trigger: Name) -> Self {
        Self { trigger, owner: None, is_secret: false, is_price: false }
    }

    /// Whether an effect on `bearer` comes from this trigger of `owner`'s.
    pub(super) fn is(source: &Option<Self>, bearer: Id, owner: Id, trigger: &Name) -> bool {
        source
            .as_ref()
            .is_some_and(|it| it.owner.unwrap_or(bearer) == owner && it.trigger.is(trigger))
    }
}

/// "effect on Fight", for the log.
pub(super) fn effect_name(preposition: &str, name: &Name) -> Name {
    Name::new(&format!("effect {preposition} {name}")).unwrap_or(Name::fixed("effect"))
}
