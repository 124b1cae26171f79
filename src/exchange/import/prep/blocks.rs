//! How a scene's lines group into the paragraphs, lists and quotations under its labels.

use super::lines::{Form, Label, Line};

pub type Lines<'s, 'l> = &'s [&'l Line<'l>];

pub fn joined(first: &str, rest: Lines<'_, '_>) -> String {
    rest.iter().fold(first.to_owned(), |text, line| text + " " + line.source.trim())
}

/// Words to read aloud may go on past their `marked` lines, but notes may follow them too.
pub fn to_end_of_sentence(lines: Lines<'_, '_>, marked: usize) -> usize {
    let goes_on = |pair: &&[&Line<'_>]| pair[0].breaks_off() && pair[1].is_prose();
    marked + lines[marked - 1..].windows(2).take_while(goes_on).count()
}

/// The paragraph, quotation or list under a label, with the blank lines before it.
pub fn under<'s, 'l>(label: &Line<'_>, lines: Lines<'s, 'l>) -> Lines<'s, 'l> {
    let blank = lines.iter().take_while(|line| line.is_blank()).count();
    let Some(first) = lines.get(blank) else { return &[] };
    let belongs = |line: &&&Line<'_>| match first.depth {
        0 if first.is_quoted() => line.is_quoted(),
        0 => line.is_prose(),
        _ if line.depth > 0 => line.depth > label.depth,
        _ => line.is_continuation() || line.is_blank(),
    };
    let count = lines[blank..].iter().take_while(belongs).count();
    match count {
        0 => &[],
        _ if first.is_quoted() => &lines[..to_end_of_sentence(lines, blank + count)],
        _ => &lines[..blank + count],
    }
}

/// The Markdown of some words to read aloud, without their label or their quotation's marks.
pub fn spoken(lines: Lines<'_, '_>) -> String {
    let mut text = String::new();
    // A callout is one only while it is quoted.
    let is_callout = lines.iter().any(|line| line.is_quoted() && line.content.starts_with("[!"));
    for (place, line) in lines.iter().enumerate() {
        let mut words = match line.label {
            Some(Label::Aloud) if place == 0 => line.said(),
            _ if is_callout => line.source,
            _ => line
                .source
                .trim_start()
                .strip_prefix('>')
                .map_or(line.source, |it| it.strip_prefix(' ').unwrap_or(it)),
        };
        let is_wrapped = place > 0
            && !text.ends_with(['\n', '\\'])
            && !text.ends_with("  ")
            && [lines[place - 1], line]
                .iter()
                .all(|it| it.form == Form::Prose && !it.content.starts_with("[!"))
            && line.depth == 0
            && line.content.starts_with(char::is_alphabetic)
            && !line.content.contains(':');
        if is_wrapped {
            words = line.content;
        }
        text.extend([if is_wrapped { " " } else { "\n" }, words]);
    }
    text.trim_start_matches(['\n', ' ']).to_owned()
}
