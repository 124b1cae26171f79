//! The open roll: its dice, its verdict in large letters, and beside that the choices.

use ratatui::{
    layout::{Margin, Rect},
    text::Line,
};

use crate::{
    campaign::view::{DieView, Odds, RollView, SideView, View},
    screen::{
        app::{Hint, Pane, Target, choice_hints},
        ui::{
            canvas::{Canvas, cells, first_in_sight, take_left, take_top},
            font::Font,
            odds,
            text::{Lines, fit, flow, hang, join, line_width, styled, widest, wrap},
            theme::{self, ACCENT, BAD, FAINT, PLAIN, STRONG, Theme},
        },
    },
    table::FaceUse,
};

/// Columns for the verdict, which is enough for its longest word in large letters.
const VERDICT: u16 = 34;
/// Columns for a choice's key, which may be "Enter".
const KEY: usize = 5;
/// The rows that the verdict and the choices keep, however low the pane is.
const FEWEST_ROWS: usize = 5;

pub(super) struct RollPane {
    caption: String,
    /// The rows of each side's dice, and of the odds of any that are still to fall.
    dice: Vec<Lines>,
    large: Lines,
    verdict: Lines,
    /// A row at a time, each with its choice's place.
    choices: Vec<(usize, Line<'static>)>,
    /// The columns that the verdict has.
    left: u16,
}

impl RollPane {
    pub fn new(view: &View, roll: &RollView, width: u16, theme: Theme) -> Self {
        let room = usize::from(width.saturating_sub(4));
        let left = VERDICT.max(width * 2 / 5).min(width / 2);
        let names = widest(roll.sides.iter().map(|side| &*side.name)).min(room / 4);
        let mut dice: Vec<Lines> = roll.sides.iter().map(|it| side(it, names, room)).collect();
        match &roll.odds {
            Some(Odds::Bands(bands)) => dice.push(vec![odds::bands(bands, room)]),
            Some(Odds::Chances(chances)) => {
                let figures = chances.iter().map(|(what, chance)| odds::figure(what, *chance));
                dice.push(flow(figures, "  ", room).into_iter().take(1).collect());
            }
            None => {}
        }
        let (style, beside) = (theme::mood(roll.mood), usize::from(left.saturating_sub(2)));
        let font = Font::all(theme).last().filter(|_| roll.has_verdict);
        let large = font.and_then(|it| it.line(&roll.headline, style, beside)).unwrap_or_default();
        let mut verdict = wrap(styled(format!("{}.", roll.verdict), style).into(), beside);
        if !large.is_empty() && roll.verdict.eq_ignore_ascii_case(&roll.headline) {
            verdict.clear();
        }
        let notes = roll.notes.iter().map(|note| styled(format!("{note}."), PLAIN));
        verdict.extend(notes.flat_map(|note| wrap(note.into(), beside)));
        Self {
            caption: roll.caption.clone(),
            dice,
            large,
            verdict,
            choices: choices(view, room.saturating_sub(left.into())),
            left,
        }
    }

    pub fn title(&self) -> String {
        if self.caption.is_empty() {
            "Roll".to_owned()
        } else {
            format!("Roll · {}", self.caption)
        }
    }

    pub fn height(&self) -> u16 {
        cells(self.dice.iter().map(Vec::len).sum::<usize>() + self.rows_under_dice())
    }

    fn rows_under_dice(&self) -> usize {
        (self.large.len() + self.verdict.len()).max(self.choices.len())
    }

    /// With too little room each side keeps the row with its total, and the choices scroll.
    pub fn draw(mut self, canvas: &mut Canvas<'_>, border: Rect, cursor: Option<usize>) {
        let mut area = border.inner(Margin::new(2, 1));
        let mut lacking = usize::from(self.height().saturating_sub(area.height));
        for rows in &mut self.dice {
            let cut = lacking.min(rows.len().saturating_sub(1));
            rows.truncate(rows.len() - cut);
            lacking -= cut;
        }
        let room = area.height.saturating_sub(cells(self.rows_under_dice().min(FEWEST_ROWS)));
        let dice = self.dice.concat();
        canvas.lines(take_top(&mut area, cells(dice.len()).min(room)), dice);
        let has_room = self.large.len() + self.verdict.len().min(2) <= area.height.into();
        let has_room = has_room || self.verdict.is_empty();
        let large = self.large.into_iter().filter(|_| has_room);
        canvas.lines(take_left(&mut area, self.left), large.chain(self.verdict));
        let at_cursor = self.choices.iter().position(|(place, _)| Some(*place) == cursor);
        let first = first_in_sight(at_cursor.unwrap_or(0), self.choices.len(), area.height);
        if first + usize::from(area.height) < self.choices.len() {
            let corner = Rect::new(area.right(), area.bottom().saturating_sub(1), 1, 1);
            canvas.line(corner, styled("↓", ACCENT));
        }
        for ((place, mut line), row) in self.choices.into_iter().skip(first).zip(area.rows()) {
            // Enter acts on whatever the cursor is on.
            let enter = line.spans.first_mut().filter(|key| key.content.trim() == "Enter");
            if let Some(key) = enter.filter(|_| cursor != Some(place)) {
                key.content = " ".repeat(KEY + 1).into();
            }
            canvas.line(row, line);
            canvas.target(row, Target::Row(Pane::Roll, place));
            if cursor == Some(place) {
                canvas.select(row);
            }
        }
    }
}

/// A choice is wrapped and not cut, as its last words say what it would come to.
fn choices(view: &View, room: usize) -> Vec<(usize, Line<'static>)> {
    let rows = |(place, choice): (usize, Hint)| {
        let label = wrap(styled(choice.label, PLAIN).into(), room.saturating_sub(KEY + 1));
        let key = styled(format!("{:>KEY$} ", choice.key), ACCENT);
        hang(key, label).into_iter().map(move |line| (place, line))
    };
    choice_hints(view).into_iter().enumerate().flat_map(rows).collect()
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
    let unrolled = side.dice.iter().filter(|it| it.face.is_none()).enumerate();
    pieces.extend(unrolled.map(|(place, die)| {
        let sign = if place == 0 { "" } else { "+ " };
        styled(format!("{sign}{}", named(die)), PLAIN).into()
    }));
    for wanted in [FaceUse::Counts, FaceUse::Effect, FaceUse::Jinx, FaceUse::Hitch, FaceUse::Spare]
    {
        let dice = side.dice.iter().filter_map(|it| {
            it.face.filter(|&(_, worth)| worth == wanted).map(|(face, _)| (face, named(it)))
        });
        pieces.extend(dice.enumerate().map(|(place, (face, name))| match wanted {
            FaceUse::Counts if !is_a_sum => styled(format!("on {name}"), PLAIN).into(),
            FaceUse::Counts => {
                let sign = if place == 0 && side.called.is_none() { "=" } else { "+" };
                join([sign.into(), styled(face, STRONG).into(), name.into()], " ")
            }
            FaceUse::Effect => styled(format!("· effect {name}"), PLAIN).into(),
            FaceUse::Jinx | FaceUse::Hitch => {
                styled(format!("· {} on {name}", wanted.word()), BAD).into()
            }
            FaceUse::Spare => styled(format!("· unused {face} {name}"), FAINT).into(),
        }));
    }
    let rest = room.saturating_sub(line_width(&head));
    hang(head, flow(pieces, " ", rest))
}
