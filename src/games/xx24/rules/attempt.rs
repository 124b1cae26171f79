//! What a character sets out to do, before any dice.

use super::Severity;
use crate::table::{Id, Name};

/// A roll as the GM describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub who: Id,
    pub skill: Option<Name>,
    pub hindered: bool,
    pub aid: Vec<Aid>,
    pub risking: Option<Name>,
    pub against: Option<Id>,
    pub battle: bool,
    pub severity: Option<Severity>,
}

impl Attempt {
    pub fn new(who: Id) -> Self {
        Self {
            who,
            skill: None,
            hindered: false,
            aid: Vec::new(),
            risking: None,
            against: None,
            battle: false,
            severity: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aid {
    /// Circumstances, or the roller's item of this name.
    Help(Option<Name>),
    /// A function of the players' ship, which helps as circumstances do.
    Function(Id, Name),
    /// The roller's die of this name, from a pack.
    PackDie(Name),
    Ally {
        who: Id,
        skill: Option<Name>,
        hindered: bool,
    },
}
