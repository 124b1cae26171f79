//! The numbers beside a roll table's results.

use crate::{
    exchange::import::{Error, Result},
    table::{
        Text, limits,
        range::Range,
        tables::{TableDice, TableRow},
    },
};

pub struct WrittenRow {
    pub line: usize,
    pub range: Option<Range>,
    pub text: String,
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
        false => {
            ranges().fold((u32::MAX, 0), |ends, it| (ends.0.min(it.from), ends.1.max(it.end())))
        }
    };
    let one_die = TableDice::Sum { count: 1, sides: last.try_into().unwrap_or(u16::MAX) };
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
            Some(range) => range.on(Some(dice)),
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
