//! A handout, which has the players' screen to itself.

use ratatui::{
    Frame,
    layout::{Margin, Rect},
    text::Line,
    widgets::Paragraph,
};

use super::scene;
use crate::{
    campaign::view::{Handout, View, plural},
    screen::ui::{
        font::Font,
        text::{Lines, centred, column, hang, line_width, middle, styled, widest, wrap},
        theme::{ACCENT, FAINT, PLAIN, STRONG},
    },
    table::prose::{self, Block},
};

/// Columns past which a line is hard to follow.
const MEASURE: usize = 72;

/// Draws it from `scrolled` rows down, and says how far it can scroll.
pub fn draw(
    frame: &mut Frame<'_>,
    view: &View,
    handout: &Handout,
    fonts: &[Font],
    scrolled: usize,
) -> usize {
    let whole = frame.area();
    let area: Rect = whole.inner(Margin::new(u16::from(whole.width >= 40), 0));
    let (width, mut height) = (usize::from(area.width), usize::from(area.height));
    let mut lines = scene::fast_forward(view, width);
    height = height.saturating_sub(lines.len());
    let title = centred(wrap(styled(&handout.title, ACCENT).into(), width));
    let words = handout.words();
    let blocks = prose::blocks(&words);
    let text = |measure| -> Lines {
        let rows: Lines = blocks.iter().flat_map(|block| rows_of(block, measure)).collect();
        let margin = width.saturating_sub(rows.iter().map(line_width).max().unwrap_or(0)) / 2;
        hang(" ".repeat(margin), rows)
    };
    let (narrow, gap) = (text(width.min(MEASURE)), vec![Line::default()]);
    let large =
        fonts.iter().filter_map(|font| font.line(&handout.title, ACCENT, width)).map(centred);
    let mut roomy =
        large.chain([title.clone()]).map(|title| [title, gap.clone(), narrow.clone()].concat());
    let all = roomy.find(|it| it.len() <= height).unwrap_or_else(|| [title, text(width)].concat());
    let mut most = 0;
    if all.len() <= height {
        lines.extend(middle(all, height));
    } else {
        let rows = height.saturating_sub(1).max(1);
        most = all.len() - rows.min(all.len());
        let top = scrolled.min(most);
        lines.extend(all.into_iter().skip(top).take(rows));
        let more = if top < most {
            format!("↓ {}", plural(most - top, "more line", "more lines"))
        } else {
            "↑ more".into()
        };
        lines.push(Line::from(styled(more, STRONG)).right_aligned());
    }
    frame.render_widget(Paragraph::new(lines), area);
    most
}

fn rows_of(block: &Block<'_>, room: usize) -> Lines {
    let wrapped = |line: &str, style, room| wrap(styled(line, style).into(), room);
    match block {
        Block::Heading(words) => wrapped(words, STRONG, room),
        Block::Prose(lines) => lines.iter().flat_map(|line| wrapped(line, PLAIN, room)).collect(),
        Block::Code(lines) => {
            let rows = lines.iter().flat_map(|line| wrapped(line, PLAIN, room.saturating_sub(2)));
            rows.map(|row| Line::from_iter([styled("│ ", FAINT)].into_iter().chain(row))).collect()
        }
        Block::Table { rows, is_headed } => table(rows, *is_headed, room),
    }
}

/// Where there is too little room, the widest columns give way and their cells wrap.
fn table(rows: &[Vec<&str>], is_headed: bool, room: usize) -> Lines {
    const GAP: &str = " │ ";
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |place: usize| rows.iter().filter_map(move |row| row.get(place).copied());
    let natural: Vec<usize> = (0..count).map(|place| widest(cells(place))).collect();
    let room = room.saturating_sub(3 * count.saturating_sub(1));
    let fits = |most: &usize| natural.iter().map(|width| width.min(most)).sum::<usize>() <= room;
    let most = (1..=room).rfind(fits).unwrap_or(1);
    let widths: Vec<usize> = natural.iter().map(|&width| width.min(most)).collect();
    let mut lines = Lines::new();
    for (place, row) in rows.iter().enumerate() {
        let is_header = is_headed && place == 0;
        let style = if is_header { STRONG } else { PLAIN };
        let wrapped = |(cell, &width): (&&str, &usize)| wrap(styled(*cell, style).into(), width);
        let cells: Vec<Lines> = row.iter().zip(&widths).map(wrapped).collect();
        for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = Line::default();
            for (place, (cell, &width)) in cells.iter().zip(&widths).enumerate() {
                line.extend((place > 0).then(|| styled(GAP, FAINT)));
                line.extend(column(cell.get(depth).cloned().unwrap_or_default(), width));
            }
            lines.push(line);
        }
        if is_header {
            let rules: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
            lines.push(styled(rules.join("─┼─"), FAINT).into());
        }
    }
    lines
}
