//! Rewriting Markdown so that players get a part that was kept back.
//!
//! Only what held that part back is rewritten, so each remark within it is then a part of its own.

use std::ops::Range;

use super::{
    Medium, enclosures, remarks,
    withheld::{CLOSING, Cause, OPENING, Withheld},
};

/// The same Markdown, rewritten so that players get one of the parts that were kept back.
pub fn let_through(markdown: &str, medium: Medium, part: usize) -> Option<String> {
    let mut part = remarks(markdown, medium).into_iter().nth(part)?;
    let (start, after) = (part.range.start, markdown.len() - part.range.end);
    let (mut text, mut has_passed_colon) = (markdown.to_owned(), false);
    // The label that it opens with is its own, and may count for several reasons, as `GM:` does.
    for _ in 0..4 {
        has_passed_colon |= matches!(part.cause, Cause::Label(at) if is_colon(&text, at));
        let (range, plain) = rewritten(&text, &part)?;
        text.replace_range(range, &plain);
        let Some(own) = text.get(start..text.len().saturating_sub(after)) else { break };
        let first_word = start + own.find(char::is_alphanumeric).unwrap_or(0);
        let is_own_label = |next: &Withheld| {
            matches!(next.cause, Cause::Label(at) if (start..start + own.len()).contains(&at)
                && next.range.start <= first_word
                && !(has_passed_colon && is_colon(&text, at)))
        };
        let Some(label) = remarks(&text, medium).into_iter().find(is_own_label) else { break };
        part = label;
    }
    Some(text)
}

fn is_colon(text: &str, at: usize) -> bool {
    text[at..].starts_with([':', '：'])
}

/// What to replace, and with what.
fn rewritten(text: &str, part: &Withheld) -> Option<(Range<usize>, String)> {
    Some(match part.cause.clone() {
        Cause::Label(at) => {
            let mark = text[at..].chars().next()?;
            (at..at + mark.len_utf8(), if mark == ':' { "\\:".into() } else { entity(mark) })
        }
        Cause::Marks(range) => {
            let marks = enclosures::unescaped(&text[range.clone()]);
            (range, marks.chars().map(entity).collect())
        }
        // It is deleted, so it must hold no remark of its own.
        Cause::Marker(range) if text[range.clone()].contains(['%', '<', '~', '`']) => return None,
        Cause::Marker(range) => (range, String::new()),
        Cause::Wrapping(range) => (range.clone(), unwrapped(&text[range])?),
        // A callout's title is never shown beside a text, so it becomes a line of that.
        Cause::Title(at) => {
            let line = text[..at].rsplit('\n').next()?;
            let margin = line.chars().map_while(|c| match c {
                '>' => Some(c),
                _ => (!"[\\".contains(c)).then_some(' '),
            });
            let spaces = text[at..].len() - text[at..].trim_start_matches(' ').len();
            (at..at + spaces, format!("\n{}", margin.collect::<String>()))
        }
        Cause::Column => return None,
    })
}

/// Without its outermost marks. Brackets of any shape become round ones that pass.
fn unwrapped(source: &str) -> Option<String> {
    if let Some(inside) = enclosures::inside(source) {
        return Some(inside.to_owned());
    }
    if let Some(picture) = source.strip_prefix("![") {
        let name = picture.rsplit_once("](").map_or(picture, |it| it.0);
        return Some(name.trim_start_matches('[').trim_end_matches(']').to_owned());
    }
    if let Some(address) = source.strip_prefix('<').and_then(|it| it.strip_suffix('>')) {
        return (!address.contains(char::is_whitespace)).then(|| escaped(address));
    }
    if let Some((_, note)) = source.strip_prefix("[^").and_then(|it| it.split_once("]:")) {
        return Some(note.trim_start().to_owned());
    }
    let inside = source.trim_start_matches(['\\', '^']).strip_prefix(OPENING)?;
    let (inside, closing) = match inside.strip_suffix(CLOSING) {
        Some(inside) => (inside.strip_suffix('\\').unwrap_or(inside), "\\)"),
        None => (inside, ""),
    };
    // A smiley's bracket would close some earlier remark.
    let (own, rest) = inside.split_at(inside.find(OPENING).unwrap_or(inside.len()));
    Some(format!("\\({}{rest}{closing}", own.replace("\\)", ")").replace(')', "\\)")))
}

/// Markdown from which players get exactly these words.
pub fn escaped(words: &str) -> String {
    let mut markdown = String::new();
    for (at, c) in words.char_indices() {
        let rest = &words[at + c.len_utf8()..];
        let is_mark = match c {
            '#' | '@' => rest.starts_with(char::is_alphabetic),
            '%' | '/' | '+' | '$' => rest.starts_with([c, '*']),
            _ => "\\<>|^~`".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c),
        };
        if "():*_".contains(c) {
            markdown.extend(['\\', c]);
        } else if is_mark {
            markdown += &entity(c);
        } else {
            markdown.push(c);
        }
    }
    markdown
}

/// A mark that is written by its number is only a letter.
fn entity(mark: char) -> String {
    format!("&#{};", u32::from(mark))
}
