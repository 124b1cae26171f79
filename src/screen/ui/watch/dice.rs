//! One side's dice, from a line of text up to faces that can be read across a room.
//!
//! Invariant: at every size a die that is spare or a jinx says so in a word, so nothing rests on
//! colour or on a legend.

use ratatui::{
    style::Style,
    symbols::border,
    text::{Line, Span},
};

use crate::{
    campaign::view::DieView,
    screen::ui::{
        font::Font,
        text::{self, Lines, beside, flow, join, styled, wrap},
        theme::{BAD, FAINT, PLAIN, STRONG},
    },
    table::FaceUse,
};

/// Columns that a die's name may take, however few the dice.
const WIDEST_LABEL: usize = 18;

/// Rows that a die's name may take.
const LABEL_ROWS: usize = 3;

/// A row of framed faces, in `font` or else in plain digits, with their names below. `None` if a
/// name would be cut or split.
pub fn framed(dice: &[DieView], font: Option<Font>, room: usize) -> Option<Lines> {
    let least = if are_named(dice) { WIDEST_LABEL } else { 0 };
    let cell = (room / dice.len().max(1)).min((width(font) + 2).max(least));
    let blocks = dice.iter().map(|die| {
        let room = cell.saturating_sub(1);
        let name = wrap(styled(&die.label, style(die)).into(), room);
        let is_whole = name.len() <= LABEL_ROWS && text::widest(die.label.split(' ')) <= room;
        let name = name.into_iter().filter(|_| !die.label.is_empty());
        is_whole.then(|| face(die, font).into_iter().chain(name).collect())
    });
    Some(beside(&blocks.collect::<Option<Vec<_>>>()?, cell))
}

/// Of one framed face. It is wide enough for two digits, so that all the dice are alike.
pub fn width(font: Option<Font>) -> usize {
    font.map_or(8, |font| 9 * font.dot_width())
}

pub fn height(font: Option<Font>) -> usize {
    font.map_or(1, Font::height) + 2
}

pub fn are_named(dice: &[DieView]) -> bool {
    dice.iter().any(|die| !die.label.is_empty())
}

/// The dice in words after `heading`: "Fly d12: 5 · Spanner d8: 1 jinx".
pub fn named(heading: Line<'static>, dice: &[DieView], width: usize) -> Lines {
    let named = |die: &DieView| {
        let face = die.face.map(|_| format!(": {}", shown(die))).unwrap_or_default();
        styled(format!("{} {}{face}", die.label, die.die).trim_start(), style(die)).into()
    };
    flow([heading].into_iter().chain(dice.iter().map(named)), " · ", width)
}

/// "6, 5, 4 spare, 1 jinx".
pub fn bare(dice: &[DieView]) -> Line<'static> {
    join(dice.iter().map(|die| styled(shown(die), style(die)).into()), ", ")
}

fn shown(die: &DieView) -> String {
    match die.face {
        None => die.die.to_string(),
        Some((face, FaceUse::Counts)) => face.to_string(),
        Some((face, what)) => format!("{face} {}", what.word()),
    }
}

fn face(die: &DieView, font: Option<Font>) -> Lines {
    let style = style(die);
    let number = die.face.map_or("?".to_owned(), |(face, _)| face.to_string());
    let inside = width(font) - 2;
    let large = font.and_then(|font| font.line(&number, style, inside));
    let digits = large.unwrap_or_else(|| vec![Span::styled(number, style).into()]);
    let what = die.face.map(|(_, what)| what);
    let edge = if what == Some(FaceUse::Counts) { border::THICK } else { border::ROUNDED };
    let across = |left, title: &str, right| {
        let title = format!("{title:^inside$}").replace(' ', edge.horizontal_top);
        Line::from(Span::styled(format!("{left}{title}{right}"), style))
    };
    let wall = || Line::from(Span::styled(edge.vertical_left, style));
    let mut lines = vec![across(edge.top_left, die.die.word(), edge.top_right)];
    lines.extend(beside(&[digits], inside).into_iter().map(|row| join([wall(), row, wall()], "")));
    lines.push(across(edge.bottom_left, what.map_or("", FaceUse::word), edge.bottom_right));
    lines
}

fn style(die: &DieView) -> Style {
    match die.face {
        Some((_, FaceUse::Counts)) => STRONG,
        Some((_, FaceUse::Spare)) => FAINT,
        Some((_, FaceUse::Jinx | FaceUse::Hitch)) => BAD,
        Some((_, FaceUse::Effect)) | None => PLAIN,
    }
}
