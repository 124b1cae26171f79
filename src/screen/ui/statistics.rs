//! Charts of each player's share of the spotlight, and of what they have earned and spent.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    campaign::view::{PlayerStats, Statistics},
    screen::ui::{
        canvas::Canvas,
        text::{fit, widest},
        theme::{ACCENT, FAINT, GOOD, PLAIN},
    },
};

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    counted: Option<&Statistics>,
    points: Option<&str>,
) {
    let mut inside = canvas.panel(area, "Statistics");
    let shares = match counted {
        None => return canvas.line(inside, "Counting…"),
        Some(Statistics(shares)) if shares.is_empty() => {
            return canvas.line(inside, "Nobody has played yet; a adds someone.");
        }
        Some(Statistics(shares)) => shares,
    };
    let names = widest(shares.iter().map(|it| &*it.player)).min(usize::from(inside.width) / 3);
    let room = u64::from(inside.width).saturating_sub(names as u64 + 14);
    let bar = |shade: &str, count: u64, most: u64, room: u64| {
        shade.repeat((count * room).div_ceil(most.max(1)) as usize)
    };
    let most = |of: fn(&PlayerStats) -> u64| shares.iter().map(of).max().unwrap_or(0);
    let name = |share: &PlayerStats| Span::raw(fit(&share.player, names + 1));
    let all: u64 = shares.iter().map(|it| it.moments).sum();
    let mut lines =
        vec![Line::styled("Share of the spotlight: rolls, turns and marked moments", ACCENT)];
    lines.extend(shares.iter().map(|share| {
        let percent = (share.moments * 100 + all / 2) / all.max(1);
        Line::from(vec![
            name(share),
            bar("█", share.moments, most(|it| it.moments), room).into(),
            format!(" {percent}% ({})", share.moments).into(),
        ])
    }));

    let Some(points) = points else { return canvas.paragraph(&mut inside, lines) };
    lines.extend([Line::default(), Line::styled(format!("{points}: █ earned, ░ spent"), ACCENT)]);
    let scale = most(|it| it.earned + it.spent);
    lines.extend(shares.iter().map(|it| {
        let bars = [("█", it.earned, GOOD), ("░", it.spent, PLAIN)]
            .map(|(shade, count, style)| Span::styled(bar(shade, count, scale, room), style));
        [name(it)]
            .into_iter()
            .chain(bars)
            .chain([Span::styled(format!(" +{} -{}", it.earned, it.spent), FAINT)])
            .collect::<Line<'_>>()
    }));
    canvas.paragraph(&mut inside, lines);
}
