//! The selected character's sheet, beside the table.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use crate::{
    screen::{
        app::{ListItem, sheet_items},
        ui::{
            canvas::{Canvas, take_bottom},
            grid::Grid,
            theme::FAINT,
        },
    },
    table::Character,
};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, character: &Character) {
    let inside = area.inner(Margin::new(2, 1));
    let notes = character.profile.notes.as_ref().map(|notes| ListItem {
        section: "GM's notes".into(),
        detail: notes.to_string(),
        ..ListItem::default()
    });
    let items: Vec<_> = sheet_items(character).into_iter().chain(notes).collect();
    canvas.title(area, Line::styled(format!(" {} ", character.name()), FAINT));
    if Grid::new(&items, inside.width.into()).draw(canvas, inside, None, false) {
        canvas.aside(take_bottom(&mut { area }, 1), Line::styled(" Enter opens it all ", FAINT));
    }
}
