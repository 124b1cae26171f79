//! The players' screen, made to be read from across a table.
//!
//! Invariant: it draws from a [`Public`] and nothing else, so it has no secret to leak. Each part
//! can be written at several sizes, and the layout takes the largest that fits.

mod browser;
mod crew;
mod decision;
mod dice;
mod handout;
mod invitation;
mod layout;
mod roll;
mod scene;
mod sheets;

use ratatui::{
    Frame,
    style::Style,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{
    canvas::take_bottom,
    text::{Lines, centred, middle, styled, wrap},
    theme::{ACCENT, FAINT, STRONG, Theme},
};
use crate::{campaign::view::Public, screen::ui::font::Font};
pub use browser::Browser;

/// The screen where nobody can press a key. `None` is a players' file that is missing or
/// cannot be read.
pub fn draw(frame: &mut Frame<'_>, view: Option<&Public>, theme: Theme) {
    let fonts = Font::all(theme);
    match view {
        None => notice(
            frame,
            &[],
            ("Waiting for the GM", STRONG),
            "The table will appear when players.ron can be read.",
        ),
        Some(view) if view.safety.paused => {
            let comfort = match view.asks_to_rewind {
                true => "Someone asks to rewind. Take all the time you need.",
                false => "Take all the time you need.",
            };
            notice(frame, fonts, ("Paused", ACCENT), comfort)
        }
        Some(view) => match view.story.shown_handout() {
            Some(shown) => _ = handout::draw(frame, view, shown, fonts, 0),
            None => layout::draw(frame, frame.area(), view, theme),
        },
    }
}

/// The screen whose one key pauses the game.
pub fn draw_with_pause_key(frame: &mut Frame<'_>, view: Option<&Public>, theme: Theme) {
    let Some(view) = view.filter(|it| !it.safety.paused) else { return draw(frame, view, theme) };
    let mut area = frame.area();
    let hint = vec![styled("p", ACCENT), styled(" pauses, and no reason is needed", FAINT)];
    frame.render_widget(Line::from(hint).centered(), take_bottom(&mut area, 1));
    layout::draw(frame, area, view, theme);
}

/// A few words in the middle of an empty screen.
fn notice(frame: &mut Frame<'_>, fonts: &[Font], (title, style): (&str, Style), comfort: &str) {
    let area = frame.area();
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut roomy = fonts.iter().filter(|font| font.height() * 3 <= height);
    let mut lines: Lines =
        roomy.find_map(|font| font.line(title, style, width)).unwrap_or_default();
    lines.push(Line::default());
    lines.extend(wrap(Span::styled(title.to_owned(), style).into(), width));
    lines.extend(wrap(Span::styled(comfort.to_owned(), FAINT).into(), width));
    frame.render_widget(Paragraph::new(middle(centred(lines), height)), area);
}
