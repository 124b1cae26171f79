//! What a pack of any game may hold: counters and roll tables.

use serde::{Deserialize, Serialize};

use crate::table::{
    Counter, Id, Name, Text, is_default, limits,
    tables::{self, TableDice, TableRow},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CounterRule {
    pub name: Name,
    #[serde(default)]
    pub of: Keeper,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

/// Who keeps a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keeper {
    #[default]
    Character,
    Team,
}

impl CounterRule {
    /// The counter as it begins: at 0, unless the pack says otherwise or its bounds rule that out.
    pub fn start(&self, id: Id, owner: Option<Id>) -> Counter {
        let Self { name, min, max, secret, .. } = self.clone();
        Counter { id, owner, name, value: self.bounded(self.start.unwrap_or(0)), min, max, secret }
    }

    pub fn bounded(&self, value: i32) -> i32 {
        value.max(self.min.unwrap_or(value)).min(self.max.unwrap_or(i32::MAX))
    }
}

/// A roll table, whose rows are written as `"1-3 Rain"` or with no rolls at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenTable", into = "WrittenTable")]
pub struct PackTable {
    pub name: Name,
    pub die: Option<TableDice>,
    pub rows: Vec<TableRow>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Table", deny_unknown_fields)]
struct WrittenTable {
    name: Name,
    #[serde(default, alias = "dice", skip_serializing_if = "is_default")]
    die: Option<TableDice>,
    rows: Vec<String>,
}

impl TryFrom<WrittenTable> for PackTable {
    type Error = String;

    fn try_from(WrittenTable { name, die, rows }: WrittenTable) -> Result<Self, String> {
        let within = |cause: String| format!("in the table {name}, {cause}");
        let most = limits::SIDES;
        if !(1..=most.into()).contains(&rows.len()) {
            return Err(within(format!("there must be 1 to {most} rows")));
        }
        let results: Vec<&str> = rows.iter().map(String::as_str).collect();
        let rows = tables::read_rows(&results, die, Text::new).map_err(within)?;
        Ok(Self { name, die, rows })
    }
}

impl From<PackTable> for WrittenTable {
    fn from(PackTable { name, die, rows }: PackTable) -> Self {
        Self { name, die, rows: rows.iter().map(TableRow::written).collect() }
    }
}
