//! Draws panes and overlays from a view.
//!
//! Invariant: drawing changes nothing, and no size of terminal panics.

mod canvas;
mod chrome;
mod overlays;
mod panes;
mod picker;
mod text;
pub mod theme;
pub mod watch;

use jiff::tz::TimeZone;
use ratatui::Frame;

pub use canvas::Hits;
pub use picker::draw as draw_picker;

use crate::app::App;
use canvas::Canvas;

/// The GM's screen. Gives what the mouse would find where.
pub fn draw(frame: &mut Frame<'_>, app: &App, zone: &TimeZone) -> Hits {
    Canvas::on(frame, |canvas, area| {
        let body = chrome::draw_around(canvas, area, app);
        let covering = app.overlays.iter().rposition(overlays::covers);
        if covering.is_none() {
            panes::draw(canvas, body, app, zone);
        }
        for overlay in &app.overlays[covering.unwrap_or(0)..] {
            canvas.begin_layer();
            overlays::draw(canvas, body, overlay, &app.view, zone);
        }
        chrome::draw_message(canvas, area, app.message.as_ref());
    })
}
