//! The words, numbers and dice of a sheet.

use serde_json::Value;

pub use crate::table::lexer::number;
use crate::table::{
    Die, Name, fold,
    lexer::{DiceTerm, Syntax, bare_words, multiplier},
};

pub fn quoted(text: &str) -> String {
    Syntax::Sheet.quote(text)
}

pub fn unquote(text: &str) -> Option<String> {
    Syntax::Sheet.unquote(text)
}

pub fn literal(text: &str) -> String {
    Syntax::Sheet.literal(text).into_owned()
}

pub fn parse_name(text: &str) -> Option<Name> {
    Name::new(&literal(text)).ok()
}

/// What stands before a colon or a dash, and what follows it.
pub fn split_head(text: &str) -> Option<(&str, &str)> {
    let is_mark = |&(at, c): &(usize, char)| {
        c == ':'
            || ("-–—=".contains(c)
                && text[..at].ends_with(' ')
                && text[at + c.len_utf8()..].starts_with(' '))
    };
    let (at, mark) = Syntax::Sheet.top_level(text).find(is_mark)?;
    Some((text[..at].trim(), text[at + mark.len_utf8()..].trim_matches([' ', '*'])))
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// The value that stands where the word does in `list`.
pub fn meaning<T, const N: usize>(word: &str, list: &str, values: [T; N]) -> Option<T> {
    values.into_iter().nth(list.split(' ').position(|it| it.eq_ignore_ascii_case(word))?)
}

/// Each object that has a list under `key`, however it is wrapped, with that list.
pub fn json_objects<'a>(json: &'a Value, key: &str) -> Vec<(&'a Value, &'a [Value])> {
    match (json, &json[key]) {
        (_, Value::Array(list)) => vec![(json, list)],
        (Value::Object(all), _) => all.values().flat_map(|it| json_objects(it, key)).collect(),
        (Value::Array(all), _) => all.iter().flat_map(|it| json_objects(it, key)).collect(),
        _ => Vec::new(),
    }
}

/// The words in lower case, without accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    bare_words(&fold(text)).map(str::to_owned).collect()
}

pub fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

/// `d8`, `D8` or `1d8`.
pub fn die(word: &str) -> Option<Die> {
    Die::with_sides(DiceTerm::parse(word).filter(|term| term.dice() == 1)?.sides)
}

/// `8`, or `8.0` from a spreadsheet.
pub fn bare_die(word: &str) -> Option<Die> {
    Die::with_sides(u16::try_from(number(word)?).ok()?).filter(|_| !word.starts_with('0'))
}

pub fn any_die(word: &str) -> Option<Die> {
    die(word).or_else(|| bare_die(word))
}

/// Also `d20` and `2d6`, which no sheet can hold.
pub fn looks_like_die(word: &str) -> bool {
    DiceTerm::parse(word).is_some()
}

/// The dice that Cortex sheets draw as numbers in a ring.
pub fn circled(c: char) -> Option<Die> {
    "④⑥⑧⑩⑫".chars().position(|it| it == c).map(|at| Die::ALL[at])
}

pub fn is_nothing(text: &str) -> bool {
    let text = fold(text.trim_matches([' ', '.', '!', '(', ')', '-', '–', '—']));
    text.is_empty()
        || text == "none yet"
        || is_among(&text, "none n/a #n/a na nil null nothing tbd description")
}

/// "All other skills", which are d4 without saying.
pub fn is_the_rest(text: &str) -> bool {
    let (words, rest) = (words(text), "other others else rest remaining untrained unlisted");
    words.iter().any(|it| is_among(it, rest))
        && words
            .iter()
            .all(|it| is_among(it, rest) || is_among(it, "all the skills everything are at is"))
}

/// The number in "x3" or "3×".
pub fn times(word: &str) -> Option<u32> {
    multiplier(word)?.parse().ok()
}
