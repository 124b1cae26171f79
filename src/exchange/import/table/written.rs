//! One table as it was written: which line names it, and whether its rows fit its dice.

use super::{
    headings::{name_in, named_dice},
    range::{self, WrittenRow},
};
use crate::{
    exchange::import::{
        Error, Result,
        markup::{BOLD, SourceLine},
        names::{is_name_like, is_prose, is_sentence},
        syntax::{is_among, looks_like_die, split_head},
    },
    table::{
        fold,
        tables::{TableDice, TableRow},
    },
};

/// Headings over a list that tells of the file itself.
const BACK_MATTER: &str = "credits credit acknowledgements acknowledgments thanks licence license \
                           references sources changelog";

#[derive(Default)]
pub struct WrittenTable {
    /// The lines before it, one of which may name it.
    pub above: Vec<SourceLine>,
    /// What heads its rolls.
    pub header: SourceLine,
    /// What heads its results.
    pub caption: String,
    pub rows: Vec<WrittenRow>,
    pub fault: Option<Error>,
}

impl WrittenTable {
    /// The nearest heading above it, or else a line that reads as a title.
    pub fn take_title(&mut self) -> SourceLine {
        let is_field = |line: &SourceLine| line.text.trim_start_matches("Table:").contains(": ");
        let is_title = |line: &SourceLine| {
            let text = line.text.trim_end_matches(':');
            let has_die = text.split(' ').take(1).any(looks_like_die)
                || text.ends_with(')') && named_dice(line).is_some();
            let is_short = is_name_like(text) && (!is_prose(text) || text.split(' ').count() <= 5);
            let is_said = is_sentence(text) || text.ends_with(['?', '!', ',']);
            let is_heading = line.outranks(Some(BOLD));
            !line.bullet
                && name_in(text).is_some()
                && (is_heading || has_die || is_short && !is_said)
        };
        let is_plain = |line: &SourceLine| is_title(line) && !is_field(line);
        let is_heading = |line: &SourceLine| line.heading.is_some() && is_title(line);
        let lines = || self.above.iter();
        let place = (lines().rposition(|line| is_heading(line) && !is_field(line)))
            .or(lines().position(is_heading))
            .or(lines().rposition(|line| line.apart && is_plain(line)))
            .or(lines().position(is_plain));
        place.map(|place| self.above.remove(place)).unwrap_or_default()
    }

    pub fn finish(
        &mut self,
        title: &SourceLine,
        is_only: bool,
    ) -> Result<(Option<TableDice>, Vec<TableRow>)> {
        self.fault.take().map_or(Ok(()), Err)?;
        let dice = named_dice(&self.header).or(named_dice(title)).transpose()?;
        if dice.is_none() && self.rows.iter().all(|row| row.range.is_none()) {
            let is_list = |row: &WrittenRow| {
                split_head(&row.text).is_some_and(|(_, list)| list.contains([',', ';']))
            };
            if !is_only && is_among(&fold(title.text.trim_end_matches(':')), BACK_MATTER) {
                return Err(Error::new("If it is a table, number its results"));
            } else if self.rows.iter().all(is_list) {
                return Err(Error::new(
                    "Each line may be a result or a whole table; number the results, or give each \
                     table a heading and a result to a line",
                ));
            }
        }
        self.rows.sort_by_key(|row| row.range.map(|range| range.from));
        // A sentence above may name the dice, or speak of others.
        let mentioned = self.above.iter().rev().find_map(named_dice).filter(|_| dice.is_none());
        let fitting = mentioned.and_then(|dice| range::rows(&self.rows, dice.ok()).ok());
        fitting.map_or_else(|| range::rows(&self.rows, dice), Ok)
    }
}
