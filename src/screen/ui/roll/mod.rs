//! A roll being put together: a card for each side, and the odds under them.
//!
//! Invariant: where anything is drawn depends on what could be named, never on what has been.

mod tiles;

use ratatui::{
    layout::{Margin, Position, Rect},
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cells, take_bottom, take_left, take_top},
    odds,
    text::{Lines, flow, line_width, pips, start_of, styled, width},
    theme::{ACCENT, BAD, FAINT, PLAIN, STRONG, WARNING},
};
use crate::screen::app::{CardDisplay, PartState, PoolPart, RollDisplay};

/// The rows that it has any use for.
pub(super) const MOST_ROWS: u16 = 32;
/// Rows for the dice that have been named.
const POOL_ROWS: u16 = 2;

pub(super) fn draw(canvas: &mut Canvas<'_>, mut area: Rect, roll: &RollDisplay) {
    let mut below = take_bottom(&mut area, 2).inner(Margin::new(2, 0));
    let odds_row = take_top(&mut below, 1);
    if let Some(forecast) = &roll.forecast {
        canvas.line(odds_row, odds::line(forecast, odds_row.width.into()));
    }
    canvas.line(below, Line::styled(roll.advice.as_deref().unwrap_or_default(), WARNING));
    let half = area.width / 2;
    let (left, mut first) = (take_left(&mut area, half), 0);
    for (side, (card, area)) in roll.cards.iter().zip([left, area]).enumerate() {
        let typing = Some(roll).filter(|_| side == roll.focus);
        let mut inside = frame(canvas, area, card, typing.is_some());
        draw_pool(canvas, take_top(&mut inside, POOL_ROWS), card, typing);
        take_top(&mut inside, 1);
        tiles::draw(canvas, inside, &card.tiles, first);
        first += card.tiles.len();
    }
}

/// Gives its inside.
fn frame(canvas: &mut Canvas<'_>, area: Rect, card: &CardDisplay, has_focus: bool) -> Rect {
    let style = if has_focus { ACCENT } else { FAINT };
    canvas.rounded_border(area, style);
    if area.height > POOL_ROWS + 2 {
        let rule = format!("├{}┤", "─".repeat(area.width.saturating_sub(2).into()));
        canvas.line(Rect { y: area.y + POOL_ROWS + 1, height: 1, ..area }, styled(rule, style));
    }
    let purse = card.purse.map(|points| match points {
        0 => styled("no points ", FAINT),
        _ => styled(format!("{} ", pips(points)), STRONG),
    });
    let name = styled(format!(" {} ", card.title), if has_focus { ACCENT } else { STRONG });
    let title: Line<'_> =
        card.title.chars().next().map(|_| name).into_iter().chain(purse).collect();
    if !card.role.is_empty() && line_width(&title) + width(&card.role) + 5 <= area.width.into() {
        canvas.aside(area, styled(format!(" {} ", card.role), FAINT));
    }
    canvas.title(area, title);
    area.inner(Margin::new(2, 1))
}

/// "Physical d10 + Fight d10 + do", with the caret in the word. Where it does not all fit, names
/// give way to their dice, the earliest first.
fn draw_pool(
    canvas: &mut Canvas<'_>,
    area: Rect,
    card: &CardDisplay,
    typing: Option<&RollDisplay>,
) {
    let room = usize::from(area.width);
    let word = typing.map(|roll| {
        let question = card.question.iter().map(|it| styled(format!("{it} "), ACCENT));
        let style = if roll.is_word_unknown { BAD } else { STRONG };
        let selected = super::theme::typed(&roll.word).patch(style);
        // Spaces that do not break, and one more for the caret to rest on.
        let text = styled(format!("{}\u{a0}", roll.word.text().replace(' ', "\u{a0}")), selected);
        question.chain([text]).collect::<Line<'_>>()
    });
    let laid_out = |unnamed: usize| -> Lines {
        let parts =
            card.pool.iter().enumerate().map(|(place, it)| part(it, place >= unnamed, room));
        flow(parts.chain(word.clone()), " + ", room)
    };
    let mut fitting = (0..card.pool.len()).map(laid_out);
    let lines = fitting.find(|lines| lines.len() <= area.height.into());
    let mut lines = lines.unwrap_or_else(|| laid_out(card.pool.len()));
    lines.drain(..lines.len().saturating_sub(area.height.into()));
    if let Some((roll, last)) = typing.zip(lines.last()) {
        let after: String = roll.word.text().chars().skip(roll.word.cursor()).collect();
        let x = cells(line_width(last).saturating_sub(width(&after) + 1));
        canvas.put_caret(Position::new(area.x + x, area.y + cells(lines.len() - 1)));
    }
    for span in lines.iter_mut().flat_map(|line| &mut line.spans) {
        span.content = span.content.replace('\u{a0}', " ").into();
    }
    canvas.lines(area, lines);
}

fn part(part: &PoolPart, has_name: bool, room: usize) -> Line<'static> {
    let [name_style, die_style] = match part.state {
        PartState::Named => [PLAIN, STRONG],
        PartState::Assumed => [FAINT; 2],
        PartState::Wrong => [BAD; 2],
    };
    let name = match has_name || part.state == PartState::Wrong {
        true => start_of(&part.name, room),
        false if part.die.is_empty() => "…",
        false => "",
    };
    let gap = if name.is_empty() || part.die.is_empty() { "" } else { " " };
    vec![styled(name, name_style), Span::raw(gap), styled(&part.die, die_style)].into()
}
