//! Sentences around the GM's own words for a risk or a hindrance.
//!
//! Invariant: the words are never changed. They may be a thing, a state or a whole clause, so they
//! are set apart unless they can only be one of those.

use crate::{
    games::xx24::{Basis, MAIMED, Risk, SHAKEN},
    table::{Id, fold, with_article},
};

/// Whether the words can follow "risks": "death by vacuum" can, and "the alarm goes off" cannot.
pub fn is_noun(words: &str) -> bool {
    let folded = fold(words);
    let words: Vec<&str> = folded.split_whitespace().collect();
    let harm = words.strip_prefix(&["serious"]).unwrap_or(&words);
    match (&words[..], harm) {
        ([_] | ["a" | "an" | "the", _] | ["being" | "getting" | "losing", ..], _) => true,
        // A severity, and then the GM's words in brackets.
        ([_, next, ..], _) if next.starts_with('(') && folded.ends_with(')') => true,
        (["something", "unseen"], _) | (_, ["injury"]) => true,
        (_, ["death" | "injury", next, ..]) => {
            matches!(*next, "by" | "from" | "of" | "to" | "in") || next.starts_with('(')
        }
        _ => false,
    }
}

/// "risking death", or "the risk: the alarm goes off".
pub fn risking(words: &str) -> String {
    if is_noun(words) { format!("risking {words}") } else { format!("the risk: {words}") }
}

/// "a risk (the alarm goes off)".
pub fn a_risk(words: Option<&str>) -> String {
    words.map_or("a risk".to_owned(), |words| format!("a risk ({words})"))
}

/// What is said of someone who gets this hindrance: "is Shaken", "takes an injury".
pub fn hindered(name: &str) -> String {
    let folded = fold(name);
    let numbered = folded.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    let is_again = numbered.is_some();
    match numbered.map_or(folded.as_str(), |(stem, _)| stem) {
        it @ ("injury" | "serious injury" | "lesser injury") => match is_again {
            true => format!("takes another {it}"),
            false => format!("takes {}", with_article(it)),
        },
        it if is_again && it == fold(MAIMED) => format!("is {MAIMED} again"),
        it if it == fold(SHAKEN) || it.starts_with(&fold(MAIMED)) => format!("is {name}"),
        _ => format!("takes the hindrance {name}"),
    }
}

pub const SHARED_RISK: &str = "You share the risk";

/// The place of the die that `helper` has in someone else's risk, and its name.
pub fn lent_die(risk: &Risk, helper: Id) -> Option<(usize, String)> {
    let place = (0..risk.dice.len()).find(|&place| risk.helper_at(place) == Some(helper))?;
    let lent = &risk.dice[place];
    Some(match &lent.basis {
        Basis::Skill(skill) => (place, format!("{skill} {}", lent.die)),
        _ => (place, format!("a {}", lent.die)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_never_follows_risking() {
        for words in ["death", "Serious Injury", "death by vacuum", "an alarm", "being seen"] {
            assert_eq!(risking(words), format!("risking {words}"));
        }
        for words in ["the patient dies", "death comes for us", "you fall", "the man on duty wakes"]
        {
            assert_eq!(risking(words), format!("the risk: {words}"));
        }
    }
}
