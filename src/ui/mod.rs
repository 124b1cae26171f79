//! Draws both screens.
//!
//! Invariant: drawing changes nothing, and no size of terminal panics.

mod canvas;
mod chrome;
mod grid;
mod hints;
mod list;
mod odds;
mod pages;
mod panes;
mod picker;
mod statistics;
mod text;
pub mod theme;
pub mod watch;

use jiff::tz::TimeZone;
use ratatui::{Frame, widgets::Clear};

pub use canvas::Hits;
pub use picker::draw as draw_picker;

use crate::app::{App, Display, ListLayout};
use canvas::Canvas;

/// The GM's screen. Gives what the mouse would find where.
pub fn draw(frame: &mut Frame<'_>, app: &App, zone: &TimeZone) -> Hits {
    Canvas::on(frame, |canvas, area| {
        let (body, displays) = (chrome::draw_above(canvas, area, app), app.displays());
        let covering = displays.iter().rposition(covers);
        if covering.is_none() {
            let roll = displays
                .iter()
                .rev()
                .find_map(|it| if let Display::Roll(roll) = it { Some(&**roll) } else { None });
            panes::draw(canvas, body, app, roll, zone);
        }
        for display in &displays[covering.unwrap_or(0)..] {
            if !matches!(display, Display::Roll(roll) if roll.question.is_none()) {
                canvas.begin_layer();
            }
            canvas.widget(if covers(display) { body } else { Default::default() }, Clear);
            match display {
                Display::List(list) => list::draw(canvas, body, list),
                Display::Roll(roll) => {
                    roll.question.iter().for_each(|it| list::draw(canvas, body, it))
                }
                Display::Help { tabs, paragraphs, top, query } => {
                    pages::help(canvas, body, tabs, paragraphs, *top, query.as_ref())
                }
                Display::Search { title, lines, cursor, query } => {
                    pages::search(canvas, body, title, lines, *cursor, query, zone)
                }
                Display::Text { title, area } => pages::text(canvas, body, title, &area.borrow()),
                Display::Statistics(counted) => {
                    statistics::draw(canvas, body, counted.as_ref(), app.view.terms().points)
                }
            }
        }
        chrome::draw_below(canvas, area, app.hints(), app.message.as_ref());
    })
}

/// Whether nothing under it shows.
fn covers(display: &Display) -> bool {
    match display {
        Display::List(list) => list.layout == ListLayout::Covering,
        Display::Roll(_) => false,
        Display::Help { .. }
        | Display::Search { .. }
        | Display::Statistics(_)
        | Display::Text { .. } => true,
    }
}
