//! The rolls that stand before a table's result, in a command, a pack or an imported file.

use super::{lexer::number, tables::TableDice};

const UPWARD: [&str; 7] = ["more", "higher", "greater", "better", "above", "over", "up"];
const DOWNWARD: [&str; 5] = ["less", "lower", "fewer", "below", "under"];
const DASHES: [&str; 7] = ["-", "–", "—", "−", "‑", "..", " to "];
const COMMON_DICE: [u32; 7] = [4, 6, 8, 10, 12, 20, 100];
/// Characters.
const LONGEST: usize = 16;

#[derive(Clone, Copy)]
pub struct Range {
    pub from: u32,
    pub to: u32,
    open: Option<End>,
}

/// The end of the dice that a range runs to.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Lowest,
    Highest,
}

impl Range {
    /// `3`, `4-6`, `4 to 6`, `1, 2`, `96–00`, `6+`, `6 or more` or `2 or less`.
    pub fn of(text: &str) -> Option<Self> {
        let plain = |word: &str| number(word.trim()).filter(|_| !word.trim().contains(' '));
        let face = |word: &str| match word.trim() {
            "00" => Some(100),
            "000" => Some(1000),
            _ => plain(word),
        };
        let text = text.trim_matches(|c| "[]().: '".contains(c)).to_lowercase();
        let (text, open) = split_open_end(&text)?;
        let spanned = DASHES.iter().find_map(|dash| text.split_once(dash));
        let faces: Vec<u32> = match (face(text), spanned) {
            (Some(only), _) => vec![only],
            (_, Some((from, to))) => vec![plain(from)?, face(to)?],
            _ => text.split(',').map(face).collect::<Option<_>>()?,
        };
        let runs = faces.is_sorted_by(|a, b| a <= b && (spanned.is_some() || b - a == 1));
        let from = if open == Some(End::Lowest) { 1 } else { faces[0] };
        runs.then(|| Self { from, to: faces[faces.len() - 1], open })
    }

    /// Each start of a line that is a range, shortest first: the range, its words, and the rest.
    pub fn starts(text: &str) -> impl Iterator<Item = (Self, &str, &str)> {
        // "2. 100 rats" and "2 100 rats" both start with a 2.
        let mark = text.find(". ").into_iter().chain(text.find([')', ':'])).min();
        let head = mark.map_or(text, |at| &text[..=at]).char_indices().take(LONGEST);
        let ends = head.filter(|&(_, c)| c.is_whitespace() || ".):".contains(c));
        ends.filter_map(|(at, _)| Some((Self::of(&text[..at])?, &text[..at], &text[at..])))
    }

    /// A line's range, its result, and whether a mark shows that the number is no quantity.
    pub fn leading(text: &str) -> Option<(Self, String, bool)> {
        let (range, _, rest) = Self::starts(text).last()?;
        let result = rest
            .trim_start_matches(|c| ".): ".contains(c))
            .trim_start_matches(|c| "-–—=|".contains(c))
            .trim();
        Some((range, result.into(), result != rest.trim() || range.to != range.from))
    }

    pub fn is_open_above(self) -> bool {
        self.open == Some(End::Highest)
    }

    /// Its last roll if no dice are named: "5+" runs to the end of the smallest die that has it.
    pub fn end(self) -> u32 {
        let die = COMMON_DICE.into_iter().find(|&sides| sides >= self.to);
        die.filter(|_| self.is_open_above()).unwrap_or(self.to)
    }

    /// Its first and last rolls on these dice.
    pub fn on(self, dice: Option<TableDice>) -> (u16, u16) {
        let [from, to] = [self.from, self.end()].map(|roll| roll.try_into().unwrap_or(u16::MAX));
        match (self.open, dice) {
            (Some(End::Lowest), Some(dice)) => (dice.lowest(), to),
            (Some(End::Highest), Some(dice)) => (from, dice.highest()),
            _ => (from, to),
        }
    }

    pub fn follows(self, before: Self) -> bool {
        // On a d66, 21 comes after 16.
        let is_next_ten = matches!(before.to, 16 | 26 | 36 | 46 | 56) && self.from == before.to + 5;
        is_next_ten || Some(before.to) == self.from.checked_sub(1)
    }
}

/// Takes off a "+", an "or more" or the like. `None` if it is another "or".
fn split_open_end(text: &str) -> Option<(&str, Option<End>)> {
    let Some((rolls, way)) = text.split_once(" or ").or(text.split_once(" and ")) else {
        return Some((text.trim_end_matches('+'), text.ends_with('+').then_some(End::Highest)));
    };
    match way.trim().trim_end_matches(',') {
        way if UPWARD.contains(&way) => Some((rolls, Some(End::Highest))),
        way if DOWNWARD.contains(&way) => Some((rolls, Some(End::Lowest))),
        _ => None,
    }
}
