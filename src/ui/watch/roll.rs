//! The open roll: its dice, its verdict, and what players can do about it.

use std::cmp::Reverse;

use ratatui::text::Line;

use super::{dice, font::Font};
use crate::{
    ui::{
        text::{
            Lines, beside, centred, clip, first_lines, join, labelled, line_width, spaced, styled,
            wrap,
        },
        theme::{self, ACCENT, FAINT, PLAIN, STRONG},
    },
    view::{Choice, RollView, SideView, View},
};

const BETWEEN_SIDES: usize = 3;

/// One way to set the roll out.
#[derive(Clone, Copy)]
struct Size {
    /// The type on the dice, or plain digits.
    faces: Option<Font>,
    headline: Option<Font>,
    label_rows: usize,
    gap: usize,
}

impl Size {
    /// Large dice matter most, then their names, a headline and some air; each step larger matters less.
    fn merit(self) -> usize {
        let step = |font: Option<Font>| font.map_or(0, Font::dot_width);
        [0, 8, 11, 12][step(self.faces)]
            + [0, 4, 6, 7][step(self.headline)]
            + [0, 5, 6][self.label_rows]
            + 2 * self.gap
    }
}

/// The largest setting of the roll that fits.
pub fn lines(view: &View, roll: &RollView, fonts: &[Font], width: usize, height: usize) -> Lines {
    let style = theme::mood(roll.mood);
    let caption =
        (!roll.caption.is_empty()).then(|| clip(styled(&roll.caption, ACCENT).into(), width));
    let verdict = wrap(styled(&roll.verdict, style).into(), width);
    let notes: Lines =
        roll.notes.iter().flat_map(|note| wrap(note.clone().into(), width)).collect();
    let (odds, spend) = (odds(roll, width), spend(view, roll, width));

    let (words, prospects) = ([&verdict[..], &notes].concat(), [&odds[..], &spend].concat());
    let blocks = [caption.iter().len(), words.len(), prospects.len()];
    let labelled_dice = usize::from(roll.sides.iter().all(|side| dice::are_named(&side.dice)));
    // Setting type is slow, so sizes that cannot fit are ruled out by arithmetic first.
    let might_fit = |size: &Size| {
        let text =
            blocks.iter().filter(|&&rows| rows > 0).map(|rows| rows + size.gap).sum::<usize>();
        let headline = size.headline.map_or(0, |font| font.height() + size.gap);
        tiers(roll, size.faces, width).is_some_and(|tiers| {
            let tier = 1 + dice::height(size.faces) + size.label_rows.min(labelled_dice) + size.gap;
            text + headline + tiers * tier <= height + size.gap
        })
    };
    let large = sizes(fonts).into_iter().filter(might_fit).find_map(|size| {
        let headline = size
            .headline
            .map_or(Some(Vec::new()), |font| font.line(&roll.headline, style, width))?;
        let blocks = [
            Vec::from_iter(caption.clone()),
            sides(roll, size, width)?,
            headline,
            words.clone(),
            prospects.clone(),
        ];
        Some(spaced(blocks, size.gap)).filter(|lines| lines.len() <= height)
    });
    centred(large.unwrap_or_else(|| {
        let named =
            roll.sides.iter().flat_map(|side| dice::named(heading(side, width), &side.dice, width));
        let mut parts = [Vec::from_iter(caption), named.collect(), verdict, notes, odds, spend];
        if parts.iter().map(Vec::len).sum::<usize>() > height {
            parts[1] = roll.sides.iter().flat_map(|side| terse(side, width)).collect();
        }
        // Each in turn gives up lines, down to a number that it keeps. The verdict goes last.
        for (part, keeps) in
            [(4, 1), (3, 1), (5, 2), (3, 0), (4, 0), (5, 1), (0, 0), (5, 0), (1, 0), (2, 0)]
        {
            let excess = parts.iter().map(Vec::len).sum::<usize>().saturating_sub(height);
            parts[part] = first_lines(
                parts[part].clone(),
                width,
                parts[part].len().saturating_sub(excess).max(keeps),
            );
        }
        parts.concat()
    }))
}

/// Best first.
fn sizes(fonts: &[Font]) -> Vec<Size> {
    let choices = || fonts.iter().copied().map(Some).chain([None]);
    let pairs = choices().flat_map(|faces| choices().map(move |headline| (faces, headline)));
    let spacings = [(2, 1), (1, 1), (2, 0), (1, 0), (0, 0)];
    let mut sizes: Vec<Size> = pairs
        .flat_map(|(faces, headline)| {
            spacings.map(|(label_rows, gap)| Size { faces, headline, label_rows, gap })
        })
        .collect();
    sizes.sort_by_key(|size| Reverse(size.merit()));
    sizes
}

/// One if the sides fit next to each other, else one for each, unless a side's dice are too many for a row.
fn tiers(roll: &RollView, faces: Option<Font>, width: usize) -> Option<usize> {
    let widest = roll.sides.iter().map(|side| side.dice.len() * dice::width(faces)).max()?;
    let count = roll.sides.len();
    (widest <= width).then_some(if widest + BETWEEN_SIDES <= width / count { 1 } else { count })
}

fn sides(roll: &RollView, size: Size, width: usize) -> Option<Lines> {
    let each = |width| {
        roll.sides.iter().map(move |side| {
            [
                wrap(heading(side, width), width),
                dice::framed(&side.dice, size.faces, size.label_rows, width),
            ]
            .concat()
        })
    };
    Some(if tiers(roll, size.faces, width)? < roll.sides.len() {
        let share = width / roll.sides.len();
        beside(&each(share - BETWEEN_SIDES).collect::<Vec<_>>(), share)
    } else {
        spaced(each(width), size.gap)
    })
}

/// On one line if the name can give way enough.
fn terse(side: &SideView, width: usize) -> Lines {
    let dice = dice::bare(&side.dice);
    let room = width.saturating_sub(line_width(&dice) + 1);
    let room = if room < side.verb.len() + 8 { width } else { room };
    first_lines(wrap(join([heading(side, room), dice], " "), width), width, 2)
}

/// "Wen raises 14".
fn heading(side: &SideView, width: usize) -> Line<'static> {
    let parts = [
        Some(clip(styled(&side.name, STRONG).into(), width.saturating_sub(side.verb.len() + 4))),
        Some(side.verb.clone().into()),
        side.total.map(|total| styled(total, STRONG).into()),
        side.called.as_ref().map(|called| styled(format!("({called})"), FAINT).into()),
    ];
    join(parts.into_iter().flatten(), " ")
}

fn odds(roll: &RollView, width: usize) -> Lines {
    let chances = roll.odds.iter().flat_map(|it| it.chances()).map(|(words, chance)| {
        join(
            [clip(words.clone().into(), width.saturating_sub(11)), styled(chance, STRONG).into()],
            " ",
        )
    });
    labelled(styled("Odds: ", FAINT), chances.collect(), width)
}

/// What players could do now. A character with several choices is named once.
fn spend(view: &View, roll: &RollView, width: usize) -> Lines {
    let mut named = None;
    let words = |choice: &Choice| {
        let among = choice.among.iter().filter_map(|&who| view.cast.get(who?));
        let among: Vec<&str> = among.map(|it| view.short_name(it.name(), it.is_player())).collect();
        let subject = among.first().copied().filter(|&name| choice.label.starts_with(name));
        let repeated = std::mem::replace(&mut named, subject).filter(|&name| Some(name) == subject);
        let label = choice.label[repeated.map_or(0, str::len)..].trim_start();
        let whose = (subject.is_none() && !among.is_empty())
            .then(|| styled(format!(" ({})", among.join(", ")), FAINT));
        clip(Line::from_iter([styled(label, PLAIN)].into_iter().chain(whose)), width * 3 / 2)
    };
    labelled(
        styled("Your call: ", ACCENT),
        roll.choices.iter().filter(|choice| choice.players).map(words).collect(),
        width,
    )
}
