//! The numbers beside a roll table's results.

use super::{Error, syntax::number};
use crate::rules::{Text, limits, tables::TableRow};

/// The faces that give one result. `to` is `None` for "6+".
#[derive(Clone, Copy)]
pub struct Range {
    pub from: u32,
    pub to: Option<u32>,
}

/// A result, and the line that it is on.
pub struct Listed {
    pub line: usize,
    pub range: Option<Range>,
    pub text: String,
}

impl Range {
    /// `3`, `4-6`, `4 to 6`, `1, 2`, `96–00` or `6+`.
    pub fn of(text: &str) -> Option<Self> {
        let face = |word: &str| match word {
            "00" => Some(100),
            "000" => Some(1000),
            _ => number(word).filter(|_| !word.contains(' ')),
        };
        let text = text.trim_matches(['[', ']', '(', ')', '.', ':', ' ', '\'']);
        if let Some(from) = text.strip_suffix('+') {
            return Some(Self { from: face(from)?, to: None });
        }
        if let Some(only) = face(text) {
            return Some(Self { from: only, to: Some(only) });
        }
        let spanned =
            ["-", "–", "—", "−", "‑", "..", " to "].iter().find_map(|dash| text.split_once(dash));
        let faces: Vec<u32> = match spanned {
            Some((from, to)) => {
                vec![number(from.trim()).filter(|_| !from.trim().contains(' '))?, face(to.trim())?]
            }
            None => text.split(',').map(|it| face(it.trim())).collect::<Option<_>>()?,
        };
        let runs = faces
            .windows(2)
            .all(|pair| pair[0] <= pair[1] && (spanned.is_some() || pair[1] - pair[0] == 1));
        runs.then(|| Self { from: faces[0], to: faces.last().copied() })
    }

    /// The range that a line starts with, and the result after it.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        // "2. 100 rats" and "2 100 rats" both start with a 2.
        let head = text
            .find(". ")
            .into_iter()
            .chain(text.find([')', ':']))
            .min()
            .map_or(text, |at| &text[..=at]);
        let ends =
            head.char_indices().take(16).filter(|&(_, c)| c.is_whitespace() || ".):".contains(c));
        let (range, rest) =
            ends.filter_map(|(at, _)| Some((Self::of(&text[..at])?, &text[at..]))).last()?;
        Some((
            range,
            rest.trim_start_matches(['.', ')', ':', ' ', '\t'])
                .trim_start_matches(['-', '–', '—', '='])
                .trim(),
        ))
    }
}

/// The rows of one table. `die` is what its header says, and on which line.
pub fn rows(mut results: Vec<Listed>, die: Option<(usize, u32)>) -> Result<Vec<TableRow>, Error> {
    // Markdown numbers a list by itself when every item says "1.".
    let is_even = results
        .iter()
        .all(|it| it.range.is_none_or(|range| (range.from, range.to) == (1, Some(1))));
    results.sort_by_key(|it| it.range.map(|range| range.from));
    let (mut rows, mut due) = (Vec::new(), 1);
    for Listed { line, range, text } in results {
        let Range { from, to } =
            range.filter(|_| !is_even).unwrap_or(Range { from: due, to: Some(due) });
        if from != due {
            return Err(Error::OutOfStep { line, found: from, due });
        }
        let to = to.unwrap_or(die.map_or(from, |(_, sides)| sides.max(from)));
        if to > limits::SIDES.into() {
            return Err(Error::TooMany {
                what: "faces on a table's die",
                most: limits::SIDES.into(),
            });
        }
        let text = Text::new(&text).map_err(|cause| match cause {
            crate::rules::TextError::Empty => Error::NoResult { line },
            crate::rules::TextError::TooLong { .. } => Error::LongResult { line },
        })?;
        rows.push(TableRow { from: from as u16, to: to as u16, text });
        due = to + 1;
    }
    match die {
        Some((line, sides)) if sides != due - 1 => {
            Err(Error::WrongDie { line, sides, last: due - 1 })
        }
        _ => Ok(rows),
    }
}
