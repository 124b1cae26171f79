//! Roll tables: their dice and their rows, the ones that ship with the program, and a campaign's.
//!
//! Invariant: a table has exactly one row for each result that its dice can give.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Id, Name, Result, RuleSet, Text, ValidationError, is_default, lexer::DiceTerm, limits,
    list::keyed, validate::Check,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollTable {
    pub id: Id,
    pub name: Name,
    /// With none, it takes one die with as many sides as its rows run to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<TableDice>,
    pub rows: Vec<TableRow>,
}

/// A table that has no id yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewTable {
    pub name: Name,
    pub dice: Option<TableDice>,
    pub rows: Vec<TableRow>,
}

/// What is rolled on a table. Saved as it is written: `"2d6"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum TableDice {
    Sum {
        count: u16,
        sides: u16,
    },
    /// Two d6, read as tens and units.
    D66,
}

/// The result for every roll from `from` to `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    pub from: u16,
    pub to: u16,
    pub text: Text,
}

keyed!(RollTable);

static SHIPPED: LazyLock<Vec<(Name, Vec<Text>)>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/tables.ron")).expect("the shipped tables are tested")
});

/// The tables that ship with the program, as this game names them.
pub fn shipped(rules: RuleSet) -> impl Iterator<Item = (Name, &'static [Text])> {
    SHIPPED.iter().map(move |(name, results)| (rules.game().table_name(name), &results[..]))
}

/// One face for each result.
pub fn even_rows(results: impl IntoIterator<Item = Text>) -> Vec<TableRow> {
    (1..=u16::MAX)
        .zip(results)
        .map(|(face, text)| TableRow { from: face, to: face, text })
        .collect()
}

/// Results that all have a roll or a range in front, or none of which has. `words` makes a
/// result's text of what is written for it.
pub fn read_rows(
    results: &[&str],
    dice: Option<TableDice>,
    words: impl Fn(&str) -> Result<Text, super::TextError>,
) -> Result<Vec<TableRow>, String> {
    // With no dice named, "5+" is a range only at the end of rows that start at 1, as it may be a
    // quantity. It then runs to the end of the smallest common die that has it.
    let is_numbered = results
        .first()
        .is_some_and(|first| first.trim().split(|c: char| !c.is_ascii_digit()).next() == Some("1"));
    let open_end = |result: &str, from: u16| match dice {
        Some(dice) => Some(dice.highest()),
        None if is_numbered && results.last() == Some(&result) => Some(
            [4, 6, 8, 10, 12, 20, 100].into_iter().find(|&sides| sides >= from).unwrap_or(from),
        ),
        None => None,
    };
    let ranged = |result: &&str| {
        let (range, text) = result.trim().split_once(char::is_whitespace)?;
        let (from, to) = match range.strip_suffix('+') {
            Some(from) => (from, open_end(result, from.parse().ok()?)?),
            None => {
                let (from, to) = range.split_once(['-', '–']).unwrap_or((range, range));
                (from, to.parse().ok()?)
            }
        };
        Some(TableRow { from: from.parse().ok()?, to, text: words(text).ok()? })
    };
    if let Some(rows) = results.iter().map(ranged).collect() {
        return Ok(rows);
    }
    if results.iter().filter_map(ranged).any(|row| row.from != row.to) {
        return Err("some results have a range and some have none; give every one its faces".into());
    }
    let texts = results.iter().map(|it| words(it)).collect::<Result<Vec<_>, _>>();
    let texts = texts.map_err(|error| error.to_string())?;
    let Some(dice) = dice else { return Ok(even_rows(texts)) };
    let (wanted, given) = (dice.results().count(), texts.len());
    if wanted != given {
        return Err(format!(
            "{dice} has {wanted} results and the table has {given}; put its rolls before each"
        ));
    }
    Ok(dice.results().zip(texts).map(|(it, text)| TableRow { from: it, to: it, text }).collect())
}

impl TableDice {
    /// The dice that a table names, or else the one die that its rows run to.
    pub fn of(named: Option<Self>, rows: &[TableRow]) -> Self {
        named.unwrap_or(Self::Sum { count: 1, sides: rows.last().map_or(1, |row| row.to) })
    }

    /// `d20`, `2d6` or `d66`.
    pub fn parse(text: &str) -> Option<Self> {
        let term = DiceTerm::parse(text.trim())?;
        match (term.dice(), term.sides) {
            (1, 66) => Some(Self::D66),
            (count @ 1.., sides @ 2..) if usize::from(count) <= limits::POOL => {
                let is_within = u16::checked_mul(count, sides)? <= limits::SIDES;
                is_within.then_some(Self::Sum { count, sides })
            }
            _ => None,
        }
    }

    pub fn is_one_die(self) -> bool {
        matches!(self, Self::Sum { count: 1, .. })
    }

    /// Every result that can come up, lowest first.
    pub fn results(self) -> impl Iterator<Item = u16> {
        let lowest = self.result(&vec![1; self.sides().len()]);
        (lowest..=self.highest())
            .filter(move |it| self != Self::D66 || (1..=6).contains(&(it % 10)))
    }

    pub fn highest(self) -> u16 {
        self.result(&self.sides())
    }

    pub(super) fn sides(self) -> Vec<u16> {
        match self {
            Self::Sum { count, sides } => vec![sides; count.into()],
            Self::D66 => vec![6, 6],
        }
    }

    pub(super) fn result(self, faces: &[u16]) -> u16 {
        let base = if self == Self::D66 { 10 } else { 1 };
        faces.iter().fold(0, |total, face| total * base + face)
    }

    /// The first row that is out of step with these dice, and why.
    pub fn fault(self, rows: &[TableRow]) -> Option<(usize, String)> {
        let mut results = self.results().peekable();
        for (place, row) in rows.iter().enumerate() {
            let due = results.peek().copied();
            let last = std::iter::from_fn(|| results.next_if(|&it| it <= row.to)).last();
            let cause = match due {
                None => format!("{self} goes no higher than {}", self.highest()),
                Some(due) if due != row.from => {
                    format!("a row starts at {} where {due} is due", row.from)
                }
                _ if last != Some(row.to) => {
                    format!("a row from {} cannot end at {} on {self}", row.from, row.to)
                }
                _ => continue,
            };
            return Some((place, cause));
        }
        let missing = results.next()?;
        Some((rows.len().saturating_sub(1), format!("{self} can roll {missing}, which has no row")))
    }
}

impl fmt::Display for TableDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum { count: 1, sides } => write!(f, "d{sides}"),
            Self::Sum { count, sides } => write!(f, "{count}d{sides}"),
            Self::D66 => f.write_str("d66"),
        }
    }
}

impl From<TableDice> for String {
    fn from(dice: TableDice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for TableDice {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a table's dice are written like \"d20\", \"2d6\" or \"d66\"")
    }
}

impl RollTable {
    pub(super) fn validate(&self) -> Check {
        let name = &self.name;
        if self.rows.is_empty() {
            return Err(ValidationError::new(format!("{name} has no rows"), "rows"));
        }
        if let Some(dice) = self.dice {
            return dice.fault(&self.rows).map_or(Ok(()), |(place, cause)| {
                let near = format!("from: {}", self.rows[place].from);
                Err(ValidationError::new(format!("in {name}, {cause}"), near))
            });
        }
        let mut next = 1;
        for row in &self.rows {
            if row.from != next || row.to < row.from || row.to > limits::SIDES {
                let most = limits::SIDES;
                let cause = format!(
                    "the rows of {name} must run from 1 to at most {most}, and {next} is due next"
                );
                return Err(ValidationError::new(cause, format!("from: {}", row.from)));
            }
            next = row.to + 1;
        }
        Ok(())
    }
}
