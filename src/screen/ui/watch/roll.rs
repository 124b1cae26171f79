//! The open roll: its dice, its verdict, and what players can do about it.

use std::cmp::Reverse;

use ratatui::text::Line;

use super::{decision, dice};
use crate::{
    campaign::view::{RollView, SideView, View},
    screen::ui::{
        font::Font,
        text::{
            Lines, beside, centred, clip, first_lines, join, labelled, line_width, spaced, styled,
            wrap,
        },
        theme::{self, ACCENT, FAINT, STRONG},
    },
};

const BETWEEN_SIDES: usize = 3;

// The places of the parts of [`in_words`].
const CAPTION: usize = 0;
const DICE: usize = 1;
const VERDICT: usize = 2;
const NOTES: usize = 3;
const ODDS: usize = 4;
const DECISION: usize = 5;

/// One way to set the roll out.
#[derive(Clone, Copy)]
struct Size {
    /// The type on the dice, or plain digits.
    faces: Option<Font>,
    headline: Option<Font>,
    gap: usize,
}

impl Size {
    /// Large dice matter most, then a headline and some air; each step larger matters less.
    fn merit(self) -> usize {
        let step = |font: Option<Font>| font.map_or(0, Font::dot_width);
        [0, 8, 11, 12][step(self.faces)] + [0, 4, 6, 7][step(self.headline)] + 2 * self.gap
    }
}

/// The largest setting of the roll that fits.
pub fn lines(view: &View, roll: &RollView, fonts: &[Font], width: usize, height: usize) -> Lines {
    let style = theme::mood(roll.mood);
    let mut parts = in_words(view, roll, width);
    let [caption, _, verdict, notes, odds, spend] = &parts;
    let (words, prospects) = ([&verdict[..], notes].concat(), [&odds[..], spend].concat());
    let blocks = [caption.len(), words.len(), prospects.len()];
    let labelled_dice = usize::from(roll.sides.iter().all(|side| dice::are_named(&side.dice)));
    // Laying out large letters is slow, so sizes that cannot fit are ruled out by arithmetic first.
    let might_fit = |size: &Size| {
        let text =
            blocks.iter().filter(|&&rows| rows > 0).map(|rows| rows + size.gap).sum::<usize>();
        let headline = size.headline.map_or(0, |font| font.height() + size.gap);
        tiers(roll, size.faces, width).is_some_and(|tiers| {
            let tier = 1 + dice::height(size.faces) + labelled_dice + size.gap;
            text + headline + tiers * tier <= height + size.gap
        })
    };
    let large = sizes(fonts).into_iter().filter(might_fit).find_map(|size| {
        let headline = size
            .headline
            .map_or(Some(Vec::new()), |font| font.line(&roll.headline, style, width))?;
        let blocks = [
            caption.clone(),
            sides(roll, size, width)?,
            headline,
            words.clone(),
            prospects.clone(),
        ];
        Some(spaced(blocks, size.gap)).filter(|lines| lines.len() <= height)
    });
    centred(large.unwrap_or_else(|| {
        let is_over = |parts: &[Lines]| parts.iter().map(Vec::len).sum::<usize>() > height;
        // The odds and the reminders give way to the dice's names, and those to the decision.
        if is_over(&parts) {
            for part in [NOTES, ODDS] {
                parts[part] = first_lines(parts[part].clone(), width, 1);
            }
        }
        if is_over(&parts) {
            parts[DICE] = roll.sides.iter().flat_map(|side| terse(side, width)).collect();
        }
        if [DICE, VERDICT, NOTES, DECISION].map(|part| parts[part].len()).iter().sum::<usize>()
            > height
        {
            parts[DECISION] = decision::lines(view, roll, false, width);
        }
        // Each in turn gives up lines, down to a number that it keeps. The verdict goes last.
        for (part, keeps) in [
            (ODDS, 0),
            (CAPTION, 0),
            (NOTES, 0),
            (DECISION, 1),
            (DECISION, 0),
            (DICE, 0),
            (VERDICT, 0),
        ] {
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

/// The rows that it takes to say everything, with no die drawn.
pub fn plain_height(view: &View, roll: &RollView, width: usize) -> usize {
    in_words(view, roll, width).iter().map(Vec::len).sum()
}

fn in_words(view: &View, roll: &RollView, width: usize) -> [Lines; 6] {
    let caption =
        (!roll.caption.is_empty()).then(|| clip(styled(&roll.caption, ACCENT).into(), width));
    let dice = roll.sides.iter().flat_map(|it| dice::named(heading(it, width), &it.dice, width));
    [
        Vec::from_iter(caption),
        dice.collect(),
        wrap(styled(&roll.verdict, theme::mood(roll.mood)).into(), width),
        roll.notes.iter().flat_map(|note| wrap(note.clone().into(), width)).collect(),
        odds(roll, width),
        decision::lines(view, roll, true, width),
    ]
}

/// Best first.
fn sizes(fonts: &[Font]) -> Vec<Size> {
    let choices = || fonts.iter().copied().map(Some).chain([None]);
    let pairs = choices().flat_map(|faces| choices().map(move |headline| (faces, headline)));
    let mut sizes: Vec<Size> = pairs
        .flat_map(|(faces, headline)| [1, 0].map(|gap| Size { faces, headline, gap }))
        .collect();
    sizes.sort_by_key(|size| Reverse(size.merit()));
    sizes
}

/// One if the sides fit next to each other, else one for each, unless a side's dice are too many
/// for a row.
fn tiers(roll: &RollView, faces: Option<Font>, width: usize) -> Option<usize> {
    let widest = roll.sides.iter().map(|side| side.dice.len() * dice::width(faces)).max()?;
    let count = roll.sides.len();
    (widest <= width).then_some(if widest + BETWEEN_SIDES <= width / count { 1 } else { count })
}

fn sides(roll: &RollView, size: Size, width: usize) -> Option<Lines> {
    let each = |width| {
        let block = |side: &SideView| {
            let dice = dice::framed(&side.dice, size.faces, width)?;
            Some([wrap(heading(side, width), width), dice].concat())
        };
        roll.sides.iter().map(block).collect::<Option<Vec<_>>>()
    };
    let share = width / roll.sides.len().max(1);
    let abreast = (tiers(roll, size.faces, width)? < roll.sides.len())
        .then(|| Some(beside(&each(share - BETWEEN_SIDES)?, share)));
    abreast.flatten().or_else(|| Some(spaced(each(width)?, size.gap)))
}

/// On one line if the name can give way enough.
fn terse(side: &SideView, width: usize) -> Lines {
    let dice = dice::bare(&side.dice);
    let room = width.saturating_sub(line_width(&dice) + 2);
    let room = if room < side.verb.len() + 8 { width } else { room };
    let dice = (!side.dice.is_empty()).then_some(dice);
    first_lines(wrap(join([heading(side, room)].into_iter().chain(dice), ": "), width), width, 2)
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
