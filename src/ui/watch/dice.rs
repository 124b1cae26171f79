//! One side's dice, from a line of text up to faces that can be read across a room.
//!
//! Invariant: at every size a die that counts has brackets and a jinx has a `!`, so neither rests on colour.

use ratatui::{
    style::Style,
    symbols::border,
    text::{Line, Span},
};

use super::font::Font;
use crate::{
    rules::FaceUse,
    ui::{
        text::{Lines, beside, first_lines, flow, join, styled, wrap},
        theme::{BAD, FAINT, PLAIN, STRONG},
    },
    view::DieView,
};

/// Columns that a die's name may take, however few the dice.
const WIDEST_LABEL: usize = 18;

/// A row of framed faces, in `font` or else in plain digits, with their names below.
pub fn framed(dice: &[DieView], font: Option<Font>, label_rows: usize, room: usize) -> Lines {
    let named = label_rows > 0 && are_named(dice);
    let cell =
        (room / dice.len().max(1)).min((width(font) + 2).max(if named { WIDEST_LABEL } else { 0 }));
    let blocks = dice.iter().map(|die| {
        let (mut lines, room) = (face(die, font), cell.saturating_sub(1));
        if named {
            lines.extend(first_lines(
                wrap(styled(&die.label, style(die)).into(), room),
                room,
                label_rows,
            ));
        }
        lines
    });
    beside(&blocks.collect::<Vec<_>>(), cell)
}

/// Of one framed face. It is wide enough for two digits, so that all the dice are alike.
pub fn width(font: Option<Font>) -> usize {
    font.map_or(7, |font| 9 * font.dot_width())
}

pub fn height(font: Option<Font>) -> usize {
    font.map_or(1, Font::height) + 2
}

pub fn are_named(dice: &[DieView]) -> bool {
    dice.iter().any(|die| !die.label.is_empty())
}

/// The dice and their names in words, after `heading`.
pub fn named(heading: Line<'static>, dice: &[DieView], width: usize) -> Lines {
    flow(
        [heading].into_iter().chain(dice.iter().map(|die| styled(die.long(), style(die)).into())),
        " · ",
        width,
    )
}

pub fn bare(dice: &[DieView]) -> Line<'static> {
    join(dice.iter().map(|die| styled(die.short(), style(die)).into()), " ")
}

fn face(die: &DieView, font: Option<Font>) -> Lines {
    let style = style(die);
    let number = die.face.map_or("?".to_owned(), |(face, _)| face.to_string());
    let inside = width(font) - 2;
    let large = font.and_then(|font| font.line(&number, style, inside));
    let digits = large.unwrap_or_else(|| vec![Span::styled(number, style).into()]);
    let (edge, title) = match die.face {
        Some((_, FaceUse::Counts)) => (border::THICK, format!("[{}]", die.die)),
        Some((_, FaceUse::Jinx)) => (border::ROUNDED, format!("{}!", die.die)),
        Some((_, FaceUse::Spare)) | None => (border::ROUNDED, die.die.to_string()),
    };
    let across = |left, title: &str, right| {
        let title = format!("{title:^inside$}").replace(' ', edge.horizontal_top);
        Line::from(Span::styled(format!("{left}{title}{right}"), style))
    };
    let wall = || Line::from(Span::styled(edge.vertical_left, style));
    let mut lines = vec![across(edge.top_left, &title, edge.top_right)];
    lines.extend(beside(&[digits], inside).into_iter().map(|row| join([wall(), row, wall()], "")));
    lines.push(across(edge.bottom_left, "", edge.bottom_right));
    lines
}

fn style(die: &DieView) -> Style {
    match die.face {
        Some((_, FaceUse::Counts)) => STRONG,
        Some((_, FaceUse::Spare)) => FAINT,
        Some((_, FaceUse::Jinx)) => BAD,
        None => PLAIN,
    }
}
