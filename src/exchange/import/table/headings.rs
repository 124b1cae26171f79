//! What a table's heading and its header row say.

use crate::{
    exchange::import::{
        Error, Result,
        markup::SourceLine,
        syntax::{is_among, looks_like_die, words},
    },
    table::{Name, tables::TableDice},
};

/// Headings that say nothing of the table.
const COLUMNS: &str = "roll rolls dice die range number no from to min max d result results \
                       outcome entry text weight";

pub(super) fn is_column_names(text: &str) -> bool {
    let words = words(text);
    text == "#"
        || (!words.is_empty() && words.iter().all(|it| is_among(it, COLUMNS) || looks_like_die(it)))
}

pub(super) fn named_dice(header: &SourceLine) -> Option<Result<TableDice>> {
    let word = words(&header.text).into_iter().find(|it| looks_like_die(it))?;
    let dice = match word.split_once('d')? {
        ("" | "1", sides) if sides != "66" => {
            Some(TableDice::Sum { count: 1, sides: sides.parse().ok()? })
        }
        _ => TableDice::parse(&word),
    };
    let cause = format!("a table cannot be rolled with {word}; use one die, 2d6, 3d6 or d66");
    Some(dice.ok_or(Error::at(header.number, cause)))
}

/// "Weather (d6):" is the table Weather.
pub(super) fn name_in(text: &str) -> Option<Name> {
    let is_die = |word: &&str| looks_like_die(word.trim_matches(|c| "()[]:".contains(c)));
    let words: Vec<&str> = text.split(' ').filter(|it| !is_die(it) && *it != "Table:").collect();
    Name::new(words.join(" ").trim_matches(|c| " :|-–—".contains(c))).ok()
}
