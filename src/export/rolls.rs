//! Every roll as a row of CSV, as it finally stood.

use std::io::{self, Write};

use super::{Scope, Source, story};
use crate::{
    history::TimelineItem,
    rules::{
        Event, Luck, Who,
        firefly::{self, PoolDie, Score, Shown, Stance},
        xx24,
    },
    view::{Presenter, Told},
};

const HEADER: [&str; 13] = [
    "entry", "time", "episode", "scene", "who", "roll", "traits", "dice", "faces", "total",
    "against", "result", "secret",
];

#[derive(Default)]
struct CsvRow {
    entry: u64,
    time: String,
    who: String,
    roll: &'static str,
    traits: Vec<String>,
    /// The sides of each die.
    dice: Vec<u16>,
    /// None are known for a total that was called out.
    faces: Vec<u16>,
    total: u32,
    against: Option<u16>,
    result: String,
    secret: bool,
}

pub fn write(
    out: &mut impl Write,
    source: &Source<'_>,
    scope: Scope,
    item: impl Iterator<Item = TimelineItem>,
) -> io::Result<()> {
    // The column of secrets would be empty for players.
    let columns = HEADER.len() - usize::from(source.view.is_public());
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(&HEADER[..columns]).map_err(cause)?;
    for scene in story::scenes(source, scope, item, |told| rows(source, told)) {
        for row in scene.content {
            let cells = [
                row.entry.to_string(),
                row.time,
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
                row.dice.iter().map(|sides| format!("d{sides}")).collect::<Vec<_>>().join(" "),
                row.faces.iter().map(u16::to_string).collect::<Vec<_>>().join(" "),
                row.total.to_string(),
                row.against.map(|total| total.to_string()).unwrap_or_default(),
                inert(&row.result),
                if row.secret { "yes" } else { "no" }.to_owned(),
            ];
            csv.write_record(&cells[..columns]).map_err(cause)?;
        }
    }
    csv.flush()
}

fn rows(source: &Source<'_>, told: &[Told]) -> Vec<CsvRow> {
    let (presenter, mut rows) = (source.presenter, Vec::<CsvRow>::new());
    // The rows of the open roll: in Firefly its stakes and its raise, with who rolled each.
    let mut open: [Option<(usize, Who)>; 2] = [None; 2];
    for Told { event, line } in told {
        let time = source.zone.to_datetime(line.at).strftime("%Y-%m-%d %H:%M:%S").to_string();
        let row = CsvRow { entry: line.entry, time, secret: line.secret, ..CsvRow::default() };
        let one_die = |roll, sides: u16, face: u16, result: String| CsvRow {
            roll,
            dice: Some(sides).filter(|&sides| sides > 0).into_iter().collect(),
            faces: vec![face],
            total: face.into(),
            result,
            time: row.time.clone(),
            entry: row.entry,
            secret: row.secret,
            ..CsvRow::default()
        };
        let band = |face, words: [&str; 3]| words[Luck::of(face) as usize].to_owned();
        match event {
            Event::Firefly(event) => contest(presenter, event, row, &mut rows, &mut open),
            Event::Xx24(xx24::Event::Rolled { who, dice, faces, outcome, corrected }) => {
                let row = CsvRow {
                    who: presenter.name(*who).into_owned(),
                    roll: "risk",
                    traits: dice.iter().map(|die| presenter.basis(*who, die)).collect(),
                    dice: dice.iter().map(|it| it.die.sides()).collect(),
                    faces: faces.clone(),
                    total: faces.iter().copied().max().unwrap_or(0).into(),
                    result: outcome.word().to_owned(),
                    ..row
                };
                match open[0].filter(|_| *corrected) {
                    Some((place, _)) => rows[place] = row,
                    None => {
                        open[0] = Some((rows.len(), Some(*who)));
                        rows.push(row);
                    }
                }
            }
            Event::Xx24(xx24::Event::Supply { who, name, face: Some(face), .. }) => {
                let row =
                    one_die("supply", 6, *face, band(*face, ["run out", "one use left", "enough"]));
                rows.push(CsvRow {
                    who: presenter.name(*who).into_owned(),
                    traits: vec![name.to_string()],
                    ..row
                });
            }
            Event::Xx24(xx24::Event::LookedForWork { face }) => {
                rows.push(one_die(
                    "job",
                    6,
                    *face,
                    band(*face, ["nothing", "a suspect job", "two jobs"]),
                ));
            }
            Event::Luck { face, .. } => {
                rows.push(one_die(
                    "luck",
                    6,
                    *face,
                    band(*face, ["trouble now", "signs of trouble", "no trouble"]),
                ));
            }
            Event::Drew { table, face: Some(face), text, .. } => {
                rows.push(CsvRow {
                    traits: vec![table.to_string()],
                    ..one_die("table", 0, *face, text.to_string())
                });
            }
            Event::Dice { dice, .. } => {
                let (dice, faces): (Vec<u16>, Vec<u16>) = dice.iter().copied().unzip();
                rows.push(CsvRow {
                    roll: "dice",
                    total: faces.iter().copied().map(u32::from).sum(),
                    dice,
                    faces,
                    ..row
                });
            }
            _ => {}
        }
    }
    rows
}

/// Starts a side's row, or brings the open roll's rows up to date.
fn contest(
    presenter: Presenter<'_>,
    event: &firefly::Event,
    row: CsvRow,
    rows: &mut Vec<CsvRow>,
    open: &mut [Option<(usize, Who)>; 2],
) {
    use firefly::Event::*;
    let throw = |row: &mut CsvRow, who: Who, pool: &[PoolDie], shown: &Shown| {
        // Hero dice stay through a correction or a reroll of the pool.
        let heroes = row.traits.iter().rev().take_while(|it| *it == "hero die").count();
        let keep = |list: &[u16]| list[list.len().saturating_sub(heroes)..].to_vec();
        let faces = if let Shown::Faces(faces) = shown {
            [faces.clone(), keep(&row.faces)].concat()
        } else {
            Vec::new()
        };
        row.dice = pool.iter().map(|it| it.die.sides()).chain(keep(&row.dice)).collect();
        row.traits = pool
            .iter()
            .map(|it| presenter.label(who, it))
            .chain(vec!["hero die".to_owned(); heroes])
            .collect();
        row.faces = faces;
    };
    let tally = match event {
        Rolled { end, who, pool, shown, tally, .. } => {
            let roll = if *end == Stance::Stakes { "set" } else { "raise" };
            let mut row = CsvRow { who: presenter.roller(*who).into_owned(), roll, ..row };
            throw(&mut row, *who, pool, shown);
            open[1] = None;
            open[*end as usize] = Some((rows.len(), *who));
            rows.push(row);
            tally
        }
        Changed { end, who, pool, shown, tally, .. } => {
            open[*end as usize]
                .into_iter()
                .for_each(|(place, _)| throw(&mut rows[place], *who, pool, shown));
            tally
        }
        Hero { who, die, face, tally } => {
            if let Some(row) = open
                .iter()
                .flatten()
                .rfind(|(_, roller)| roller == who)
                .map(|&(place, _)| &mut rows[place])
            {
                row.faces.extend((!row.faces.is_empty()).then_some(face));
                row.dice.push(die.sides());
                row.traits.push("hero die".to_owned());
            }
            tally
        }
        Kept { tally, .. } | Settled { tally, .. } => tally,
        _ => return,
    };
    score(*tally, rows, *open);
}

fn score(tally: Score, rows: &mut [CsvRow], [stakes, raise]: [Option<(usize, Who)>; 2]) {
    let won = if tally.extraordinary { "extraordinary" } else { "won" };
    let sides = [
        (stakes, Some(tally.stakes), tally.total, !tally.raised),
        (raise, tally.total, Some(tally.stakes), tally.raised),
    ];
    for (side, total, against, wins) in sides {
        let Some(row) = side.map(|(place, _)| &mut rows[place]) else { continue };
        (row.total, row.against) = (total.unwrap_or(0).into(), against);
        row.result = match against {
            _ if row.total == 0 => "botch",
            None => "",
            Some(_) if wins => won,
            Some(_) => "lost",
        }
        .to_owned();
    }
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
