//! A roll being put together: each side's dice over its tiles, and the odds.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use crate::{
    app::{Emphasis, Forecast, ListItem, PoolDisplay, RollDisplay, Tile},
    ui::{
        canvas::{Canvas, cells, take_bottom, take_top},
        grid::{Density, Grid},
        odds,
        text::{Lines, first_lines, join, styled, width, wrap},
        theme::{ACCENT, PLAIN, STRONG, WARNING},
    },
};

/// Rows that a chart is given where there is room for one.
const CHART: u16 = 7;

/// How much is shown. Keys work whether or not their tiles are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// Without the ship's dice and bare ones.
    Least,
    /// Without the skills that the roller lacks.
    Trained,
    Packed,
    Headed,
    /// With the sheet of the side that does not have the focus, and what triggers do.
    Most,
}

/// The rows that it would like inside a box as wide as `area`.
pub(super) fn height(roll: &RollDisplay, area: Rect) -> u16 {
    let room = usize::from(area.width.saturating_sub(4));
    if headed_rows(roll, room) + 2 > area.height.into() {
        return area.height;
    }
    let chart = if matches!(roll.forecast, Some(Forecast::Bands(_))) { 0 } else { CHART };
    // The odds and the advice have their rows whatever they say, so that nothing jumps.
    cells(tiles(roll, room, Detail::Most).height) + 3 + chart
}

/// Gives its title, which has the chance to win.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    roll: &RollDisplay,
    has_message: bool,
) -> Line<'static> {
    let mut inside = area.inner(Margin::new(2, 1));
    let room = usize::from(inside.width);
    let (prospect, bands) = match &roll.forecast {
        Some(Forecast::Contest(prospect)) => (Some(prospect), Lines::new()),
        Some(Forecast::Bands(bands)) => (None, odds::bands(bands, room)),
        None => (None, Lines::new()),
    };
    let rows = usize::from(inside.height).saturating_sub(bands.len());
    let may_have_headings = headed_rows(roll, room) + 2 <= usize::from(area.height);
    let mut grids = [Detail::Most, Detail::Headed, Detail::Packed, Detail::Trained]
        .into_iter()
        .filter(|&detail| may_have_headings || detail < Detail::Headed)
        .map(|detail| tiles(roll, room, detail));
    let roomy = grids.find(|it| it.height <= rows);
    let is_cut = roomy.is_none();
    let grid = roomy.unwrap_or_else(|| tiles(roll, room, Detail::Least));
    let overflows = {
        let used = take_top(&mut inside, cells(grid.height.min(rows)));
        grid.draw(canvas, used, roll.cursor, true)
    };
    canvas.lines(take_top(&mut inside, cells(bands.len())), bands);
    // Advice about dice that are out of sight would only puzzle.
    let more = is_cut.then_some("There is more: / finds it by name, and its keys work.");
    let advice = roll.advice.as_deref().filter(|_| !overflows).or(more);
    match advice {
        // A message has the border first.
        Some(_) if inside.height == 0 && has_message => {}
        Some(advice) if inside.height == 0 => canvas
            .title(take_bottom(&mut { area }, 1), Line::styled(format!(" {advice} "), WARNING)),
        Some(advice) => canvas.line(take_top(&mut inside, 1), Line::styled(advice, WARNING)),
        None => {}
    }
    let Some(prospect) = prospect else { return Line::styled(" Roll ", STRONG) };
    odds::worth(prospect, room)
        .into_iter()
        .for_each(|line| canvas.line(take_top(&mut inside, 1), line));
    odds::chart(canvas, &mut inside, prospect);
    join(
        [
            styled(" Roll ·", STRONG).into(),
            odds::headline(prospect, room.saturating_sub(8)),
            "".into(),
        ],
        " ",
    )
}

/// About the fewest rows that the tiles could take under headings, which is far cheaper to count
/// than to lay out.
fn headed_rows(roll: &RollDisplay, room: usize) -> usize {
    let of_side = |side: &PoolDisplay| {
        let sections = side.tiles.chunk_by(|a, b| a.item.section == b.item.section);
        let shown = sections.filter(|it| side.has_focus || !(it[0].is_own || it[0].is_aside));
        let wide = |tiles: &[Tile]| tiles.iter().map(|it| width(&it.item.label) + 3).sum::<usize>();
        1 + shown.map(|it| wide(it).div_ceil(room.max(1))).sum::<usize>()
    };
    roll.sides.iter().map(of_side).sum()
}

fn tiles(roll: &RollDisplay, room: usize, detail: Detail) -> Grid {
    let (mut grid, mut first) = (Grid::default(), 0);
    for side in &roll.sides {
        let heading = styled(
            format!("{}{}: ", if side.has_focus { "▸ " } else { "" }, side.heading),
            if side.has_focus { ACCENT } else { STRONG },
        );
        let summary = wrap(vec![heading, styled(&side.summary, PLAIN)].into(), room);
        first_lines(summary, room, 2).into_iter().for_each(|line| grid.push_line(line));
        let shown = |(place, tile): (usize, &Tile)| {
            let is_wanted = roll.cursor == Some(place) || tile.item.tick == Some(true);
            let is_idle = tile.is_own && !side.has_focus;
            let is_spare = tile.is_aside && !is_wanted;
            let is_shown = match detail {
                Detail::Most => true,
                _ if is_idle => roll.cursor == Some(place),
                _ if is_spare && (detail == Detail::Least || !side.has_focus) => false,
                Detail::Least | Detail::Trained => {
                    is_wanted || tile.item.emphasis != Emphasis::Faint
                }
                Detail::Packed | Detail::Headed => true,
            };
            let words = if detail == Detail::Most || is_wanted {
                tile.item.detail.clone()
            } else {
                String::new()
            };
            let emphasis = if is_idle { Emphasis::Faint } else { tile.item.emphasis };
            is_shown.then(|| (place, ListItem { detail: words, emphasis, ..tile.item.clone() }))
        };
        let items: Vec<_> = (first..).zip(&side.tiles).filter_map(shown).collect();
        grid.append(Grid::new(
            &items,
            room,
            if detail >= Detail::Headed { Density::Headed } else { Density::Packed },
        ));
        first += side.tiles.len();
    }
    grid
}
