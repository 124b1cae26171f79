//! What a 2400 campaign holds besides its characters.

use serde::{Deserialize, Serialize};

use super::{Pay, Risk};
use crate::table::{
    Cast, JobOffer, Packs, RuleSet, Text, is_default, limits,
    validate::{Check, at_most},
};

/// What a 2400 campaign holds besides its characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    pub goal: Option<Text>,
    pub roll: Option<Risk>,
    #[serde(skip_serializing_if = "is_default")]
    pub work: Work,
    #[serde(skip_serializing_if = "is_srd_alone")]
    pub packs: Packs,
}

impl State {
    pub(crate) fn validate(&self, cast: &Cast) -> Check {
        at_most(self.work.offers.len(), limits::LIST, "offers")?;
        self.roll.iter().try_for_each(|risk| risk.validate(cast))
    }
}

impl Default for State {
    fn default() -> Self {
        Self { goal: None, roll: None, work: Work::default(), packs: Packs::usual(RuleSet::Xx24) }
    }
}

fn is_srd_alone(packs: &Packs) -> bool {
    *packs == Packs::usual(RuleSet::Xx24)
}

/// Where the team stands with work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    /// What the last look found, until one is taken.
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<JobOffer>,
    /// The team has had its free look in this scene, and has taken no job since.
    #[serde(skip_serializing_if = "is_default")]
    pub has_looked: bool,
    /// The job that is the goal, and what was promised for it.
    #[serde(skip_serializing_if = "is_default")]
    pub taken: Option<(JobOffer, Pay)>,
}
