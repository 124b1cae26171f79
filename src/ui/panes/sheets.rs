//! Sheets beside the table: the selected character's, then the next ones for as long as there is
//! room.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use crate::{
    app::{App, ListItem, Pane, Row, sheet_items},
    rules::{Character, Id},
    ui::{
        canvas::{Canvas, cells, take_bottom, take_top},
        grid::{Density, Grid},
        text::styled,
        theme::{FAINT, STRONG},
    },
    view::sheet,
};

/// The fewest rows in which another sheet is worth starting.
const WORTH_STARTING: u16 = 4;

/// Those who are `rolling` come first.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, app: &App, rolling: &[Id]) {
    let (view, mut inside) = (&app.view, area.inner(Margin::new(2, 1)));
    let listed = app
        .table
        .rows(Pane::Characters)
        .iter()
        .filter_map(|it| if let Row::Character(who) = it { Some(*who) } else { None });
    let after_cursor = listed.clone().skip_while(|&who| Some(who) != app.table.selected());
    let mut drawn = Vec::new();
    canvas.title(area, Line::styled(" Sheets ", STRONG));
    for character in rolling
        .iter()
        .copied()
        .chain(after_cursor)
        .chain(listed)
        .filter_map(|who| view.cast.get(who))
    {
        if inside.height < WORTH_STARTING {
            break;
        }
        if !drawn.contains(&character.id) {
            drawn.push(character.id);
            let grid = laid_out(character, inside.width.into());
            let rows = take_top(&mut inside, cells(grid.height + 1));
            if grid.draw(canvas, rows, None, false) {
                canvas.aside(
                    take_bottom(&mut { area }, 1),
                    Line::styled(" i opens a whole sheet ", FAINT),
                );
            }
        }
    }
}

fn laid_out(character: &Character, room: usize) -> Grid {
    let notes = character.profile.notes.as_ref().map(|notes| ListItem {
        section: "GM's notes".into(),
        detail: notes.to_string(),
        ..ListItem::default()
    });
    let items: Vec<_> = sheet_items(character).into_iter().chain(notes).enumerate().collect();
    let mut grid = Grid::default();
    grid.push_line(
        vec![
            styled(character.name(), STRONG),
            styled(format!("  {}", sheet::about(character)), FAINT),
        ]
        .into(),
    );
    grid.append(Grid::new(&items, room, Density::Headed));
    grid
}
