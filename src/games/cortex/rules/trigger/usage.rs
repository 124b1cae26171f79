//! One use of a trigger, with the answers to its questions.

use std::collections::BTreeMap;

use super::{HoldingKind, Slot, Way};
use crate::table::{Id, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TriggerUse {
    pub who: Id,
    pub name: Name,
    pub answers: Answers,
}

impl TriggerUse {
    pub fn new(who: Id, name: Name) -> Self {
        Self { who, name, answers: Answers::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// A place among the trigger's ways.
    pub way: Option<usize>,
    pub whom: Option<Id>,
    pub names: BTreeMap<Slot, Name>,
    /// The place of the die to reroll; with none, it is the lowest.
    pub die: Option<usize>,
}

/// The next thing that a trigger has to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    Way(Vec<Way>),
    Whom(Vec<Id>),
    /// One of the things that `bearer` has.
    Pick {
        slot: Slot,
        kind: HoldingKind,
        bearer: Id,
        among: Vec<Name>,
    },
    /// Any name. With a `usual` one, it need not be answered.
    Name {
        slot: Slot,
        kind: HoldingKind,
        bearer: Id,
        usual: Option<Name>,
    },
}
