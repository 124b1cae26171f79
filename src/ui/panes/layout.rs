//! Where the panes go at each size of terminal. Neighbours share a border, which saves a row for each.

use ratatui::layout::Rect;

use crate::{app::Pane, ui::canvas::cells};

/// Below this the panes show one at a time.
const NARROW: (u16, u16) = (60, 14);
/// From this width the whole sheet has a pane of its own.
const WIDE: u16 = 116;
const SIDE: [Pane; 3] = [Pane::Purses, Pane::Burdens, Pane::Table];

#[derive(Default)]
pub(super) struct Places {
    pub panes: [Option<Rect>; Pane::ALL.len()],
    pub sheet: Option<Rect>,
    pub roll: Option<Rect>,
}

impl Places {
    /// `rows` is how many each pane has, and `roll` how many the open roll needs.
    pub fn new(
        mut area: Rect,
        focus: Pane,
        rows: [usize; Pane::ALL.len()],
        roll: Option<usize>,
    ) -> Self {
        let (mut places, height) = (Self::default(), area.height);
        let roll = roll.map(|rows| cells(rows).min(height.saturating_sub(4)));
        if area.width < NARROW.0 || height < NARROW.1 {
            places.roll = roll.map(|rows| split_bottom(&mut area, rows));
            places.panes[focus as usize] = Some(area);
            return places;
        }
        let free = height.saturating_sub(3 + roll.map_or(0, |rows| rows + 1));
        let log = if focus == Pane::Log {
            free * 2 / 3
        } else {
            if roll.is_some() { (free / 5).max(1) } else { (free / 4).max(3) }
        };
        places.panes[Pane::Log as usize] = Some(split_bottom(&mut area, log));
        places.roll = roll.map(|rows| split_bottom(&mut area, rows));
        let side_width = (area.width * 9 / 20).clamp(26, 42);
        let mut side = split_right(&mut area, side_width);
        if area.width + side_width >= WIDE {
            let sheet_width = area.width - 42;
            places.sheet = Some(split_right(&mut area, sheet_width));
        }
        places.panes[Pane::Characters as usize] = Some(area);
        let wanted = SIDE.map(|pane| cells(rows[pane as usize]).max(1));
        let heights = share(
            side.height.saturating_sub(4),
            wanted,
            SIDE.iter().position(|&pane| pane == focus),
        );
        for (pane, rows) in SIDE.into_iter().zip(heights).skip(1).rev() {
            places.panes[pane as usize] = Some(split_bottom(&mut side, rows));
        }
        places.panes[SIDE[0] as usize] = Some(side);
        places
    }
}

/// A row each, then the pane in focus, then the rest in order; what nobody wants is spread over the last two.
fn share(mut room: u16, wanted: [u16; 3], focus: Option<usize>) -> [u16; 3] {
    let mut heights = [0; 3];
    let turns = focus.into_iter().chain(0..3).map(|pane| (pane, 1));
    let whole = focus.into_iter().map(|pane| (pane, wanted[pane]));
    let fair = [
        (0, wanted[0].min(room / 2 + 1)),
        (1, wanted[1].min(room / 3 + 1)),
        (2, wanted[2].min(room / 4)),
    ];
    for (pane, rows) in turns.chain(whole).chain(fair).chain(wanted.into_iter().enumerate()) {
        let more = rows.saturating_sub(heights[pane]).min(room);
        heights[pane] += more;
        room -= more;
    }
    [heights[0], heights[1] + room / 2, heights[2] + room - room / 2]
}

/// A box with `rows` inside, cut from the bottom of `area`, whose bottom border becomes its top.
fn split_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = (rows + 2).min(area.height);
    let part = Rect { y: area.bottom() - height, height, ..*area };
    area.height -= height.saturating_sub(1);
    part
}

fn split_right(area: &mut Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    let part = Rect { x: area.right() - width, width, ..*area };
    area.width -= width.saturating_sub(1);
    part
}
