//! The open roll: its dice, its verdict, and the choices that matter, with their keys.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::Line,
};

use crate::{
    app::{Hint, choice_hint},
    rules::{FaceUse, MoveKind},
    ui::{
        canvas::{Canvas, cells, take_bottom},
        hints, odds,
        text::{Lines, fit, flow, hang, join, line_width, styled, widest, wrap},
        theme::{self, BAD, FAINT, PLAIN, STRONG},
    },
    view::{DieView, Odds, RollView, SideView, View},
};

pub(super) struct RollPane {
    caption: String,
    lines: Lines,
    choices: Vec<Hint>,
    /// Those that every roll has, which go in the border.
    usual: Vec<Hint>,
    width: u16,
}

impl RollPane {
    pub fn new(view: &View, roll: &RollView, width: u16) -> Self {
        let (width, room) = (width.saturating_sub(4), usize::from(width.saturating_sub(4)));
        let names = widest(roll.sides.iter().map(|side| &*side.name)).min(room / 4);
        let mut lines: Lines = roll.sides.iter().flat_map(|it| side(it, names, room)).collect();
        let notes = roll.notes.iter().map(|note| styled(format!(" {note}."), PLAIN));
        lines.extend(wrap(
            [styled(format!("{}.", roll.verdict), theme::mood(roll.mood))]
                .into_iter()
                .chain(notes)
                .collect(),
            room,
        ));
        match &roll.odds {
            Some(Odds::Bands(bands)) => lines.extend(odds::bands(bands, room)),
            Some(Odds::Chances(chances)) => lines.extend(
                flow(chances.iter().map(|(what, it)| odds::figure(what, *it)), "  ", room)
                    .into_iter()
                    .take(1),
            ),
            None => {}
        }
        let is_usual = |kind| matches!(kind, MoveKind::High | MoveKind::Low | MoveKind::Settle);
        let hints = |usual| {
            roll.choices
                .iter()
                .filter(move |it| it.matters && is_usual(it.kind) == usual)
                .filter_map(|it| choice_hint(view, it))
        };
        let usual = [Hint::new('z', "correct")].into_iter().chain(hints(true)).collect();
        Self { caption: roll.caption.clone(), lines, choices: hints(false).collect(), usual, width }
    }

    pub fn height(&self) -> u16 {
        cells(self.lines.len()) + hints::height(&self.choices, self.width)
    }

    /// Gives its title, and the room for that.
    pub fn draw(self, canvas: &mut Canvas<'_>, area: Rect) -> (Rect, Line<'static>) {
        let mut inside = area.inner(Margin::new(2, 1));
        let rows = hints::height(&self.choices, self.width).min(inside.height.saturating_sub(1));
        hints::draw(canvas, take_bottom(&mut inside, rows), &self.choices);
        // The verdict is last, and is what must be seen.
        let cut = self.lines.len().saturating_sub(inside.height.into());
        canvas.lines(inside, self.lines.into_iter().skip(cut));
        let wide = (hints::width(&self.usual) + 2).min(area.width.saturating_sub(10));
        let corner =
            Rect::new(area.right().saturating_sub(wide + 1), area.y, wide, area.height.min(1));
        canvas.line(corner, Line::styled(" ".repeat(wide.into()), Style::reset()));
        hints::draw(canvas, corner.inner(Margin::new(1, 0)), &self.usual);
        let caption =
            if self.caption.is_empty() { String::new() } else { format!("· {} ", self.caption) };
        (
            Rect { width: area.width - wide, ..area },
            Line::styled(format!(" Roll {caption}"), STRONG),
        )
    }
}

/// "Bao raises 12 = 7 Physical d10 + 5 Fight d10", then the dice that do not count, in words.
fn side(side: &SideView, names: usize, room: usize) -> Lines {
    let counted = side.dice.iter().filter(|it| matches!(it.face, Some((_, FaceUse::Counts))));
    let is_a_sum = side.called.is_some() || counted.count() > 1;
    let total = side.total.map(|total| format!("{total:2}")).unwrap_or_default();
    let head = Line::from(vec![
        styled(format!("{} {:6} ", fit(&side.name, names), side.verb), PLAIN),
        styled(format!("{total} "), STRONG),
    ]);
    let named = |die: &DieView| format!("{} {}", die.label, die.die).trim_start().to_owned();
    let mut pieces: Lines =
        side.called.iter().map(|called| styled(format!("({called})"), PLAIN).into()).collect();
    pieces.extend(
        side.dice.iter().filter(|it| it.face.is_none()).map(|it| styled(named(it), PLAIN).into()),
    );
    for wanted in [FaceUse::Counts, FaceUse::Jinx, FaceUse::Spare] {
        let dice = side.dice.iter().filter_map(|it| {
            it.face.filter(|&(_, worth)| worth == wanted).map(|(face, _)| (face, named(it)))
        });
        pieces.extend(dice.enumerate().map(|(place, (face, name))| match wanted {
            FaceUse::Counts if !is_a_sum => styled(format!("on {name}"), PLAIN).into(),
            FaceUse::Counts => {
                let sign = if place == 0 && side.called.is_none() { "=" } else { "+" };
                join([sign.into(), styled(face, STRONG).into(), name.into()], " ")
            }
            FaceUse::Jinx => styled(format!("· jinx on {name}"), BAD).into(),
            FaceUse::Spare => styled(format!("· unused {face} {name}"), FAINT).into(),
        }));
    }
    let rest = room.saturating_sub(line_width(&head));
    hang(head, flow(pieces, " ", rest))
}
