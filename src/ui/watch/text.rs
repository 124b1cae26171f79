//! Fits styled text into a number of columns.
//!
//! Invariant: widths are in terminal cells, and whatever is cut short ends in an ellipsis.

use std::iter;

use ratatui::{
    style::Style,
    text::{Line, Span, StyledGrapheme},
};
use unicode_width::UnicodeWidthStr;

use crate::ui::theme::FAINT;

pub type Lines = Vec<Line<'static>>;

pub fn styled(text: impl ToString, style: Style) -> Span<'static> {
    Span::styled(text.to_string(), style)
}

/// Breaks between words, and inside one only if it is wider than a line.
pub fn wrap(text: impl Into<Line<'static>>, width: usize) -> Lines {
    let text = text.into();
    if text.width() <= width {
        return vec![text];
    }
    let cells: Vec<_> = text.styled_graphemes(Style::new()).collect();
    let (mut rest, mut lines) = (&cells[..], Vec::new());
    while !rest.is_empty() {
        let most = fitting(rest, width).max(1);
        let space =
            || rest[..=most].iter().rposition(|cell| cell.symbol == " ").filter(|&at| at > 0);
        let end = if most == rest.len() { most } else { space().unwrap_or(most) };
        lines.push(line(&rest[..end]));
        rest = &rest[end + rest[end..].iter().take_while(|cell| cell.symbol == " ").count()..];
    }
    lines
}

/// As many items to a line as fit whole.
pub fn flow(
    items: impl IntoIterator<Item = Line<'static>>,
    between: &'static str,
    width: usize,
) -> Lines {
    let mut lines: Lines = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(last) if last.width() + between.width() + item.width() <= width => {
                last.spans.extend(iter::once(Span::styled(between, FAINT)).chain(item.spans));
            }
            _ => lines.extend(wrap(item, width)),
        }
    }
    lines
}

/// A list that starts with `label`, or nothing if the list is empty.
pub fn labelled(label: Span<'static>, mut items: Lines, width: usize) -> Lines {
    if let Some(first) = items.first_mut() {
        first.spans.insert(0, label);
    }
    flow(items, " · ", width)
}

pub fn join(
    items: impl IntoIterator<Item = Line<'static>>,
    between: &'static str,
) -> Line<'static> {
    let gap = || Some(Span::styled(between, FAINT)).filter(|_| !between.is_empty());
    let spans = items.into_iter().flat_map(|item| gap().into_iter().chain(item.spans));
    spans.skip(gap().iter().len()).collect()
}

/// Puts `label` before the first line, and as much space before the others.
pub fn hang(label: impl Into<Line<'static>>, lines: Lines) -> Lines {
    let label = label.into();
    let margins =
        iter::once(label.clone()).chain(iter::repeat(Line::from(" ".repeat(label.width()))));
    margins.zip(lines).map(|(margin, line)| join([margin, line], "")).collect()
}

pub fn cut(text: impl Into<Line<'static>>, width: usize) -> Line<'static> {
    let text = text.into();
    if text.width() <= width {
        return text;
    }
    let cells: Vec<_> = text.styled_graphemes(Style::new()).take(width).collect();
    let mut kept = line(&cells[..fitting(&cells, width.saturating_sub(1))]);
    kept.push_span(Span::styled("…", FAINT));
    kept
}

/// Exactly `width` cells, with the text at the left.
pub fn column(text: impl Into<Line<'static>>, width: usize) -> Line<'static> {
    let mut text = cut(text, width);
    text.push_span(" ".repeat(width.saturating_sub(text.width())));
    text
}

/// The first `height` lines.
pub fn clip(mut lines: Lines, width: usize, height: usize) -> Lines {
    if lines.len() > height {
        lines.truncate(height);
        if let Some(last) = lines.last_mut() {
            last.push_span(Span::styled(" …", FAINT));
            *last = cut(last.clone(), width);
        }
    }
    lines
}

/// Blocks side by side, each centred in a column of `width`.
pub fn beside(blocks: &[Lines], width: usize) -> Lines {
    let row = |row| {
        let cells = blocks.iter().map(|block| {
            let line = block.get(row).cloned().unwrap_or_default();
            column(
                join([" ".repeat(width.saturating_sub(Line::width(&line)) / 2).into(), line], ""),
                width,
            )
        });
        join(cells, "")
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

pub fn centred(lines: Lines) -> Lines {
    lines.into_iter().map(Line::centered).collect()
}

/// Blank lines above and below, to make `height` in all.
pub fn middle(lines: Lines, height: usize) -> Lines {
    let above = iter::repeat_n(Line::default(), height.saturating_sub(lines.len()) / 2);
    above.chain(lines).chain(iter::repeat(Line::default())).take(height).collect()
}

/// The blocks that hold anything, one above another with `gap` blank lines between.
pub fn spaced(blocks: impl IntoIterator<Item = Lines>, gap: usize) -> Lines {
    let blocks = blocks.into_iter().filter(|block| !block.is_empty());
    blocks.flat_map(|block| iter::repeat_n(Line::default(), gap).chain(block)).skip(gap).collect()
}

fn fitting(cells: &[StyledGrapheme<'_>], width: usize) -> usize {
    let ends = cells.iter().scan(0, |end, cell| {
        *end += cell.symbol.width();
        Some(*end)
    });
    ends.take_while(|&end| end <= width).count()
}

fn line(cells: &[StyledGrapheme<'_>]) -> Line<'static> {
    let runs = cells.chunk_by(|a, b| a.style == b.style);
    runs.map(|run| {
        Span::styled(run.iter().map(|cell| cell.symbol).collect::<String>(), run[0].style)
    })
    .collect()
}
