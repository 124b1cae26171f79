//! Tables inside a stat block, turned into the lines that they stand for.

use super::{
    label::{Label, is_column},
    markup::Line,
    syntax::{any_die, is_nothing, words},
};

/// The same lines with no table among them.
pub fn flattened(mut lines: Vec<Line>) -> Vec<Line> {
    for at in 1..lines.len() {
        // Names on one line and their dice on the next are a table, even with only spaces between.
        let [above, below] =
            [at - 1, at].map(|at| lines[at].text.split_whitespace().map(str::to_owned));
        if lines[at].cells.is_empty() && below.clone().all(|word| any_die(&word).is_some()) {
            let (above, below): (Vec<String>, Vec<String>) = (above.collect(), below.collect());
            if above.len() == below.len() && above.iter().all(|word| is_column(word)) {
                (lines[at - 1].cells, lines[at].cells) = (above, below);
            }
        }
    }
    let tables = lines
        .chunk_by(|a, b| !a.cells.is_empty() && !b.cells.is_empty() && !b.apart && !b.is_header);
    tables
        .flat_map(|rows| if rows[0].cells.is_empty() { rows.to_vec() } else { table(rows) })
        .collect()
}

fn table(rows: &[Line]) -> Vec<Line> {
    let (header, body) = (&rows[0].cells, &rows[1..]);
    let is_name = |cell: &String| Label::of(cell) == Some(Label::Name);
    let has_dice_column = header.iter().any(|cell| is_dice_heading(cell));
    let name_column =
        header.iter().position(is_name).filter(|_| header.iter().any(|cell| is_column(cell)));
    match (name_column, body) {
        (Some(name), [_, ..]) if !has_dice_column => {
            body.iter().flat_map(|row| across(header, row, name)).collect()
        }
        (_, [only]) if header.iter().all(|cell| is_column(cell)) && !has_dice_column => {
            across(header, only, 0)
        }
        (_, [dice, more @ ..]) if is_all_dice(dice) => {
            across(header, dice, 0).into_iter().chain(more.chunks(2).flat_map(table)).collect()
        }
        _ if has_dice_column
            || (rows[0].is_header
                && header.iter().all(|it| it.is_empty() || Label::of(it).is_some())) =>
        {
            let title = Label::of(&header[0])
                .filter(|label| *label != Label::Name)
                .map(|_| header[0].clone());
            let title = title.map(|title| rows[0].saying(title));
            title.into_iter().chain(body.iter().map(|row| down(header, row))).collect()
        }
        _ => rows.iter().map(|row| down(&[], row)).collect(),
    }
}

/// A row whose cells each say what their heading does, starting with column `first`.
fn across(header: &[String], row: &Line, first: usize) -> Vec<Line> {
    let columns = [first].into_iter().chain((0..row.cells.len()).filter(|&column| column != first));
    let cells = columns.filter_map(|column| Some((header.get(column), row.cells.get(column)?)));
    let cells = cells.filter(|(_, cell)| !is_nothing(cell));
    cells
        .map(|(heading, cell)| {
            row.saying(heading.map_or(cell.clone(), |it| format!("{it}: {cell}")))
        })
        .collect()
}

/// A row that is one line: "Know", "d10", "Geology".
fn down(header: &[String], row: &Line) -> Line {
    let mut text = String::new();
    for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !is_nothing(cell)) {
        let is_next_name = row.cells.get(column + 1).is_some_and(|next| any_die(next).is_some());
        text += &match header.get(column).and_then(|heading| Label::of(heading)) {
            _ if text.is_empty() => cell.clone(),
            _ if text.ends_with(':') => format!(" {cell}"),
            _ if Label::of(&text).is_some() => format!(": {cell}"),
            _ if any_die(cell).is_some() => format!(" {cell}"),
            Some(Label::Specialties | Label::Highlights) => format!(" ({cell})"),
            _ if is_next_name || header.get(column) == header.first() && !header.is_empty() => {
                format!(", {cell}")
            }
            _ => format!(" - {cell}"),
        };
    }
    row.saying(text)
}

fn is_dice_heading(cell: &str) -> bool {
    matches!(
        &*words(cell).join(" "),
        "die" | "dice" | "rating" | "die rating" | "value" | "rank" | "size"
    )
}

fn is_all_dice(row: &Line) -> bool {
    row.cells
        .iter()
        .all(|cell| is_nothing(cell) || cell.split(' ').next().and_then(any_die).is_some())
}
