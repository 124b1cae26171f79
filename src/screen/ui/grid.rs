//! A sheet, laid out in sections.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cells},
    text::{Lines, abridged, clip, fit, line_width, styled, widest, width, wrap},
    theme::{self, FAINT, PLAIN, STRONG},
};
use crate::screen::app::{Emphasis, ListItem, Shape, Target};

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
    /// Each section starts a row, beside its heading.
    pub fn new(items: &[ListItem], room: usize) -> Self {
        let margin = (widest(items.iter().map(|it| &*it.section)) + 1).min(room / 3);
        let rest = room - margin;
        let columns = items.iter().filter(|it| it.shape == Shape::Column);
        let column =
            columns.map(|it| line_width(&chip(it, 0, rest))).max().unwrap_or(0).min(rest / 2);
        let (mut grid, mut x) = (Self::default(), 0);
        for (place, item) in items.iter().enumerate() {
            let opens_section = place == 0 || items[place - 1].section != item.section;
            let lines = match item.shape {
                Shape::Row => row(item, rest),
                Shape::Column => vec![clip(chip(item, column, rest), rest)],
                Shape::Chip => vec![clip(chip(item, 0, rest), rest)],
            };
            let wide = if item.shape == Shape::Row {
                rest
            } else {
                line_width(&lines[0]).max(if item.shape == Shape::Column { column } else { 0 })
            };
            if opens_section || x + wide > rest {
                (x, grid.height) = (0, grid.height + 1);
            }
            let y = grid.height - 1;
            if opens_section {
                grid.cells.push(Cell {
                    place: None,
                    x: 0,
                    y,
                    lines: vec![
                        styled(heading(&item.section, margin.saturating_sub(1)), FAINT).into(),
                    ],
                });
            }
            grid.height += lines.len().saturating_sub(1);
            grid.cells.push(Cell { place: Some(place), x: margin + x, y, lines });
            x += wide + 3;
        }
        grid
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

/// One that is too long keeps its first word.
fn heading(section: &str, room: usize) -> String {
    let first = section.split(' ').next().filter(|_| width(section) > room);
    fit(first.unwrap_or(section), room)
}

/// A column's detail is at its right edge. A long name gives way in its middle, and its die stays.
fn chip(item: &ListItem, column: usize, room: usize) -> Line<'static> {
    let die = if item.shape == Shape::Column { 4 } else { 0 };
    let label = item.label.replace('\n', " ");
    let label = abridged(&label, room.saturating_sub(die));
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
    [styled(label, theme::emphasis(item.emphasis))].into_iter().chain(detail).collect()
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
