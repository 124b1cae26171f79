//! From the things that a roller names to the dice in their hand.

use serde::{Deserialize, Serialize};

use super::{DieChange, TriggerUse, Who};
use crate::table::{Die, Id, Mark, Name, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pool {
    pub who: Who,
    pub picks: Vec<PoolItem>,
    /// Triggers that are used as part of the same action.
    pub triggers: Vec<TriggerUse>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolItem {
    pub source: DieSource,
    pub changes: Vec<DieChange>,
    /// A distinction taken at d4, for a point.
    pub at_d4: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DieSource {
    Bare(Die),
    Difficulty(Die),
    Scene(Id),
    /// All the dice of a named pool.
    Pool(Id),
    /// One that a whole sheet leaves out is rolled untrained.
    Trait(Id, Name),
    Asset(Id, Name),
    Complication(Id, Name),
    Extra(Id),
    /// One that a trigger adds.
    Granted(Id, Name, Die),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoolDie {
    pub die: Die,
    pub label: DieLabel,
    /// A distinction at d4, which earned a point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paid: bool,
    /// A 2 on it is a jinx too. That holds for all of a pool or none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twos: bool,
    /// A further trait of its set, which cost a point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_bought: bool,
    /// It is kept out of the total, for the effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_effect: bool,
}

/// What a die stands for. Names are copied with their owner's id, so that they can be redacted
/// later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DieLabel {
    Bare,
    Difficulty,
    Scene(Mark, Name),
    Pool(Mark, Name),
    Trait(Id, Name),
    Complication(Id, Name),
    Extra(Id),
}

impl From<DieSource> for PoolItem {
    fn from(source: DieSource) -> Self {
        Self { source, changes: Vec::new(), at_d4: false }
    }
}

impl PoolDie {
    pub(super) fn new(die: Die, label: DieLabel) -> Self {
        Self { die, label, paid: false, twos: false, is_bought: false, is_effect: false }
    }

    /// The lowest face that is no jinx.
    pub(super) fn lowest_face(pool: &[Self]) -> u16 {
        if pool.iter().any(|it| it.twos) { 3 } else { 2 }
    }
}

impl DieLabel {
    /// Whoever put this die in by taking part: not the bearer of a complication.
    pub fn lender(&self) -> Option<Id> {
        match self {
            Self::Trait(who, _) | Self::Extra(who) => Some(*who),
            _ => None,
        }
    }
}
