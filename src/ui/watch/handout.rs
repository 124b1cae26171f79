//! A handout, which has the players' screen to itself.

use ratatui::{
    Frame,
    layout::{Margin, Rect},
    text::Line,
    widgets::Paragraph,
};

use super::scene;
use crate::ui::font::Font;
use crate::{
    ui::{
        text::{Lines, centred, hang, line_width, middle, styled, wrap},
        theme::{ACCENT, PLAIN, STRONG},
    },
    view::{Handout, View, plural},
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
    let text = |measure| -> Lines {
        let rows: Lines =
            handout.text.lines().flat_map(|it| wrap(styled(it, PLAIN).into(), measure)).collect();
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
