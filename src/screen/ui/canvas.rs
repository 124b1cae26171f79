//! A frame being drawn, which also notes where the mouse's targets and the terminal's cursor are.

use std::mem;

use ratatui::{
    Frame,
    buffer::{Buffer, CellWidth},
    layout::{Margin, Position, Rect},
    style::{Color, Modifier, Style},
    symbols::{border, merge::MergeStrategy},
    text::Line,
    widgets::{Clear, Widget},
};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    text::{self, clip, line_width, wrapped},
    theme::{self, ACCENT, FAINT, SELECTED},
};
use crate::screen::app::{Editor, Target};

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    hits: Hits,
    /// An editor's cursor.
    caret: Option<Position>,
    /// Where the terminal's cursor rests when there is no caret, for screen readers to follow.
    selection: Option<Position>,
    /// All that has been drawn has a character to a cell.
    is_narrow: bool,
}

#[derive(Debug, Default)]
pub struct Hits {
    targets: Vec<(Rect, Target)>,
    /// How far the text of the top component can scroll.
    pub last_top: Option<usize>,
}

impl Hits {
    pub fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.targets
            .iter()
            .rev()
            .find(|(area, _)| area.contains(Position::new(column, row)))
            .map(|(_, target)| target.clone())
    }
}

impl Canvas<'_> {
    pub fn on(frame: &mut Frame<'_>, draw: impl FnOnce(&mut Canvas<'_>, Rect)) -> Hits {
        let area = frame.area();
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            hits: Hits::default(),
            caret: None,
            selection: None,
            is_narrow: true,
        };
        draw(&mut canvas, area);
        let Canvas { buffer, hits, caret, selection, is_narrow } = canvas;
        if !is_narrow {
            blank_overdrawn(buffer);
        }
        caret.or(selection).into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
        hits
    }

    /// What is drawn from here on takes the mouse and the cursor from what is under it.
    pub fn begin_layer(&mut self) {
        (self.hits, self.caret, self.selection) = Default::default();
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.hits.targets.push((area, target));
    }

    /// Draws as many rows as fit from `top` on, but not past the last. Says whether more follow.
    pub fn scrolled(&mut self, area: Rect, lines: Vec<Line<'_>>, top: usize) -> bool {
        let last_top = lines.len().saturating_sub(area.height.into());
        self.hits.last_top = Some(last_top);
        self.lines(area, lines.into_iter().skip(top.min(last_top)));
        top < last_top
    }

    pub fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| self.line(row, line));
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
            self.is_narrow = false;
        }
    }

    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// One line, cut short with an ellipsis if need be.
    pub fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let line = clip(line.into(), area.width.into());
        if !line.spans.iter().all(|span| span.content.chars().all(text::is_narrow)) {
            // As a widget, a line would place its spans by another measure than the buffer's.
            self.buffer.set_line(area.x, area.y, &line, area.width);
            self.is_narrow = false;
            return;
        }
        // Most lines have a character to a cell, and looking for graphemes is most of the work.
        let start = self.buffer.index_of(area.x, area.y);
        let mut row = self.buffer.content[start..].iter_mut();
        for span in &line.spans {
            let style = line.style.patch(span.style);
            for (character, cell) in span.content.chars().zip(&mut row) {
                cell.set_char(character).set_style(style);
            }
        }
    }

    /// `left` gives way to `right`, but keeps a third of the room.
    pub fn row<'t>(&mut self, area: Rect, left: impl Into<Line<'t>>, right: impl Into<Line<'t>>) {
        let (left, right) = (left.into(), right.into());
        let kept = cells(line_width(&left) + 1).min(area.width / 3);
        let width = cells(line_width(&right)).min(area.width - kept);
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
        self.outline(area, border::PLAIN, FAINT, MergeStrategy::Exact);
    }

    pub fn rounded_border(&mut self, area: Rect, style: Style) {
        self.outline(area, border::ROUNDED, style, MergeStrategy::Replace);
    }

    /// ratatui's `Block` would visit every cell inside it too.
    fn outline(&mut self, area: Rect, set: border::Set<'_>, style: Style, merge: MergeStrategy) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let (left, right, top, bottom) = (area.x, area.right() - 1, area.y, area.bottom() - 1);
        let mut put = |x, y, symbol| {
            let cell = &mut self.buffer[(x, y)];
            if cell.symbol() != symbol {
                cell.merge_symbol(symbol, merge);
            }
            cell.set_style(style);
        };
        for x in left + 1..right {
            put(x, top, set.horizontal_top);
            put(x, bottom, set.horizontal_bottom);
        }
        for y in top + 1..bottom {
            put(left, y, set.vertical_left);
            put(right, y, set.vertical_right);
        }
        put(right, bottom, set.bottom_right);
        put(right, top, set.top_right);
        put(left, bottom, set.bottom_left);
        put(left, top, set.top_left);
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
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            self.selection.get_or_insert(area.as_position());
        }
    }

    /// A box that hides what is under it. Gives its inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.widget(area, Clear);
        self.rounded_border(area, ACCENT);
        self.title(area, Line::styled(format!(" {title} "), ACCENT));
        area.inner(Margin::new(2, 1))
    }

    pub fn put_caret(&mut self, position: Position) {
        self.caret = Some(position).filter(|&it| self.buffer.area.contains(it));
    }

    /// The rows around the editor's cursor, with the terminal's cursor on it.
    pub fn editor(&mut self, area: Rect, editor: &Editor) {
        let (lines, cursor) = editor_rows(editor, area.width);
        let skipped = cursor.y.saturating_sub(area.height.saturating_sub(1));
        let lines = lines.into_iter().skip(skipped.into());
        self.lines(area, lines.map(|line| Line::styled(line, theme::typed(editor))));
        self.caret = Some(Position::new(area.x + cursor.x, area.y + cursor.y - skipped))
            .filter(|_| !area.is_empty());
    }
}

/// Text keeps its own style, whatever that of the border under it.
fn on_border(line: Line<'_>) -> Line<'_> {
    let style = Style::reset().patch(line.style);
    line.style(style)
}

/// Blanks each wide grapheme that has been partly drawn over, as it would hide what is on top.
fn blank_overdrawn(buffer: &mut Buffer) {
    for at in 0..buffer.content.len() {
        let symbol = buffer.content[at].symbol();
        if symbol.len() == 1 || symbol.chars().all(text::is_narrow) {
            continue;
        }
        let covered = usize::from(buffer.content[at].cell_width()).saturating_sub(1);
        if buffer.content[at + 1..].iter().take(covered).any(|cell| cell.symbol() != " ") {
            buffer.content[at].set_char(' ');
        }
    }
}

/// Text is broken at the edge and not between words, so that the cursor's place is plain.
pub(super) fn editor_rows(editor: &Editor, width: u16) -> (Vec<String>, Position) {
    let (mut rows, mut row, mut x) = (Vec::new(), String::new(), 0);
    let (mut cursor, mut characters) = (Position::ORIGIN, 0);
    for grapheme in editor.text().graphemes(true).chain([" "]) {
        let wide = cells(text::width(grapheme));
        // A line break takes no cell, and the cursor on it needs one.
        let needed = if characters == editor.cursor() { wide.max(1) } else { wide };
        if x + needed > width && x > 0 {
            rows.push(mem::take(&mut row));
            x = 0;
        }
        if characters <= editor.cursor() {
            cursor = Position::new(x, cells(rows.len()));
        }
        characters += grapheme.chars().count();
        if grapheme == "\n" {
            rows.push(mem::take(&mut row));
            x = 0;
        } else {
            row.push_str(grapheme);
            x += wide;
        }
    }
    rows.push(row);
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

/// The first of `length` rows to draw so that `cursor` is among `height`. It moves by pages, so
/// that a click does not shift the row from under the mouse.
pub(super) fn first_in_sight(cursor: usize, length: usize, height: u16) -> usize {
    let height = usize::from(height.max(1));
    (cursor / height * height).min(length.saturating_sub(height))
}

/// A count of rows or columns as a size on screen.
pub(super) fn cells(count: usize) -> u16 {
    count.min(10_000) as u16
}

#[cfg(test)]
mod tests {
    use ratatui::{Terminal, backend::TestBackend};

    use super::*;

    fn drawn(draw: impl FnOnce(&mut Canvas<'_>, Rect)) -> (Buffer, Position) {
        let mut terminal = Terminal::new(TestBackend::new(12, 4)).unwrap();
        let buffer = terminal.draw(|frame| drop(Canvas::on(frame, draw))).unwrap().buffer.clone();
        (buffer, terminal.get_cursor_position().unwrap())
    }

    #[test]
    fn a_span_starts_where_the_kana_before_it_end() {
        let (buffer, _) = drawn(|canvas, area| canvas.line(area, vec!["ｶﾞﾀﾞ".into(), "!".into()]));
        let kana = "ｶﾞ".cell_width();
        assert_eq!([0, kana, kana * 2].map(|x| buffer[(x, 0)].symbol()), ["ｶﾞ", "ﾀﾞ", "!"]);
    }

    #[test]
    fn a_plain_line_is_drawn_as_ratatui_would() {
        let line = Line::from(vec!["é─".into(), text::styled("▸ a b", ACCENT)]).style(FAINT);
        let mut expected = Buffer::empty(Rect::new(0, 0, 12, 4));
        expected.set_line(2, 3, &line, 9);
        assert_eq!(drawn(|canvas, _| canvas.line(Rect::new(2, 3, 9, 1), line)).0, expected);
    }

    #[test]
    fn a_wide_letter_does_not_hide_the_edge_of_a_panel() {
        let (buffer, _) = drawn(|canvas, area| {
            canvas.line(area, "宁静号");
            canvas.panel(Rect::new(3, 0, 8, 3), "");
        });
        assert_eq!([0, 2, 3].map(|x| buffer[(x, 0)].symbol()), ["宁", " ", "╭"]);
    }

    #[test]
    fn an_editor_breaks_rows_and_places_its_cursor_by_grapheme() {
        let (rows, cursor) = editor_rows(&Editor::new("a🇯🇵👨‍👩‍👧宁\nकि"), 4);
        assert_eq!(rows, ["a🇯🇵", "👨‍👩‍👧宁", "कि "]);
        assert_eq!(cursor, Position::new(2, 2));
    }

    #[test]
    fn the_cursor_rests_on_the_selected_row_unless_an_editor_has_it() {
        let (row, editor) = (Rect::new(1, 2, 9, 1), Editor::new("abc"));
        assert_eq!(drawn(|canvas, _| canvas.select(row)).1, Position::new(1, 2));
        let (_, cursor) = drawn(|canvas, area| {
            canvas.select(row);
            canvas.editor(area, &editor);
            canvas.select(row);
        });
        assert_eq!(cursor, Position::new(3, 0));
    }
}
