//! What is the GM's on a sheet or in a roll table. Brackets, labels and HTML carry the sheet itself
//! there, so only a comment, a spoiler or what is labelled as secret counts.

use std::ops::Range;

use super::{
    enclosures,
    labels::{is_secret_label, mentions_secret},
};
use crate::table::lexer::{CURLY_QUOTES, Syntax};

const HIDING: [&str; 5] = ["%%", "<!--", "[spoiler]", "<details", "<section"];

/// Whether straight quotes keep a mark from counting, as they do on a sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Quotes {
    Exact,
    Plain,
}

/// In order. One that never closes runs to the end of the text.
pub fn marked_secrets(text: &str, quotes: Quotes) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::<Range<usize>>::new(), 0);
    for line in text.split('\n') {
        // Curly quotes are speech, which may well have a remark in it. Each is three bytes long.
        let straight = line.replace(CURLY_QUOTES, "   ");
        let open: Vec<_> = match quotes {
            Quotes::Exact => Syntax::Sheet.unquoted(&straight).collect(),
            Quotes::Plain => line.char_indices().collect(),
        };
        for (at, _) in open.into_iter().filter(|&(_, c)| "%<>[(|DGKMPRS".contains(c)) {
            let resume = found.last().map_or(0, |last| last.end);
            if start + at >= resume
                && let Some(length) = secret(&line[..at], &line[at..], &text[start + at..])
            {
                found.push(start + at..start + at + length);
            }
        }
        start += line.len() + 1;
    }
    found
}

/// The length of a secret that starts after `before`. `line` is as much of `rest` as is on its line.
fn secret(before: &str, line: &str, rest: &str) -> Option<usize> {
    let starts =
        |mark: &str| line.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    let starts_word = before.is_empty() || before.ends_with(' ');
    let near = &line[..line.floor_char_boundary(40)];
    let is_labelled = || near.split_once(':').is_some_and(|(label, _)| is_secret_label(label));
    let through = |closing| Some(rest.find(closing).map_or(rest.len(), |at| at + 1));
    let is_enclosure = match line.chars().next()? {
        // In a table, two bars are an empty cell.
        '|' => {
            starts("||")
                && starts_word
                && !line[2..].starts_with([' ', '|'])
                && line[2..].contains("||")
        }
        '>' => starts(">!") && starts_word && !starts(">!["),
        // A forum's spoiler with a title may only be folding a long sheet away.
        '[' if starts("[spoiler=") => mentions_secret(near.split(']').next()?.get(9..)?),
        '(' if is_labelled() => return through(')'),
        '[' if is_labelled() => return through(']'),
        'A'..='Z' if starts_word && is_labelled() && starts_remark(before) => {
            // A quoted cell keeps its closing quote, and any cell its bar.
            let is_quoted = before.matches('"').count() % 2 == 1;
            return Some(line.find(if is_quoted { '"' } else { '|' }).unwrap_or(line.len()));
        }
        _ => HIDING.into_iter().any(starts),
    };
    is_enclosure.then(|| enclosures::length(before, rest))
}

/// Whether what follows this much of a line is added to something, as in "A knife. GM: poisoned".
fn starts_remark(before: &str) -> bool {
    let is_indent = !before.is_empty() && before.trim_start().is_empty();
    let has_ended = before.trim_end().ends_with(['.', '!', '?', ';', '-', '–', '—']);
    is_indent || has_ended && before.contains(char::is_alphabetic)
}
