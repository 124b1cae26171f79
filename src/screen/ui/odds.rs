//! Odds at a glance, on one line: a bar, and the chances in words.

use ratatui::text::{Line, Span};

use super::{
    text::{clip, join, line_width, styled},
    theme::{BAD, FAINT, GOOD, PLAIN, STRONG},
};
use crate::{
    screen::app::{Forecast, Prospect},
    table::odds::Chance,
};

const LONGEST_BAR: usize = 20;
const SHORTEST_NAME: usize = 6;

pub(super) fn line(forecast: &Forecast, width: usize) -> Line<'static> {
    match forecast {
        Forecast::Contest(prospect) => contest(prospect, width),
        Forecast::Bands(chances) => bands(chances, width),
    }
}

pub(super) fn figure(what: &str, chance: Chance) -> Line<'static> {
    Line::from(vec![styled(format!("{what} "), FAINT), Span::raw(chance.to_string())])
}

/// The worst outcome first. Each has its own shade, and whatever can happen has a cell of the bar.
pub(super) fn bands(bands: &[(String, Chance)], width: usize) -> Line<'static> {
    let shades = [("█", BAD), ("▒", PLAIN), ("░", GOOD)];
    // That the best cannot happen is worth saying, but not that a game lacks one of the others.
    let parts = || {
        let all = bands.iter().zip(shades);
        all.filter(|((_, chance), (_, style))| *style == GOOD || !chance.is_impossible())
    };
    let words = parts().map(|((what, chance), (shade, style))| {
        let what = clip(Line::raw(what.as_str()), width / 4);
        Line::from(vec![styled(shade, style), styled(format!(" {what} {chance}"), STRONG)])
    });
    let besides = bands.iter().skip(3).map(|(what, chance)| figure(what, *chance));
    let words = join(words.chain(besides), "  ");
    let length = width.saturating_sub(line_width(&words) + 5).min(LONGEST_BAR) as f64;
    let bar = parts().map(|((_, chance), (shade, style))| {
        styled(shade.repeat((chance.probability() * length).ceil() as usize), style)
    });
    join([words, bar.collect()], "   ")
}

fn contest(prospect: &Prospect, width: usize) -> Line<'static> {
    let name = clip(Line::raw(prospect.name.as_str()), width / 4);
    let spaced = |gap| join(prospect.figures.iter().map(|(what, odds)| figure(what, *odds)), gap);
    let room =
        |figures: &Line<'_>| width.saturating_sub(line_width(figures) + " wins 100%    ".len());
    // The gaps and then the name give way, so that no figure is cut.
    let figures = spaced(if room(&spaced(" · ")) < line_width(&name) { "  " } else { " · " });
    let name = clip(name, room(&figures).max(SHORTEST_NAME));
    let length = room(&figures).saturating_sub(line_width(&name)).min(LONGEST_BAR);
    let lead: Line<'_> = match prospect.win {
        Some(win) => {
            let filled = (win.probability() * length as f64).round() as usize;
            Line::from(vec![
                styled(format!("{name} wins {:<4} ", win.to_string()), STRONG),
                styled("█".repeat(filled), GOOD),
                styled("░".repeat(length.saturating_sub(filled)), FAINT),
            ])
        }
        None => {
            let weighted =
                prospect.totals.totals().map(|(total, chance)| f64::from(total) * chance);
            styled(format!("{name} averages {:.1}", weighted.sum::<f64>()), STRONG).into()
        }
    };
    join([lead, figures], "   ")
}
