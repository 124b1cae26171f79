//! Subheadings, tables and code in the plain text that players are given.
//!
//! They are drawn with box characters, so that the text reads well in a log or an export as it is,
//! and a screen can still tell them apart and fit them to its width.

use unicode_width::UnicodeWidthStr;

const RULE: char = '─';
const COLUMN: char = '│';
const CODE: char = '┃';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block<'a> {
    Heading(&'a str),
    /// Lines of prose, with blank ones between paragraphs.
    Prose(Vec<&'a str>),
    Code(Vec<&'a str>),
    /// Rows of cells. The first is the header if it `is_headed`.
    Table {
        rows: Vec<Vec<&'a str>>,
        is_headed: bool,
    },
}

/// The parts of a text that players were given.
pub fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut lines = text.lines().peekable();
    let is_rule = |line: &&str| line.starts_with(RULE) && line.chars().all(|c| "─┼".contains(c));
    while let Some(line) = lines.next() {
        let code = line.strip_prefix(CODE).map(|rest| rest.strip_prefix(' ').unwrap_or(rest));
        let is_underlined = code.is_none() && lines.next_if(is_rule).is_some();
        let cells = line.contains(COLUMN).then(|| line.split(COLUMN).map(str::trim).collect());
        match (code, cells, blocks.last_mut()) {
            (Some(code), _, Some(Block::Code(lines))) => lines.push(code),
            (Some(code), ..) => blocks.push(Block::Code(vec![code])),
            (_, Some(cells), Some(Block::Table { rows, .. })) => rows.push(cells),
            (_, Some(cells), _) => {
                blocks.push(Block::Table { rows: vec![cells], is_headed: is_underlined })
            }
            _ if is_underlined => blocks.push(Block::Heading(line)),
            (.., Some(Block::Prose(lines))) => lines.push(line),
            _ => blocks.push(Block::Prose(vec![line])),
        }
    }
    blocks
}

pub(super) fn underline(heading: &str) -> String {
    RULE.to_string().repeat(heading.width().clamp(1, 40))
}

pub(super) fn code(text: &str) -> String {
    let lines = text.trim_end().lines().map(|line| format!("{CODE} {line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The first row is the header. Rows and columns that are empty are left out.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    /// Columns past which a cell no longer pushes the others in line with it.
    const WIDEST: usize = 30;
    let cell = |row: &[String], column: usize| row.get(column).cloned().unwrap_or_default();
    let width = |column| rows.iter().map(|row| cell(row, column).width()).max().unwrap_or(0);
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let columns: Vec<(usize, usize)> = (0..count)
        .map(|column| (column, width(column).min(WIDEST)))
        .filter(|it| it.1 > 0)
        .collect();
    let mut lines = Vec::new();
    for (place, row) in rows.iter().enumerate().filter(|it| !it.1.iter().all(String::is_empty)) {
        let padded = columns.iter().map(|&(column, width)| {
            let words = cell(row, column);
            let padding = " ".repeat(width.saturating_sub(words.width()));
            words + &padding
        });
        lines.push(padded.collect::<Vec<_>>().join(" │ ").trim_end().to_owned());
        if place == 0 {
            let rules = columns.iter().map(|&(_, width)| RULE.to_string().repeat(width));
            lines.push(rules.collect::<Vec<_>>().join("─┼─"));
        }
    }
    lines.join("\n")
}
