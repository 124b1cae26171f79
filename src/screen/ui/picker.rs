//! The campaign picker.

use ratatui::{Frame, layout::Rect};

use super::{
    canvas::{Canvas, Hits, cells},
    chrome, list,
};
use crate::screen::app::{Message, Picker};

const WIDTH: u16 = 78;

pub fn draw(frame: &mut Frame<'_>, picker: &Picker) -> Hits {
    Canvas::on(frame, |canvas, area| {
        let (list, height) = (picker.display(), area.height.saturating_sub(1));
        let (width, spare) =
            (area.width.min(WIDTH), height.saturating_sub(cells(list.items.len() + 4)));
        list::draw(
            canvas,
            Rect::new(area.x + (area.width - width) / 2, area.y, width, height - spare / 2),
            &list,
        );
        chrome::draw_below(
            canvas,
            area,
            [picker.hints(), Vec::new()],
            picker.message.clone().map(Message::Refused).as_ref(),
        );
    })
}
