//! Where to take a seat: an address, and a QR code of it where there is room.

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use ratatui::{
    Frame,
    layout::Rect,
    style::{Color, Style},
    text::Line,
    widgets::Paragraph,
};

use super::layout::rows;
use crate::{
    campaign::view::View,
    screen::ui::{
        canvas::take_bottom,
        text::{Lines, centred, middle, styled, wrap},
        theme::{ACCENT, STRONG, Theme},
    },
};

/// The narrowest that the table can be drawn beside the code.
const NARROWEST_TABLE: u16 = 40;
/// A camera needs dark on light, whatever the terminal's own colours are. Themes change the first
/// sixteen, and some swap black and white.
const PAPER: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16));

/// Gives the room that is left for the table.
pub fn draw(frame: &mut Frame<'_>, mut area: Rect, view: &View, theme: Theme) -> Rect {
    let Some(address) = &view.invitation else { return area };
    let code = if theme.ascii { Vec::new() } else { code(address) };
    let width = code.first().map_or(0, Line::width);
    let words = [styled("Take a seat with your phone", STRONG), styled(address, ACCENT)];
    let [call, address] = words.clone().map(|it| wrap(it.into(), width.max(1)));
    let (panel, room) = ([call, code, address].concat(), width as u16 + 1);
    if width > 0 && rows(&panel) <= area.height && room + NARROWEST_TABLE <= area.width {
        area.width -= room;
        let beside = Rect { x: area.right(), width: room, ..area };
        frame.render_widget(Paragraph::new(middle(centred(panel), area.height.into())), beside);
    } else {
        let [_, address] = words;
        let line = Line::from(vec![styled("Take a seat: ", STRONG), address]);
        let lines = centred(wrap(line, area.width.into()));
        let foot = take_bottom(&mut area, rows(&lines));
        frame.render_widget(Paragraph::new(lines), foot);
    }
    area
}

/// The light squares are the ones drawn, so that it also reads on a dark terminal with no colour.
fn code(address: &str) -> Lines {
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else {
        return Vec::new();
    };
    let mut picture = code.render::<Dense1x2>();
    let picture = picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    picture.lines().map(|row| styled(row, PAPER).into()).collect()
}
