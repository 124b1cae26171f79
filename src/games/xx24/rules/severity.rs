//! How much is at stake in a risk, and what each outcome then costs.

mod saved;

use serde::{Deserialize, Serialize};

use super::{Attempt, Consequence, Outcome, SHAKEN, pack::NameOrNothing};
use crate::table::{Name, Packs, fold, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Death,
    SeriousInjury,
    Injury,
    Other,
    /// One that a pack adds or changes. A roll and the log keep it whole, so it outlives the pack.
    OfPack(Box<SeverityRule>),
}

/// What a pack says that a bad roll leaves: a hindrance, the word "death", or "" for neither. What
/// it leaves out is as for the usual severity of that name, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeverityRule {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disaster: Option<NameOrNothing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub setback: Option<NameOrNothing>,
}

impl Severity {
    /// The mildest first.
    pub const USUAL: [Self; 4] = [Self::Other, Self::Injury, Self::SeriousInjury, Self::Death];

    pub fn word(&self) -> &str {
        match self {
            Self::Death => "death",
            Self::SeriousInjury => "serious injury",
            Self::Injury => "injury",
            Self::Other => "none",
            Self::OfPack(rule) => &rule.name,
        }
    }

    /// As the roll screen offers it.
    pub fn label(&self) -> &str {
        if *self == Self::Other { "no harm" } else { self.word() }
    }

    pub fn is_called(&self, word: &str) -> bool {
        Name::same(self.word(), word)
    }

    /// Words give a severity only by its name, alone or as in "death by vacuum" and
    /// "bite (injury)".
    pub fn is_named_by(&self, risking: &str) -> bool {
        let (text, word) = (fold(risking), fold(self.word()));
        let rest = text.trim_end_matches(['.', '!']).strip_prefix(&word);
        text.ends_with(&format!("({word})"))
            || rest.is_some_and(|it| {
                it.is_empty() || it.starts_with(" by ") || it.starts_with(" from ")
            })
    }

    pub fn consequence(&self, outcome: Outcome) -> Option<Consequence> {
        let hindrance = |name| Some(Consequence::Hindrance(Name::fixed(name)));
        match (self, outcome) {
            (_, Outcome::Success) => None,
            (Self::Death, Outcome::Disaster) => Some(Consequence::Death),
            (Self::Death, Outcome::Setback) => hindrance(MAIMED),
            (Self::SeriousInjury, Outcome::Disaster) => hindrance("Serious injury"),
            (Self::SeriousInjury, Outcome::Setback) => hindrance("Lesser injury"),
            (Self::Injury, Outcome::Disaster) => hindrance("Injury"),
            (Self::Injury, Outcome::Setback) => hindrance(SHAKEN),
            (Self::Other, outcome) => {
                Some(Consequence::Narrated { full: outcome == Outcome::Disaster })
            }
            (Self::OfPack(rule), outcome) => rule.consequence(outcome),
        }
    }
}

impl SeverityRule {
    fn consequence(&self, outcome: Outcome) -> Option<Consequence> {
        let written = if outcome == Outcome::Disaster { &self.disaster } else { &self.setback };
        let usual = Severity::USUAL.into_iter().find(|usual| usual.is_called(&self.name));
        match written.as_ref().map(NameOrNothing::name) {
            Some(Some(name)) if name.is("death") || name.is("dead") => Some(Consequence::Death),
            Some(Some(name)) => Some(Consequence::Hindrance(name.clone())),
            Some(None) => Severity::Other.consequence(outcome),
            None => usual.unwrap_or(Severity::Other).consequence(outcome),
        }
    }
}

impl Packs {
    /// What these words put at stake, with no severity set.
    pub fn severity_in(&self, risking: Option<&Name>) -> Severity {
        let named = self.severities().into_iter();
        let named =
            named.filter(|severity| risking.is_some_and(|words| severity.is_named_by(words)));
        // A pack's "death by drowning" comes before "death".
        named.max_by_key(|severity| severity.word().len()).unwrap_or(Severity::Other)
    }
}

impl Attempt {
    /// The severity that is set, as the packs now have it, or else the one that the words give.
    pub fn at_stake(&self, packs: &Packs) -> Severity {
        let Some(set) = &self.severity else { return packs.severity_in(self.risking.as_ref()) };
        let listed = packs.severities().into_iter().find(|listed| listed.is_called(set.word()));
        listed.unwrap_or_else(|| set.clone())
    }
}

/// What a setback leaves of a risk of death.
pub const MAIMED: &str = "Maimed";
