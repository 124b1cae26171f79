//! What the writer of a sheet or a table marked as not for everyone's eyes.

use super::*;

/// Each opening mark and its closing one. One that never closes runs to the end of the text.
const MARKS: [(&str, &str); 5] = [
    ("%%", "%%"),
    ("<!--", "-->"),
    ("[spoiler]", "[/spoiler]"),
    ("<details", "</details>"),
    ("<section", "</section>"),
];
const PRIVATE: &str = "secret secrets spoiler spoilers private gm dm keeper";
const BESIDE: &str = "only note notes info eyes for the s";

/// Whether double quotes keep a mark from counting, as they do on a sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Quotes {
    Exact,
    Plain,
}

/// "Secrets" or "GM only", but not "Secret Agent".
pub fn is_label(text: &str) -> bool {
    text.len() <= 24
        && !text.starts_with('"')
        && is_mentioned(text)
        && words(text).iter().all(|word| is_among(word, PRIVATE) || is_among(word, BESIDE))
}

pub fn is_mentioned(text: &str) -> bool {
    words(text).iter().any(|word| is_among(word, PRIVATE))
}

/// The text without its comments and spoilers, and those. The lines keep their numbers.
pub fn cut(text: &str, quotes: Quotes) -> (String, Vec<SourceLine>) {
    let (mut shown, mut asides, mut closing) = (Vec::new(), Vec::new(), None);
    for (number, mut rest) in (1..).zip(text.split('\n')) {
        let mut line = String::new();
        while !rest.is_empty() {
            let opened = closing.map(|mark| (0, 0, mark)).or_else(|| opening(rest, quotes));
            let Some((start, inside, mark)) = opened else { break };
            let end = find_mark(&rest[inside..], mark).map(|at| inside + at + mark.len());
            closing = end.is_none().then_some(mark);
            let end = end.unwrap_or(rest.len());
            line += rest[..start].trim_end_matches(' ');
            asides.push(SourceLine { number, ..Default::default() }.saying(&rest[start..end]));
            rest = &rest[end..];
        }
        shown.push(line + rest);
    }
    (shown.join("\n"), asides)
}

/// Where the line's first aside starts, where its mark ends, and the mark that closes it.
fn opening(line: &str, quotes: Quotes) -> Option<(usize, usize, &'static str)> {
    let marked = |(at, first): (usize, char)| {
        let rest = Some(&line[at..]).filter(|_| "%<>[(|DGKPS".contains(first))?;
        let starts_word = at == 0 || line[..at].ends_with(' ');
        let starts =
            |mark: &str| rest.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
        let near = &rest[..rest.floor_char_boundary(40)];
        let is_labelled = || near.split_once(':').is_some_and(|(label, _)| is_label(label));
        let (opening, closing) = match first {
            // In a table, two bars are an empty cell.
            '|' if starts("||")
                && starts_word
                && !rest[2..].starts_with([' ', '|'])
                && rest[2..].contains("||") =>
            {
                ("||", "||")
            }
            '>' if starts(">!") && starts_word && !starts(">![") => (">!", "!<"),
            // A forum's spoiler with a title may only be folding a long sheet away.
            '[' if starts("[spoiler=") && is_mentioned(near.split(']').next()?.get(9..)?) => {
                ("[", "[/spoiler]")
            }
            '(' if is_labelled() => ("(", ")"),
            '[' if is_labelled() => ("[", "]"),
            'A'..='Z' if starts_word && is_labelled() && starts_remark(&line[..at]) => {
                // A quoted cell keeps its closing quote, and any cell its bar.
                let is_quoted = line[..at].matches('"').count() % 2 == 1;
                let length = rest.find(if is_quoted { '"' } else { '|' }).unwrap_or(rest.len());
                return Some((at, at + length, ""));
            }
            _ => MARKS.into_iter().find(|(opening, _)| starts(opening))?,
        };
        Some((at, at + opening.len(), closing))
    };
    match quotes {
        Quotes::Exact => unquoted(line).find_map(marked),
        Quotes::Plain => line.char_indices().find_map(marked),
    }
}

/// Whether what follows this much of a line is added to something, as in "A knife. GM: poisoned".
fn starts_remark(before: &str) -> bool {
    let is_indent = !before.is_empty() && before.trim_start().is_empty();
    let has_ended = before.trim_end().ends_with(['.', '!', '?', ';', '-', '–', '—']);
    is_indent || has_ended && before.contains(char::is_alphabetic)
}

fn find_mark(text: &str, mark: &str) -> Option<usize> {
    let is_at =
        |&at: &usize| text.get(at..at + mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    (0..=text.len()).find(is_at)
}
