//! How much is at stake in a risk, and what each outcome then costs.

use serde::{Deserialize, Serialize};

use super::{Consequence, Outcome, SHAKEN};
use crate::rules::{Name, fold};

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
        ["death", "serious injury", "injury", "none"][self as usize]
    }

    /// The first harm to the roller in the GM's words: "death by vacuum" risks death.
    pub fn of(risking: Option<&Name>) -> Self {
        let text = risking.map(|words| fold(words).replace([',', ';'], " , ")).unwrap_or_default();
        let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | ','));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let named = |start: usize| {
            let (severity, after) = match &words[start..] {
                ["death", after @ ..] => (Self::Death, after),
                ["serious", "injury" | "injuries", after @ ..] => (Self::SeriousInjury, after),
                ["injury" | "injuries", after @ ..] => (Self::Injury, after),
                _ => return None,
            };
            (!is_anothers(&words[..start], after)).then_some(severity)
        };
        (0..words.len()).find_map(named).unwrap_or(Self::Other)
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

/// Whether the harm that stands between these words is said to be someone else's.
fn is_anothers(before: &[&str], after: &[&str]) -> bool {
    let is_ours = |word: &str| {
        matches!(
            word,
            "you"
                | "your"
                | "yourself"
                | "own"
                | "us"
                | "our"
                | "all"
                | "everyone"
                | "themselves"
                | "himself"
                | "herself"
        )
    };
    // "The hostage's slow death", but not "the drone's saw and death".
    let phrase = before.iter().rev().take_while(|word| {
        !matches!(**word, "and" | "or" | "then" | "with" | "causing" | "means" | ",")
    });
    let owner =
        phrase.take(3).find(|word| word.ends_with("'s") || word.ends_with("s'") || is_ours(word));
    let victim = match after {
        // "Death of a thousand cuts" and "death of cold" name the means.
        ["of", "cold" | "thirst" | "hunger" | "exposure" | "starvation" | "fright", ..]
        | ["of", "a", "thousand", ..] => None,
        ["of" | "to" | "for", victim, ..] => Some(victim),
        _ => None,
    };
    owner.or(victim).is_some_and(|word| !is_ours(word.trim_end_matches("'s")))
}

#[cfg(test)]
mod tests {
    use super::{Severity::*, *};

    #[test]
    fn words_give_the_severity_unless_the_harm_is_someone_elses() {
        for (words, severity) in [
            ("death by vacuum", Death),
            ("a slow death", Death),
            ("your own death", Death),
            ("death of cold", Death),
            ("death from the drone's saw", Death),
            ("the drone's saw and serious injury", SeriousInjury),
            ("the hostage’s death", Other),
            ("the miners' slow death", Other),
            ("the death of the witness", Other),
            ("serious injury to the pilot", Other),
            ("the hostage's death, or injury", Injury),
            ("arrest", Other),
        ] {
            assert_eq!(Severity::of(Name::new(words).ok().as_ref()), severity, "{words}");
        }
    }
}
