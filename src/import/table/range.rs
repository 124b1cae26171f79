//! The numbers beside a roll table's results.

use super::*;
use crate::rules::tables::TableRow;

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

/// `named` is the line of the header, and the dice that it names. Gives the dice if they are
/// several.
pub fn rows(
    mut written: Vec<WrittenRow>,
    named: Option<(usize, TableDice)>,
) -> Result<(Option<TableDice>, Vec<TableRow>)> {
    written.sort_by_key(|it| it.range.map(|it| it.from));
    let first = written.first().and_then(|it| it.range).map(|it| it.from);
    let last = written.last().and_then(|it| it.range).map(|it| it.to);
    let is_one_of_66 = last == Some(66) && first == Some(1) || written.len() == 66;
    let several = match named.map(|it| it.1) {
        Some(TableDice::D66) if is_one_of_66 => None,
        Some(dice) => Some(dice).filter(|it| !it.is_one_die()),
        None => (first == Some(11) && last == Some(66)).then_some(TableDice::D66),
    };
    match several {
        Some(dice) if first == Some(1) && !is_listed(&written, dice) => Err(Error::at(
            named.map_or(0, |it| it.0),
            format!(
                "the table is for {dice}, which cannot roll 1; make the heading and rows agree"
            ),
        )),
        Some(dice) => Ok((several, rows_of_several(&written, dice)?)),
        None => Ok((None, rows_of_one(&written, named.map(|it| (it.0, it.1.highest().into())))?)),
    }
}

/// A list with no numbers, or with a list's own, has a row for each result in turn.
fn is_listed(written: &[WrittenRow], dice: TableDice) -> bool {
    let counts_up = written.iter().zip(1..).all(|(it, at)| it.range.is_some_and(|it| it.to == at));
    written.iter().all(|it| it.range.is_none_or(|it| it.to == 1))
        || (counts_up && written.len() == dice.results().count())
}

fn rows_of_several(written: &[WrittenRow], dice: TableDice) -> Result<Vec<TableRow>> {
    let (is_listed, count) = (is_listed(written, dice), dice.results().count());
    if let Some(extra) = written.get(count).filter(|_| is_listed) {
        let cause = format!("{dice} has only {count} results; put its rolls before each row");
        return Err(Error::at(extra.line, cause));
    }
    let (mut rows, mut results) = (Vec::new(), dice.results());
    for &WrittenRow { line, range, ref text } in written {
        let narrow = |face: u32| u16::try_from(face).unwrap_or(u16::MAX);
        let (from, to) = match range.filter(|_| !is_listed) {
            Some(Range { from, is_open: true, .. }) => (narrow(from), dice.highest()),
            Some(Range { from, to, .. }) => (narrow(from), narrow(to)),
            None => results.next().map_or((0, 0), |it| (it, it)),
        };
        rows.push(TableRow { from, to, text: result(line, text)? });
    }
    match dice.fault(&rows) {
        Some((place, cause)) => {
            let line = written.get(place).map_or(0, |it| it.line);
            Err(Error::at(line, format!("{cause}; give each roll of {dice} one row")))
        }
        None => Ok(rows),
    }
}

fn result(line: usize, text: &str) -> Result<Text> {
    Text::new(text).map_err(|_| {
        Error::at(line, format!("give the roll a result of 1 to {} characters", limits::TEXT))
    })
}

/// `die` is the line of the header, and the sides that it names.
fn rows_of_one(written: &[WrittenRow], die: Option<(usize, u32)>) -> Result<Vec<TableRow>> {
    // Markdown numbers a list by itself when every item says "1.".
    let is_even = written.iter().all(|it| it.range.is_none_or(|it| it.to == 1));
    let (mut rows, mut due) = (Vec::new(), 1);
    for &WrittenRow { line, range, ref text } in written {
        let Range { from, to, is_open } =
            range.filter(|_| !is_even).unwrap_or(Range { from: due, to: due, is_open: false });
        if from != due {
            return Err(Error::at(
                line,
                format!(
                    "the row starts at {from} where {due} is due; a table takes one die unless its \
                     heading names several, such as 2d6, so number its rows from 1 with no gap or \
                     overlap"
                ),
            ));
        }
        let to = die.filter(|_| is_open).map_or(to, |(_, sides)| sides.max(to));
        if to > limits::SIDES.into() {
            return Err(Error::past_limit(limits::SIDES, "faces on a table's die"));
        }
        rows.push(TableRow { from: from as u16, to: to as u16, text: result(line, text)? });
        due = to + 1;
    }
    let last = due - 1;
    let hides_row = |row: &TableRow| row.text.contains(&format!(" {}", u32::from(row.from) + last));
    match die {
        _ if last > 1 && rows.iter().all(hides_row) => {
            Err(Error::at(written[0].line, "two rows share a line; give each its own"))
        }
        Some((line, sides)) if sides != last => Err(Error::at(
            line,
            format!("the header says d{sides} and the rows end at {last}; make the two agree"),
        )),
        _ => Ok(rows),
    }
}
