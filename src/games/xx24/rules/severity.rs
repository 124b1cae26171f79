//! How much is at stake in a risk, and what each outcome then costs.

mod saved;

use serde::{Deserialize, Serialize};

use super::{Consequence, Outcome, SHAKEN};
use crate::table::{Name, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Death,
    SeriousInjury,
    Injury,
    Other,
}

impl Severity {
    pub const ALL: [Self; 4] = [Self::Death, Self::SeriousInjury, Self::Injury, Self::Other];

    pub fn word(self) -> &'static str {
        match self {
            Self::Death => "death",
            Self::SeriousInjury => "serious injury",
            Self::Injury => "injury",
            Self::Other => "none",
        }
    }

    /// What words say with no severity set: only its name, alone or as in "death by vacuum" and
    /// "bite (injury)".
    pub fn of(risking: Option<&Name>) -> Self {
        let text = risking.map(|words| fold(words)).unwrap_or_default();
        let is_named = |severity: &Self| {
            let is_tagged = text.ends_with(&format!("({})", severity.word()));
            let rest = text.trim_end_matches(['.', '!']).strip_prefix(severity.word());
            is_tagged
                || rest.is_some_and(|it| {
                    it.is_empty() || it.starts_with(" by ") || it.starts_with(" from ")
                })
        };
        Self::ALL.into_iter().find(is_named).unwrap_or(Self::Other)
    }

    pub fn consequence(self, outcome: Outcome) -> Option<Consequence> {
        let hindrance = |name| Some(Consequence::Hindrance(Name::fixed(name)));
        match (self, outcome) {
            (_, Outcome::Success) => None,
            (Self::Death, Outcome::Disaster) => Some(Consequence::Death),
            (Self::Death, Outcome::Setback) => hindrance(super::MAIMED),
            (Self::SeriousInjury, Outcome::Disaster) => hindrance("Serious injury"),
            (Self::SeriousInjury, Outcome::Setback) => hindrance("Lesser injury"),
            (Self::Injury, Outcome::Disaster) => hindrance("Injury"),
            (Self::Injury, Outcome::Setback) => hindrance(SHAKEN),
            (Self::Other, outcome) => {
                Some(Consequence::Told { full: outcome == Outcome::Disaster })
            }
        }
    }
}
