//! The open roll: its dice, its verdict, and the legal choices with their keys.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    app::{Hint, key_for},
    rules::{firefly::FaceUse, xx24::Outcome},
    ui::{
        canvas::{Canvas, cells},
        overlays::odds,
        text::{fit, flow, hint, widest},
        theme::{BAD, FAINT, GOOD, PLAIN, STRONG},
    },
    view::{DieView, Figures, Offer, RollView, SideView},
};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, roll: &RollView, lines: Vec<Line<'_>>) {
    let caption =
        if roll.caption.is_empty() { String::new() } else { format!("· {} ", roll.caption) };
    let usual = flow(choices(roll, true).map(hint), "   ", usize::MAX).pop().unwrap_or_default();
    let width = area.width.saturating_sub(cells(usual.width() + 2)).max(area.width.min(8));
    canvas.title(Rect { width, ..area }, Line::styled(format!(" Roll {caption}"), STRONG));
    if usual.width() > 0 {
        let padded =
            Line::from_iter([" ".into()].into_iter().chain(usual.spans).chain([" ".into()]));
        canvas.aside(area, padded);
    }
    let inside = area.inner(Margin::new(2, 1));
    lines.into_iter().zip(inside.rows()).for_each(|(line, row)| canvas.line(row, line));
}

pub(super) fn lines(roll: &RollView, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let names = widest(roll.sides.iter().map(|side| &*side.name)).min(width / 4);
    let mut lines: Vec<Line<'_>> =
        roll.sides.iter().flat_map(|it| side(it, names, width)).collect();
    let style = match roll.figures {
        Figures::Xx24 { outcome: Some(Outcome::Success), .. } => GOOD,
        Figures::Xx24 { outcome: Some(Outcome::Disaster), .. } => BAD,
        Figures::Xx24 { outcome: None, .. }
            if roll.odds.last().is_some_and(|(_, it)| it.is_impossible()) =>
        {
            BAD
        }
        Figures::Firefly { tally, .. } if tally.total.is_some() => {
            [BAD, GOOD][usize::from(tally.raised)]
        }
        _ => STRONG,
    };
    let words = |text: &str, style| {
        text.split(' ').map(|word| Line::styled(word.to_owned(), style)).collect::<Vec<_>>()
    };
    let notes = roll.notes.iter().flat_map(|note| words(&format!("{note}."), PLAIN));
    lines.extend(flow(
        words(&format!("{}.", roll.verdict), style).into_iter().chain(notes),
        " ",
        width,
    ));
    match roll.figures {
        _ if roll.odds.is_empty() => {}
        Figures::Xx24 { .. } => lines.extend(odds::bands(&roll.odds, width)),
        Figures::Firefly { .. } => lines.extend(
            flow(roll.odds.iter().map(|(what, it)| odds::figure(what, *it)), "  ", width)
                .into_iter()
                .take(1),
        ),
    }
    lines.extend(flow(choices(roll, false).map(hint), "   ", width));
    lines
}

/// Those that every roll has go in the border, which leaves the rows for those that this one does.
fn choices(roll: &RollView, usual: bool) -> impl Iterator<Item = Hint> {
    let is_usual = |offer| matches!(offer, Offer::High | Offer::Low | Offer::Settle);
    let listed = roll.choices.iter().filter(move |it| is_usual(it.offer) == usual);
    let listed = listed.filter_map(|it| {
        Some(Hint { key: key_for(it, roll.has_verdict())?, label: it.label.clone() })
    });
    let is_announced = roll.choices.iter().any(|it| it.offer == Offer::Go);
    let other = if is_announced { Hint::new('f', "real dice") } else { Hint::new('z', "correct") };
    listed.chain((usual != is_announced).then_some(other))
}

/// Each die's name is left out if the side would not fit on a line with them.
fn side(side: &SideView, names: usize, width: usize) -> Vec<Line<'static>> {
    let total = side.total.map(|total| format!("{total:2}")).unwrap_or_default();
    let head = Line::from(vec![
        format!("{} {:6} ", fit(&side.name, names), side.verb).into(),
        Span::styled(total, STRONG),
    ]);
    let with = |words: fn(&DieView) -> String| {
        let dice = side.dice.iter().map(|it| {
            let style = match it.face {
                Some((_, FaceUse::Counts)) => STRONG,
                Some((_, FaceUse::Jinx)) => BAD,
                Some((_, FaceUse::Spare)) => FAINT,
                None => PLAIN,
            };
            Line::styled(words(it), style)
        });
        flow(
            [head.clone()].into_iter().chain(dice).chain(side.called.clone().map(Line::raw)),
            "  ",
            width,
        )
    };
    Some(with(DieView::long))
        .filter(|lines| lines.len() == 1)
        .unwrap_or_else(|| with(DieView::short))
}
