//! The panes: where each goes, and what is in it.

mod layout;
pub(super) mod log;
mod roll;
mod rows;
mod sheet;

use jiff::tz::TimeZone;
use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use super::{
    canvas::{Canvas, cells, first_in_sight, take_left, take_top},
    theme::{ACCENT, FAINT, SELECTED, STRONG},
};
use crate::{
    app::{App, Pane, Row, Target},
    view::GameView,
};
use layout::Places;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, app: &App, zone: &TimeZone) {
    let rows = Pane::ALL.map(|pane| pane.rows(&app.view));
    let roll =
        app.view.roll.as_ref().map(|roll| (roll, roll::lines(roll, area.width.saturating_sub(4))));
    let places = Places::new(
        area,
        app.focus,
        rows.each_ref().map(Vec::len),
        roll.as_ref().map(|(_, it)| it.len()),
    );
    let panes =
        || Pane::ALL.into_iter().filter_map(|pane| Some((pane, places.panes[pane as usize]?)));
    panes()
        .map(|(_, area)| area)
        .chain(places.sheet)
        .chain(places.roll)
        .for_each(|area| canvas.border(area));
    if let Some(area) = places.panes[app.focus as usize] {
        let edges = area.rows().take(1).chain(area.rows().next_back());
        edges
            .chain(area.columns().take(1))
            .chain(area.columns().next_back())
            .for_each(|edge| canvas.style(edge, ACCENT));
    }
    for (pane, area) in panes() {
        let title = format!(" {} {} ", pane as usize + 1, pane.title(app.view.rules()));
        canvas.title(
            area,
            Line::styled(title, if pane == app.focus { ACCENT.patch(SELECTED) } else { STRONG }),
        );
        canvas.target(area, Target::Pane(pane));
        let (rows, mut inside) = (&rows[pane as usize], area.inner(Margin::new(1, 1)));
        match pane {
            _ if rows.is_empty() => canvas.paragraph(
                &mut area.inner(Margin::new(2, 1)),
                Line::styled(pane.how_to_fill(), FAINT),
            ),
            Pane::Log => {
                let selected = (app.focus == pane).then_some(app.cursor(pane));
                log::draw(canvas, inside, app.view.log.iter().rev(), selected, zone, |place| {
                    Target::Row(pane, place)
                });
            }
            Pane::Characters if places.sheet.is_none() => {
                let listed = cells(rows.len()).min(if inside.height > 12 {
                    inside.height * 2 / 3
                } else {
                    inside.height
                });
                list(canvas, area, take_top(&mut inside, listed), app, pane, rows);
                sheet::draw_brief(canvas, inside, app.selected());
            }
            _ => list(canvas, area, inside, app, pane, rows),
        }
    }
    if let Some(area) = places.sheet {
        sheet::draw_whole(canvas, area, app.selected());
    }
    if let Some((area, (roll, lines))) = places.roll.zip(roll) {
        roll::draw(canvas, area, roll, lines);
    }
}

/// The pane's border says how many rows are out of sight.
fn list(canvas: &mut Canvas<'_>, border: Rect, area: Rect, app: &App, pane: Pane, rows: &[Row]) {
    let cursor = app.cursor(pane);
    // Whoever may be about to spend stays in sight.
    let rollers =
        app.view.roll.iter().flat_map(|roll| roll.sides.iter().rev()).filter_map(|side| side.who);
    let mut spenders = rollers
        .chain(app.selected().map(|it| it.id))
        .filter(|_| pane == Pane::Purses && pane != app.focus);
    let spender = spenders.find_map(|who| rows.iter().position(|row| row.who() == Some(who)));
    let first = first_in_sight(spender.unwrap_or(cursor), rows.len(), area.height);
    for ((place, row), mut line) in rows.iter().enumerate().skip(first).zip(area.rows()) {
        canvas.target(line, Target::Row(pane, place));
        let is_selected = place == cursor && (pane == app.focus || pane == Pane::Characters);
        canvas.line(
            take_left(&mut line, 1),
            Line::styled(if is_selected { "▸" } else { "" }, ACCENT),
        );
        let inside = Rect { width: line.width.saturating_sub(1), ..line };
        let (left, right) = rows::words(&app.view, row, inside.width.into());
        canvas.row(inside, left, right);
        if is_selected && pane == app.focus {
            canvas.select(line);
        }
    }
    let unseen = rows.len().saturating_sub(area.height.into());
    let more = match app.view.game {
        GameView::Firefly { bank, .. } if pane == Pane::Purses && first < unseen => {
            format!(" bank {bank}, +{unseen} ")
        }
        _ => format!(" +{unseen} "),
    };
    if unseen > 0
        && usize::from(border.width) >= pane.title(app.view.rules()).len() + more.len() + 6
    {
        canvas.aside(border, more);
    }
}
