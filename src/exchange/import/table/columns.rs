//! Roll tables that have columns: those of Markdown, CSV and Foundry's JSON.

use std::mem::replace;

use serde_json::Value;

use super::{headings::is_column_names, range::WrittenRow, written::WrittenTable};
use crate::{
    exchange::import::{
        Error, Result,
        markup::{SourceLine, cut_secrets, plain},
        spreadsheet,
        syntax::{json_objects, words},
    },
    table::{
        excerpt, limits,
        prose::{Quotes, is_secret_label},
        range::Range,
    },
};

/// The tables in some rows: one for each column of rolls.
pub fn tables(rows: &[SourceLine]) -> Vec<WrittenTable> {
    let top = &rows[0];
    let is_headed = !has_range(top)
        && (top.is_header
            || top.cells.iter().any(|it| is_column_names(it))
            || rows.iter().any(has_range));
    let header = if is_headed { top.clone() } else { SourceLine::default() };
    let body: Vec<_> = rows.iter().filter(|it| it.cells != header.cells).collect();
    let cells = |column| body.iter().map(move |row| row.cell(column)).filter(|it| !it.is_empty());
    let is_ranges = |&column: &usize| {
        2 * cells(column).filter_map(Range::of).count() > cells(column).count()
            || (column == 0
                && is_column_names(header.cell(0))
                && cells(0).all(|it| it.contains(char::is_numeric)))
    };
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // A column of prices is not one of rolls.
    let is_rolls = |it: &usize| {
        in_step(cells(*it)) || is_ranges(it) && (*it == 0 || is_column_names(header.cell(*it)))
    };
    let (mut first, mut start, mut tables) =
        ((0..width.min(8)).find(|it| is_rolls(it) || !is_headed && is_ranges(it)), 0, Vec::new());
    while start < width {
        let next = first.and_then(|first| (first + 2..width.min(64) - 1).find(is_rolls));
        let end = next.unwrap_or(width);
        let last = first.map(|it| it + 1).filter(|it| it + 1 < end && is_ranges(it));
        let results = |row: &SourceLine| {
            let columns =
                (start..end.min(row.cells.len())).filter(|&it| ![first, last].contains(&Some(it)));
            columns
                .filter(|&it| !is_secret_label(header.cell(it)))
                .map(|it| row.cell(it))
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" · ")
        };
        let heading = header.saying(first.map_or("", |it| header.cell(it)));
        let mut table = WrittenTable { caption: results(&header), ..Default::default() };
        if in_step(top.cells[1..].iter().map(|it| &**it)) {
            table.fault = Some(Error::at(
                top.number,
                "rolls that run across are not read; give each its own row",
            ));
        }
        for row in &body {
            let (roll, text) = (first.map_or("", |it| row.cell(it)), results(row));
            let mut range = Range::of(roll);
            match &mut range {
                None if roll.is_empty() && text.is_empty() => continue,
                None if first.is_some() => {
                    let cause = "is no roll; write 3 or 4-6, as text if it turns into a date";
                    table.fault.get_or_insert(Error::at(
                        row.number,
                        format!("\"{}\" {cause}", excerpt(roll)),
                    ));
                }
                Some(range) if words(&heading.text) == ["weight"] => {
                    let before = table.rows.last().and_then(|it| it.range).map_or(0, |it| it.to);
                    (range.from, range.to) =
                        (before + 1, before + range.from.clamp(1, limits::SIDES as u32 + 1));
                }
                Some(range) if let Some(last) = last.and_then(|it| Range::of(row.cell(it))) => {
                    range.to = last.to.max(range.from)
                }
                _ => {}
            }
            table.rows.push(WrittenRow { line: row.number, range, text });
        }
        tables.push(WrittenTable { header: heading, ..table });
        (first, start) = (next, end);
    }
    tables
}

fn has_range(row: &SourceLine) -> bool {
    row.cells.iter().any(|it| Range::of(it).is_some())
}

fn in_step<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let ranges = cells.map(Range::of).collect::<Option<Vec<_>>>().unwrap_or_default();
    ranges.len() > 1 && ranges.is_sorted_by(|a, b| b.follows(*a))
}

/// The lines of a CSV that has a column of numbers. Without one, a comma is part of a result.
pub fn from_csv(text: &str) -> Result<Option<Vec<SourceLine>>> {
    for separator in spreadsheet::SEPARATORS {
        let top: Vec<_> = spreadsheet::records(text, separator).take(40).collect();
        let wide = || top.iter().filter(|row| row.cells.len() > 1);
        let count = wide().filter(|it| has_range(it)).count();
        let is_list =
            top.iter().any(|row| Range::leading(row.cell(0)).is_some_and(|it| it.1.contains(' ')));
        let is_headed =
            wide().any(|row| row.cells.iter().all(|it| it.is_empty() || is_column_names(it)));
        if (count > 1 && 3 * count >= top.len() && !is_list) || is_headed {
            let (mut rows, mut starts_below) = (spreadsheet::checked(text, separator)?, false);
            for row in rows.iter_mut().rev() {
                let starts = row.cells.iter().filter_map(|it| Range::of(it)).any(|it| it.from == 1);
                row.is_header = replace(&mut starts_below, starts) && !has_range(row);
                // A cell by itself is a title or a remark.
                if !has_range(row) && row.cells.contains(&row.raw) {
                    row.cells.clear();
                }
            }
            return Ok(Some(rows));
        }
    }
    Ok(None)
}

/// The lines of Foundry's tables, and their secret blocks.
pub fn from_json(json: &Value) -> Result<(Vec<SourceLine>, Vec<SourceLine>)> {
    let (mut lines, mut asides) = (Vec::new(), Vec::new());
    let mut text = |value: &Value| {
        let (shown, secret) = cut_secrets(value.as_str().unwrap_or(""), Quotes::Plain);
        asides.extend(secret);
        plain(&shown)
    };
    for (table, results) in json_objects(json, "results") {
        let heading = text(&table["name"]);
        lines.push(SourceLine::new(0, &format!("# {heading}")));
        lines.push(SourceLine::row(0, vec![text(&table["formula"])]));
        for result in results {
            let roll = format!("{}-{}", result["range"][0], result["range"][1]);
            let words = ["text", "name", "description"].map(|key| text(&result[key]));
            lines.push(SourceLine::row(0, [roll].into_iter().chain(words).collect()));
        }
    }
    if lines.is_empty() {
        Err(Error::unread("JSON that is not Foundry's"))
    } else {
        Ok((lines, asides))
    }
}
