//! A row of a roll table, and its saved form.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::table::Text;

/// The result for every roll from `from` to `to`. Saved as `"2-5: Rats"`, which takes one line and
/// is read three times as fast as a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    pub from: u16,
    pub to: u16,
    pub text: Text,
}

/// As it was saved before format 3.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    from: u16,
    to: u16,
    text: Text,
}

impl TableRow {
    /// "3", or "2-5".
    pub(super) fn rolls(&self) -> String {
        let Self { from, to, .. } = self;
        if from == to { from.to_string() } else { format!("{from}-{to}") }
    }
}

impl Serialize for TableRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&[&self.rolls(), ": ", &self.text].concat())
    }
}

impl<'de> Deserialize<'de> for TableRow {
    fn deserialize<D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        saved.deserialize_any(RowVisitor)
    }
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = TableRow;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row such as \"2-5: Rats\"")
    }

    fn visit_str<E: Error>(self, row: &str) -> Result<TableRow, E> {
        let parts = || {
            let (rolls, text) = row.split_once(':')?;
            let (from, to) = rolls.split_once(['-', '–']).unwrap_or((rolls, rolls));
            Some((from.trim().parse().ok()?, to.trim().parse().ok()?, text))
        };
        let (from, to, text) =
            parts().ok_or_else(|| E::custom("a row is written like \"2-5: Rats\""))?;
        Ok(TableRow { from, to, text: Text::new(text).map_err(E::custom)? })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<TableRow, A::Error> {
        let Record { from, to, text } = Record::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(TableRow { from, to, text })
    }
}
