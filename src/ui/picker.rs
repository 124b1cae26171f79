//! The campaign picker.

use ratatui::{Frame, layout::Rect};

use super::{
    canvas::{Canvas, Hits, cells, take_bottom},
    chrome,
    overlays::list::List,
};
use crate::app::{Message, Paragraph, Picker};

const WIDTH: u16 = 78;

pub fn draw(frame: &mut Frame<'_>, picker: &Picker) -> Hits {
    Canvas::on(frame, |canvas, whole| {
        let mut area = whole;
        chrome::footer(canvas, take_bottom(&mut area, 1), picker.hints(), Vec::new());
        let rows = if picker.naming.is_some() { Vec::new() } else { picker.listed() };
        let welcome = match &picker.naming {
            Some((rules, _)) => {
                format!("A new {} campaign. Everything in it is saved as you play.", rules.title())
            }
            None if picker.is_first_run => {
                "Welcome. The tour takes a minute, and you can leave it at any moment.".into()
            }
            None => "Pick up where you left off, or start something new.".into(),
        };
        let list = List {
            title: "stakes: a campaign tracker for the Firefly RPG and 2400",
            intro: &[Paragraph::Text(welcome)],
            rows: &rows,
            cursor: Some(picker.cursor),
            editor: picker.naming.as_ref().map(|(_, title)| ("Title:", title)),
            ..List::default()
        };
        let (width, spare) =
            (area.width.min(WIDTH), area.height.saturating_sub(cells(rows.len() + 4)));
        list.draw(
            canvas,
            Rect::new(area.x + (area.width - width) / 2, area.y, width, area.height - spare / 2),
        );
        chrome::draw_message(canvas, whole, picker.message.clone().map(Message::Refused).as_ref());
    })
}
