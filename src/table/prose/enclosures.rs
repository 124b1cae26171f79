//! Comments, HTML, spoilers and the like. They can run across paragraphs and hold anything, so they
//! are masked before Markdown is parsed.

use std::ops::Range;

use super::tree::is_escaped;
use crate::table::limits;

/// Stands for each byte of an enclosure. No [`Text`](crate::table::Text) has one of its own.
pub const MASK: char = '\u{1}';

/// Bytes within which an enclosure has to close. No text is longer.
const REACH: usize = 4 * limits::TEXT;
const EMPTY_TAGS: [&str; 5] = ["br", "hr", "img", "input", "wbr"];
const SPOILER_TAGS: [&str; 4] = ["spoiler", "secret", "hide", "gm"];
const PAIRS: [(&str, &str); 9] = [
    ("%%", "%%"),
    ("<!--", "-->"),
    ("||", "||"),
    ("{{", "}}"),
    (">!", "!<"),
    ("~~", "~~"),
    ("~", "~"),
    ("``", "``"),
    ("`", "`"),
];

/// Markdown with its enclosures masked, and everything else in its place.
pub struct Masked<'a> {
    pub source: &'a str,
    pub text: String,
    pub enclosures: Vec<Range<usize>>,
}

enum Found {
    /// Code or an escaped mark, of this length, in which nothing opens.
    Literal(usize),
    Closed(usize),
    Unclosed,
}

impl<'a> Masked<'a> {
    /// What is never closed runs to the end.
    pub fn of_text(source: &'a str) -> Self {
        Self::new(source, str::len)
    }

    /// What is never closed runs to the next heading, so that one slip does not cost every scene.
    pub fn of_file(source: &'a str) -> Self {
        Self::new(source, |rest| {
            let is_heading = |at: &usize| rest[at + 1..].trim_start_matches('#').starts_with(' ');
            rest.match_indices("\n#").map(|(at, _)| at).find(is_heading).unwrap_or(rest.len())
        })
    }

    /// The length of the front matter that it starts with.
    pub fn front_matter(source: &str) -> Option<usize> {
        let fence = ["---", "+++"].into_iter().find(|it| source.starts_with(it))?;
        let inside = source[3..].strip_prefix('\n')?;
        inside.lines().next().filter(|line| line.contains([':', '=']) && !line.starts_with('#'))?;
        Some(inside.find(&format!("\n{fence}"))? + 8)
    }

    fn new(source: &'a str, unclosed: fn(&str) -> usize) -> Self {
        let mut at = Self::front_matter(source).unwrap_or(0);
        let mut enclosures = Vec::from_iter((at > 0).then_some(0..at));
        // A word processor escapes these marks, and they enclose all the same.
        let is_idle = |place: &usize| {
            *place >= at
                && source[place + 1..].starts_with(|c| "<>![]{}|%-/".contains(c))
                && !is_escaped(source, *place)
        };
        let (mut bare, mut dropped) = (String::with_capacity(source.len()), Vec::new());
        for backslash in source.match_indices('\\').map(|it| it.0).filter(is_idle) {
            bare += &source[bare.len() + dropped.len()..backslash];
            dropped.push(bare.len());
        }
        bare += &source[bare.len() + dropped.len()..];
        let in_source = |at: usize| at + dropped.partition_point(|&it| it < at);
        let may_open = |byte: &u8| {
            matches!(byte, b'\\' | b'`' | b'~' | b'%' | b'<' | b'{' | b'|' | b':' | b'>' | b'[')
        };
        while let Some(skipped) = bare.as_bytes()[at..].iter().position(may_open) {
            at += skipped;
            let (before, rest) = bare.split_at(at);
            let length = match opening(before, rest) {
                None => {
                    at += 1;
                    continue;
                }
                Some(Found::Literal(length)) => {
                    at += length;
                    continue;
                }
                Some(Found::Closed(length)) => length,
                Some(Found::Unclosed) => unclosed(rest),
            };
            enclosures.push(in_source(at)..in_source(at + length));
            at += length;
        }
        let mut text = String::with_capacity(source.len());
        for range in &enclosures {
            text += &source[text.len()..range.start];
            text.extend(std::iter::repeat_n(MASK, range.len()));
        }
        text += &source[text.len()..];
        Self { source, text, enclosures }
    }
}

/// Without the backslashes that escape something.
pub fn unescaped(source: &str) -> String {
    let pieces = source.split("\\\\").map(|piece| piece.replace('\\', ""));
    pieces.collect::<Vec<_>>().join("\\")
}

/// What stands between the outermost marks of an enclosure, of struck text or of code.
pub fn inside(source: &str) -> Option<&str> {
    let bare = unescaped(source);
    let lowercase = bare.to_ascii_lowercase();
    if let Some(fence) =
        ["```", "~~~", ":::", "---", "+++"].iter().find(|it| bare.starts_with(**it))
        && let Some((_, lines)) = source.split_once('\n')
    {
        return Some(lines.trim_end().trim_end_matches(|c| fence.contains(c)));
    }
    let (opening, closing) = if let Some(name) = bare.strip_prefix('<').and_then(tag_name) {
        (&bare[..=bare.find('>')?], format!("</{name}>"))
    } else if let Some(name) =
        SPOILER_TAGS.iter().find(|it| lowercase.ends_with(&format!("[/{it}]")))
    {
        (&bare[..=bare.find(']')?], format!("[/{name}]"))
    } else {
        let (opening, closing) = PAIRS.into_iter().find(|it| bare.starts_with(it.0))?;
        (opening, closing.to_owned())
    };
    let marks = |text: &str| text.chars().filter(|&c| c != '\\').count();
    let mut ends = source.char_indices().filter(|it| it.1 != '\\');
    let (last, mark) = ends.nth(marks(opening) - 1)?;
    let start = last + mark.len_utf8();
    let is_closed = lowercase.ends_with(&closing.to_ascii_lowercase());
    let end = ends.nth_back(marks(&closing) - 1).filter(|_| is_closed);
    let end = end.map_or(source.len(), |(at, _)| at - usize::from(is_escaped(source, at)));
    source.get(start..end).map(str::trim)
}

/// A remark's words, without the marks that made it one.
pub fn unwrapped(source: &str) -> String {
    let marks = ["%%", "<!--", "-->", "||", "{{", "}}", "~~", ":::", ">!", "!<"];
    let bare = marks.iter().fold(source.to_owned(), |text, mark| text.replace(mark, ""));
    let mut pieces = bare.split('<');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('>').filter(|_| tag_name(piece).is_some()) {
            Some((_, after)) => words += after,
            None => words.extend(["<", piece]),
        }
    }
    super::readable(&words)
}

/// The length of the enclosure that `rest` is known to start with.
pub fn length(before: &str, rest: &str) -> usize {
    match opening(before, rest) {
        Some(Found::Closed(length)) => length,
        _ => rest.len(),
    }
}

fn opening(before: &str, rest: &str) -> Option<Found> {
    let starts_line =
        || before.trim_end_matches([' ', '>']).chars().next_back().is_none_or(|c| c == '\n');
    let near = &rest[..rest.floor_char_boundary(REACH)];
    let through = |text: &str, skip: usize, closing: &str| {
        text[skip..].find(closing).map(|at| skip + at + closing.len())
    };
    let closed = |length: Option<usize>| Some(length.map_or(Found::Unclosed, Found::Closed));
    match rest.as_bytes() {
        [b'\\', next, ..] if next.is_ascii_punctuation() => Some(Found::Literal(2)),
        [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] if starts_line() => fence(rest),
        [b'`', ..] => {
            through(near, 1, "`").filter(|&end| !near[..end].contains('\n')).map(Found::Literal)
        }
        [b'%', b'%', ..] => Some(Found::Closed(through(rest, 2, "%%").unwrap_or(rest.len()))),
        [b'<', b'!', b'-', b'-', ..] => closed(through(near, 2, "-->")),
        [b'<', ..] if before.ends_with("](") && is_destination(near) => None,
        [b'<', ..] => element(near),
        [b'{', b'{', ..] => closed(nested(near, "{{", "}}")),
        [b':', b':', b':', ..] if starts_line() => closed(through(near, 3, "\n:::")),
        [b'>', b'!', ..] => through(paragraph(near), 2, "!<").map(Found::Closed),
        [b'|', b'|', ..] => {
            // In a table, two bars may be an empty cell.
            let is_row = before.rsplit('\n').next()?.trim_start().starts_with('|');
            match is_row {
                true => through(near.lines().next()?, 2, "||").map(Found::Closed),
                false => closed(through(paragraph(near), 2, "||")),
            }
        }
        [b'[', ..] => {
            let name = SPOILER_TAGS.into_iter().find(|name| {
                rest.get(1..=name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
            })?;
            through(&near.to_ascii_lowercase(), 1, &format!("[/{name}]")).map(Found::Closed)
        }
        _ => None,
    }
}

/// As in `![](<old map.png>)`, where it looks like a tag.
fn is_destination(text: &str) -> bool {
    text.split_once('>')
        .is_some_and(|(_, after)| after.starts_with(')') || after.starts_with(" \""))
}

fn paragraph(text: &str) -> &str {
    text.split("\n\n").next().unwrap_or(text)
}

fn fence(rest: &str) -> Option<Found> {
    let mark = rest.chars().next()?;
    let info = rest.trim_start_matches(mark);
    let fence = &rest[..rest.len() - info.len()];
    let mut lines = rest.split_inclusive('\n');
    let mut length = lines.next()?.len();
    if rest[fence.len()..length].contains(mark) {
        return Some(Found::Literal(length));
    }
    for line in lines {
        length += line.len();
        if line.trim_start_matches([' ', '>']).starts_with(fence) {
            break;
        }
    }
    Some(Found::Literal(length))
}

/// The name at the start of what follows a `<`.
fn tag_name(inside: &str) -> Option<&str> {
    let inside = inside.strip_prefix('/').unwrap_or(inside);
    let end = inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '-')?;
    let is_tag = inside.starts_with(|c: char| c.is_ascii_alphabetic())
        && inside[end..].starts_with([' ', '\n', '>', '/']);
    is_tag.then_some(&inside[..end])
}

/// An HTML tag, with what it encloses.
fn element(text: &str) -> Option<Found> {
    let name = tag_name(&text[1..])?;
    let tag = &text[..=text[1..].find(['>', '<'])? + 1];
    if !tag.ends_with('>') {
        return None;
    }
    let is_empty = EMPTY_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name));
    if is_empty || tag.starts_with("</") || tag.ends_with("/>") {
        return Some(Found::Closed(tag.len()));
    }
    let mut depth = 0;
    for (at, _) in text.match_indices('<') {
        if tag_name(&text[at + 1..]).is_some_and(|it| it.eq_ignore_ascii_case(name)) {
            depth += if text[at..].starts_with("</") { -1 } else { 1 };
            if depth == 0 {
                return Some(
                    text[at..].find('>').map_or(Found::Unclosed, |end| Found::Closed(at + end + 1)),
                );
            }
        }
    }
    Some(Found::Unclosed)
}

fn nested(text: &str, opening: &str, closing: &str) -> Option<usize> {
    let mut closings = text.match_indices(closing).map(|(at, _)| at + closing.len());
    let (mut start, mut depth) = (0, 0);
    closings.find(|&end| {
        depth += text[std::mem::replace(&mut start, end)..end].matches(opening).count();
        depth = depth.saturating_sub(1);
        depth == 0
    })
}
