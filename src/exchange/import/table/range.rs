//! The numbers beside a roll table's results.

use crate::{
    exchange::import::{Error, Result, syntax::number},
    table::{
        Text, limits,
        tables::{TableDice, TableRow},
    },
};

#[derive(Clone, Copy)]
pub struct Range {
    pub from: u32,
    pub to: u32,
    /// "6+" runs to the end of the die.
    is_open: bool,
}

pub struct WrittenRow {
    pub line: usize,
    pub range: Option<Range>,
    pub text: String,
}

impl Range {
    /// `3`, `4-6`, `4 to 6`, `1, 2`, `96–00` or `6+`.
    pub fn of(text: &str) -> Option<Self> {
        let plain = |word: &str| number(word.trim()).filter(|_| !word.trim().contains(' '));
        let face = |word: &str| match word.trim() {
            "00" => Some(100),
            "000" => Some(1000),
            _ => plain(word),
        };
        let text = text.trim_matches(|c| "[]().: '".contains(c));
        let (is_open, text) = (text.ends_with('+'), text.trim_end_matches('+'));
        let spanned =
            ["-", "–", "—", "−", "‑", "..", " to "].iter().find_map(|dash| text.split_once(dash));
        let faces: Vec<u32> = match (face(text), spanned) {
            (Some(only), _) => vec![only],
            (_, Some((from, to))) => vec![plain(from)?, face(to)?],
            _ => text.split(',').map(face).collect::<Option<_>>()?,
        };
        let runs = faces.is_sorted_by(|a, b| a <= b && (spanned.is_some() || b - a == 1));
        runs.then(|| Self { from: faces[0], to: faces[faces.len() - 1], is_open })
    }

    /// A line's range, its result, and whether a mark shows that the number is no quantity.
    pub fn leading(text: &str) -> Option<(Self, String, bool)> {
        // "2. 100 rats" and "2 100 rats" both start with a 2.
        let mark = text.find(". ").into_iter().chain(text.find([')', ':'])).min();
        let head = mark.map_or(text, |at| &text[..=at]).char_indices().take(16);
        let ends = head.filter(|&(_, c)| c.is_whitespace() || ".):".contains(c));
        let (range, rest) =
            ends.filter_map(|(at, _)| Some((Self::of(&text[..at])?, &text[at..]))).last()?;
        let result = rest
            .trim_start_matches(|c| ".): ".contains(c))
            .trim_start_matches(|c| "-–—=|".contains(c))
            .trim();
        Some((range, result.into(), result != rest.trim() || range.to != range.from))
    }

    pub fn follows(self, before: Self) -> bool {
        // On a d66, 21 comes after 16.
        let is_next_ten = matches!(before.to, 16 | 26 | 36 | 46 | 56) && self.from == before.to + 5;
        is_next_ten || Some(before.to) == self.from.checked_sub(1)
    }
}

/// The rows, and the dice if they are several. `named` is what the table's heading says.
pub fn rows(
    written: &[WrittenRow],
    named: Option<TableDice>,
) -> Result<(Option<TableDice>, Vec<TableRow>)> {
    // Markdown numbers a list by itself when every item says "1.".
    let is_unnumbered = written.iter().all(|row| row.range.is_none_or(|it| it.to == 1));
    let ranges = || written.iter().filter_map(|row| row.range);
    let (first, last) = match is_unnumbered {
        true => (1, written.len() as u32),
        false => ranges().fold((u32::MAX, 0), |ends, it| (ends.0.min(it.from), ends.1.max(it.to))),
    };
    let narrow = |face: u32| u16::try_from(face).unwrap_or(u16::MAX);
    let one_die = TableDice::Sum { count: 1, sides: narrow(last) };
    let dice = match (named, first, last) {
        (Some(TableDice::D66), 1, 66) => one_die,
        (None, 11, 66) => TableDice::D66,
        _ => named.unwrap_or(one_die),
    };
    if dice.highest() > limits::SIDES || written.len() > limits::SIDES.into() {
        return Err(Error::past_limit(limits::SIDES, "faces on a table's die"));
    }
    // A list's own numbers, from 1 to 11, stand for the results of 2d6 in turn.
    let counts_up = ranges().zip(1..).all(|(range, place)| range.to == place);
    let is_listed = is_unnumbered || counts_up && written.len() == dice.results().count();
    let (mut rows, mut results) = (Vec::new(), dice.results());
    for &WrittenRow { line, range, ref text } in written {
        let (from, to) = match range.filter(|_| !is_listed) {
            Some(Range { from, is_open: true, .. }) => (narrow(from), dice.highest()),
            Some(Range { from, to, .. }) => (narrow(from), narrow(to)),
            None => results.next().map_or((0, 0), |roll| (roll, roll)),
        };
        let text = Text::new(text).map_err(|_| {
            Error::at(line, format!("give the roll a result of 1 to {} characters", limits::TEXT))
        })?;
        rows.push(TableRow { from, to, text });
    }
    let hides_row = |row: &TableRow| row.text.contains(&format!(" {}", u32::from(row.from) + last));
    match dice.fault(&rows) {
        _ if last > 1 && rows.iter().all(hides_row) => {
            Err(Error::at(written[0].line, "two rows share a line; give each its own"))
        }
        Some((place, cause)) => Err(Error::at(
            written[place].line,
            format!("{cause}; give each roll one row, and name the dice above them, as in 2d6"),
        )),
        None => Ok((Some(dice).filter(|dice| !dice.is_one_die()), rows)),
    }
}
