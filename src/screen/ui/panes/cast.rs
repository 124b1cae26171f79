//! The table at a glance: a row for each character, with their points and what ails them.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    campaign::view::{
        View,
        sheet::{self, Class, SheetLine},
    },
    screen::{
        app::{Pane, Row, Target},
        ui::{
            canvas::{Canvas, cells, take_left},
            text::{abridged, clip_first, join, line_width, pips, places, styled, width},
            theme::{ACCENT, BAD, FAINT, GOOD, PLAIN, SECRET, STRONG},
        },
    },
    table::{Character, Turn},
};

const GAP: usize = 2;
/// Rows beyond this many from the cursor cannot be in sight, and are not laid out.
const REACH: usize = 120;

pub(super) struct CastPane<'a> {
    view: &'a View,
    entries: Vec<CastLine>,
    /// How many rows were left out before and after the entries.
    unlisted: usize,
    /// The place of the row under the cursor, and whether the pane has the focus.
    cursor: Option<(usize, bool)>,
    /// The titles of what stands among the harms and is none, but for assets, which have a plus.
    others: Vec<String>,
    /// Inside the borders.
    widths: [usize; 3],
}

struct CastLine {
    place: usize,
    key: Option<char>,
    name: Span<'static>,
    state: Line<'static>,
    purse: Line<'static>,
    /// Each with its place.
    conditions: Vec<(usize, Line<'static>)>,
}

impl<'a> CastPane<'a> {
    pub fn new(view: &'a View, rows: &[Row], room: u16, cursor: Option<(usize, bool)>) -> Self {
        let first = cursor.map_or(0, |(place, _)| place.saturating_sub(REACH));
        let (mut entries, mut others) = (Vec::<CastLine>::new(), Vec::new());
        for (place, row) in rows.iter().enumerate().skip(first).take(2 * REACH) {
            match (row, entries.last_mut()) {
                (Row::Condition(_, line), Some(entry)) => {
                    let (title, class) = (line.section.title.to_string(), line.section.class);
                    if class != Class::Harms && title != "Assets" && !others.contains(&title) {
                        others.push(title);
                    }
                    entry.conditions.push((place, condition(line)))
                }
                _ => entries.extend(entry(view, place, row)),
            }
        }
        let unlisted =
            rows.iter().filter(|it| !matches!(it, Row::Condition(..))).count() - entries.len();
        let room = usize::from(room).saturating_sub(4);
        let widest = |of: fn(&CastLine) -> usize| entries.iter().map(of).max().unwrap_or(0);
        let names = widest(|it| width(&it.name.content) + line_width(&it.state) + 6)
            .max(16)
            .min(room * 9 / 20);
        let purses = widest(|it| line_width(&it.purse) + 2)
            .max(width(view.terms().points) + 6)
            .min(room / 4);
        Self {
            view,
            entries,
            others,
            unlisted,
            cursor,
            widths: [names, purses, room - names - purses],
        }
    }

    pub fn has_focus(&self) -> bool {
        self.cursor.is_some_and(|(_, has_focus)| has_focus)
    }

    pub fn height(&self) -> u16 {
        cells(self.entries.iter().map(|it| self.rows_of(it)).sum::<usize>().max(2))
    }

    /// Gives each column's box and title.
    pub fn draw(self, canvas: &mut Canvas<'_>, area: Rect) -> Vec<(Rect, String)> {
        let mut x = area.x;
        let boxes = self.widths.map(|width| {
            let column = Rect { x, width: cells(width) + 2, ..area };
            x += cells(width) + 1;
            column.intersection(area)
        });
        let terms = self.view.terms();
        if self.entries.is_empty() {
            let words = "Nobody yet. Press a to add a character, or paste a sheet.";
            canvas.paragraph(&mut area.inner(Margin::new(2, 1)), Line::styled(words, FAINT));
            return vec![(area, "Characters".to_owned())];
        }
        boxes.iter().for_each(|&area| canvas.border(area));
        let room = usize::from(area.height.saturating_sub(2));
        // Rows beyond an entry's first go to those at the top, for as long as there are any.
        let mut spare = room.saturating_sub(self.entries.len());
        let at_cursor = self.cursor.map_or(0, |(place, _)| {
            self.entries.iter().rposition(|it| it.place <= place).unwrap_or(0)
        });
        let first = (at_cursor + 1).saturating_sub(room);
        let mut y = area.y + 1;
        for entry in self.entries.iter().skip(first).take(room) {
            let more = (self.rows_of(entry) - 1).min(spare);
            spare -= more;
            let [name, purse, conditions] =
                boxes.map(|it| Rect { y, height: cells(1 + more), ..it.inner(Margin::new(1, 0)) });
            self.draw_name(canvas, Rect { height: 1, ..name }, entry);
            canvas.line(purse.inner(Margin::new(1, 0)), entry.purse.clone());
            self.draw_conditions(canvas, conditions.inner(Margin::new(1, 0)), entry);
            y += cells(1 + more);
        }
        let unseen = self.unlisted + self.entries.len().saturating_sub(room);
        let characters =
            if unseen > 0 { format!("Characters, {unseen} more") } else { "Characters".to_owned() };
        let points = if self.view.has_points() {
            format!("{} (g)", terms.points)
        } else {
            "To spend".into()
        };
        let others: String =
            self.others.iter().map(|title| format!(", {}", title.to_lowercase())).collect();
        boxes
            .into_iter()
            .zip([characters, points, format!("{} (c){others}", terms.harms)])
            .collect()
    }

    fn draw_name(&self, canvas: &mut Canvas<'_>, area: Rect, entry: &CastLine) {
        let is_here = self.cursor.is_some_and(|(place, _)| place == entry.place);
        let mut rest = Rect { width: area.width.saturating_sub(1), ..area };
        let margin = vec![
            styled(if is_here { "▸" } else { " " }, ACCENT),
            styled(entry.key.unwrap_or(' '), ACCENT),
        ];
        canvas.line(take_left(&mut rest, 3), margin);
        let room = usize::from(rest.width)
            .saturating_sub(line_width(&entry.state) + 1)
            .max(usize::from(rest.width) / 3);
        canvas.row(
            rest,
            Span::styled(abridged(&entry.name.content, room), entry.name.style),
            entry.state.clone(),
        );
        if self.cursor.is_some() {
            canvas.target(area, Target::Row(Pane::Characters, entry.place));
        }
        if is_here && self.has_focus() {
            canvas.select(area);
        }
    }

    /// If they do not all fit, it starts from the one under the cursor and counts the rest.
    fn draw_conditions(&self, canvas: &mut Canvas<'_>, area: Rect, entry: &CastLine) {
        let is_cut = self.rows_of(entry) > area.height.into();
        let is_selected = |place: usize| self.cursor == Some((place, true));
        let first = entry
            .conditions
            .iter()
            .position(|(place, _)| is_cut && is_selected(*place))
            .unwrap_or(0);
        let room = usize::from(area.width).saturating_sub(if is_cut { 3 } else { 0 });
        let listed = &entry.conditions[first..];
        let placed = places(listed.iter().map(|(_, it)| line_width(it)), GAP, room);
        let fitting = listed.iter().zip(placed).filter(|(_, (_, y))| *y < area.height.into());
        let mut unseen = entry.conditions.len();
        for ((place, line), (x, y)) in fitting {
            let cell = Rect::new(
                area.x + cells(x),
                area.y + cells(y),
                cells(line_width(line).min(room)),
                1,
            );
            canvas.line(cell, clip_first(line.clone(), room));
            canvas.target(cell, Target::Row(Pane::Characters, *place));
            if is_selected(*place) {
                canvas.select(cell);
            }
            unseen -= 1;
        }
        if unseen > 0 {
            canvas.row(
                Rect { y: area.bottom().saturating_sub(1), height: 1, ..area },
                "",
                styled(format!("+{unseen}"), BAD),
            );
        }
    }

    fn rows_of(&self, entry: &CastLine) -> usize {
        let placed = places(
            entry.conditions.iter().map(|(_, it)| line_width(it)),
            GAP,
            self.widths[2].saturating_sub(2),
        );
        placed.last().map_or(1, |(_, y)| y + 1)
    }
}

fn entry(view: &View, place: usize, row: &Row) -> Option<CastLine> {
    let plain = |name: String, style| CastLine {
        place,
        key: None,
        name: styled(name, style),
        state: Line::default(),
        purse: Line::default(),
        conditions: Vec::new(),
    };
    Some(match row {
        Row::Gm => {
            CastLine { purse: amount(view, view.bank?).into(), ..plain("The GM".into(), FAINT) }
        }
        Row::Fold(count) if !view.story.waiting.is_empty() => {
            plain(format!("{count} elsewhere or offstage"), FAINT)
        }
        Row::Fold(count) => plain(format!("{count} offstage or gone"), FAINT),
        Row::Character(who) => {
            let character = view.cast.get(*who)?;
            let points = sheet::purse(character)
                .filter(|_| view.has_points())
                .map(|it| amount(view, it.amount).into());
            let extras =
                sheet::purse_extras(character).into_iter().map(|it| styled(it, GOOD).into());
            let purse = join(points.into_iter().chain(extras), " ");
            let mob: Vec<&Character> = if sheet::own_die(character).is_some() {
                view.cast.mob(character).collect()
            } else {
                vec![character]
            };
            let style = if character.is_player() { STRONG } else { PLAIN };
            let style = if character.is_here() && character.is_active() { style } else { FAINT };
            CastLine {
                key: view.controls.numbers.of(*who),
                state: state(view, character, &mob),
                purse,
                ..plain(name(character, &mob), style)
            }
        }
        _ => return None,
    })
}

/// "Dock Hand d6 ×3".
fn name(character: &Character, mob: &[&Character]) -> String {
    let die = sheet::own_die(character).map(|die| format!(" {die}")).unwrap_or_default();
    match mob.len() {
        0 | 1 => format!("{}{die}", character.name()),
        size => format!("{}{die} ×{size}", character.name().stem_and_number().0),
    }
}

fn state(view: &View, character: &Character, mob: &[&Character]) -> Line<'static> {
    let turn = view.turn_of(character.id).map(|turn| match turn {
        Turn::Acting => styled("ACTING", ACCENT),
        Turn::Waiting => styled("to act", PLAIN),
        Turn::Acted => styled(turn.word(), FAINT),
    });
    let condition = sheet::condition(character, view.terms())
        .map(|it| styled(it, if character.is_active() { FAINT } else { BAD }));
    let hidden = match mob.iter().filter(|it| it.profile.hidden).count() {
        0 => None,
        all if all == mob.len() => Some(styled("hidden", SECRET)),
        some => Some(styled(format!("{some} hidden"), SECRET)),
    };
    let out = Some(mob.iter().filter(|it| !it.is_active()).count())
        .filter(|&out| out > 0 && character.is_active());
    join(
        [
            hidden,
            out.map(|out| styled(format!("{} left", mob.len() - out), BAD)),
            condition.or(turn),
        ]
        .into_iter()
        .flatten()
        .map(Line::from),
        ", ",
    )
}

fn amount(view: &View, amount: u32) -> Span<'static> {
    match (&view.currency, amount) {
        (Some(_), _) => styled(view.points(amount).unwrap_or_default(), STRONG),
        (None, 0) => styled("0", FAINT),
        (None, _) => styled(pips(amount), STRONG),
    }
}

fn condition(line: &SheetLine) -> Line<'static> {
    if let Some(figure) = &line.figure {
        let secret =
            (!line.detail.is_empty()).then(|| styled(format!(" ({})", line.detail), SECRET));
        let parts = [styled(&line.name, FAINT), styled(format!(" {figure}"), STRONG)];
        return parts.into_iter().chain(secret).collect();
    }
    if line.section.class == Class::Assets {
        return styled(format!("+{}", line.brief()), GOOD).into();
    }
    let die = line.rating().map(|die| styled(format!(" {die}"), STRONG));
    [styled(&line.name, PLAIN)].into_iter().chain(die).collect()
}
