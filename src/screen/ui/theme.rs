//! The interface's styles, from the terminal's own colours so that light and dark both read.
//!
//! Invariant: colour and box drawing are never the only signal, so [`Theme::finish`] can take
//! either away from a finished frame and nothing that draws needs to know.

use ratatui::{
    buffer::{Buffer, CellWidth},
    style::{Color, Modifier, Style},
};
use unicode_normalization::UnicodeNormalization;

use crate::{
    campaign::view::{Mood, Tone},
    screen::app::{Editor, Emphasis},
};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);
/// Keys, and the pane in focus. Yellow and cyan wash out on a light background, and plain blue on a
/// dark one.
pub const ACCENT: Style = STRONG.fg(Color::LightBlue);
pub const GOOD: Style = STRONG.fg(Color::Green);
pub const BAD: Style = STRONG.fg(Color::Red);
pub const WARNING: Style = STRONG.add_modifier(Modifier::ITALIC);
/// Words to read aloud.
pub const SPOKEN: Style = Style::new().fg(Color::Cyan).add_modifier(Modifier::ITALIC);
pub const SECRET: Style = Style::new().fg(Color::Magenta);

pub fn emphasis(emphasis: Emphasis) -> Style {
    match emphasis {
        Emphasis::Plain => PLAIN,
        Emphasis::Faint => FAINT,
        Emphasis::Secret => SECRET,
    }
}

pub fn typed(editor: &Editor) -> Style {
    if editor.is_selected() { SELECTED } else { PLAIN }
}

pub fn mood(mood: Mood) -> Style {
    match mood {
        Mood::Good => GOOD,
        Mood::Neutral => STRONG,
        Mood::Bad => BAD,
    }
}

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Bookkeeping | Tone::Play | Tone::FastForward => PLAIN,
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
                    covered = cell.cell_width().saturating_sub(1);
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
        '│' | '┃' | '║' | '▏' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁' | '▂' => '_',
        '▃' | '░' | '…' | '□' => '.',
        '▄' | '▅' | '▒' => ':',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '●' | '•' | '◆' => '*',
        '○' => 'o',
        '▸' | '‣' | '→' | '›' | '»' => '>',
        '←' | '‹' | '↵' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '✓' => '+',
        '×' | '✗' => 'x',
        '⚠' => '!',
        '₡' => 'C',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;

    fn in_ascii(text: &str) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 1));
        buffer.set_string(0, 0, text, PLAIN);
        Theme { colour: true, ascii: true }.finish(&mut buffer);
        buffer.content.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
    }

    #[test]
    fn ascii_fills_every_cell_of_a_wide_grapheme() {
        assert_eq!(in_ascii("कि|🇯🇵|👨‍👩‍👧|é"), "??|??|??|e");
        assert_eq!(in_ascii("ｶﾞ"), "?".repeat("ｶﾞ".cell_width().into()));
    }

    #[test]
    fn ascii_tells_the_marks_apart() {
        assert_eq!(in_ascii("✓ ✗ ▏ ▸ ‣ ↵ ⚠"), "+ x | > > < !");
    }
}
