//! The scene: its words, traits, clocks and clues, and whatever else the table is keeping in mind.

use std::collections::HashSet;

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use crate::{
    campaign::view::View,
    screen::{
        app::{Pane, Panes, Row, Target},
        ui::{
            canvas::{Canvas, cells},
            text::{clip, clip_first, line_width, styled, wrap},
            theme::{BAD, FAINT, GOOD, PLAIN, SECRET, SPOKEN, STRONG},
        },
    },
    table::{Gauge, Tracker, TrackerKind},
};

const GAP: usize = 3;
/// Rows of prose past which none can be in sight, unless the pane is scrolled.
const REACH: usize = 40;

/// What is on one row: each piece's place among the pane's, its column and its words.
type Pieces = Vec<(usize, usize, Line<'static>)>;

pub(super) struct ScenePane {
    /// The facts, the text to read aloud, the GM's notes, and the clues and pages.
    blocks: [Vec<Pieces>; 4],
    /// What to say while there is nothing in it.
    advice: &'static str,
    count: usize,
    cursor: Option<usize>,
    room: usize,
}

impl ScenePane {
    pub fn new(view: &View, table: &Panes, width: u16) -> Self {
        let room = usize::from(width).saturating_sub(4);
        let cursor = (table.focus == Pane::Scene).then(|| table.cursor(Pane::Scene));
        let mut blocks: [Vec<Pieces>; 4] = Default::default();
        for (place, row) in table.rows(Pane::Scene).iter().enumerate() {
            let block = &mut blocks[block_of(row)];
            if cursor.is_none() && block.len() > REACH {
                continue;
            }
            let line = chip(view, row).unwrap_or_default();
            let is_prose = matches!(row, Row::Aloud(_) | Row::Notes(_));
            if is_prose || (matches!(row, Row::Clue(_)) && line_width(&line) > room) {
                block.extend(wrap(line, room).into_iter().map(|it| vec![(place, 0, it)]));
                continue;
            }
            let line =
                if ends_in_figure(view, row) { clip_first(line, room) } else { clip(line, room) };
            let end =
                block.last().and_then(|it| it.last()).map(|(_, x, it)| x + line_width(it) + GAP);
            match block.last_mut().zip(end.filter(|x| x + line_width(&line) <= room)) {
                Some((last, x)) => last.push((place, x, line)),
                None => block.push(vec![(place, 0, line)]),
            }
        }
        let advice = match view.scene {
            Some(_) => "Press s to add to this scene, or for the next.",
            None if view.gm_only.plans.is_empty() => {
                "Press s to start a scene, or to bring in your prep."
            }
            None => "Press s to start a scene.",
        };
        Self { blocks, advice, count: table.rows(Pane::Scene).len(), cursor, room }
    }

    pub fn height(&self) -> u16 {
        cells(self.blocks.iter().map(Vec::len).sum::<usize>().max(1))
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, border: Rect) {
        let area = border.inner(Margin::new(2, 1));
        if self.count == 0 {
            return canvas.line(area, Line::styled(self.advice, FAINT));
        }
        let (cursor, count, is_cut) = (self.cursor, self.count, self.height() > area.height);
        let rows = match cursor {
            Some(place) => self.scrolled_to(place, area.height.into()),
            None => self.abridged(area.height.into()),
        };
        let seen: HashSet<usize> = rows.iter().flatten().map(|it| it.0).collect();
        for (pieces, row) in rows.into_iter().zip(area.rows()) {
            for (place, x, line) in pieces {
                let cell = Rect { x: row.x + cells(x), width: cells(line_width(&line)), ..row };
                canvas.line(cell, line);
                canvas.target(cell, Target::Row(Pane::Scene, place));
                if cursor == Some(place) {
                    canvas.select(cell);
                }
            }
        }
        if is_cut {
            let more = Some(count - seen.len()).filter(|&it| it > 0).map(|it| format!(" {it}"));
            let way = if cursor.is_some() { "↑↓" } else { "Tab" };
            canvas.aside(border, format!("{} more ({way}) ", more.unwrap_or_default()));
        }
    }

    fn scrolled_to(self, place: usize, height: usize) -> Vec<Pieces> {
        let rows = self.blocks.concat();
        let has_it = |row: &Pieces| row.iter().any(|it| it.0 == place);
        let (first, last) = (rows.iter().position(has_it), rows.iter().rposition(has_it));
        let top = last.map_or(0, |it| (it + 1).saturating_sub(height)).min(first.unwrap_or(0));
        rows.into_iter().skip(top).take(height).collect()
    }

    /// The start of each block, so that no kind of thing is out of sight for another's length.
    fn abridged(mut self, mut height: usize) -> Vec<Pieces> {
        let mut shares = [0; 4];
        let turns = (0..REACH).flat_map(|_| [0, 1, 3, 2]);
        for block in turns {
            if height > 0 && shares[block] < self.blocks[block].len() {
                (shares[block], height) = (shares[block] + 1, height - 1);
            }
        }
        for (block, share) in self.blocks.iter_mut().zip(shares) {
            let is_cut = block.len() > share;
            block.truncate(share);
            if let Some((_, x, line)) =
                block.last_mut().and_then(|it| it.last_mut()).filter(|_| is_cut)
            {
                line.push_span(styled(" …", FAINT));
                *line = clip(line.clone(), self.room - *x);
            }
        }
        self.blocks.concat()
    }
}

fn block_of(row: &Row) -> usize {
    match row {
        Row::Aloud(_) => 1,
        Row::Notes(_) => 2,
        Row::Clue(_) | Row::Page(_) => 3,
        _ => 0,
    }
}

fn chip(view: &View, row: &Row) -> Option<Line<'static>> {
    let tagged = |tag: &str, text: &str| {
        Line::from(vec![styled(tag, FAINT), styled(text.replace('\n', " "), PLAIN)])
    };
    let script = &view.gm_only.script;
    Some(match row {
        Row::Picture => {
            let picture = script.picture.as_ref()?;
            let is_shown = view.story.picture == Some(picture.picture);
            let mut line = tagged("Picture: ", &picture.name);
            line.extend((!is_shown).then(|| styled(" (not shown)", SECRET)));
            line
        }
        Row::Aloud(place) => {
            let untold =
                (*place == 0 && !script.is_aloud_shown).then(|| styled("(not shown) ", SECRET));
            untold.into_iter().chain([styled(script.aloud.get(*place)?, SPOKEN)]).collect()
        }
        Row::Notes(place) => {
            let tag = (*place == 0).then(|| styled("(GM) ", SECRET));
            tag.into_iter().chain([styled(script.notes.get(*place)?, PLAIN)]).collect()
        }
        Row::Clue(place) => {
            let clue = script.clues.get(*place)?;
            let tick = if clue.is_found { styled("[✓] ", GOOD) } else { styled("[ ] ", FAINT) };
            vec![tick, styled(clue.words.replace('\n', " "), PLAIN)].into()
        }
        Row::Page(id) => match (view.story.handout(*id), view.gm_only.pages.get(*id)) {
            (Some(it), _) if view.story.on_screen == Some(*id) => {
                vec![styled("On their screen: ", GOOD), styled(&it.title, PLAIN)].into()
            }
            (Some(it), _) => tagged("Handed out: ", &it.title),
            (None, page) => tagged("Page: ", &page?.title),
        },
        Row::Tracker(id) => tracker(view.tracker(*id)?),
        Row::Goal => tagged("Goal: ", view.goal.as_ref()?),
        Row::Twist => {
            let twist = view.gm_only.twist.as_ref()?.replace('\n', " ");
            vec![styled("Twist (secret): ", SECRET), styled(twist, PLAIN)].into()
        }
        Row::Spotlight => {
            let wait = view.gm_only.spotlight.first()?;
            let scene = view.scene_of(wait.who).map(|it| format!(", in {}", it.title));
            let who = view.short_name(&wait.player, true);
            tagged(
                "Spotlight: ",
                &format!("{who} has waited {}{}", wait.words(), scene.unwrap_or_default()),
            )
        }
        Row::Character(_)
        | Row::Condition(..)
        | Row::Gm
        | Row::Fold(_)
        | Row::Choice(_)
        | Row::Line(..) => {
            return None;
        }
    })
}

fn tracker(tracker: &Tracker) -> Line<'static> {
    let name = styled(&tracker.name, PLAIN);
    let spans = match tracker.gauge {
        Gauge::Clock { filled, segments } => {
            let empty = segments.saturating_sub(filled);
            let face = format!("{}{} ", "■".repeat(filled.into()), "□".repeat(empty.into()));
            [styled(face, if empty == 0 { BAD } else { PLAIN }), name]
        }
        _ => [name, styled(format!(" {}", tracker.reading()), STRONG)],
    };
    spans.into_iter().chain(tracker.secret.then(|| styled(" (secret)", SECRET))).collect()
}

/// Whether the row is a name and then its figure, so that the name is what gives way.
fn ends_in_figure(view: &View, row: &Row) -> bool {
    let Row::Tracker(id) = row else { return false };
    view.tracker(*id).is_some_and(|it| it.kind() != TrackerKind::Clock)
}
