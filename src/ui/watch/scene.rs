//! What surrounds the roll: the heading, the scene's facts, the safety lists and the log.

use ratatui::text::Line;

use super::{crew, font::Font};
use crate::{
    rules::{Character, Clock, Die, Name},
    ui::{
        text::{
            Lines, beside, centred, clip, first_lines, flow, hang, join, line_width, spaced,
            styled, wrap,
        },
        theme::{self, ACCENT, BAD, FAINT, PLAIN, SELECTED, STRONG},
    },
    view::{LogLine, Tone, View, sheet},
};

/// Rows that one line of the log may take, however short the pane.
const LOG_ROWS: usize = 4;

/// A list with a heading.
pub struct Topic {
    pub label: &'static str,
    items: Lines,
}

impl Topic {
    /// Beside a label of `margin` columns, in at most `rows`.
    pub fn flowed(&self, margin: usize, width: usize, rows: usize) -> Lines {
        let rest = width.saturating_sub(margin);
        let lines = match rows {
            1 => vec![clip(join(self.items.clone(), " · "), rest)],
            _ => first_lines(flow(self.items.clone(), " · ", rest), rest, rows),
        };
        hang(styled(format!("{:margin$}", self.label), FAINT), lines)
    }

    /// Under its label, an item to a line.
    pub fn listed(&self, width: usize) -> Lines {
        let items = self.items.iter().flat_map(|item| wrap(item.clone(), width));
        [styled(self.label, FAINT).into()].into_iter().chain(items).collect()
    }
}

/// The campaign and episode give way to the scene, and the scene to the round.
pub fn heading(view: &View, width: usize) -> Line<'static> {
    let mut headings: Lines = view.headings().iter().map(|it| styled(it, STRONG).into()).collect();
    let round = headings.pop_if(|_| view.turn.as_ref().is_some());
    let room = width.saturating_sub(round.as_ref().map_or(0, |round| line_width(round) + 3));
    while headings.len() > 1 && line_width(&join(headings.clone(), " · ")) > room {
        headings.remove(0);
    }
    join([clip(join(headings, " · "), room)].into_iter().chain(round), " · ").centered()
}

/// The most pressing first. A list's items are written to fit `width` where they can be.
pub fn facts(view: &View, width: usize) -> Vec<Topic> {
    let (bank, goal) = (view.bank, view.goal.as_ref());
    let acting = view
        .turn
        .as_ref()
        .and_then(|turn| turn.current.as_ref())
        .map(|name| styled(format!("▸ {name}"), ACCENT));
    let waiting = view
        .turn
        .as_ref()
        .filter(|turn| !turn.waiting.is_empty())
        .map(|turn| turn.waiting.join(", "));
    let turn =
        acting.into_iter().chain(waiting.map(|names| styled(format!("to go: {names}"), PLAIN)));
    let traits = view.scene_traits.iter().map(|it| rated(&it.name, it.die));
    let others = view.cast.iter().filter(|it| !it.role().is_open() && it.is_here());
    let ships = crew::ships(view).flat_map(|ship| {
        let attributes = sheet::lines(ship)
            .into_iter()
            .filter(|it| it.section.class == sheet::Class::Dice)
            .filter_map(|it| Some(rated(&it.name, it.die?)));
        [other(view, ship)].into_iter().chain(attributes)
    });
    let rulings = view.rulings.iter().filter(|it| !it.kept).map(|it| one_line(&it.text));
    topics([
        ("Turn", turn.map(Line::from).collect()),
        ("Goal", goal.map(|goal| one_line(goal)).into_iter().collect()),
        ("Clocks", view.clocks.iter().map(|it| clock(it, width)).collect()),
        ("Scene", traits.collect()),
        ("Here", others.map(|it| other(view, it)).collect()),
        ("GM", bank.map(|bank| format!("{bank} in the bank").into()).into_iter().collect()),
        ("Ship", ships.collect()),
        ("Rulings", rulings.collect()),
    ])
}

/// The safety lists, in up to `rows` each.
pub fn safety(view: &View, width: usize, rows: usize) -> Lines {
    let names = |list: &[Name]| list.iter().map(|it| it.to_string().into()).collect();
    let lists = topics([
        ("Out of bounds:", names(&view.safety.out_of_bounds)),
        ("Off-screen:", names(&view.safety.off_screen)),
    ]);
    let lines = lists.iter().flat_map(|list| list.flowed(list.label.len() + 1, width, rows));
    flow(lines, "   ", width)
}

/// A banner from a fast-forward until play has moved on.
pub fn fast_forward(view: &View, width: usize) -> Lines {
    // A pause may have covered it, and the scene that it skips to is part of it.
    let latest =
        view.log.iter().rev().find(|line| !matches!(line.tone, Tone::Bookkeeping | Tone::Scene));
    let announced = latest.filter(|line| line.tone == Tone::FastForward);
    let words = announced
        .map(|line| wrap(format!("»» {}", line.text.replace('\n', " ")).into(), width))
        .unwrap_or_default();
    let banner =
        |line| beside(&[vec![line]], width).into_iter().map(|it| it.style(STRONG.patch(SELECTED)));
    first_lines(words, width, 2).into_iter().flat_map(banner).collect()
}

/// The newest lines that fit, oldest first.
pub fn log(view: &View, width: usize, height: usize) -> Lines {
    let (mut blocks, mut room) = (Vec::new(), height);
    for line in view.log.iter().rev() {
        if room == 0 {
            break;
        }
        let rest = width.saturating_sub(2);
        let rows = first_lines(log_line(line, rest), rest, room.min(LOG_ROWS.max(height / 3)));
        room -= rows.len();
        blocks.push(hang(
            if blocks.is_empty() { styled("› ", ACCENT) } else { styled("· ", FAINT) },
            rows,
        ));
    }
    blocks.into_iter().rev().flatten().collect()
}

/// Between rolls: whose turn it is or else the scene, as large as fits, and the scene's latest note if `told`.
pub fn interlude(view: &View, fonts: &[Font], told: bool, width: usize, height: usize) -> Lines {
    let acting = view.turn.as_ref().and_then(|turn| turn.current.clone());
    let title = acting.as_deref().unwrap_or_else(|| view.scene.as_ref().unwrap_or(&view.title));
    let plain = acting.as_ref().map_or_else(|| title.to_owned(), |name| format!("{name}'s turn"));
    let mut words = first_lines(wrap(styled(plain, STRONG).into(), width), width, height.min(2));
    let mut this_scene = view.log.iter().rev().take_while(|line| line.tone < Tone::Scene);
    if let Some(note) = this_scene.find(|line| line.tone == Tone::Note).filter(|_| told) {
        let width = width.min(72);
        words = spaced([words, first_lines(log_line(note, width), width, height / 4)], 1);
    }
    let gap = usize::from(told);
    let large = fonts.iter().find_map(|font| {
        let lines = spaced([font.paragraph(title, ACCENT, width)?, words.clone()], gap);
        (lines.len() <= height).then_some(lines)
    });
    centred(large.unwrap_or(if told { words } else { Vec::new() }))
}

fn topics<const N: usize>(lists: [(&'static str, Lines); N]) -> Vec<Topic> {
    lists
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(label, items)| Topic { label, items })
        .collect()
}

fn rated(name: &Name, die: Die) -> Line<'static> {
    join([name.to_string().into(), styled(die, STRONG).into()], " ")
}

fn one_line(text: &str) -> Line<'static> {
    text.replace('\n', " ").into()
}

fn log_line(line: &LogLine, width: usize) -> Lines {
    line.text
        .lines()
        .flat_map(|text| wrap(styled(text, theme::tone(line.tone)).into(), width))
        .collect()
}

/// The segments come first, so that a long name cannot push them off the screen.
fn clock(clock: &Clock, width: usize) -> Line<'static> {
    let (filled, empty) = (
        clock.filled.min(clock.segments).into(),
        clock.segments.saturating_sub(clock.filled).into(),
    );
    let style = if empty == 0 { BAD } else { ACCENT };
    let segments = match usize::from(clock.segments) <= width {
        true => vec![styled("■".repeat(filled), style), styled("□".repeat(empty), PLAIN)],
        false => vec![styled(format!("{filled}/{}", clock.segments), style)],
    };
    join([segments.into(), clock.name.to_string().into()], " ")
}

fn other(view: &View, character: &Character) -> Line<'static> {
    let die = sheet::own_die(character).map(|die| styled(die, STRONG).into());
    let name = styled(
        character.name(),
        crew::name_style(view, character).remove_modifier(STRONG.add_modifier),
    );
    let troubles =
        Some(crew::troubles(character)).filter(|it| !it.is_empty()).map(|it| join(it, ", "));
    join([Some(name.into()), die, troubles].into_iter().flatten(), " ")
}
