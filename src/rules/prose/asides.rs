//! What players are given of some Markdown.
//!
//! Invariant: [`for_players`] leaves out what a writer would not expect a reader to see: comments,
//! callouts, asides to the GM, and where a link leads.

use super::readable;
use crate::rules::{Text, fold};

/// Characters within which a label has its colon.
const LABEL: usize = 24;
/// The kinds of callout that are meant for the table.
const SPOKEN: [&str; 6] = ["quote", "cite", "read", "aloud", "readaloud", "read-aloud"];

/// What an aside to the GM says before its colon, in letters alone. "DM" will do for "GM".
const ASIDES: [&str; 17] = [
    "gm",
    "gmnote",
    "gmnotes",
    "gmsnote",
    "gmsnotes",
    "gmonly",
    "gmeyesonly",
    "gmseyesonly",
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

/// How far an aside runs.
#[derive(Clone, Copy)]
enum Aside {
    Paragraph,
    /// An item of a list, at this indent, with what is under it.
    Item(usize),
    /// Its label has a line to itself, so it runs to the next heading or rule.
    Section,
}

/// `None` if nothing is left.
pub fn for_players(markdown: &str) -> Option<Text> {
    // What Obsidian embeds is not there to be read, and its name may say too much.
    let shown = without_bracketed_asides(&without(&uncommented(markdown), "![[", "]]"));
    let mut aside = None;
    let lines = shown.lines().filter_map(|line| {
        aside.take_if(|it: &mut Aside| it.ends_at(line));
        if let Some(kind) = callout(line) {
            aside = aside.or((!is_spoken(kind)).then_some(Aside::Paragraph));
            return None;
        }
        if aside.is_some() {
            return None;
        }
        let Some(start) = aside_in(line) else { return Some(line) };
        aside = Some(Aside::opened_by(line));
        Some(line[..start].trim_end_matches([' ', '*', '_', '-', '–', '—'])).filter(|_| start > 0)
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

impl Aside {
    fn opened_by(line: &str) -> Self {
        match bullet_indent(line) {
            Some(indent) => Self::Item(indent),
            None if is_label(line) => Self::Section,
            None => Self::Paragraph,
        }
    }

    fn ends_at(self, line: &str) -> bool {
        let text = line.trim();
        match self {
            Self::Paragraph => text.is_empty(),
            Self::Item(own) => match bullet_indent(line) {
                Some(indent) => indent <= own,
                None => text.is_empty(),
            },
            Self::Section => text.starts_with('#') || text.starts_with("---"),
        }
    }
}

fn bullet_indent(line: &str) -> Option<usize> {
    let text = line.trim_start();
    let (mark, _) = text.split_once(' ')?;
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    (is_number || ["-", "*", "+"].contains(&mark)).then(|| line.len() - text.len())
}

/// Whether these words, and no more, say that something is for the GM.
fn is_label(words: &str) -> bool {
    let letters = || fold(words).replace(|c: char| !c.is_alphanumeric(), "").replace("dm", "gm");
    words.len() <= 2 * LABEL && ASIDES.contains(&&*letters())
}

/// "GM note: …" or "GM - …", in any marks.
fn opens_an_aside(text: &str) -> bool {
    let start: String = text.chars().take(LABEL).collect();
    let label = [":", " - ", "–", "—"].into_iter().filter_map(|it| start.find(it)).min();
    label.is_some_and(|end| is_label(&start[..end]))
}

/// "GM only" needs no colon if it is alone, bold or in brackets. "Secret" may be a rubber stamp,
/// and "GM" someone's initials.
fn is_marked_for_gm(line: &str) -> bool {
    line.split(['*', '_', '(', ')', '[', ']']).any(|words| {
        is_label(words)
            && words.trim().contains(' ')
            && !words.trim().eq_ignore_ascii_case("for me")
    })
}

/// Where an aside starts in a line. Past its start, only one that says "GM" counts.
fn aside_in(line: &str) -> Option<usize> {
    let named = line.match_indices("GM").chain(line.match_indices("DM")).map(|(at, _)| at);
    let named = named.filter(|&at| !line[..at].ends_with(char::is_alphanumeric));
    let start = [0].into_iter().chain(named).filter(|&at| opens_an_aside(&line[at..])).min();
    start.or_else(|| is_marked_for_gm(line).then_some(0))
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

/// The kind of callout that a line such as `> [!note] Title` opens.
pub fn callout(line: &str) -> Option<&str> {
    let quoted = line.trim_start().strip_prefix('>')?.trim_start_matches([' ', '>']);
    Some(quoted.strip_prefix("[!")?.split_once(']')?.0)
}

pub fn is_spoken(callout: &str) -> bool {
    SPOKEN.iter().any(|it| it.eq_ignore_ascii_case(callout))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aside_ends_with_its_item_or_its_section() {
        let shown = |page| for_players(page).unwrap().to_string();
        assert_eq!(shown("- lobby\n- gm: trap\n  - deep\n- stairs"), "- lobby\n- stairs");
        assert_eq!(shown("GM notes:\n\nforged\n\n## Back\nPaid"), "Back\nPaid");
        assert_eq!(shown("Paid\n\n**GM ONLY**\nforged\n\n- twice"), "Paid");
        assert_eq!(shown("**SECRET**\n\nPaid\n\nGM"), "SECRET\n\nPaid\n\nGM");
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
            "\n\n**GM only** forged",
            "\n\nGM's eyes only: forged",
            "\n\nforged (GM only)",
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
    }
}
