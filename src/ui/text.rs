//! Fitting text to a width, by the columns that it takes and not its letters.

use ratatui::{
    style::Style,
    text::{Line, Span, Text},
    widgets::{Paragraph, Wrap},
};
use unicode_width::UnicodeWidthStr;

use super::{canvas::cells, theme::ACCENT};
use crate::app::Hint;

pub(super) fn clip(line: Line<'_>, width: usize) -> Line<'_> {
    if line.width() <= width {
        return line;
    }
    let (mut room, mut spans) = (width.saturating_sub(1), Vec::new());
    for letter in line.styled_graphemes(Style::new()) {
        let Some(left) = room.checked_sub(letter.symbol.width()) else { break };
        spans.push(Span::styled(letter.symbol.to_owned(), letter.style));
        room = left;
    }
    let style = spans.last().map(|span| span.style).unwrap_or_default();
    spans.extend((width > 0).then(|| Span::styled("…", style)));
    Line::from(spans)
}

/// Text cut or padded to exactly `width` columns.
pub(super) fn fit(text: &str, width: usize) -> String {
    let text = clip(Line::raw(text), width).to_string();
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A name cut in the middle if it is too wide, as those of one family or mob differ at the end.
pub(super) fn abridged(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.to_owned();
    }
    let starts = name.match_indices(' ').map(|(at, _)| at + 1);
    let tail =
        starts.map(|at| &name[at..]).find(|tail| tail.width() <= width * 2 / 5).unwrap_or_default();
    format!("{}{tail}", clip(Line::raw(name), width - tail.width()))
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// A paragraph, and the rows that it needs.
pub(super) fn wrapped(text: Text<'_>, width: u16) -> (Paragraph<'_>, u16) {
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false });
    let height = cells(paragraph.line_count(width));
    (paragraph, height)
}

/// Pieces side by side with `gap` between, starting a new line in place of splitting one.
pub(super) fn flow<'a>(
    pieces: impl IntoIterator<Item = Line<'a>>,
    gap: &'static str,
    width: usize,
) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = Vec::new();
    for piece in pieces {
        let spans = piece.spans.iter().map(|span| span.clone().patch_style(piece.style));
        match lines.last_mut() {
            Some(line) if line.width() + gap.width() + piece.width() <= width => {
                line.extend([gap.into()].into_iter().chain(spans))
            }
            _ => lines.push(spans.collect()),
        }
    }
    lines
}

pub(super) fn hint(Hint { key, label }: Hint) -> Line<'static> {
    Line::from(vec![Span::styled(key, ACCENT), Span::raw(format!(" {label}"))])
}
