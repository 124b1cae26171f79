//! The scene: its traits and clocks, and whatever else the table is keeping in mind.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    app::{Pane, Row, Table, Target},
    rules::Clock,
    ui::{
        canvas::{Canvas, cells},
        text::{clip, line_width, places, styled},
        theme::{ACCENT, BAD, FAINT, PLAIN, SECRET, STRONG},
    },
    view::View,
};

const GAP: usize = 3;

pub(super) struct ScenePane {
    /// Each with its column and row.
    chips: Vec<(Line<'static>, (usize, usize))>,
    cursor: Option<usize>,
}

impl ScenePane {
    pub fn new(view: &View, table: &Table, width: u16) -> Self {
        let room = usize::from(width).saturating_sub(4);
        let chips: Vec<_> = table
            .rows(Pane::Scene)
            .iter()
            .map(|row| clip(chip(view, row).unwrap_or_default(), room))
            .collect();
        let placed = places(chips.iter().map(line_width), GAP, room);
        Self {
            chips: chips.into_iter().zip(placed).collect(),
            cursor: (table.focus == Pane::Scene).then(|| table.cursor(Pane::Scene)),
        }
    }

    pub fn height(&self) -> u16 {
        self.chips.last().map_or(1, |(_, (_, y))| cells(y + 1))
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, border: Rect) {
        let area = border.inner(Margin::new(2, 1));
        let rows = usize::from(area.height);
        let top = self
            .cursor
            .and_then(|place| self.chips.get(place))
            .map_or(0, |(_, (_, y))| (y + 1).saturating_sub(rows));
        let unseen = self.chips.iter().filter(|(_, (_, y))| !(top..top + rows).contains(y)).count();
        if self.chips.is_empty() {
            canvas
                .line(area, Line::styled("S starts a scene, and T adds a clock and more.", FAINT));
        }
        for (place, (line, (x, y))) in self
            .chips
            .into_iter()
            .enumerate()
            .filter(|(_, (_, (_, y)))| (top..top + rows).contains(y))
        {
            let cell =
                Rect::new(area.x + cells(x), area.y + cells(y - top), cells(line_width(&line)), 1);
            canvas.line(cell, line);
            canvas.target(cell, Target::Row(Pane::Scene, place));
            if self.cursor == Some(place) {
                canvas.select(cell);
            }
        }
        if unseen > 0 {
            canvas.aside(border, format!(" {unseen} more; Tab goes there "));
        }
    }
}

fn chip(view: &View, row: &Row) -> Option<Line<'static>> {
    let tagged = |tag: &str, text: &str| {
        Line::from(vec![styled(tag, FAINT), styled(text.replace('\n', " "), PLAIN)])
    };
    Some(match row {
        Row::SceneTrait(id) => {
            let it = view.scene_traits.iter().find(|it| it.id == *id)?;
            let key = view.controls.hotkeys.of(*id).map(|key| styled(format!("{key} "), ACCENT));
            key.into_iter()
                .chain([styled(&it.name, PLAIN), styled(format!(" {}", it.die), STRONG)])
                .chain(secret(it.secret))
                .collect()
        }
        Row::Clock(id) => clock(view.clocks.iter().find(|it| it.id == *id)?),
        Row::Counter(id) => {
            let it = view.counter(*id)?;
            let figure = styled(format!(" {}", it.reading()), STRONG);
            [styled(&it.name, PLAIN), figure].into_iter().chain(secret(it.secret)).collect()
        }
        Row::Goal => view
            .goal
            .as_ref()
            .map_or(tagged("No goal yet; S then g sets it", ""), |goal| tagged("Goal: ", goal)),
        Row::Spotlight => {
            let wait = view.gm_only.spotlight.first()?;
            tagged(
                "Spotlight: ",
                &format!("{} {}", view.short_name(&wait.seat, true), wait.words()),
            )
        }
        Row::Plan(id) => {
            tagged("Prepared: ", &view.gm_only.plans.iter().find(|it| it.id == *id)?.title)
        }
        Row::Ruling(id) => view
            .rulings
            .iter()
            .find(|it| it.id == *id)
            .map(|it| tagged(if it.kept { "Ruled: " } else { "Ruling? " }, &it.text))?,
        Row::Subject { name, out_of_bounds } => {
            tagged(if *out_of_bounds { "Out of bounds: " } else { "Off-screen: " }, name)
        }
        Row::RollTable(id) => view
            .gm_only
            .tables
            .iter()
            .find(|it| it.0 == *id)
            .map(|(_, name, die)| tagged("Table: ", &format!("{name} {die}")))?,
        Row::NextTime => tagged("Next time: ", view.gm_only.next_time.as_ref()?),
        Row::Character(_) | Row::Condition(..) | Row::Gm | Row::Fold(_) | Row::Line(..) => {
            return None;
        }
    })
}

fn clock(clock: &Clock) -> Line<'static> {
    let (filled, empty) =
        (usize::from(clock.filled), usize::from(clock.segments.saturating_sub(clock.filled)));
    let face = styled(
        format!("{}{} ", "■".repeat(filled), "□".repeat(empty)),
        if empty == 0 { BAD } else { PLAIN },
    );
    [face, styled(&clock.name, PLAIN)].into_iter().chain(secret(clock.secret)).collect()
}

fn secret(is_secret: bool) -> Option<Span<'static>> {
    is_secret.then(|| styled(" (secret)", SECRET))
}
