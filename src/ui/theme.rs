//! The interface's styles, from the terminal's own colours so that light and dark both read.
//!
//! Invariant: colour and box drawing are never the only signal, so [`Theme::finish`] can take either away from a
//! finished frame and nothing that draws needs to know.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use crate::view::Tone;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);
/// Keys, and the pane in focus. Yellow and cyan wash out on a light background, and plain blue on a dark one.
pub const ACCENT: Style = STRONG.fg(Color::LightBlue);
pub const GOOD: Style = STRONG.fg(Color::Green);
pub const BAD: Style = STRONG.fg(Color::Red);
pub const SECRET: Style = Style::new().fg(Color::Magenta);

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Bookkeeping | Tone::Play => PLAIN,
        Tone::Note => PLAIN.add_modifier(Modifier::ITALIC),
        Tone::Moment => STRONG,
        Tone::Scene | Tone::Episode => ACCENT,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self { colour: true, ascii: false }
    }
}

impl Theme {
    /// Call last, on a whole frame.
    pub fn finish(self, frame: &mut Buffer) {
        if !self.colour {
            frame.set_style(frame.area, Style::new().fg(Color::Reset).bg(Color::Reset));
        }
        if self.ascii {
            let mut covered = 0;
            for cell in &mut frame.content {
                if covered > 0 {
                    covered -= 1;
                    cell.set_char('?');
                } else if !cell.symbol().is_ascii() {
                    covered = cell.symbol().width().saturating_sub(1);
                    let plain = cell.symbol().nfd().next().map_or('?', ascii);
                    cell.set_char(plain);
                }
            }
        }
    }
}

fn ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        '─' | '━' | '═' | '·' | '–' | '—' | '−' => '-',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁' | '▂' => '_',
        '▃' | '░' | '…' | '□' => '.',
        '▄' | '▅' | '▒' => ':',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '●' | '•' | '◆' => '*',
        '○' => 'o',
        '▸' | '→' | '›' | '»' => '>',
        '←' | '‹' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '×' | '✓' => 'x',
        '₡' => 'C',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => '?',
    }
}
