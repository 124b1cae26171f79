//! Keys and what they do, each of which can be clicked.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cells},
    text::{line_width, places},
    theme::ACCENT,
};
use crate::screen::app::{Hint, Target};

const GAP: usize = 2;

pub(super) fn line(hint: &Hint) -> Line<'static> {
    Line::from(vec![Span::styled(hint.key.clone(), ACCENT), Span::raw(format!(" {}", hint.label))])
}

/// The columns that they take on one row.
pub(super) fn width(hints: &[Hint]) -> u16 {
    cells(hints.iter().map(|it| line_width(&line(it)) + GAP).sum::<usize>().saturating_sub(GAP))
}

/// Side by side, for as many as fit.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, hints: &[Hint]) {
    for (hint, (x, y)) in
        hints.iter().zip(placed(hints, area.width)).filter(|(_, (_, y))| *y < area.height.into())
    {
        let line = line(hint);
        let cell = Rect::new(area.x + cells(x), area.y + cells(y), cells(line_width(&line)), 1)
            .intersection(area);
        canvas.line(cell, line);
        canvas.target(cell, Target::Keys(hint.presses.clone()));
    }
}

fn placed(hints: &[Hint], width: u16) -> Vec<(usize, usize)> {
    places(hints.iter().map(|it| line_width(&line(it))), GAP, width.into())
}
