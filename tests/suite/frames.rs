//! A frame as the text that a terminal would show.

use ratatui::{Frame, Terminal, backend::TestBackend, buffer::CellWidth};
use stakes::screen::ui::theme::Theme;

pub fn text(
    (width, height): (u16, u16),
    theme: Theme,
    draw: impl FnOnce(&mut Frame<'_>),
) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let frame = terminal.draw(|frame| {
        draw(frame);
        theme.finish(frame.buffer_mut());
    });
    let buffer = frame.unwrap().buffer;
    let row = |y| {
        let (mut text, mut x) = (String::new(), 0);
        while let Some(cell) = buffer.cell((x, y)) {
            text += cell.symbol();
            x += cell.cell_width().max(1);
        }
        format!("{}\n", text.trim_end())
    };
    (0..height).map(row).collect()
}
