//! The recap in the Markdown that Obsidian and Discord both read.

use std::io::{self, Write};

use super::{
    narrator::{Beat, Sentence},
    recap::{Block, Recap},
};
use crate::view::list;

/// Shows as nothing, and stops what no backslash can: a mention, or an address that becomes a link
/// by itself.
const BREAK: char = '\u{200B}';

pub fn write(out: &mut impl Write, recap: &Recap) -> io::Result<()> {
    writeln!(out, "# {}\n\n*{}*", escaped(&recap.title), escaped(&recap.byline))?;
    if !recap.cast.is_empty() {
        writeln!(out, "\nWith {}.", escaped(&list(&recap.cast)))?;
    }
    for block in &recap.blocks {
        writeln!(out)?;
        match block {
            Block::Episode(title) => writeln!(out, "## {}", escaped(title))?,
            Block::Scene(title) => writeln!(out, "### {}", escaped(title))?,
            Block::Aside(text) => writeln!(out, "*{}*", escaped(text))?,
            Block::Note { text, secret } => {
                let lines: Vec<String> = text.lines().map(escaped).collect();
                match secret {
                    true => writeln!(out, "> **GM:** {}", lines.join("  \n> "))?,
                    false => writeln!(out, "{}", lines.join("  \n"))?,
                }
            }
            Block::Beats(beats) => {
                beats.iter().try_for_each(|it| writeln!(out, "- {}", beat(it)))?
            }
        }
    }
    Ok(())
}

fn beat(beat: &Beat) -> String {
    let sentence = |Sentence { text, is_moment }: &Sentence| match is_moment {
        true => format!("**{}**", escaped(text)),
        false => escaped(text),
    };
    let sentences: Vec<String> = beat.sentences.iter().map(sentence).collect();
    format!("{}{}", if beat.secret { "**GM:** " } else { "" }, sentences.join(" "))
}

/// One line of people's text, which shows as it was typed and does nothing.
fn escaped(text: &str) -> String {
    let (text, mut escaped) = (text.trim(), String::new());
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
