//! Odds at a glance: the chance to win, what each choice is worth, a chart of totals, and 2400's three-part bar.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::Sparkline,
};

use crate::{
    app::{Forecast, Prospect},
    rules::odds::Chance,
    ui::{
        canvas::{Canvas, cells, take_bottom, take_left},
        text::{clip, flow},
        theme::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG},
    },
};

const CHART_ROWS: u16 = 8;

pub(in crate::ui) fn lines(forecast: &Forecast, width: usize) -> Vec<Line<'static>> {
    let prospect = match forecast {
        Forecast::Firefly(prospect) => prospect,
        Forecast::Xx24(chances) => {
            let is_hopeless = chances.last().is_some_and(|(_, success)| success.is_impossible());
            let warning =
                is_hopeless.then(|| Line::styled("Success is impossible without help", BAD));
            return bands(chances, width).into_iter().chain(warning).collect();
        }
    };
    let name = clip(Line::raw(prospect.name.as_str()), width / 3);
    let mean: f64 = prospect.totals.totals().map(|(total, chance)| f64::from(total) * chance).sum();
    let headline = match prospect.win {
        Some(win) => Line::styled(format!("{name} wins {win}"), GOOD),
        None => Line::styled(format!("{name} averages {mean:.1}"), STRONG),
    };
    let figures = prospect.figures.iter().map(|(what, chance)| figure(what, *chance));
    let mut lines = flow([headline].into_iter().chain(figures), "  ", width);
    lines.truncate(1);
    if prospect.win.is_none() {
        lines.push(Line::styled("The chance to win shows once both sides have dice.", FAINT));
    }
    let lead = (!prospect.worth.is_empty()).then(|| Line::styled("With", FAINT));
    lines.extend(
        flow(
            lead.into_iter().chain(prospect.worth.iter().map(|(what, it)| figure(what, *it))),
            "  ",
            width,
        )
        .into_iter()
        .take(2),
    );
    lines
}

pub(in crate::ui) fn figure(what: &str, chance: Chance) -> Line<'static> {
    Line::from(vec![Span::styled(format!("{what} "), FAINT), Span::raw(chance.to_string())])
}

/// The bar, then its parts in words. Each has its own shade, and whatever can happen has a cell.
pub(in crate::ui) fn bands(bands: &[(String, Chance)], width: usize) -> Vec<Line<'static>> {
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
    [bar.collect()].into_iter().chain(flow(words, "   ", width)).collect()
}

/// A bar for each total, with the stakes marked under theirs.
pub(super) fn chart(canvas: &mut Canvas<'_>, mut area: Rect, prospect: &Prospect) {
    let weights = &prospect.totals.0;
    let last =
        prospect.totals.totals().map(|(total, _)| total).chain(prospect.stakes).max().unwrap_or(0);
    if area.height < 2 || cells(usize::from(last) * 3) > area.width {
        return;
    }
    area.height = area.height.min(CHART_ROWS + 1);
    let (mut labels, tallest) =
        (take_bottom(&mut area, 1), weights.iter().copied().fold(0.0, f64::max));
    let eighths = u64::from(area.height) * 8;
    for total in (0..=last).filter(|&total| total != 1) {
        let height = (weights.get(usize::from(total)).unwrap_or(&0.0) / tallest * eighths as f64)
            .ceil() as u64;
        let style = match prospect.stakes {
            Some(stakes) if total > stakes => GOOD,
            Some(_) => FAINT,
            None => PLAIN,
        };
        canvas.widget(
            take_left(&mut area, 3),
            Sparkline::default().data([height; 2]).max(eighths).style(style),
        );
        let is_stakes = prospect.stakes == Some(total);
        let label = Line::styled(
            format!("{total:2}{}", if is_stakes { "▲" } else { "" }),
            if is_stakes { ACCENT } else { FAINT },
        );
        canvas.line(take_left(&mut labels, 3), label);
    }
    canvas.line(
        labels,
        Line::styled(
            if labels.width < 9 {
                ""
            } else if prospect.stakes.is_some() {
                " ▲ stakes"
            } else {
                " totals"
            },
            FAINT,
        ),
    );
}
