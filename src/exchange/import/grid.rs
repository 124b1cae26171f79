//! Tables inside a stat block, turned into the lines that they stand for.

use super::{
    field::{Field, names_die},
    markup::SourceLine,
    spreadsheet,
    syntax::{any_die, is_among, is_nothing},
    vocabulary::Vocabulary,
};
use crate::table::fold;

pub fn flattened(lines: Vec<SourceLine>, vocabulary: &Vocabulary) -> Vec<SourceLine> {
    let tables = lines.chunk_by(|a, b| a.is_row() && b.is_row() && !b.apart && !b.is_header);
    tables
        .flat_map(|rows| if rows[0].is_row() { table(rows, vocabulary) } else { rows.to_vec() })
        .collect()
}

fn table(rows: &[SourceLine], vocabulary: &Vocabulary) -> Vec<SourceLine> {
    let rows = &rows[usize::from(rows.len() > 1 && rows[0].filled().count() == 0)..];
    let (top, header, body) = (&rows[0], &rows[0].cells, &rows[1..]);
    let has_dice_column =
        header.iter().any(|it| names_die(it) || is_among(&fold(it), "dice value rank size"));
    let is_die =
        |cell: &String| is_nothing(cell) || cell.split(' ').next().and_then(any_die).is_some();
    match (spreadsheet::name_column(top, vocabulary), body) {
        (Some(name), [_, ..]) if !has_dice_column => {
            body.iter().flat_map(|row| across(top, row, name)).collect()
        }
        (_, [only]) if header.iter().all(|it| vocabulary.is_column(it)) && !has_dice_column => {
            across(top, only, 0)
        }
        (_, [dice, more @ ..]) if dice.cells.iter().all(is_die) => across(top, dice, 0)
            .into_iter()
            .chain(more.chunks(2).flat_map(|pair| table(pair, vocabulary)))
            .collect(),
        _ if has_dice_column
            || (top.is_header
                && header.iter().all(|it| it.is_empty() || vocabulary.field(it).is_some())) =>
        {
            let title = vocabulary.field(&header[0]).filter(|&it| it != Field::Name);
            let title = title.map(|_| top.saying(format!("{}:", header[0])));
            title.into_iter().chain(body.iter().map(|row| down(header, row, vocabulary))).collect()
        }
        _ => rows.iter().map(|row| down(&[], row, vocabulary)).collect(),
    }
}

/// Each cell after its heading, starting with column `first`.
fn across(header: &SourceLine, row: &SourceLine, first: usize) -> Vec<SourceLine> {
    let columns = [first].into_iter().chain((0..row.cells.len()).filter(|&it| it != first));
    let said = |at| row.saying(format!("{}: {}", header.cell(at), row.cell(at)));
    columns.filter(|&at| !is_nothing(row.cell(at))).map(said).collect()
}

/// A row that is one line: "Know", "d10", "Geology".
fn down(header: &[String], row: &SourceLine, vocabulary: &Vocabulary) -> SourceLine {
    let mut text = String::new();
    for (column, cell) in row.cells.iter().enumerate().filter(|it| !is_nothing(it.1)) {
        let is_next_name = any_die(row.cell(column + 1)).is_some();
        text += &match header.get(column).and_then(|it| Field::of(it)) {
            _ if text.is_empty() || text.ends_with(':') => format!(" {cell}"),
            _ if vocabulary.field(&text).is_some() => format!(": {cell}"),
            _ if any_die(cell).is_some() => format!(" {cell}"),
            Some(Field::Specialties | Field::Highlights) => format!(" ({cell})"),
            _ if is_next_name || header.get(column) == header.first() && !header.is_empty() => {
                format!(", {cell}")
            }
            _ => format!(" - {cell}"),
        };
    }
    row.saying(text)
}
