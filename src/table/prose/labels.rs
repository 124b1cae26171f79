//! The words that say that something is for the GM. They only ever keep more back.

use crate::table::lexer::bare_words;

const GAME_MASTERS: [&str; 7] =
    ["gm", "dm", "mc", "keeper", "referee", "gamemaster", "storyteller"];
const SECRETS: [&str; 5] = ["secret", "secrets", "spoiler", "spoilers", "private"];
const ASIDES: [&str; 10] =
    ["note", "notes", "hidden", "truth", "twist", "todo", "reminder", "aside", "ooc", "me"];
const FILLERS: [&str; 10] =
    ["for", "the", "to", "self", "s", "my", "only", "eyes", "info", "information"];
const SPOKEN_CALLOUTS: [&str; 6] = ["quote", "cite", "read", "aloud", "readaloud", "read-aloud"];

pub fn is_game_master(word: &str) -> bool {
    is_among(word, &GAME_MASTERS)
}

/// Whether a label with this word in it is for the GM.
pub fn is_private(word: &str) -> bool {
    is_game_master(word) || is_among(word, &SECRETS) || is_among(word, &ASIDES)
}

/// Whether these words say that something is for the GM, and say nothing else.
pub fn is_mark(text: &str) -> bool {
    bare_words(text).all(|word| is_private(word) || is_among(word, &FILLERS))
        && bare_words(text).any(is_private)
}

/// Whether a label on a sheet or a roll table is a mark: "Secrets" or "GM only", but not "Secret
/// Agent". There "Twist" heads a column and "The Storyteller" is a name, so neither is enough alone.
pub fn is_secret_label(text: &str) -> bool {
    let is_for_game_master = || {
        bare_words(text).any(is_game_master)
            && bare_words(text)
                .any(|word| is_among(word, &ASIDES) || is_among(word, &["only", "eyes"]))
    };
    text.len() <= 24
        && !text.starts_with('"')
        && is_mark(text)
        && (mentions_secret(text) || is_for_game_master())
}

pub fn mentions_secret(text: &str) -> bool {
    bare_words(text).any(|word| is_among(word, &SECRETS) || is_among(word, &["gm", "dm", "keeper"]))
}

/// Whether a sentence or a bracket opens with a label such as "GM:", "Keeper note:" or "Secret:".
pub fn has_game_masters_label(text: &str) -> bool {
    let mut labels = text
        .match_indices(':')
        .filter_map(|(colon, _)| text[..colon].rsplit(['(', '[', '.', '!', '?', ':', '\n']).next());
    let is_sure = |word: &str| is_game_master(word) || is_among(word, &SECRETS);
    labels.any(|label| is_mark(label) && bare_words(label).any(is_sure))
}

/// How much is the GM's, if a text starts by naming them. "Keeper" may mean the GM, or only
/// someone's job.
pub fn addressed_to_game_master(text: &str, is_emphasised: bool) -> Option<Reach> {
    let first = bare_words(text).next()?;
    let is_sure = ["GM", "DM"].contains(&first)
        || ["Game Master", "Dungeon Master"].iter().any(|title| text.starts_with(title));
    (is_sure || is_game_master(first)).then_some(())?;
    let line = text.split(['\n', '.', ',']).next()?;
    let next = bare_words(line).skip(1).find(|word| *word != "s").unwrap_or_default();
    if is_among(next, &["only", "eyes"]) {
        return Some(Reach::Paragraph);
    }
    (is_sure || is_emphasised || is_among(next, &["note", "notes", "info", "tip"]))
        .then_some(Reach::WhatFollows)
}

pub enum Reach {
    Paragraph,
    WhatFollows,
}

pub fn is_spoken_callout(kind: &str) -> bool {
    is_among(kind.split('|').next().unwrap_or(kind), &SPOKEN_CALLOUTS)
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|it| it.eq_ignore_ascii_case(word))
}
