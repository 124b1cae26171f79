//! Draws both screens.
//!
//! Invariant: drawing changes nothing, and no size of terminal panics.

mod canvas;
mod chrome;
mod font;
mod grid;
mod hints;
mod list;
mod odds;
mod pages;
mod panes;
mod picker;
mod roll;
mod statistics;
mod text;
pub mod theme;
pub mod watch;

use jiff::tz::TimeZone;
use ratatui::Frame;

pub use canvas::Hits;
pub use picker::draw as draw_picker;

use crate::screen::app::{App, Display, ListLayout};
use canvas::{Canvas, take_bottom};
use theme::Theme;

/// The GM's screen, whose log has no times without a zone. Gives what the mouse would find where.
pub fn draw(frame: &mut Frame<'_>, app: &App, zone: Option<&TimeZone>, theme: Theme) -> Hits {
    Canvas::on(frame, |canvas, area| {
        let displays = app.displays();
        let is_rolling = matches!(displays.last(), Some(Display::Roll(_)));
        let body = chrome::draw_above(canvas, area, app, is_rolling);
        let covering = displays.iter().rposition(covers);
        if covering.is_none() {
            panes::draw(canvas, body, app, zone, theme);
        }
        for display in &displays[covering.unwrap_or(0)..] {
            canvas.begin_layer();
            match display {
                Display::List(list) => list::draw(canvas, body, list),
                Display::Roll(roll) => {
                    let mut above = body;
                    let rows = if body.height < roll::MOST_ROWS + 12 {
                        body.height
                    } else {
                        roll::MOST_ROWS
                    };
                    let below = take_bottom(&mut above, rows);
                    if !above.is_empty() {
                        panes::draw_above_roll(canvas, above, app, zone);
                        canvas.begin_layer();
                    }
                    roll::draw(canvas, below, roll);
                }
                Display::Help { tabs, paragraphs, top, query } => {
                    pages::help(canvas, body, tabs, paragraphs, *top, query.as_ref())
                }
                Display::Search { title, lines, cursor, query } => {
                    pages::search(canvas, body, title, lines, *cursor, query, zone)
                }
                Display::Text { title, area } => pages::text(canvas, body, title, &area.borrow()),
                Display::Statistics(counted) => statistics::draw(
                    canvas,
                    body,
                    counted.as_ref(),
                    app.view.has_points().then_some(app.view.terms().points),
                ),
            }
        }
        chrome::draw_row_hints(canvas, body, &app.row_hints());
        chrome::draw_below(canvas, area, app.hints(), app.message.as_ref());
    })
}

/// Whether nothing under it shows.
fn covers(display: &Display) -> bool {
    match display {
        Display::List(list) => list.layout == ListLayout::Covering,
        Display::Roll(_)
        | Display::Help { .. }
        | Display::Search { .. }
        | Display::Statistics(_)
        | Display::Text { .. } => true,
    }
}
