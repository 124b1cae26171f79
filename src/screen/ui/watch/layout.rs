//! Shares the screen out: one column on a small one, and boxes around a stage on a large one.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Style,
    text::Line,
    widgets::{Block, BorderType, Padding, Paragraph},
};

use super::{
    crew, invitation, roll,
    scene::{self, Topic},
};
use crate::{
    campaign::view::{
        View,
        facts::{self, TextStyle},
    },
    screen::ui::{
        font::Font,
        text::{Lines, clip, first_lines, join, line_width, middle, spaced, styled},
        theme::{ACCENT, FAINT, STRONG, Theme},
    },
};

/// The smallest screen that is divided into boxes.
const BOXED: (u16, u16) = (120, 32);
const NARROWEST_CARD: u16 = 24;
const SHORTEST_CARD: u16 = 3;
/// Columns that a box's border and padding take.
const WALLS: u16 = 4;

pub fn draw(frame: &mut Frame<'_>, area: Rect, view: &View, theme: Theme) {
    let (area, fonts) = (invitation::draw(frame, area, view, theme), Font::all(theme));
    if area.width >= BOXED.0 && frame.area().height >= BOXED.1 {
        boxed(frame, area, view, fonts);
    } else {
        let area = area.inner(Margin::new(u16::from(area.width >= 60), 0));
        frame.render_widget(
            Paragraph::new(stacked(view, fonts, area.width.into(), area.height.into())),
            area,
        );
    }
}

/// Parts one above another, each of which takes a fuller form only if there are rows left for it.
struct Stack {
    parts: Vec<Lines>,
    free: usize,
}

impl Stack {
    fn new(parts: usize, height: usize) -> Self {
        Self { parts: vec![Vec::new(); parts], free: height }
    }

    /// The most rows that the part could have.
    fn room(&self, part: usize) -> usize {
        self.free + self.parts[part].len()
    }

    fn offer(&mut self, part: usize, lines: Lines) {
        if let Some(free) = self.room(part).checked_sub(lines.len()) {
            (self.free, self.parts[part]) = (free, lines);
        }
    }

    /// Offers the first `count` topics, as parts from `first` on, in up to `rows` each.
    fn offer_facts(
        &mut self,
        first: usize,
        facts: &[Topic],
        count: usize,
        width: usize,
        rows: usize,
    ) {
        let margin = facts.iter().map(|topic| topic.label.len() + 1).max().unwrap_or(0);
        for (part, topic) in (first..).zip(facts).take(count) {
            self.offer(part, topic.flowed(margin, width, rows));
        }
    }
}

fn stacked(view: &View, fonts: &[Font], width: usize, height: usize) -> Lines {
    let facts = scene::facts(view, width / 2);
    let [heading, banner, aloud, first_fact] = [0, 1, 2, 3];
    let [stage, team, log, safety] = [0, 1, 2, 3].map(|place| first_fact + facts.len() + place);
    let mut stack = Stack::new(safety + 1, height);
    // A short screen has no rows to spare for rules.
    let rule_rows = usize::from(height >= 20);
    let ruled = |title: &str, lines: Lines| match rule_rows.min(lines.len()) {
        0 => lines,
        _ => [vec![rule(title, width)], lines].concat(),
    };
    let team_of = |lines| ruled(view.terms().team, lines);
    let log_of = |rows| ruled("Log", scene::log(view, width, rows));
    let roll_of = |open, rows| ruled("Roll", roll::lines(view, open, fonts, width, rows));
    let offer_facts =
        |stack: &mut Stack, count, rows| stack.offer_facts(first_fact, &facts, count, width, rows);

    // In order of need.
    stack.offer(heading, vec![scene::heading(view, width)]);
    stack.offer(banner, scene::fast_forward(view, width));
    if let Some(open) = &view.roll {
        // The dice's names and what there is to decide come before the scene's facts.
        let needed = (roll::plain_height(view, open, width) + rule_rows).min(height * 3 / 4);
        let rows = needed.max((height / 2 + 1).saturating_sub(rule_rows));
        stack.offer(stage, roll_of(open, rows.saturating_sub(rule_rows)));
    }
    stack.offer(team, team_of(first_lines(crew::brief(view, false, width), width, height / 4)));
    (1..=height.div_ceil(3)).for_each(|rows| stack.offer(safety, scene::safety(view, width, rows)));
    offer_facts(&mut stack, 1, 1);
    stack.offer(team, team_of(crew::brief(view, true, width)));
    offer_facts(&mut stack, 2, 1);
    stack.offer(log, log_of(1));
    if view.roll.is_none() {
        (1..=height / 2).for_each(|rows| stack.offer(aloud, scene::aloud(view, width, rows)));
    }
    offer_facts(&mut stack, 4, 1);
    if let Some(open) = view.roll.as_ref().filter(|_| stack.free > 0) {
        let rows = (stack.room(stage).min(height * 2 / 3)).max(stack.parts[stage].len());
        stack.offer(stage, roll_of(open, rows.saturating_sub(rule_rows)));
    }
    offer_facts(&mut stack, facts.len(), 1);
    stack.offer(team, team_of(crew::rows(view, width)));
    stack.offer(log, log_of(3));
    offer_facts(&mut stack, facts.len(), 3);
    stack.offer(log, log_of(stack.room(log).saturating_sub(rule_rows)));
    stack.parts[log].extend(vec![Line::default(); stack.free]);
    stack.parts.concat()
}

fn boxed(frame: &mut Frame<'_>, area: Rect, view: &View, fonts: &[Font]) {
    let width = usize::from(area.width - 2);
    let top = [vec![scene::heading(view, width)], scene::fast_forward(view, width)].concat();
    let safety = scene::safety(view, width, 2);
    let [top_area, body, safety_area] = Layout::vertical([
        Constraint::Length(rows(&top)),
        Constraint::Fill(1),
        Constraint::Length(rows(&safety)),
    ])
    .areas(area);
    frame.render_widget(Paragraph::new(top), top_area.inner(Margin::new(1, 0)));
    frame.render_widget(Paragraph::new(safety), safety_area.inner(Margin::new(1, 0)));

    let above = Rect { height: body.height - team(frame, view, body), ..body };
    let side = Constraint::Length((area.width * 11 / 50).max(27));
    let [left, mut right] = Layout::horizontal([side, Constraint::Fill(1)]).areas(above);
    pane(frame, left, styled("Table", STRONG), FAINT, |width, height| table(view, width, height));
    let [centre, beside] = Layout::horizontal([Constraint::Fill(1), side]).areas(right);
    if let Some(open) = &view.roll {
        right = beside;
        pane(frame, centre, styled("Roll", ACCENT), ACCENT, |width, height| {
            middle(roll::lines(view, open, fonts, width, height), height)
        });
    } else if view.story.aloud.is_some() {
        right = beside;
        pane(frame, centre, styled("Scene", STRONG), FAINT, |width, height| {
            middle(scene::aloud(view, width, height), height)
        });
    }
    pane(frame, right, styled("Log", STRONG), FAINT, |width, height| {
        scene::log(view, width, height)
    });
}

/// The scene's facts as lists, or run together where lists would not fit.
fn table(view: &View, width: usize, height: usize) -> Lines {
    let facts = scene::facts(view, width);
    let lists: Vec<Lines> = facts.iter().map(|topic| topic.listed(width)).collect();
    let airy = spaced(lists.iter().cloned(), 1);
    if airy.len() <= height {
        return airy;
    }
    let mut stack = Stack::new(facts.len(), height);
    for rows in [2, 3, 5, 8, height] {
        for (part, list) in lists.iter().enumerate() {
            let start = list.iter().take(rows + 1).cloned().collect();
            stack.offer(part, first_lines(start, width, rows));
        }
    }
    stack.parts.concat()
}

/// Draws the players' characters along the foot of `body`, and says how many rows they took.
fn team(frame: &mut Frame<'_>, view: &View, body: Rect) -> u16 {
    let members = facts::crew(view);
    let Ok(count @ 1..) = u16::try_from(members.len()) else { return 0 };
    let bands = count.div_ceil(body.width / NARROWEST_CARD);
    let across = count.div_ceil(bands);
    let most = body.height * 2 / 5;
    let foot = |height| Rect { y: body.bottom() - height, height, ..body };
    if most / bands < SHORTEST_CARD {
        let brief = crew::brief(view, true, (body.width - WALLS).into());
        let height = most.min(rows(&brief).saturating_add(2));
        pane(frame, foot(height), styled(view.terms().team, STRONG), FAINT, |_, _| brief);
        return height;
    }
    let cards: Vec<Lines> = members
        .iter()
        .map(|it| crew::card(view, it, (body.width / across - WALLS).into()))
        .collect();
    let height = bands
        * cards
            .iter()
            .map(|card| rows(card).saturating_add(2))
            .max()
            .unwrap_or(0)
            .min(most / bands);
    let equal = |count: u16| vec![Constraint::Fill(1); count.into()];
    let bands = Layout::vertical(equal(bands)).split(foot(height));
    let places =
        bands.iter().flat_map(|&band| Layout::horizontal(equal(across)).split(band).to_vec());
    for ((character, card), place) in members.into_iter().zip(cards).zip(places) {
        let edge =
            if facts::name_style(view, character) == TextStyle::Accent { ACCENT } else { FAINT };
        let player = character.profile.player.as_ref().map(|player| styled(player, FAINT).into());
        pane(
            frame,
            place,
            join([crew::name(view, character)].into_iter().chain(player), " · "),
            edge,
            |_, _| card,
        );
    }
    height
}

/// A box, filled with what `content` makes for its width and height.
pub fn pane(
    frame: &mut Frame<'_>,
    area: Rect,
    title: impl Into<Line<'static>>,
    edge: Style,
    content: impl FnOnce(usize, usize) -> Lines,
) {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(edge)
        .padding(Padding::horizontal(1));
    let inner = block.inner(area);
    let (width, height) = (inner.width.into(), inner.height.into());
    let title = Some(clip(title.into(), width)).filter(|title| line_width(title) > 0);
    let title = title.map(|title| join([" ".into(), title, " ".into()], "")).unwrap_or_default();
    frame.render_widget(
        Paragraph::new(first_lines(content(width, height), width, height)).block(block),
        area,
    );
    let top = area.inner(Margin::new(1, 0));
    if !top.is_empty() {
        // A title is drawn over the border, and would take on its dimness.
        frame.buffer_mut().set_line(top.x, top.y, &title.style(Style::reset()), top.width);
    }
}

fn rule(title: &str, width: usize) -> Line<'static> {
    let title = format!(" {title} ");
    let after = "─".repeat(width.saturating_sub(title.len() + 1));
    Line::from(vec![styled("─", FAINT), styled(title, STRONG), styled(after, FAINT)])
}

pub fn rows(lines: &Lines) -> u16 {
    lines.len().try_into().unwrap_or(u16::MAX)
}
