//! Laying out what a card can name, as roomily as it fits.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::screen::{
    app::{Column, Highlight, Target, TileDisplay},
    ui::{
        canvas::{Canvas, cells, take_bottom, take_left},
        text::{abridged, line_width, styled, width},
        theme::{self, ACCENT, FAINT, GOOD, STRONG},
    },
};

/// Before a name, for its tick.
const MARK: usize = 2;
const GAP: usize = 2;
/// After a name, for " d10".
const DIE: usize = 4;
/// The narrowest column in which a name can still be told.
const NARROWEST: usize = 16;

/// A tile, with its place among those of both cards.
type Placed<'a> = (usize, &'a TileDisplay);

struct Cell<'a> {
    tile: Placed<'a>,
    x: usize,
    y: usize,
    /// For the mark, the name and the die.
    width: usize,
    /// Its detail has the rest of the row.
    is_across: bool,
}

/// `first` is the place of the first tile.
pub(super) fn draw(canvas: &mut Canvas<'_>, mut area: Rect, tiles: &[TileDisplay], first: usize) {
    let (mut open, mut folds) = (Vec::new(), Vec::<(&str, Vec<Placed<'_>>)>::new());
    for tile in (first..).zip(tiles) {
        let Column::Folded(words) = &tile.1.column else {
            open.push(tile);
            continue;
        };
        match folds.iter_mut().find(|(other, _)| other == words) {
            Some((_, fold)) => fold.push(tile),
            None => folds.push((words, vec![tile])),
        }
    }
    let (room, height) = (area.width.into(), usize::from(area.height).saturating_sub(folds.len()));
    let fits = |cells: &Vec<Cell<'_>>| cells.iter().all(|cell| cell.y < height);
    let roomy = [1, 0].into_iter().map(|gap| by_section(&open, room, gap)).find(fits);
    let roomy = roomy.or_else(|| in_columns(&open, room, height));
    let mut laid_out = roomy.unwrap_or_else(|| flowed(&open, room, height));
    if laid_out.len() < open.len() {
        let height = height.saturating_sub(1);
        let spare = open.len() - flowed(&open, room, height).len();
        let mut more: Vec<_> = open.extract_if(.., |(_, tile)| tile.is_minor).take(spare).collect();
        laid_out = flowed(&open, room, height);
        more.extend(&open[laid_out.len()..]);
        folds.insert(0, ("more, by name", more));
    }
    let rows = take_bottom(&mut area, cells(folds.len()));
    for ((words, tiles), row) in folds.iter().zip(rows.rows()) {
        draw_fold(canvas, row, words, tiles);
    }
    for Cell { tile, x, y, width, is_across } in laid_out {
        let mut row =
            Rect::new(area.x + cells(x), area.y + cells(y), area.width, 1).intersection(area);
        draw_tile(canvas, take_left(&mut row, cells(width)), tile, !is_across);
        if is_across && !tile.1.detail.is_empty() {
            canvas.line(row, styled(format!("  {}", tile.1.detail.replace('\n', " ")), FAINT));
            canvas.target(row, Target::Item(tile.0));
        }
    }
}

/// Two columns, and under them what needs a whole row, with `gap` rows between sections.
fn by_section<'a>(tiles: &[Placed<'a>], room: usize, gap: usize) -> Vec<Cell<'a>> {
    let of = |column: Column| -> Vec<Placed<'a>> {
        tiles.iter().copied().filter(|(_, tile)| tile.column == column).collect()
    };
    let (left, right, across) = (of(Column::Left), of(Column::Right), of(Column::Across));
    let right_width = widest(&right).min(room.saturating_sub(GAP + widest(&left)).max(room / 2));
    let left_width =
        widest(&left).min(room.saturating_sub(right_width + GAP * usize::from(right_width > 0)));
    let right_x =
        (room / 2).clamp(left_width + GAP, room.saturating_sub(right_width).max(left_width + GAP));
    let across_width = widest(&across).max(left_width).min(room);
    let mut cells = Vec::new();
    let mut stack = |tiles: &[Placed<'a>], x, mut y, width: Option<usize>| {
        for section in tiles.chunk_by(|a, b| a.1.section == b.1.section) {
            let (is_across, width) = (width.is_none(), width.unwrap_or(across_width));
            cells.extend((y..).zip(section).map(|(y, &tile)| Cell {
                tile,
                x,
                y,
                width,
                is_across,
            }));
            y += section.len() + gap;
        }
        y
    };
    let bottom =
        stack(&left, 0, 0, Some(left_width)).max(stack(&right, right_x, 0, Some(right_width)));
    stack(&across, 0, bottom, None);
    cells
}

/// Whole sections, as many to a column as it holds, if there is the width for that.
fn in_columns<'a>(tiles: &[Placed<'a>], room: usize, height: usize) -> Option<Vec<Cell<'a>>> {
    let mut columns: Vec<Vec<(usize, Placed<'a>)>> = Vec::new();
    let mut y = height;
    let sections = tiles.chunk_by(|a, b| a.1.section == b.1.section);
    for part in sections.flat_map(|section| section.chunks(height.max(1))) {
        if y + part.len() > height {
            columns.push(Vec::new());
            y = 0;
        }
        columns.last_mut()?.extend((y..).zip(part.iter().copied()));
        y += part.len() + 1;
    }
    let (mut cells, mut x) = (Vec::new(), 0);
    for column in columns {
        let width = column.iter().map(|&(_, tile)| widest(&[tile])).max()?;
        cells.extend(column.iter().map(|&(y, tile)| Cell { tile, x, y, width, is_across: false }));
        x += width + GAP;
    }
    (x <= room + GAP && height > 0).then_some(cells)
}

/// Down one column and then the next, for as many as fit.
fn flowed<'a>(tiles: &[Placed<'a>], room: usize, height: usize) -> Vec<Cell<'a>> {
    let most = ((room + GAP) / (NARROWEST + GAP)).max(1);
    let columns = tiles.len().div_ceil(height.max(1)).clamp(1, most);
    let rows = tiles.len().div_ceil(columns).min(height);
    let columns: Vec<_> =
        tiles.chunks(rows.max(1)).take(if rows > 0 { columns } else { 0 }).collect();
    // The widest give way, a cell at a time.
    let mut widths: Vec<usize> = columns.iter().map(|column| widest(column).min(room)).collect();
    while widths.iter().map(|width| width + GAP).sum::<usize>() > room + GAP {
        widths.iter_mut().max().into_iter().for_each(|width| *width -= 1);
    }
    let (mut cells, mut x) = (Vec::new(), 0);
    for (column, width) in columns.into_iter().zip(widths) {
        cells.extend((0..).zip(column).map(|(y, &tile)| Cell {
            tile,
            x,
            y,
            width,
            is_across: false,
        }));
        x += width + GAP;
    }
    cells
}

fn widest(tiles: &[Placed<'_>]) -> usize {
    let wide = |(_, tile): &Placed<'_>| {
        MARK + width(&tile.name) + if tile.die.is_empty() { 0 } else { DIE }
    };
    tiles.iter().map(wide).max().unwrap_or(0)
}

/// The name gives way to the die.
fn draw_tile(canvas: &mut Canvas<'_>, area: Rect, (place, tile): Placed<'_>, has_detail: bool) {
    let style = match tile.highlight {
        Highlight::Fits | Highlight::Next => ACCENT,
        Highlight::Misses => FAINT,
        Highlight::Idle if tile.is_ticked => GOOD,
        Highlight::Idle => theme::emphasis(tile.emphasis),
    };
    let mark = match (tile.highlight, tile.key) {
        (Highlight::Next, _) => Span::styled("▸ ", ACCENT),
        _ if tile.is_ticked => Span::styled("✓ ", GOOD),
        (_, Some(key)) => Span::styled(format!("{key} "), ACCENT),
        (_, None) => Span::styled("  ", ACCENT),
    };
    let die = if tile.die.is_empty() { 0 } else { width(&tile.die) + 1 };
    let room = usize::from(area.width).saturating_sub(MARK + die);
    let words = tile.name.replace('\n', " ");
    let mut name = Line::from(vec![mark, Span::styled(abridged(&words, room), style)]);
    let spare = usize::from(area.width).saturating_sub(line_width(&name) + DIE);
    if has_detail && width(&tile.detail) < spare {
        name.push_span(styled(format!(" {}", tile.detail), FAINT));
    }
    let die_style = if style == theme::PLAIN { STRONG } else { style };
    canvas.row(area, name, Span::styled(&tile.die, die_style));
    canvas.target(area, Target::Item(place));
    if tile.highlight == Highlight::Next {
        canvas.select(area);
    }
}

/// Its words, or in their place whichever of its tiles fit what is being typed.
fn draw_fold(canvas: &mut Canvas<'_>, mut row: Rect, words: &str, tiles: &[Placed<'_>]) {
    let is_found =
        |(_, tile): &&Placed<'_>| matches!(tile.highlight, Highlight::Fits | Highlight::Next);
    let found: Vec<&Placed<'_>> = tiles.iter().filter(is_found).collect();
    if found.is_empty() {
        let is_ticked = tiles.iter().any(|(_, tile)| tile.is_ticked);
        let mark = styled(if is_ticked { "✓ " } else { "  " }, GOOD);
        return canvas.line(row, vec![mark, styled(words, FAINT)]);
    }
    let wide = |tile: &TileDisplay| MARK + width(&tile.label());
    let next = found.iter().position(|(_, tile)| tile.highlight == Highlight::Next).unwrap_or(0);
    let up_to_next: usize = found[..=next].iter().map(|(_, tile)| wide(tile)).sum();
    for &&(place, tile) in &found[if up_to_next > row.width.into() { next } else { 0 }..] {
        draw_tile(canvas, take_left(&mut row, cells(wide(tile))), (place, tile), false);
    }
}
