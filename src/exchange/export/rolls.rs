//! Every roll as a row of CSV, as it finally stood.

use std::io::{self, Write};

use super::{
    Scope, Source,
    csv_row::CsvRow,
    story::{self, Cuts},
};
use crate::{
    campaign::{
        history::TimelineItem,
        view::{Rolls, WordedEvent},
    },
    table::Event,
};

pub const HEADER: [&str; 14] = [
    "entry", "time", "episode", "scene", "who", "roll", "traits", "dice", "faces", "total",
    "against", "result", "effect", "secret",
];

pub fn write(
    out: &mut impl Write,
    source: &Source<'_>,
    scope: Scope,
    item: impl Iterator<Item = TimelineItem>,
) -> io::Result<()> {
    // A column that would always be empty is left out.
    let has_column = |heading: &&str| match *heading {
        "effect" => source.view.rules.game().has_effect_dice(),
        "secret" => !source.view.is_public(),
        _ => true,
    };
    let sizes =
        |dice: &[u16]| dice.iter().map(|sides| format!("d{sides}")).collect::<Vec<_>>().join(" ");
    // Without this mark, Excel garbles accented names.
    write!(out, "\u{FEFF}")?;
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(HEADER.into_iter().filter(has_column)).map_err(cause)?;
    for scene in story::scenes(source, scope, Cuts::Scenes, item, |worded| rows(source, worded)) {
        for row in scene.content {
            let cells = [
                row.entry.to_string(),
                source.zone.to_datetime(row.at).strftime("%Y-%m-%d %H:%M:%S").to_string(),
                scene
                    .episode
                    .as_ref()
                    .map(|episode| episode.number.to_string())
                    .unwrap_or_default(),
                inert(scene.title.as_deref().unwrap_or_default()),
                inert(&row.who),
                row.roll.to_owned(),
                inert(
                    &row.traits
                        .iter()
                        .filter(|it| !it.is_empty())
                        .cloned()
                        .collect::<Vec<_>>()
                        .join(", "),
                ),
                sizes(&row.dice),
                row.faces.iter().map(u16::to_string).collect::<Vec<_>>().join(" "),
                row.total.to_string(),
                row.against.map(|total| total.to_string()).unwrap_or_default(),
                inert(&row.result),
                sizes(&row.effect),
                if row.secret { "yes" } else { "no" }.to_owned(),
            ];
            let cells = HEADER.iter().zip(cells).filter(|(heading, _)| has_column(heading));
            csv.write_record(cells.map(|(_, cell)| cell)).map_err(cause)?;
        }
    }
    csv.flush()
}

fn rows(source: &Source<'_>, worded: &[WordedEvent]) -> Vec<CsvRow> {
    let (presenter, rules) = (source.presenter, source.view.rules);
    let rolls = Rolls::of(worded).all;
    let rolls = rolls.iter().flat_map(|roll| rules.game().roll_rows(presenter, roll));
    let others =
        worded.iter().filter_map(|it| tool_row(it).or(rules.game().check_row(presenter, it)));
    let mut rows: Vec<CsvRow> = rolls.chain(others).collect();
    rows.sort_by_key(|row| row.entry);
    rows
}

/// The row for dice that any game may call for.
fn tool_row(WordedEvent { event, line, .. }: &WordedEvent) -> Option<CsvRow> {
    Some(match event {
        Event::Luck { about, face, .. } => CsvRow {
            traits: about.iter().map(ToString::to_string).collect(),
            ..CsvRow::new(line, "luck")
                .banded(*face, ["trouble now", "signs of trouble", "no trouble"])
        },
        Event::Drew { table, face: Some(face), text, .. } => CsvRow {
            traits: vec![table.to_string()],
            ..CsvRow::new(line, "table").showing(*face, text)
        },
        Event::Dice { dice, bonus, .. } => {
            let (dice, faces): (Vec<u16>, Vec<u16>) = dice.iter().copied().unzip();
            let total = faces.iter().copied().map(i64::from).sum::<i64>() + i64::from(*bonus);
            CsvRow { total, dice, faces, ..CsvRow::new(line, "dice") }
        }
        _ => return None,
    })
}

/// Text that no spreadsheet takes for a formula, even one that splits the line at semicolons.
fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.replace('\n', " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// The failure itself, so that a closed pipe is still known as one.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
