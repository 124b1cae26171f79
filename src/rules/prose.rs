//! The Markdown of pages and scenes, as text to read.
//!
//! Invariant: [`for_players`] leaves out what a writer would not expect a reader to see: comments,
//! callouts, asides to the GM, and where a link leads.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{Text, fold};

/// A line at least this long was broken by an editor, and not on purpose.
const FULL_LINE: usize = 50;
/// Characters within which a label has its colon.
const LABEL: usize = 24;
/// The kinds of callout that are meant for the table.
const SPOKEN: [&str; 6] = ["quote", "cite", "read", "aloud", "readaloud", "read-aloud"];

/// What an aside to the GM says before its colon, in letters alone. "DM" will do for "GM".
const ASIDES: [&str; 15] = [
    "gm",
    "gmnote",
    "gmnotes",
    "gmsnote",
    "gmsnotes",
    "gmonly",
    "forthegm",
    "forme",
    "noteforgm",
    "noteforthegm",
    "notetogm",
    "notetothegm",
    "notetoself",
    "secret",
    "spoiler",
];

/// Without its marks, and with a blank line between paragraphs.
pub fn readable(markdown: &str) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    let mut lists = Vec::<Option<u64>>::new();
    for event in parser(markdown) {
        match event {
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::Html(words) | Event::InlineHtml(words) => text += &words,
            Event::SoftBreak if text[line_start..].chars().count() >= FULL_LINE => {
                text.push(' ');
                line_start = text.len();
            }
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(first)) => {
                if !lists.is_empty() {
                    end_line(&mut text, 1);
                }
                lists.push(first);
            }
            Event::Start(Tag::Item) => {
                text += &"  ".repeat(lists.len().saturating_sub(1));
                match lists.last_mut() {
                    Some(Some(number)) => {
                        text += &format!("{number}. ");
                        *number += 1;
                    }
                    _ => text += "- ",
                }
            }
            Event::End(TagEnd::List(_)) => {
                lists.pop();
                end_line(&mut text, if lists.is_empty() { 2 } else { 1 });
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                end_line(&mut text, 2)
            }
            Event::End(TagEnd::Heading(_) | TagEnd::Item) => end_line(&mut text, 1),
            _ => {}
        }
        if text.ends_with('\n') {
            line_start = text.len();
        }
    }
    text.trim().to_owned()
}

/// `None` if nothing is left.
pub fn for_players(markdown: &str) -> Option<Text> {
    // What Obsidian embeds is not there to be read, and its name may say too much.
    let shown = without_bracketed_asides(&without(&uncommented(markdown), "![[", "]]"));
    let mut is_aside = false;
    let lines = shown.lines().filter_map(|line| {
        if let Some(kind) = callout(line) {
            is_aside |= !is_spoken(kind);
            return None;
        }
        is_aside &= !line.trim().is_empty();
        let (was_aside, start) = (is_aside, aside_in(line));
        is_aside |= start.is_some();
        let before = start.map(|at| line[..at].trim_end_matches([' ', '*', '_', '-', '–', '—']));
        Some(before.unwrap_or(line)).filter(|_| !was_aside && start != Some(0))
    });
    Text::new(&readable(&lines.map(without_block_id).collect::<Vec<_>>().join("\n"))).ok()
}

/// Where a heading's title ends and words for the GM alone begin.
pub fn aside_in_heading(line: &str) -> Option<usize> {
    let brackets = line.match_indices(['(', '[']).map(|(at, _)| at);
    let bracketed = brackets.filter(|&at| opens_an_aside(&line[at + 1..]));
    let marked = [line.find("%%"), line.find("<!--"), aside_in(line)].into_iter().flatten();
    bracketed.chain(marked).min()
}

pub fn uncommented(markdown: &str) -> String {
    without(&without(markdown, "%%", "%%"), "<!--", "-->")
}

/// "GM note: …" or "GM - …", in any marks.
fn opens_an_aside(text: &str) -> bool {
    let start: String = text.chars().take(LABEL).collect();
    let label = [":", " - ", "–", "—"].into_iter().filter_map(|it| start.find(it)).min();
    let label = label.map(|end| fold(&start[..end]).replace(|c: char| !c.is_alphanumeric(), ""));
    label.is_some_and(|it| ASIDES.contains(&&*it.replace("dm", "gm")))
}

/// Where an aside starts in a line. Past its start, only one that says "GM" counts.
fn aside_in(line: &str) -> Option<usize> {
    let named = line.match_indices("GM").chain(line.match_indices("DM")).map(|(at, _)| at);
    let starts =
        [0].into_iter().chain(named.filter(|&at| !line[..at].ends_with(char::is_alphanumeric)));
    starts.filter(|&at| opens_an_aside(&line[at..])).min()
}

/// One that never closes runs to the end of its line.
fn without_bracketed_asides(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(opening) = rest.find(['(', '[']) {
        let (before, bracketed) = rest.split_at(opening);
        let inside = &bracketed[1..];
        if inside.starts_with(['(', '['])
            || before.is_empty() && kept.ends_with('[')
            || !opens_an_aside(inside)
        {
            kept += &rest[..=opening];
            rest = inside;
            continue;
        }
        let mut depth = 1;
        let closing = inside.find(|c| {
            depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
            depth == 0
        });
        kept += before.trim_end_matches(' ');
        rest = &inside[closing.map(|it| it + 1).or(inside.find('\n')).unwrap_or(inside.len())..];
    }
    kept + rest
}

/// Obsidian ends a paragraph with such as `^a1b2c3`, to link to it by.
fn without_block_id(line: &str) -> &str {
    let is_id = |id: &str| id.len() >= 6 && id.chars().all(|c| c.is_ascii_alphanumeric());
    line.rsplit_once(" ^").filter(|(_, id)| is_id(id)).map_or(line, |(words, _)| words)
}

/// What each `[[link]]` names, in order.
pub fn links(markdown: &str) -> Vec<String> {
    if !markdown.contains("[[") {
        return Vec::new();
    }
    let targets = parser(markdown).filter_map(|event| match event {
        Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
            Some(dest_url.split('#').next()?.rsplit('/').next()?.trim().to_owned())
        }
        _ => None,
    });
    targets.collect()
}

/// The kind of callout that a line such as `> [!note] Title` opens.
pub fn callout(line: &str) -> Option<&str> {
    let quoted = line.trim_start().strip_prefix('>')?.trim_start_matches([' ', '>']);
    Some(quoted.strip_prefix("[!")?.split_once(']')?.0)
}

pub fn is_spoken(callout: &str) -> bool {
    SPOKEN.iter().any(|it| it.eq_ignore_ascii_case(callout))
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_WIKILINKS)
}

/// One that never closes runs to the end.
fn without(text: &str, opening: &str, closing: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once(opening) {
        kept += before;
        rest = inside.split_once(closing).map_or("", |(_, after)| after);
    }
    kept + rest
}

fn end_line(text: &mut String, breaks: usize) {
    text.truncate(text.trim_end_matches('\n').len());
    *text += &"\n".repeat(breaks);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_go_and_lines_that_were_broken_on_purpose_stay() {
        let wrapped = "The hold is dark, and something in it has been *breathing*\nfor a while.";
        let page = format!("## Cargo\n{wrapped}\n\nSigned,\nOrla\n\n1. Salt\n   - wet\n2. Rope");
        let read = "Cargo\nThe hold is dark, and something in it has been breathing for a \
            while.\n\nSigned,\nOrla\n\n1. Salt\n  - wet\n2. Rope";
        assert_eq!(readable(&page), read);
        assert_eq!(readable("- a&#10;&#10;&#10;&#10;\n- é\n  b"), "- a\n- é\nb");
    }

    #[test]
    fn players_get_no_comment_callout_or_target_of_a_link() {
        let page = "Ask for [[Orla Finch|the clerk]]. %%She lies.%%<!-- twice -->\n\n\
                    > [!secret] Forged\n> By Orla.\n\n> [!quote]\n> Paid in full\n\n%% unclosed";
        assert_eq!(for_players(page).as_deref(), Some("Ask for the clerk.\n\nPaid in full"));
        assert_eq!(for_players("%% only this %%"), None);
        for aside in [
            "\n\nGM note: forged\nby Orla",
            "\n> **Secret:** forged",
            " (GM: forged (twice))",
            " [GM's note: forged]",
            " (gm only: forged",
            " ^a1b2c3",
            " GM: forged",
            " DM: forged",
            "\n\nNote for GM: forged",
            "\n\n![[forged.png]]",
            " *GM note: forged*",
            " (GM - forged)",
            " (for me: forged)",
        ] {
            let page = format!("Paid (in full): yes{aside}\n\nOrla");
            assert_eq!(
                for_players(&page).as_deref(),
                Some("Paid (in full): yes\n\nOrla"),
                "{aside}"
            );
        }
        assert_eq!(links("[[People/Orla Finch#Debts|her]] and `[[no]]`"), ["Orla Finch"]);
    }
}
