//! Roll tables: the ones that ship with the program, and a campaign's own, which hide those of the
//! same name.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{
    Campaign, Event, Faces, Id, Name, Refusal, Result, RuleSet, Text, Transaction, ValidationError,
    action::GamePlay, limits, list::keyed, validate::Check,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollTable {
    pub id: Id,
    pub name: Name,
    pub rows: Vec<TableRow>,
}

/// The result for every face from `from` to `to`. A table's rows run from 1 with no gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    pub from: u16,
    pub to: u16,
    pub text: Text,
}

keyed!(RollTable);

/// The shipped table of things going wrong has a Firefly word for its name, so 2400 has another.
pub const TROUBLE: [&str; 2] = ["Complications", "Troubles"];

static SHIPPED: LazyLock<Vec<(Name, Vec<Text>)>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/tables.ron")).expect("the shipped tables are tested")
});

/// The tables that ship with the program, as this game names them.
pub fn shipped(rules: RuleSet) -> impl Iterator<Item = (Name, &'static [Text])> {
    SHIPPED.iter().map(move |(name, results)| match rules {
        RuleSet::Xx24 if name.is(TROUBLE[0]) => (Name::fixed(TROUBLE[1]), &results[..]),
        _ => (name.clone(), &results[..]),
    })
}

/// One face for each result.
pub fn even_rows(results: impl IntoIterator<Item = Text>) -> Vec<TableRow> {
    (1..=u16::MAX)
        .zip(results)
        .map(|(face, text)| TableRow { from: face, to: face, text })
        .collect()
}

impl RollTable {
    pub(super) fn validate(&self) -> Check {
        let mut next = 1;
        for row in &self.rows {
            if row.from != next || row.to < row.from || row.to > limits::SIDES {
                let (name, most) = (&self.name, limits::SIDES);
                let cause = format!(
                    "the rows of {name} must run from 1 to at most {most}, and {next} is due next"
                );
                return Err(ValidationError::new(cause, format!("from: {}", row.from)));
            }
            next = row.to + 1;
        }
        if self.rows.is_empty() {
            Err(ValidationError::new(format!("{} has no rows", self.name), "rows"))
        } else {
            Ok(())
        }
    }
}

/// Adds tables, or replaces those of the same name.
pub(super) fn keep(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    tables: Vec<(Name, Vec<TableRow>)>,
) -> Result {
    for (name, rows) in tables {
        let id = campaign
            .tables
            .iter()
            .find(|old| old.name.is(&name))
            .map_or_else(|| tx.fresh_id(), |old| old.id);
        tx.log(Event::Table { name: name.clone(), rows: rows.len() });
        campaign.tables.put(RollTable { id, name, rows });
    }
    Ok(())
}

pub(super) fn draw(
    campaign: &Campaign,
    tx: &mut Transaction<'_>,
    table: &Name,
    faces: Faces,
    secret: bool,
) -> Result {
    let (face, text) = throw(campaign, tx, table, faces)?;
    let mark = tx.fresh_mark(secret);
    tx.log(Event::Drew { mark, table: table.clone(), face: Some(face), text });
    Ok(())
}

/// A result that goes into something else, and is not logged by itself.
pub(super) fn sample(campaign: &Campaign, tx: &mut Transaction<'_>, table: &str) -> Result<Text> {
    throw(campaign, tx, table, None).map(|(_, text)| text)
}

/// Offers work: a client, a job and a place for everyone, and its twist for the GM alone.
pub(super) fn job(
    campaign: &mut Campaign,
    tx: &mut Transaction<'_>,
    payer: Option<Id>,
    faces: Faces,
) -> Result {
    let offers = match campaign.table(tx) {
        GamePlay::Xx24(mut play) => play.look_for_work(payer, faces)?,
        GamePlay::Firefly(_) if payer.is_some() || faces.is_some() => {
            return Err(Refusal::OtherGame);
        }
        GamePlay::Firefly(_) => 1,
    };
    for _ in 0..offers {
        let [client, job, place, twist] =
            ["Names", "Jobs", "Places", "Twists"].map(|table| sample(campaign, tx, table));
        let offer = Text::new(&format!("{}, for {}, at {}", job?, client?, place?))?;
        for (table, text, secret) in [("Job", offer, false), ("Its twist", twist?, true)] {
            let mark = tx.fresh_mark(secret);
            tx.log(Event::Drew { mark, table: Name::fixed(table), face: None, text });
        }
    }
    Ok(())
}

fn throw(
    campaign: &Campaign,
    tx: &mut Transaction<'_>,
    name: &str,
    faces: Faces,
) -> Result<(u16, Text)> {
    let own =
        campaign.tables.iter().find(|table| table.name.is(name)).map(|table| table.rows.clone());
    let shipped = || {
        shipped(campaign.rules())
            .find(|(it, _)| it.is(name))
            .map(|(_, all)| even_rows(all.to_vec()))
    };
    let rows = own.or_else(shipped).ok_or(Refusal::Gone)?;
    let face = tx.throw_one(rows.last().map_or(1, |row| row.to), faces)?;
    rows.into_iter().find(|row| face <= row.to).map(|row| (face, row.text)).ok_or(Refusal::Gone)
}
