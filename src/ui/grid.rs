//! Items laid out in sections: a sheet, or the dice that a pool could have.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cells},
    text::{Lines, clip, fit, line_width, styled, widest, width, wrap},
    theme::{self, ACCENT, FAINT, GOOD, PLAIN, STRONG},
};
use crate::app::{Emphasis, ListItem, Shape, Target};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Density {
    /// Each section starts a row, beside its heading.
    Headed,
    /// One after another, with a rule between sections.
    Packed,
}

#[derive(Default)]
pub(super) struct Grid {
    cells: Vec<Cell>,
    pub height: usize,
}

struct Cell {
    /// Its item's place; a heading has none.
    place: Option<usize>,
    x: usize,
    y: usize,
    lines: Lines,
}

impl Grid {
    /// Each item comes with its place.
    pub fn new(items: &[(usize, ListItem)], room: usize, density: Density) -> Self {
        let is_headed = density == Density::Headed;
        let margin = if is_headed {
            (widest(items.iter().map(|(_, it)| &*it.section)) + 1).min(room / 3)
        } else {
            0
        };
        let rest = room - margin;
        let columns = items.iter().filter(|(_, it)| is_headed && it.shape == Shape::Column);
        let column =
            columns.map(|(_, it)| line_width(&chip(it, 0))).max().unwrap_or(0).min(rest / 2);
        let (mut grid, mut x) = (Self::default(), 0);
        for (index, (place, item)) in items.iter().enumerate() {
            let is_new_section = index == 0 || items[index - 1].1.section != item.section;
            let opens_section = index == 0 || (is_headed && is_new_section);
            let lines = match item.shape {
                Shape::Row => row(item, rest),
                Shape::Column => vec![clip(chip(item, column), rest)],
                Shape::Chip => vec![clip(chip(item, 0), rest)],
            };
            let wide = if item.shape == Shape::Row {
                rest
            } else {
                line_width(&lines[0]).max(if item.shape == Shape::Column { column } else { 0 })
            };
            if opens_section || x + wide + usize::from(is_new_section) > rest {
                (x, grid.height) = (0, grid.height + 1);
            } else if is_new_section {
                let lines = vec![styled("│", FAINT).into()];
                grid.cells.push(Cell { place: None, x: x - 1, y: grid.height - 1, lines });
                x += 1;
            }
            let y = grid.height - 1;
            if opens_section && is_headed {
                grid.cells.push(Cell {
                    place: None,
                    x: 0,
                    y,
                    lines: vec![styled(fit(&item.section, margin.saturating_sub(1)), FAINT).into()],
                });
            }
            grid.height += lines.len().saturating_sub(1);
            grid.cells.push(Cell { place: Some(*place), x: margin + x, y, lines });
            x += wide + if item.key.is_some() || item.tick.is_some() { 2 } else { 3 };
        }
        grid
    }

    /// A row of its own, which is no item.
    pub fn push_line(&mut self, line: Line<'static>) {
        self.cells.push(Cell { place: None, x: 0, y: self.height, lines: vec![line] });
        self.height += 1;
    }

    pub fn append(&mut self, other: Self) {
        let top = self.height;
        self.cells.extend(other.cells.into_iter().map(|cell| Cell { y: cell.y + top, ..cell }));
        self.height += other.height;
    }

    /// Scrolled to keep the cursor in sight. Says whether any of it is out of sight below.
    pub fn draw(
        self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        cursor: Option<usize>,
        is_clickable: bool,
    ) -> bool {
        let at_cursor = self.cells.iter().find(|cell| cursor.is_some() && cell.place == cursor);
        let top = at_cursor
            .map_or(0, |it| (it.y + it.lines.len()).saturating_sub(area.height.into()).min(it.y));
        for cell in self
            .cells
            .into_iter()
            .filter(|cell| (top..top + usize::from(area.height)).contains(&cell.y))
        {
            let wide = cell.lines.iter().map(line_width).max().unwrap_or(0);
            let at = Rect::new(
                area.x + cells(cell.x),
                area.y + cells(cell.y - top),
                cells(wide),
                cells(cell.lines.len()),
            )
            .intersection(area);
            canvas.lines(at, cell.lines);
            cell.place
                .filter(|_| is_clickable)
                .into_iter()
                .for_each(|place| canvas.target(at, Target::Item(place)));
            if cursor.is_some() && cell.place == cursor {
                canvas.select(at);
            }
        }
        self.height > top + usize::from(area.height)
    }
}

/// The key, a tick between it and the label, and the detail. A column's detail is at its right
/// edge.
fn chip(item: &ListItem, column: usize) -> Line<'static> {
    let style = if item.tick == Some(true) { GOOD } else { theme::emphasis(item.emphasis) };
    let key = item.tick.map(|is_ticked| {
        [styled(item.key.unwrap_or('·'), ACCENT), styled(if is_ticked { "✓" } else { " " }, GOOD)]
    });
    let secret = if item.emphasis == Emphasis::Secret { " (secret)" } else { "" };
    let label = format!("{}{secret}", item.label.replace('\n', " "));
    let detail = (!item.detail.is_empty()).then(|| match item.shape {
        Shape::Column => styled(
            format!(
                "{:gap$} {:3}",
                "",
                item.detail,
                gap = column.saturating_sub(width(&label) + 4)
            ),
            STRONG,
        ),
        _ => styled(format!(": {}", item.detail.replace('\n', " ")), FAINT),
    });
    key.into_iter().flatten().chain([styled(label, style)]).chain(detail).collect()
}

/// A name and a sentence.
fn row(item: &ListItem, room: usize) -> Lines {
    let is_faint = item.emphasis == Emphasis::Faint;
    let stop = if item.label.is_empty() || item.detail.is_empty() { "" } else { ": " };
    let spans: Vec<Span<'static>> = vec![
        styled(format!("{}{stop}", item.label), if is_faint { FAINT } else { STRONG }),
        styled(item.detail.replace('\n', " "), if is_faint { FAINT } else { PLAIN }),
    ];
    wrap(spans.into(), room)
}
