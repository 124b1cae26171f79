//! What surrounds the roll: the heading, the scene's facts, the safety lists and the log.

use ratatui::text::Line;

use crate::{
    campaign::view::{
        LogLine, View,
        facts::{self, Phrase, TextStyle},
    },
    screen::ui::{
        text::{Lines, beside, clip, first_lines, flow, hang, join, line_width, styled, wrap},
        theme::{self, ACCENT, BAD, FAINT, PLAIN, SELECTED, STRONG},
    },
    table::Name,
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
    let topics = facts::topics(view, width).into_iter();
    let picture =
        view.story.picture.map(|_| Topic { label: "Picture", items: vec!["on the phones".into()] });
    topics
        .map(|it| Topic { label: it.label, items: it.items.into_iter().map(phrase).collect() })
        .chain(picture)
        .collect()
}

pub fn phrase(phrase: Phrase) -> Line<'static> {
    let style = |style| match style {
        TextStyle::Plain => PLAIN,
        TextStyle::Faint => FAINT,
        TextStyle::Strong => STRONG,
        TextStyle::Accent => ACCENT,
        TextStyle::Bad => BAD,
    };
    phrase.into_iter().map(|(text, look)| styled(text, style(look))).collect()
}

/// The safety lists, in up to `rows` each.
pub fn safety(view: &View, width: usize, rows: usize) -> Lines {
    let names = |list: &[Name]| list.iter().map(|it| it.to_string().into()).collect();
    let lists = [
        Topic { label: "Out of bounds:", items: names(&view.safety.out_of_bounds) },
        Topic { label: "Off-screen:", items: names(&view.safety.off_screen) },
    ];
    let lines = lists
        .iter()
        .filter(|list| !list.items.is_empty())
        .flat_map(|list| list.flowed(list.label.len() + 1, width, rows));
    flow(lines, "   ", width)
}

pub fn fast_forward(view: &View, width: usize) -> Lines {
    let words = facts::skipped(view)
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

fn log_line(line: &LogLine, width: usize) -> Lines {
    line.text
        .lines()
        .flat_map(|text| wrap(styled(text, theme::tone(line.tone)).into(), width))
        .collect()
}
