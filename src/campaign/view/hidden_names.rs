//! Whether a text names someone who is hidden.
//!
//! Invariant: a name counts whole, in any case, or by its last word with its capital. What players
//! know as the name of someone in sight gives nobody away.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use crate::table::{Cast, Character, Name, fold};

pub struct HiddenNames {
    /// Under the last of their words.
    names: HashMap<String, Vec<HiddenName>>,
    /// Every word of the names in sight.
    in_sight: HashSet<String>,
}

struct HiddenName {
    name: Name,
    words: Vec<String>,
}

impl HiddenNames {
    pub fn of(cast: &Cast) -> Self {
        Self::throughout(cast, cast)
    }

    /// Those who are hidden after a change, unless players could see them before it.
    pub(super) fn throughout(before: &Cast, after: &Cast) -> Self {
        let is_unseen = |it: &&Character| {
            it.profile.hidden && before.get(it.id).is_none_or(|old| old.profile.hidden)
        };
        let (unseen, seen): (Vec<_>, Vec<_>) = after.iter().partition(is_unseen);
        // A name that this change brings in does not count as known, unless it is a visible GM
        // character's.
        let known = seen.into_iter().filter_map(|it| match before.get(it.id) {
            Some(old) => Some(old.name()),
            None => (!it.role().is_open()).then_some(it.name()),
        });
        let known: HashSet<Vec<String>> =
            known.filter(|_| !unseen.is_empty()).map(words_of_name).collect();
        let mut names = HashMap::<String, Vec<HiddenName>>::new();
        let forms = |name| [words_of_name(name), bare_words(name)].map(|words| (name, words));
        for (name, words) in unseen.into_iter().map(Character::name).flat_map(forms) {
            let Some(last) = words.last().filter(|_| !known.contains(&words)) else { continue };
            let namesakes = names.entry(last.clone()).or_default();
            if namesakes.iter().all(|other| other.words != words) {
                namesakes.push(HiddenName { name: name.clone(), words });
            }
        }
        Self { names, in_sight: known.into_iter().flatten().collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn named_in(&self, text: &str) -> Vec<&Name> {
        let (written, folded): (Vec<&str>, Vec<String>) =
            words(text).map(|word| (word, fold(word))).unzip();
        let mut named = Vec::new();
        for (place, word) in folded.iter().enumerate() {
            let Some(candidates) = self.names.get(word) else { continue };
            let is_telling = written[place].starts_with(char::is_uppercase)
                && word.chars().count() > 1
                && !self.in_sight.contains(word);
            let whole = candidates.iter().find(|it| folded[..=place].ends_with(&it.words));
            let name = whole.or(candidates.first().filter(|_| is_telling)).map(|it| &it.name);
            named.extend(name.filter(|name| !named.contains(name)));
        }
        named
    }
}

/// Without the number that tells namesakes apart.
fn words_of_name(name: &Name) -> Vec<String> {
    words(name.stem_and_number().0).map(fold).collect()
}

/// Without what trails a name and is seldom said: "(the mole)", ", the Knife" or "Jr".
fn bare_words(name: &Name) -> Vec<String> {
    let stem = name.stem_and_number().0;
    let mut words: Vec<String> =
        words(stem.split(['(', '[', ',']).next().unwrap_or(stem)).map(fold).collect();
    words.pop_if(|last| ["jr", "sr", "ii", "iii", "iv"].contains(&last.as_str()));
    words
}

/// "Finch's" is two words, and so is each pair of ideographs.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.unicode_words().flat_map(|word| word.split(['\'', '’', '.', ':', '_']));
    parts.filter(|part| !part.is_empty())
}
