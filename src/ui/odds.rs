//! Odds at a glance: the chance to win, what each choice is worth, a chart of totals, and a bar of
//! all the ways that a roll can go.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::Sparkline,
};

use super::{
    canvas::{Canvas, cells, take_bottom, take_left, take_top},
    text::{Lines, clip, flow},
    theme::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG},
};
use crate::{
    app::{Forecast, Prospect},
    rules::odds::Chance,
};

const CHART_ROWS: u16 = 5;

pub(super) fn lines(forecast: &Forecast, width: usize) -> Lines {
    match forecast {
        Forecast::Contest(prospect) => {
            [headline(prospect, width)].into_iter().chain(worth(prospect, width)).collect()
        }
        Forecast::Bands(chances) => bands(chances, width),
    }
}

/// The chance to win, and as many other figures as fit on a line.
pub(super) fn headline(prospect: &Prospect, width: usize) -> Line<'static> {
    let name = clip(Line::raw(prospect.name.as_str()), width / 3);
    let mean: f64 = prospect.totals.totals().map(|(total, chance)| f64::from(total) * chance).sum();
    let headline = match prospect.win {
        Some(win) => Line::styled(format!("{name} wins {win}"), GOOD),
        None => Line::styled(format!("{name} averages {mean:.1}"), STRONG),
    };
    let figures = prospect.figures.iter().map(|(what, chance)| figure(what, *chance));
    flow([headline].into_iter().chain(figures), "  ", width).into_iter().next().unwrap_or_default()
}

/// The chance to win with each change to the pool.
pub(super) fn worth(prospect: &Prospect, width: usize) -> Option<Line<'static>> {
    let lead = (!prospect.worth.is_empty()).then(|| Line::styled("With", FAINT));
    flow(
        lead.into_iter().chain(prospect.worth.iter().map(|(what, it)| figure(what, *it))),
        "  ",
        width,
    )
    .into_iter()
    .next()
}

pub(super) fn figure(what: &str, chance: Chance) -> Line<'static> {
    Line::from(vec![Span::styled(format!("{what} "), FAINT), Span::raw(chance.to_string())])
}

/// The bar, then its parts in words. Each has its own shade, and whatever can happen has a cell.
pub(super) fn bands(bands: &[(String, Chance)], width: usize) -> Vec<Line<'static>> {
    let parts = || bands.iter().zip([("█", BAD), ("▒", PLAIN), ("░", GOOD)]);
    let length = width.saturating_sub(2).min(60) as f64;
    let bar = parts().map(|((_, chance), (shade, style))| {
        Span::styled(shade.repeat((chance.probability() * length).ceil() as usize), style)
    });
    let words = parts().map(|((what, chance), (shade, style))| {
        let what = clip(Line::raw(what.as_str()), width / 2);
        Line::from(vec![
            Span::styled(shade, style),
            Span::styled(format!(" {what} {chance}"), STRONG),
        ])
    });
    let besides = bands.iter().skip(3).map(|(what, chance)| figure(what, *chance));
    [bar.collect()].into_iter().chain(flow(words.chain(besides), "   ", width)).collect()
}

/// A bar for each total, in rows taken off the top of `room`. One die has no shape worth drawing.
pub(super) fn chart(canvas: &mut Canvas<'_>, room: &mut Rect, prospect: &Prospect) {
    let weights = &prospect.totals.0;
    let last =
        prospect.totals.totals().map(|(total, _)| total).chain(prospect.to_beat).max().unwrap_or(0);
    if prospect.dice < 2 || room.height < 4 || cells(usize::from(last) * 3) > room.width {
        return;
    }
    let mut area = take_top(room, CHART_ROWS + 2);
    let marked = if prospect.to_beat.is_some() { ", with ▲ at the other side's" } else { "" };
    canvas.line(
        take_top(&mut area, 1),
        Line::styled(format!("How likely each total is for {}{marked}", prospect.name), FAINT),
    );
    let (mut labels, tallest) =
        (take_bottom(&mut area, 1), weights.iter().copied().fold(0.0, f64::max));
    let eighths = u64::from(area.height) * 8;
    for total in (0..=last).filter(|&total| total != 1) {
        let height = (weights.get(usize::from(total)).unwrap_or(&0.0) / tallest * eighths as f64)
            .ceil() as u64;
        let style = match prospect.to_beat {
            Some(stakes) if total > stakes => GOOD,
            Some(_) => FAINT,
            None => PLAIN,
        };
        canvas.widget(
            take_left(&mut area, 3),
            Sparkline::default().data([height; 2]).max(eighths).style(style),
        );
        let is_stakes = prospect.to_beat == Some(total);
        let label = Line::styled(
            format!("{total:2}{}", if is_stakes { "▲" } else { "" }),
            if is_stakes { ACCENT } else { FAINT },
        );
        canvas.line(take_left(&mut labels, 3), label);
    }
}
