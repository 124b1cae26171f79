//! Lines of the log, the newest at the bottom.

use jiff::tz::TimeZone;
use ratatui::{
    layout::Rect,
    text::{Line, Span, Text},
};

use crate::{
    campaign::view::LogLine,
    screen::{
        app::Target,
        ui::{
            canvas::{Canvas, take_bottom, take_left},
            text::{start_of, wrapped},
            theme::{self, FAINT, SECRET},
        },
    },
};

/// Columns for a margin and the time.
const GUTTER: u16 = 7;

/// `lines` are newest first, and `selected` is a place among them.
pub(in crate::screen::ui) fn draw<'a>(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    lines: impl Iterator<Item = &'a LogLine> + Clone,
    selected: Option<usize>,
    zone: Option<&TimeZone>,
    target: impl Fn(usize) -> Target,
) {
    let width = area.width.saturating_sub(GUTTER + 1);
    // Scrolled just enough that the selected line is whole, and at the top.
    let up_to_selected: Vec<&LogLine> =
        lines.clone().take(selected.map_or(0, |place| place + 1)).collect();
    let mut rows = 0;
    let fitting = up_to_selected.iter().rev().take_while(|line| {
        rows += wrapped(text(line, width, area.height), width).1;
        rows <= area.height
    });
    let first = up_to_selected.len().saturating_sub(fitting.count().max(1));
    for (place, line) in lines.enumerate().skip(first) {
        if area.height == 0 {
            break;
        }
        let (paragraph, height) = wrapped(text(line, width, area.height), width);
        let whole = take_bottom(&mut area, height);
        let mut rows = whole;
        let time = zone.map(|zone| zone.to_datetime(line.at).strftime(" %H:%M").to_string());
        canvas.line(take_left(&mut rows, GUTTER), Line::styled(time.unwrap_or_default(), FAINT));
        canvas.widget(Rect { width, ..rows }, paragraph);
        if whole.height < height {
            canvas.widget(take_bottom(&mut rows, 1), Line::raw("…").right_aligned());
        }
        canvas.target(whole, target(place));
        if selected == Some(place) {
            canvas.select(whole);
        }
    }
}

/// Enough of the line to overfill so many rows, as wrapping all of a long note is slow.
fn text(line: &LogLine, width: u16, rows: u16) -> Text<'_> {
    let start = start_of(&line.text, (usize::from(width) + 1) * (usize::from(rows) + 1));
    let mut text: Text<'_> =
        start.lines().map(|it| Line::from(Span::styled(it, theme::tone(line.tone)))).collect();
    if let Some(first) = text.lines.first_mut().filter(|_| line.secret) {
        first.spans.insert(0, Span::styled("(GM) ", SECRET));
    }
    text
}
