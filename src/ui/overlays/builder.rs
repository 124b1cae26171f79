//! A roll being built: its dice and odds on top, then the tiles to tick, then a chart if there is room.

use ratatui::{
    layout::Rect,
    text::{Line, Span, Text},
};
use unicode_width::UnicodeWidthStr;

use super::odds;
use crate::{
    app::{Forecast, PoolBuilder, RiskBuilder, Target, Tile},
    ui::{
        canvas::{Canvas, cells, take_bottom, take_left, take_top},
        text::{clip, fit, widest},
        theme::{ACCENT, FAINT, GOOD, PLAIN, SELECTED, STRONG},
    },
    view::View,
};

/// Tiles start at multiples of this, so that they line up. It fits four skills across 80 columns.
const TAB: u16 = 4;
const SKILL: u16 = 16;

pub(super) fn draw_pool(canvas: &mut Canvas<'_>, area: Rect, builder: &PoolBuilder, view: &View) {
    let mut inside = canvas.panel(area, &builder.title(view));
    let sides = builder.summary(view);
    let names = widest(sides.iter().map(|(name, ..)| &**name)).min(usize::from(inside.width) / 4);
    for (name, dice, is_showing) in sides {
        let mut row = inside;
        canvas.line(
            take_left(&mut row, cells(names + 2)),
            Line::styled(fit(&name, names), if is_showing { ACCENT } else { FAINT }),
        );
        canvas.paragraph(&mut row, Line::styled(dice, if is_showing { STRONG } else { PLAIN }));
        (inside.y, inside.height) = (row.y, row.height);
    }
    draw_rest(
        canvas,
        inside,
        builder.real_dice(view),
        builder.forecast(view),
        &builder.tiles(view),
        builder.cursor(),
    );
}

pub(super) fn draw_risk(canvas: &mut Canvas<'_>, area: Rect, builder: &RiskBuilder, view: &View) {
    let mut inside = canvas.panel(area, &builder.title(view));
    canvas.paragraph(&mut inside, Line::styled(builder.summary(view), STRONG));
    draw_rest(
        canvas,
        inside,
        builder.real_dice(),
        builder.forecast(view),
        &builder.tiles(),
        builder.cursor(),
    );
}

fn draw_rest(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    real: Option<String>,
    forecast: Option<Forecast>,
    tiles: &[Tile],
    cursor: usize,
) {
    if let Some(real) = real {
        canvas.line(
            take_bottom(&mut area, 1),
            vec![Span::styled("Real dice: ", ACCENT), real.into()],
        );
    }
    // The odds keep their rows whatever they say, so that the tiles stay put.
    let waiting = || vec![Line::styled("Tick dice by their letters; the odds follow.", FAINT)];
    let lines = forecast.as_ref().map_or_else(waiting, |it| odds::lines(it, area.width.into()));
    let rows = if area.height > 20 || matches!(forecast, Some(Forecast::Xx24(_))) { 3 } else { 2 };
    canvas.widget(take_top(&mut area, rows), Text::from(lines));
    let used = draw_tiles(canvas, area, tiles, cursor);
    take_top(&mut area, used + 1);
    if let Some(Forecast::Firefly(prospect)) = forecast {
        odds::chart(canvas, area, &prospect);
    }
}

/// Scrolls to keep the cursor in sight, and gives the rows that all the tiles take.
fn draw_tiles(canvas: &mut Canvas<'_>, mut area: Rect, tiles: &[Tile], cursor: usize) -> u16 {
    let heading_width = cells(widest(tiles.iter().map(|it| it.section))).min(area.width / 4);
    let headings = take_left(&mut area, heading_width);
    let (mut x, mut y, mut placed) = (0_u16, 0_u16, Vec::new());
    for (place, tile) in tiles.iter().enumerate() {
        let width = cells(tile.label.width() + 4).min(area.width);
        let opens_section = place == 0 || tiles[place - 1].section != tile.section;
        if place > 0 && (opens_section || x + width > area.width + 1) {
            (x, y) = (0, y + 1);
        }
        placed.push((x, y, width, opens_section));
        x += if matches!(tile.section, "Attribute" | "Skill") {
            width.saturating_sub(1).next_multiple_of(SKILL)
        } else {
            width.next_multiple_of(TAB)
        };
    }
    let rows = y + 1;
    let scroll = placed
        .get(cursor)
        .map_or(0, |&(_, y, ..)| (y + 2).min(rows).saturating_sub(area.height).min(y));
    for (place, (tile, &(x, y, width, opens_section))) in tiles.iter().zip(&placed).enumerate() {
        let Some(y) = y.checked_sub(scroll).filter(|&y| y < area.height) else { continue };
        if opens_section {
            canvas.line(Rect { y: area.y + y, ..headings }, Line::styled(tile.section, FAINT));
        }
        let cell = Rect::new(area.x + x, area.y + y, width, 1);
        let label =
            clip(Line::raw(tile.label.as_str()), width.saturating_sub(4).into()).to_string();
        let (open, close, style) = if tile.on { ("[", "]", GOOD) } else { ("", "", PLAIN) };
        let key = Span::styled(tile.key.unwrap_or(' ').to_string(), ACCENT);
        let words = Span::styled(format!("{open:1}{label}{close}"), style);
        let line =
            Line::from(vec![key, words]).style(if place == cursor { SELECTED } else { PLAIN });
        canvas.widget(Rect { x: cell.x + 1, width: cells(line.width()), ..cell }, line);
        canvas.target(cell, Target::Item(place));
    }
    if rows > scroll + area.height {
        canvas.widget(take_bottom(&mut area, 1), Line::styled("↓", ACCENT).right_aligned());
    }
    rows
}
