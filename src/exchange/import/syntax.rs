//! Quotes, brackets and dice as sheets spell them.
//!
//! Invariant: text in double quotes is taken as it stands, so what is spelt here reads back.

use super::*;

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
        && !secrets::is_label(name);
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
        && secrets::cut(text, Quotes::Plain).1.is_empty()
        && !secrets::is_label(split_head(text).map_or(text, |(label, _)| label))
        && !text.ends_with(' ');
    if is_plain { text.to_owned() } else { quoted(text) }
}

/// In double quotes, with JSON's escapes.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\u{A0}', "\\u00a0").replace('\u{202F}', "\\u202f")
}

pub fn unquote(text: &str) -> Option<String> {
    let whole = quotation(text).filter(|&length| length == text.len())?;
    Some(serde_json::from_str(text).unwrap_or_else(|_| text[1..whole - 1].to_owned()))
}

pub fn literal(text: &str) -> String {
    unquote(text.trim()).unwrap_or_else(|| text.trim().to_owned())
}

pub fn parse_name(text: &str) -> Option<Name> {
    Name::new(&literal(text)).ok()
}

/// The length of a leading quotation, if it closes.
pub fn quotation(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    text.strip_prefix('"')?.find(closes).map(|end| end + 2)
}

/// The characters outside quotes. One opens only at the start of a word, unlike in `12" Pipe`.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut resume, mut previous) = (0, ' ');
    text.char_indices().filter(move |&(at, c)| {
        let before = replace(&mut previous, c);
        if at >= resume && !before.is_alphanumeric() && before != '\\' {
            resume = quotation(&text[at..]).map_or(resume, |length| at + length);
        }
        at >= resume
    })
}

/// The characters outside quotes and brackets, and the outermost brackets themselves.
pub fn top_level(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    unquoted(text).filter(move |&(_, c)| {
        let before = depth;
        depth = (depth + usize::from("([".contains(c))).saturating_sub(")]".contains(c).into());
        before.min(depth) == 0
    })
}

/// What stands before a colon or a dash, and what follows it.
pub fn split_head(text: &str) -> Option<(&str, &str)> {
    let is_mark = |&(at, c): &(usize, char)| {
        c == ':'
            || ("-–—=".contains(c)
                && text[..at].ends_with(' ')
                && text[at + c.len_utf8()..].starts_with(' '))
    };
    let (at, mark) = top_level(text).find(is_mark)?;
    Some((text[..at].trim(), text[at + mark.len_utf8()..].trim_matches([' ', '*'])))
}

/// The text between any of the one-byte `marks`.
pub fn split_at<'a>(text: &'a str, marks: &str) -> impl Iterator<Item = &'a str> {
    let ends = top_level(text).filter(|&(_, c)| marks.contains(c)).map(|(at, _)| at);
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| text[replace(&mut start, end + 1)..end].trim())
}

pub fn pieces(text: &str) -> Vec<&str> {
    split_at(text, ",;").filter(|it| !it.is_empty()).collect()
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
    fold(text)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

pub fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

/// `d8`, `D8` or `1d8`.
pub fn die(word: &str) -> Option<Die> {
    bare_die(word.strip_prefix('1').unwrap_or(word).strip_prefix(['d', 'D'])?)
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
    let digits = |text: &str| text.chars().all(char::is_numeric);
    word.split_once(['d', 'D']).is_some_and(|it| digits(it.0) && digits(it.1) && !it.1.is_empty())
}

/// The dice that Cortex sheets draw as numbers in a ring.
pub fn circled(c: char) -> Option<Die> {
    "④⑥⑧⑩⑫".chars().position(|it| it == c).map(|at| Die::ALL[at])
}

/// A whole number, which a spreadsheet may have written as `3.00` or `1,000`.
pub fn number(word: &str) -> Option<u32> {
    let word = &*fold(word);
    let word = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| word.strip_suffix(zeros))
        .unwrap_or(word);
    let is_grouped = word.split([',', ' ']).skip(1).all(|it| it.len() == 3);
    word.replace([',', ' '], "")
        .parse()
        .ok()
        .filter(|_| is_grouped && word.starts_with(char::is_numeric))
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

pub fn excerpt(text: &str) -> String {
    let line = clean(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().count() > 100 { line.chars().take(99).chain(['…']).collect() } else { line }
}

/// The number in "x3" or "3×".
pub fn times(word: &str) -> Option<u32> {
    let marks = ['x', 'X', '×'];
    word.strip_prefix(marks).or(word.strip_suffix(marks))?.trim().parse().ok()
}
