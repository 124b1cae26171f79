//! The parts of a pack that are written one way and kept another.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use crate::{
    games::xx24::rules::Skill,
    table::{
        AnyDie, Die, Name, Text, is_default, limits,
        tables::{self, TableDice, TableRow},
    },
};

/// `{"Engines": d8, "Climbing": d8}`, in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skills(pub Vec<Skill>);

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
        let row = |TableRow { from, to, text }| match from == to {
            true => format!("{from} {text}"),
            false => format!("{from}-{to} {text}"),
        };
        Self { name, die, rows: rows.into_iter().map(row).collect() }
    }
}

impl Serialize for Skills {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|it| (&it.name, it.die)))
    }
}

impl<'de> Deserialize<'de> for Skills {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Skills {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("skills written like {\"Climbing\": d8}")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, die)) = map.next_entry()? {
            self.0.push(Skill { name, die });
        }
        Ok(self)
    }
}

pub(super) fn sizes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Die>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Size(#[serde(deserialize_with = "AnyDie::deserialize")] Die);
    Ok(Vec::<Size>::deserialize(deserializer)?.into_iter().map(|it| it.0).collect())
}
