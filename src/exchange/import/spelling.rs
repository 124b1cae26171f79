//! Names and texts as an export must write them, so that they read back the same.

use super::{
    names::{is_sentence, is_skill_name},
    syntax::{
        bare_die, circled, is_among, is_nothing, is_the_rest, looks_like_die, quoted, split_head,
        starts_small,
    },
};
use crate::table::{
    fold,
    prose::{Quotes, is_secret_label, marked_secrets},
};

/// A name as a sheet has to write it: in quotes if any of it could be taken for syntax.
pub fn spell_name(name: &str) -> String {
    let is_plain_word = |word: &str| {
        word.starts_with(char::is_alphanumeric)
            && word.chars().all(|c| c.is_alphanumeric() || "'’-!?".contains(c))
            && !word.split('-').any(|part| looks_like_die(part) || bare_die(part).is_some())
    };
    let starts_oddly = fold(name)
        .split(' ')
        .next()
        .is_some_and(|it| is_among(it, "and x o") || it.starts_with(char::is_numeric));
    let is_plain = name.split(' ').all(is_plain_word)
        && !(starts_oddly || is_nothing(name) || is_the_rest(name) || is_sentence(name))
        && !is_secret_label(name);
    if is_plain { spell_text(name) } else { quoted(name) }
}

pub fn spell_skill(name: &str) -> String {
    if is_skill_name(name) && !starts_small(name) { spell_name(name) } else { quoted(name) }
}

pub fn spell_text(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| {
            (c.is_alphanumeric() && circled(c).is_none() && c != 'Ⓟ') || " .,;:!?'’-()/".contains(c)
        })
        && !text.contains("''")
        && marked_secrets(text, Quotes::Plain).is_empty()
        && !is_secret_label(split_head(text).map_or(text, |(label, _)| label))
        && !text.ends_with(' ');
    if is_plain { text.to_owned() } else { quoted(text) }
}
