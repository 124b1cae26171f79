//! The panes: where each goes, and what is in it. Neighbours share a border, which saves a row.

mod builder;
mod cast;
pub(super) mod log;
mod roll;
mod scene;
mod sheets;

use jiff::tz::TimeZone;
use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use super::{
    canvas::Canvas,
    list,
    theme::{ACCENT, FAINT, SELECTED, STRONG},
};
use crate::{
    app::{App, Pane, Paragraph, RollDisplay, Target, cast_rows},
    view::sheet,
};
use cast::CastPane;

/// From this width, sheets have a column of their own.
const WIDE: u16 = 116;
/// Below this height, the panes show one at a time.
const LOW: u16 = 12;
/// The fewest rows that the log has at rest, and that the keys are worth listing in.
const LOG_ROWS: u16 = 3;
const KEY_ROWS: u16 = 6;
/// The rows that the characters keep while the scene is being read.
const CAST_ROWS: u16 = 2;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    app: &App,
    building: Option<&RollDisplay>,
    zone: &TimeZone,
) {
    let whole = area;
    let sheets =
        (area.width >= WIDE).then(|| split_right(&mut area, (whole.width * 2 / 5).min(70)));
    sheets.into_iter().for_each(|area| canvas.border(area));
    let mut screen = Screen { canvas, area, app, titles: Vec::new() };
    match building {
        Some(roll) => screen.building(roll, zone),
        None => screen.at_rest(zone),
    }
    if let Some(area) = sheets {
        sheets::draw(screen.canvas, area, app, building.map_or(&[], |it| &it.involved));
    }
    // After all the borders, as each joins those that it touches.
    for (area, title) in screen.titles {
        canvas.title(area, title);
    }
}

/// The column of panes, as it is filled from the top.
struct Screen<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    area: Rect,
    app: &'a App,
    titles: Vec<(Rect, Line<'static>)>,
}

impl Screen<'_, '_> {
    fn building(&mut self, roll: &RollDisplay, zone: &TimeZone) {
        let view = &self.app.view;
        let involved: Vec<_> = roll.involved.iter().filter_map(|&who| view.cast.get(who)).collect();
        let rows = cast_rows(view, false, |it| {
            let is_damaged_ship =
                it.role().is_ship() && it.is_here() && sheet::harms(it).next().is_some();
            it.is_playing_here() || is_damaged_ship || involved.iter().any(|one| one.rolls_with(it))
        });
        if self.area.height >= LOW {
            self.cast(
                CastPane::new(view, &rows, self.area.width, None),
                (self.area.height * 2 / 5).max(7),
            );
        }
        let needed = builder::height(roll, self.area);
        let area = self.take(if self.room() > needed + LOG_ROWS { needed } else { u16::MAX });
        self.titles
            .push((area, builder::draw(self.canvas, area, roll, self.app.message.is_some())));
        self.log(zone);
    }

    fn at_rest(&mut self, zone: &TimeZone) {
        let (view, table) = (&self.app.view, &self.app.table);
        let roll = view.roll.as_ref().map(|roll| roll::RollPane::new(view, roll, self.area.width));
        let roll_rows = roll.as_ref().map_or(0, |it| it.height() + 1);
        let scene = scene::ScenePane::new(view, table, self.area.width);
        // With little room, only the pane in focus shows, and the scene gives way to an open roll.
        let shows = |pane| table.focus == pane || self.area.height >= LOW;

        let (shows_cast, shows_log) = (shows(Pane::Characters), shows(Pane::Log));
        let log_rows = match () {
            () if !shows_log => 0,
            () if table.focus == Pane::Log => self.area.height / 2,
            () if roll.is_some() => 2,
            () => (LOG_ROWS + 1).max(self.area.height / 5),
        };
        let free = self.room().saturating_sub(roll_rows + log_rows);
        let cursor = (table.cursor(Pane::Characters), table.focus == Pane::Characters);
        let cast = CastPane::new(view, table.rows(Pane::Characters), self.area.width, Some(cursor));
        let spare = free.saturating_sub(cast.height() + 1);
        let shows_scene = table.focus == Pane::Scene
            || (shows(Pane::Scene) && (roll.is_none() || self.area.height > 30 || spare > 1));
        let scene_rows = match () {
            () if !shows_scene => 0,
            () if !shows_cast => free,
            () if table.focus == Pane::Scene => free.saturating_sub(CAST_ROWS + 1).max(free / 3),
            () => spare.max(free / 3),
        };
        let scene_rows = scene_rows.min(scene.height()).max(shows_scene.into());
        if shows_cast {
            self.cast(cast, free.saturating_sub(scene_rows + u16::from(shows_scene)).max(1));
        }
        if shows_scene {
            let area = self.pane(Pane::Scene, view.scene.as_deref().unwrap_or("Scene"), scene_rows);
            scene.draw(self.canvas, area);
        }
        if let Some(roll) = roll {
            let area = self.take(if self.room() > roll_rows { roll_rows - 1 } else { u16::MAX });
            self.titles.push(roll.draw(self.canvas, area));
        }
        self.log(zone);
    }

    fn cast(&mut self, pane: CastPane<'_>, most: u16) {
        let area = self.take(pane.height().min(most));
        let has_focus = pane.has_focus();
        self.canvas.target(area, Target::Pane(Pane::Characters));
        let titles = pane.draw(self.canvas, area).into_iter().enumerate();
        self.titles.extend(
            titles.map(|(place, (area, words))| (area, title(&words, has_focus && place == 0))),
        );
    }

    /// The rest of the room. What a short log does not need goes to the keys.
    fn log(&mut self, zone: &TimeZone) {
        let (app, room) = (self.app, self.room());
        if room == 0 {
            return;
        }
        let needed = match room > LOG_ROWS + KEY_ROWS {
            true => log::height(app.view.log.iter().rev(), self.area.width.saturating_sub(2), room)
                .max(LOG_ROWS),
            false => room,
        };
        let has_keys = room > needed + KEY_ROWS;
        let inside = self
            .pane(Pane::Log, "Log", if has_keys { needed } else { room })
            .inner(Margin::new(1, 1));
        let selected = (app.table.focus == Pane::Log).then(|| app.table.cursor(Pane::Log));
        log::draw(self.canvas, inside, app.view.log.iter().rev(), selected, zone, |place| {
            Target::Row(Pane::Log, place)
        });
        if has_keys {
            let area = self.take(u16::MAX);
            let hints =
                app.keys_for_now().into_iter().map(|it| Paragraph::Definition(it.key, it.label));
            let inside = area.inner(Margin::new(2, 1));
            self.canvas.lines(
                inside,
                list::paragraphs(&Vec::from_iter(hints), inside.width.into(), inside.height.into()),
            );
            self.titles.push((area, Line::styled(" Keys ", FAINT)));
        }
    }

    fn pane(&mut self, pane: Pane, words: &str, rows: u16) -> Rect {
        let area = self.take(rows);
        self.canvas.target(area, Target::Pane(pane));
        self.titles.push((area, title(words, self.app.table.focus == pane)));
        area
    }

    /// The rows that one more box could have inside it.
    fn room(&self) -> u16 {
        self.area.height.saturating_sub(2)
    }

    /// A box with up to `rows` inside, whose bottom border becomes the next one's top.
    fn take(&mut self, rows: u16) -> Rect {
        // A single row that is left over would be a box with nothing in it.
        let rows = if self.room().saturating_sub(rows) < 2 { self.room() } else { rows };
        let part = Rect { height: (rows + 2).min(self.area.height), ..self.area };
        let used = part.height.saturating_sub(1);
        (self.area.y, self.area.height) = (self.area.y + used, self.area.height - used);
        self.canvas.border(part);
        part
    }
}

fn title(words: &str, has_focus: bool) -> Line<'static> {
    Line::styled(format!(" {words} "), if has_focus { ACCENT.patch(SELECTED) } else { STRONG })
}

fn split_right(area: &mut Rect, width: u16) -> Rect {
    let part = Rect { x: area.right() - width, width, ..*area };
    area.width -= width - 1;
    part
}
