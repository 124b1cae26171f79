//! What surrounds the roll: the heading, the scene's facts, the safety lists and the log.

use ratatui::text::Line;

use super::crew;
use crate::{
    rules::{Character, Clock, Die, Name, Turn},
    ui::{
        text::{Lines, beside, clip, first_lines, flow, hang, join, line_width, styled, wrap},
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
    let round = headings.pop_if(|_| view.turn.is_some() || view.timed.is_some());
    let room = width.saturating_sub(round.as_ref().map_or(0, |round| line_width(round) + 3));
    while headings.len() > 1 && line_width(&join(headings.clone(), " · ")) > room {
        headings.remove(0);
    }
    join([clip(join(headings, " · "), room)].into_iter().chain(round), " · ").centered()
}

/// The scene as it was read out, in at most `rows`, the last of them blank.
pub fn aloud(view: &View, width: usize, rows: usize) -> Lines {
    let Some(aloud) = &view.story.aloud else { return Vec::new() };
    let lines = aloud.text.lines().flat_map(|line| match line {
        "" => vec![Line::default()],
        words => wrap(words.to_owned().into(), width),
    });
    [first_lines(lines.collect(), width, rows.saturating_sub(1)), vec![Line::default()]].concat()
}

/// The most pressing first. A list's items are written to fit `width` where they can be.
pub fn facts(view: &View, width: usize) -> Vec<Topic> {
    let (bank, goal) = (view.bank, view.goal.as_ref());
    let acting = view
        .turn
        .as_ref()
        .and_then(|turn| turn.current.as_ref())
        .map(|name| styled(format!("▸ {name}"), ACCENT));
    let waiting = mobs(view, |it| view.turn_of(it.id) == Some(Turn::Waiting));
    let waiting: Vec<String> = waiting
        .iter()
        .map(|mob| match mob[..] {
            [only] => view.short_name(only.name(), only.is_player()).to_owned(),
            _ => sheet::mob_name(mob),
        })
        .collect();
    let waiting = (!waiting.is_empty()).then(|| format!("to go: {}", waiting.join(", ")));
    let turn = acting.into_iter().chain(waiting.map(|names| styled(names, PLAIN)));
    let traits = view.scene_traits.iter().map(|it| rated(&it.name, it.die));
    let others = mobs(view, |it| !it.role().is_open() && it.is_here() && !it.is_gone());
    let ships = crew::ships(view).flat_map(|ship| {
        let attributes = sheet::lines(ship)
            .into_iter()
            .filter(|it| it.section.class == sheet::Class::Dice)
            .filter_map(|it| Some(rated(&it.name, it.die?)));
        // What is broken first, as the end may be cut off.
        let mut fittings = sheet::lines(ship);
        fittings.retain(|it| it.section.class == sheet::Class::Gear && it.die.is_none());
        fittings.sort_by_key(|it| it.state != sheet::LineState::Unusable);
        let fittings = fittings.into_iter().map(|it| {
            let style = if it.state == sheet::LineState::Unusable { BAD } else { PLAIN };
            Line::from(styled(it.short(), style))
        });
        [other(view, &[ship])].into_iter().chain(attributes).chain(fittings)
    });
    let rulings = view.rulings.iter().filter(|it| !it.kept).map(|it| one_line(&it.text));
    let elsewhere = view
        .story
        .waiting
        .iter()
        .map(|it| format!("{} in {}", view.party_in(it.id).join(", "), it.title).into());
    filled([
        ("Turn", turn.map(Line::from).collect()),
        ("Goal", goal.map(|goal| one_line(goal)).into_iter().collect()),
        ("Clocks", view.clocks.iter().map(|it| clock(it, width)).collect()),
        ("Team", crew::counters(view, None)),
        ("Scene", traits.collect()),
        ("Here", others.iter().map(|it| other(view, it)).collect()),
        ("Found", view.story.found.iter().map(|it| one_line(it)).collect()),
        ("Waiting", elsewhere.collect()),
        ("GM", bank.map(|bank| format!("{bank} in the bank").into()).into_iter().collect()),
        ("Ship", ships.collect()),
        ("Rulings", rulings.collect()),
        ("Earn", crew::cues(view)),
    ])
}

/// The facts for a page, which does its own wrapping.
pub fn topics(view: &View) -> Vec<(&'static str, Lines)> {
    facts(view, u8::MAX.into()).into_iter().map(|it| (it.label, it.items)).collect()
}

/// The safety lists, in up to `rows` each.
pub fn safety(view: &View, width: usize, rows: usize) -> Lines {
    let names = |list: &[Name]| list.iter().map(|it| it.to_string().into()).collect();
    let lists = filled([
        ("Out of bounds:", names(&view.safety.out_of_bounds)),
        ("Off-screen:", names(&view.safety.off_screen)),
    ]);
    let lines = lists.iter().flat_map(|list| list.flowed(list.label.len() + 1, width, rows));
    flow(lines, "   ", width)
}

/// The words of a fast-forward, until play has moved on.
pub fn skipped(view: &View) -> Option<&str> {
    // A pause may have covered it, and the scene that it skips to is part of it.
    let latest =
        view.log.iter().rev().find(|line| !matches!(line.tone, Tone::Bookkeeping | Tone::Scene));
    latest.filter(|line| line.tone == Tone::FastForward).map(|line| &*line.text)
}

pub fn fast_forward(view: &View, width: usize) -> Lines {
    let words = skipped(view)
        .map(|text| wrap(format!("»» {}", text.replace('\n', " ")).into(), width))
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

fn filled<const N: usize>(lists: [(&'static str, Lines); N]) -> Vec<Topic> {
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

/// Those who are `wanted`, with each mob's together.
fn mobs(view: &View, wanted: impl Fn(&Character) -> bool) -> Vec<Vec<&Character>> {
    let mut mobs: Vec<Vec<&Character>> = Vec::new();
    for character in view.cast.iter().filter(|it| wanted(it)) {
        match mobs.iter_mut().find(|mob| mob[0].rolls_with(character)) {
            Some(mob) => mob.push(character),
            None => mobs.push(vec![character]),
        }
    }
    mobs
}

/// One character, or a mob with how many of it are out.
fn other(view: &View, mob: &[&Character]) -> Line<'static> {
    let leader = mob.iter().find(|it| it.is_active()).unwrap_or(&mob[0]);
    let style = crew::name_style(view, leader).remove_modifier(STRONG.add_modifier);
    let die = sheet::own_die(leader).map(|die| styled(die, STRONG).into());
    let troubles = match mob {
        [only] => [crew::troubles(only), crew::counters(view, Some(only.id))].concat(),
        _ => {
            let out = mob.iter().filter(|it| !it.is_active()).count();
            let out = (out > 0).then(|| styled(format!("({out} out)"), BAD).into());
            let standing = mob.iter().filter(|it| it.is_active());
            out.into_iter().chain(standing.flat_map(|it| crew::troubles(it))).collect()
        }
    };
    let troubles = (!troubles.is_empty()).then(|| join(troubles, ", "));
    join(
        [Some(styled(sheet::mob_name(mob), style).into()), die, troubles].into_iter().flatten(),
        " ",
    )
}
