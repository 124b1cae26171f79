//! Help, search and a long text, which fill the screen.

use jiff::tz::TimeZone;
use ratatui::{
    layout::{Position, Rect},
    text::Line,
};
use ratatui_textarea::TextArea;

use super::{
    canvas::{Canvas, cells, take_bottom, take_left, take_top},
    list,
    panes::log,
    text::width,
    theme::{ACCENT, FAINT, PLAIN, SELECTED},
};
use crate::{
    campaign::view::LogLine,
    screen::app::{Editor, Paragraph, Target},
};

pub(super) fn help(
    canvas: &mut Canvas<'_>,
    area: Rect,
    tabs: &[(&str, bool)],
    paragraphs: &[Paragraph],
    top: usize,
    query: Option<&Editor>,
) {
    let mut inside = canvas.panel(area, "Help");
    let mut row = take_top(&mut inside, 1);
    for (place, &(name, is_open)) in tabs.iter().enumerate() {
        let tab = take_left(&mut row, cells(width(name) + 3));
        canvas.line(
            tab,
            Line::styled(format!(" {name} "), if is_open { ACCENT.patch(SELECTED) } else { PLAIN }),
        );
        canvas.target(tab, Target::Item(place));
    }
    if let Some(query) = query {
        query_line(canvas, take_bottom(&mut inside, 1), query);
    }
    if canvas.scrolled(inside, list::paragraphs(paragraphs, inside.width.into(), usize::MAX), top) {
        canvas.aside(take_bottom(&mut { area }, 1), " ↓ more ");
    }
}

pub(super) fn search(
    canvas: &mut Canvas<'_>,
    area: Rect,
    title: &str,
    lines: &[LogLine],
    cursor: usize,
    query: &Editor,
    zone: Option<&TimeZone>,
) {
    let mut inside = canvas.panel(area, title);
    let row = take_bottom(&mut inside, 1);
    let day = lines
        .get(cursor)
        .zip(zone)
        .map(|(line, zone)| zone.to_datetime(line.at).strftime("%Y-%m-%d").to_string());
    canvas.row(row, "", Line::styled(day.unwrap_or_default(), FAINT));
    query_line(canvas, Rect { width: row.width.saturating_sub(11), ..row }, query);
    log::draw(canvas, inside, lines.iter(), Some(cursor), zone, Target::Item);
}

pub(super) fn text(canvas: &mut Canvas<'_>, area: Rect, title: &str, text: &TextArea<'_>) {
    let inside = canvas.panel(area, title);
    canvas.widget(inside, text);
    let (cursor, (top, _)) = (text.screen_cursor(), text.scroll_offset());
    let (x, y) = (cells(cursor.col), cells(cursor.row).saturating_sub(top));
    canvas
        .put_caret(Position::new(inside.x + x.min(inside.width), inside.y + y.min(inside.height)));
}

fn query_line(canvas: &mut Canvas<'_>, mut row: Rect, query: &Editor) {
    canvas.line(take_left(&mut row, 2), Line::styled("/", ACCENT));
    canvas.editor(row, query);
}
