//! The recap in the Markdown that Obsidian and Discord both read.

use std::io::{self, Write};

use super::{
    recap::Recap,
    telling::{Beat, Block, Sentence},
};
use crate::{campaign::view::list, table::Picture};

/// Shows as nothing, and stops what no backslash can: a mention, or an address that becomes a link
/// by itself.
const BREAK: char = '\u{200B}';

pub fn write(out: &mut impl Write, recap: &Recap) -> io::Result<()> {
    writeln!(out, "# {}\n\n*{}*", escaped(&recap.title), escaped(&recap.byline))?;
    if !recap.cast.is_empty() {
        writeln!(out, "\nWith {}.", escaped(&list(&recap.cast)))?;
    }
    recap.blocks.iter().try_for_each(|it| writeln!(out, "\n{}", block(it, &mut escaped)))
}

/// `line` makes Markdown of each line of people's text.
pub fn block(block: &Block, line: &mut dyn FnMut(&str) -> String) -> String {
    let marked = |secret: bool| if secret { "**GM:** " } else { "" };
    let mut lines = |text: &str, lead: &str| {
        text.lines().map(&mut *line).collect::<Vec<_>>().join(&format!("  \n{lead}"))
    };
    match block {
        Block::Episode(title) => format!("## {}", lines(title, "")),
        Block::Scene(title) => format!("### {}", lines(title, "")),
        Block::Aside(text) => format!("*{}*", lines(text, "")),
        Block::Note { text, secret: false } => lines(text, ""),
        Block::Note { text, secret } | Block::Aloud { text, secret } => {
            format!("> {}{}", marked(*secret), lines(text, "> "))
        }
        Block::Handout { title, text, secret } => {
            format!(
                "> {}**Handout: {}**  \n> {}",
                marked(*secret),
                lines(title, ""),
                lines(text, "> ")
            )
        }
        Block::Picture { secret, .. } => format!("{}*{}*", marked(*secret), Picture::MENTION),
        Block::Beats(beats) => {
            let mut sentence = |Sentence { text, is_moment }: &Sentence| match is_moment {
                true => format!("**{}**", lines(text, "")),
                false => lines(text, ""),
            };
            let beat = |beat: &Beat| {
                let sentences: Vec<String> = beat.sentences.iter().map(&mut sentence).collect();
                format!("- {}{}", marked(beat.secret), sentences.join(" "))
            };
            beats.iter().map(beat).collect::<Vec<_>>().join("\n")
        }
    }
}

/// One line of people's text, which shows as it was typed and does nothing.
pub fn escaped(text: &str) -> String {
    escaped_within(text.trim())
}

/// The same for a part of a line, whose spaces count.
pub fn escaped_within(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_mark = match c {
            '\\' | '`' | '*' | '_' | '~' | '|' | '[' | ']' | '<' | '>' | '#' | '$' | '^' | '{'
            | '}' => true,
            '-' | '+' => at == 0,
            '=' | '%' => at == 0 || before.ends_with(c) || after.starts_with(c),
            '.' | ')' => at > 0 && before.bytes().all(|byte| byte.is_ascii_digit()),
            '&' => !after.starts_with(' '),
            _ => false,
        };
        escaped.extend(is_mark.then_some('\\'));
        escaped.push(c);
        let is_live = match c {
            '@' | '<' => !after.starts_with(' '),
            ':' => after.starts_with('/'),
            '.' => {
                before.ends_with("www")
                    || after.chars().take(2).filter(char::is_ascii_alphabetic).count() == 2
            }
            _ => false,
        };
        escaped.extend(is_live.then_some(BREAK));
    }
    escaped
}
