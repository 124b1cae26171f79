//! A frame being drawn, which also notes where the mouse's targets and the typing cursor are.

use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Margin, Position, Rect},
    style::{Color, Modifier, Style},
    symbols::merge::MergeStrategy,
    text::Line,
    widgets::{Block, BorderType, Clear, Widget},
};
use unicode_width::UnicodeWidthChar;

use super::{
    text::{clip, wrapped},
    theme::{ACCENT, SELECTED},
};
use crate::app::{Editor, Target};

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    hits: Hits,
    cursor: Option<Position>,
}

#[derive(Debug, Default)]
pub struct Hits(Vec<(Rect, Target)>);

impl Hits {
    pub fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position::new(column, row)))
            .map(|&(_, target)| target)
    }
}

impl Canvas<'_> {
    pub fn on(frame: &mut Frame<'_>, draw: impl FnOnce(&mut Canvas<'_>, Rect)) -> Hits {
        let area = frame.area();
        let mut canvas = Canvas { buffer: frame.buffer_mut(), hits: Hits::default(), cursor: None };
        draw(&mut canvas, area);
        let Canvas { hits, cursor, .. } = canvas;
        cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
        hits
    }

    /// What is drawn from here on takes the mouse and the cursor from what is under it.
    pub fn begin_layer(&mut self) {
        (self.hits, self.cursor) = Default::default();
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.hits.0.push((area, target));
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// One line, cut short with an ellipsis if need be.
    pub fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let line = clip(line.into(), area.width.into());
        // No wider than its text, as a line's style would fill whatever it is given.
        self.widget(Rect { width: cells(line.width()), height: area.height.min(1), ..area }, line);
    }

    /// `left` gives way to `right`, but keeps a third of the room.
    pub fn row<'t>(&mut self, area: Rect, left: impl Into<Line<'t>>, right: impl Into<Line<'t>>) {
        let (left, right) = (left.into(), right.into());
        let kept = u16::try_from(left.width() + 1).unwrap_or(u16::MAX).min(area.width / 3);
        let width = u16::try_from(right.width()).unwrap_or(u16::MAX).min(area.width - kept);
        self.line(
            Rect { width: area.width.saturating_sub(width + u16::from(width > 0)), ..area },
            left,
        );
        self.line(Rect { x: area.right() - width, width, ..area }, right);
    }

    /// Draws wrapped lines at the top of `area`, and takes the rows that they use off it.
    pub fn paragraph<'t>(&mut self, area: &mut Rect, lines: impl Into<ratatui::text::Text<'t>>) {
        let (paragraph, height) = wrapped(lines.into(), area.width);
        self.widget(take_top(area, height), paragraph);
    }

    /// A border that joins those that it touches.
    pub fn border(&mut self, area: Rect) {
        self.widget(area, Block::bordered().merge_borders(MergeStrategy::Exact));
    }

    pub fn title<'t>(&mut self, area: Rect, title: impl Into<Line<'t>>) {
        self.line(area.inner(Margin::new(1, 0)), on_border(title.into()));
    }

    /// At the right of the top border.
    pub fn aside<'t>(&mut self, area: Rect, aside: impl Into<Line<'t>>) {
        self.row(area.inner(Margin::new(1, 0)), "", on_border(aside.into()));
    }

    /// Marks the row under the cursor, in one colour from end to end.
    pub fn select(&mut self, area: Rect) {
        self.style(area, SELECTED.fg(Color::Reset).remove_modifier(Modifier::DIM));
    }

    /// A box that hides what is under it. Gives its inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.widget(area, Clear);
        self.widget(area, Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT));
        self.title(area, Line::styled(format!(" {title} "), ACCENT));
        area.inner(Margin::new(2, 1))
    }

    /// The rows around the editor's cursor, with the terminal's cursor on it.
    pub fn editor(&mut self, area: Rect, editor: &Editor) {
        let (lines, cursor) = editor_rows(editor, area.width);
        let skipped = cursor.y.saturating_sub(area.height.saturating_sub(1));
        lines
            .into_iter()
            .skip(skipped.into())
            .zip(area.rows())
            .for_each(|(line, row)| self.widget(row, Line::raw(line)));
        self.cursor = Some(Position::new(area.x + cursor.x, area.y + cursor.y - skipped))
            .filter(|_| !area.is_empty());
    }
}

/// Text keeps its own style, whatever that of the border under it.
fn on_border(line: Line<'_>) -> Line<'_> {
    let style = Style::reset().patch(line.style);
    line.style(style)
}

/// Text is broken at the edge and not between words, so that the cursor's place is plain.
pub(super) fn editor_rows(editor: &Editor, width: u16) -> (Vec<String>, Position) {
    let (mut rows, mut at, mut cursor) = (vec![String::new()], Position::ORIGIN, Position::ORIGIN);
    for (place, letter) in editor.text().chars().chain([' ']).enumerate() {
        let wide = letter.width().unwrap_or(0) as u16;
        if at.x + wide > width && at.x > 0 {
            rows.push(String::new());
            at = Position::new(0, at.y + 1);
        }
        cursor = if place == editor.cursor() { at } else { cursor };
        if letter == '\n' {
            rows.push(String::new());
            at = Position::new(0, at.y + 1);
        } else {
            rows[usize::from(at.y)].push(letter);
            at.x += wide;
        }
    }
    (rows, cursor)
}

pub(super) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (area.y + top.height, area.height - top.height);
    top
}

pub(super) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(super) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (area.x + left.width, area.width - left.width);
    left
}

/// The first of `length` rows to draw so that `cursor` is among `height`. It moves by pages, so that a click does not
/// shift the row from under the mouse.
pub(super) fn first_in_sight(cursor: usize, length: usize, height: u16) -> usize {
    let height = usize::from(height.max(1));
    (cursor / height * height).min(length.saturating_sub(height))
}

/// A count of rows or columns as a size on screen.
pub(super) fn cells(count: usize) -> u16 {
    count.min(10_000) as u16
}
