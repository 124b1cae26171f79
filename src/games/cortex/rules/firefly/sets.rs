//! The sets of Firefly's rulebook, for the code that is Firefly's own. The engine goes by what
//! the rulebook says of a set, and never by these.

use serde::Deserialize;

use crate::{
    games::cortex::rules::{Rulebook, TraitSet},
    table::Name,
};

/// In the rulebook's order. Formats 1 and 2 saved a trait's set as one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum FireflySet {
    Attribute,
    Skill,
    Specialty,
    Distinction,
    Signature,
    /// Free-form, as a minor character has.
    Trait,
}

impl FireflySet {
    pub const ALL: [Self; 6] = [
        Self::Attribute,
        Self::Skill,
        Self::Specialty,
        Self::Distinction,
        Self::Signature,
        Self::Trait,
    ];

    pub fn rules(self) -> &'static TraitSet {
        &Rulebook::firefly().sets[self as usize]
    }

    pub fn named(set: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.rules().name.is(set))
    }
}

impl From<FireflySet> for Name {
    fn from(set: FireflySet) -> Self {
        set.rules().name.clone()
    }
}

/// One of Firefly's attributes or skills with its capital, whichever way it was typed.
pub fn standard_spelling(name: &str) -> Option<(FireflySet, Name)> {
    let (set, name) = Rulebook::firefly().listed(name)?;
    Some((FireflySet::named(&set.name)?, name.clone()))
}
