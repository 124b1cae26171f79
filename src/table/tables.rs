//! Roll tables: their dice and their rows, the ones that ship with the program, and a campaign's.
//!
//! Invariant: a table has exactly one row for each result that its dice can give.

mod row;

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

pub use row::TableRow;

use super::{
    Id, Name, Result, RuleSet, Text, ValidationError, is_default, lexer::DiceTerm, limits,
    list::keyed, range::Range, validate::Check,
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
    // quantity.
    let is_numbered =
        results.first().is_some_and(|first| readings(first).any(|(range, _)| range.from == 1));
    let rows_for = |(place, result): (usize, &&str)| -> Vec<TableRow> {
        let may_be_open = dice.is_some() || (is_numbered && place + 1 == results.len());
        let row = |(range, text): (Range, &str)| {
            let (from, to) = range.on(dice);
            Some(TableRow { from, to, text: words(text).ok()? })
        };
        let allowed = |(range, _): &(Range, &str)| may_be_open || !range.is_open_above();
        readings(result).filter(allowed).filter_map(row).collect()
    };
    let ranged: Vec<_> = results.iter().enumerate().map(rows_for).collect();
    let picked = |pick: fn(&[TableRow]) -> Option<&TableRow>| {
        ranged.iter().map(|rows| pick(rows).cloned()).collect::<Option<Vec<_>>>()
    };
    // "1 - 3 rats" is rats on 1 to 3, unless the table is whole only with 3 rats on a 1.
    if let Some((longest, shortest)) = picked(<[_]>::last).zip(picked(<[_]>::first)) {
        let fits = |rows: &[TableRow]| {
            let dice = TableDice::of(dice, rows);
            dice.highest() <= limits::SIDES && dice.fault(rows).is_none()
        };
        return Ok(if !fits(&longest) && fits(&shortest) { shortest } else { longest });
    }
    if ranged.iter().filter_map(|rows| rows.first()).any(|row| row.from != row.to) {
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

/// Each way to part a row into its rolls and its result, the shortest rolls first. The result loses
/// one mark at most, and "1,000 credits" and "1.5 tons" have no rolls.
fn readings(row: &str) -> impl Iterator<Item = (Range, &str)> {
    Range::starts(row.trim()).filter_map(|(range, rolls, rest)| {
        let is_plain = rolls.trim_end_matches(',').split(',').count() == 1
            && rolls.trim_end_matches(['+', ',']).ends_with(char::is_alphanumeric);
        let after_dash = || rest.trim_start().strip_prefix(['-', '–', '—']);
        let after_mark = rest.strip_prefix(['.', ')', ':']).or_else(after_dash);
        let result =
            after_mark.into_iter().chain([rest]).find(|it| it.starts_with(char::is_whitespace))?;
        is_plain.then_some((range, result.trim()))
    })
}

impl TableRow {
    /// As [`read_rows`] reads it back, whatever its text starts with.
    pub fn written(&self) -> String {
        let (rolls, text) = (self.rolls(), &self.text);
        let plain = format!("{rolls} {text}");
        let is_clear = readings(&plain).all(|(_, result)| result == &**text);
        if is_clear { plain } else { format!("{rolls}: {text}") }
    }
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
        (self.lowest()..=self.highest())
            .filter(move |it| self != Self::D66 || (1..=6).contains(&(it % 10)))
    }

    pub fn lowest(self) -> u16 {
        self.result(&vec![1; self.sides().len()])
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
