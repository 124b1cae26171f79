//! The panes: where each goes, and what is in it. Neighbours share a border, which saves a row.

mod cast;
pub(super) mod log;
mod roll;
mod scene;
mod sheet;

use jiff::tz::TimeZone;
use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use super::{
    canvas::Canvas,
    theme::{ACCENT, FAINT, Theme},
};
use crate::screen::app::{App, Pane, Target};
use cast::CastPane;

/// From this width, the selected character's sheet has a column of its own.
const WIDE: u16 = 116;
/// Below this height, the panes show one at a time.
const LOW: u16 = 12;
/// The fewest rows that the log has.
const LOG_ROWS: u16 = 3;
/// The rows that the characters keep whatever else wants them.
const CAST_ROWS: u16 = 2;

/// The column of panes, as it is filled from the top.
struct Panes<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    area: Rect,
    app: &'a App,
    titles: Vec<(Rect, Line<'static>)>,
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    app: &App,
    zone: Option<&TimeZone>,
    theme: Theme,
) {
    let selected = app.table.selected().and_then(|who| app.view.cast.get(who));
    let beside = (area.width >= WIDE && !app.view.cast.is_empty()).then(|| {
        let width = (area.width / 3).min(60);
        area.width -= width - 1;
        Rect { x: area.right() - 1, width, ..area }
    });
    beside.into_iter().for_each(|area| canvas.border(area));
    let mut panes = Panes { canvas, area, app, titles: Vec::new() };
    panes.fill(zone, theme);
    let titles = panes.titles;
    if let Some((area, character)) = beside.zip(selected) {
        sheet::draw(canvas, area, character);
    }
    // After all the borders, as each joins those that it touches.
    titles.into_iter().for_each(|(area, title)| canvas.title(area, title));
}

/// What is left over above the roll screen: the characters, and then the log.
pub(super) fn draw_above_roll(
    canvas: &mut Canvas<'_>,
    area: Rect,
    app: &App,
    zone: Option<&TimeZone>,
) {
    let rows = app.table.rows(Pane::Characters);
    let mut panes = Panes { canvas, area, app, titles: Vec::new() };
    panes.cast(CastPane::new(&app.view, rows, area.width, None), area.height);
    panes.log(zone);
    let titles = panes.titles;
    titles.into_iter().for_each(|(area, title)| canvas.title(area, title));
}

impl Panes<'_, '_> {
    /// The open roll has what it needs, and the log its three rows. The characters come next, and
    /// the scene has what is left unless it is being read.
    fn fill(&mut self, zone: Option<&TimeZone>, theme: Theme) {
        let (view, table, width) = (&self.app.view, &self.app.table, self.area.width);
        let shows = |pane| table.focus == pane || self.area.height >= LOW;
        let roll = view.roll.as_ref().filter(|_| shows(Pane::Roll));
        let roll = roll.map(|roll| roll::RollPane::new(view, roll, width, theme));
        let scene = scene::ScenePane::new(view, table, width);
        let cursor = (table.cursor(Pane::Characters), table.focus == Pane::Characters);
        let cast = CastPane::new(view, table.rows(Pane::Characters), width, Some(cursor));
        let (shows_cast, shows_scene) = (shows(Pane::Characters), shows(Pane::Scene));

        // Each count has the border under its pane.
        let log_rows = match table.focus {
            _ if !shows(Pane::Log) => 0,
            Pane::Log => self.area.height / 2,
            _ => (LOG_ROWS + 1).max(self.area.height / 5),
        };
        let mut free = (self.room() + 1).saturating_sub(log_rows);
        let kept = if shows_cast { CAST_ROWS + 1 } else { 0 };
        let kept = kept + if table.focus == Pane::Scene { 2 } else { 0 };
        let roll_rows =
            roll.as_ref().map_or(0, |it| it.height() + 1).min(free.saturating_sub(kept));
        free -= roll_rows;
        let spare = free.saturating_sub(cast.height() + 1);
        let scene_rows = match table.focus {
            _ if !shows_scene => 0,
            _ if !shows_cast => free,
            Pane::Scene => free.saturating_sub(CAST_ROWS + 1),
            _ if roll.is_some() => spare,
            _ => spare.max(free / 4),
        };
        let scene_rows = Some(scene_rows.min(scene.height() + 1)).filter(|&rows| rows > 1);

        if shows_cast {
            self.cast(cast, free.saturating_sub(scene_rows.unwrap_or(0) + 1));
        }
        if let Some(rows) = scene_rows {
            let area = self.pane(Pane::Scene, view.scene.as_deref().unwrap_or("Scene"), rows - 1);
            scene.draw(self.canvas, area);
        }
        if let Some(roll) = roll.filter(|_| roll_rows > 1) {
            let area = self.pane(Pane::Roll, &roll.title(), roll_rows - 1);
            let cursor = (table.focus == Pane::Roll).then(|| table.cursor(Pane::Roll));
            roll.draw(self.canvas, area, cursor);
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

    /// The rest of the room.
    fn log(&mut self, zone: Option<&TimeZone>) {
        let (app, room) = (self.app, self.room());
        if room > 0 {
            let inside = self.pane(Pane::Log, "Log", room).inner(Margin::new(1, 1));
            let selected = (app.table.focus == Pane::Log).then(|| app.table.cursor(Pane::Log));
            let target = |place| Target::Row(Pane::Log, place);
            log::draw(self.canvas, inside, app.view.log.iter().rev(), selected, zone, target);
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
    Line::styled(format!(" {words} "), if has_focus { ACCENT } else { FAINT })
}
