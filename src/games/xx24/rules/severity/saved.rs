//! From the risks of any save format to today's.
//!
//! Formats 1 and 2 left out a severity that the GM had not set, and guessed it from anywhere in the
//! risk's words. A saved risk keeps the harm that it had then.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Severity;
use crate::{
    games::xx24::rules::{Event, Risk},
    table::{Name, fold},
};

impl<'de> Deserialize<'de> for Risk {
    fn deserialize<D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        let mut risk = Self::deserialize(saved)?;
        risk.severity.get_or_insert_with(|| as_guessed(risk.risking.as_ref()));
        Ok(risk)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        let mut event = Self::deserialize(saved)?;
        if let Self::Warned { severity, risking, .. } = &mut event {
            severity.get_or_insert_with(|| as_guessed(risking.as_ref()));
        }
        Ok(event)
    }
}

// With `remote = "Self"` the derives make plain functions, which the traits have to call.
impl Serialize for Risk {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

/// The first harm in the words that is not someone else's.
fn as_guessed(risking: Option<&Name>) -> Severity {
    let text = risking.map(|words| fold(words).replace([',', ';'], " , ")).unwrap_or_default();
    let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | ','));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let named = |start: usize| {
        let (severity, after) = match &words[start..] {
            ["death", after @ ..] => (Severity::Death, after),
            ["serious", "injury" | "injuries", after @ ..] => (Severity::SeriousInjury, after),
            ["injury" | "injuries", after @ ..] => (Severity::Injury, after),
            _ => return None,
        };
        (!is_anothers(&words[..start], after)).then_some(severity)
    };
    (0..words.len()).find_map(named).unwrap_or(Severity::Other)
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
    fn an_old_risk_keeps_the_harm_that_its_words_gave() {
        for (words, harm) in [
            ("a slow death", Death),
            ("death of cold", Death),
            ("the drone's saw and serious injury", SeriousInjury),
            ("the hostage's death, or injury", Injury),
            ("the death of the witness", Other),
            ("arrest", Other),
        ] {
            let fields = format!("who: \"#1\", dice: [], risking: Some({words:?}), battle: false");
            let risk: Risk = ron::from_str(&format!("({fields})")).unwrap();
            assert_eq!(*risk.severity(), harm, "{words}");
            let event: Event = ron::from_str(&format!("Warned({fields})")).unwrap();
            assert!(matches!(event, Event::Warned { severity, .. } if severity == Some(harm)));
        }
    }
}
