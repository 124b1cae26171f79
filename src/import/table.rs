//! Roll tables: Markdown tables, numbered lists, plain lines and CSV, one to a file or several under headings.

use super::{
    Error, Found,
    markup::{self, Line, plain},
    preview,
    range::{self, Listed, Range},
    spreadsheet::{self, Row, SEPARATORS},
    syntax::{excerpt, literal, looks_like_die, words},
};
use crate::rules::{Action, Name, limits};

/// What columns are called when they say nothing of the table.
const COLUMNS: [&str; 18] = [
    "roll", "rolls", "dice", "die", "range", "number", "no", "from", "to", "min", "max", "d",
    "result", "results", "outcome", "entry", "text", "weight",
];

/// The lines of one table, and those above it that might name it.
#[derive(Default)]
struct Part {
    titles: Vec<Line>,
    results: Vec<Listed>,
    die: Option<(usize, u32)>,
}

pub fn read(text: &str, fallback_name: &str) -> Result<Found, Error> {
    let lines = match separated(text)? {
        Some(lines) => lines,
        None => rejoined(without_front_matter(text)),
    };
    let (mut tables, mut kept) = (Vec::<(Name, _)>::new(), Vec::new());
    let mut skip = |line: &Line| {
        kept.push(format!("Line {}, left out as no result: {}", line.number, excerpt(&line.raw)))
    };
    for Part { mut titles, results, die: headed } in parts(&lines)? {
        let is_title = |line: &Line| {
            Name::new(&line.text).is_ok() && !line.text.trim_end_matches(':').contains(':')
        };
        let chosen = titles.iter().rposition(|it| it.heading.is_some() && is_title(it));
        let chosen = chosen
            .or(titles.iter().position(|it| it.heading.is_some()))
            .or(titles.iter().position(is_title));
        let chosen = chosen.filter(|_| !results.is_empty()).map(|at| titles.remove(at));
        let name = chosen.as_ref().and_then(|line| title(&line.text));
        let die = headed.or(chosen.as_ref().map_or(Ok(None), die)?);
        titles.iter().for_each(&mut skip);
        if tables.len() == limits::LIST {
            return Err(Error::TooMany { what: "tables", most: limits::LIST });
        }
        if !results.is_empty() {
            let name = name.or(Name::new(fallback_name).ok()).unwrap_or(Name::fixed("Table"));
            let name = name.numbered(|name| tables.iter().any(|(it, _)| it.is(name)));
            tables.push((name, range::rows(results, die)?));
        }
    }
    if tables.iter().all(|(_, rows)| rows.len() < 2) {
        return Err(Error::NoTable);
    }
    Ok(Found { preview: preview::tables(&tables), action: Action::Tables(tables), kept })
}

fn parts(lines: &[Line]) -> Result<Vec<Part>, Error> {
    let is_marked = |line: &Line| {
        line.heading.is_none() && (line.bullet || is_row(line) || numbered(line).is_some())
    };
    // Among plain lines, "3 goons" is a result and not a number.
    let is_structured = lines.iter().any(|it| it.is_header || it.bullet)
        || 2 * lines.iter().filter(|line| is_marked(line)).count()
            > lines.iter().filter(|it| it.heading.is_none()).count();
    let (mut parts, mut part, mut at) = (Vec::new(), Part::default(), 0);
    while let Some(line) = lines.get(at) {
        let (next, mut taken) = (lines.get(at + 1), 1);
        let stands_alone =
            at == 0 && next.is_some_and(|it| it.apart) && lines.get(2).is_some_and(|it| !it.apart);
        let is_result = match is_structured {
            true => is_marked(line),
            false => line.heading.is_none() && !line.text.ends_with(':') && !stands_alone,
        };
        let is_header =
            part.results.is_empty() && line.heading.is_none() && is_column_names(&line.text);
        if is_structured && is_row(line) {
            taken += lines[at + 1..].iter().take_while(|it| is_row(it) && !it.is_header).count();
            parts.extend((!part.results.is_empty()).then(|| std::mem::take(&mut part)));
            grid(&lines[at..at + taken], &mut part)?;
        } else if let Some(above) =
            part.results.last_mut().filter(|_| is_structured && continues(line, lines, at))
        {
            above.text += &format!(" {}", line.text);
        } else if is_header || line.raw.starts_with('^') {
            part.die = part.die.or(die(line)?);
        } else if is_result {
            let (range, text) = match numbered(line).filter(|_| is_structured) {
                Some((range, text)) => (Some(range), text),
                None if is_structured => (None, line.text.clone()),
                None => (None, literal(&plain(&line.raw))),
            };
            part.results.push(Listed { line: line.number, range, text });
        } else {
            // A remark in the middle of a numbered list does not end it.
            let goes_on = next.and_then(numbered).is_some_and(|(range, _)| range.from > 1);
            parts.extend((!part.results.is_empty() && !goes_on).then(|| std::mem::take(&mut part)));
            part.titles.push(line.clone());
        }
        at += taken;
    }
    parts.push(part);
    Ok(parts)
}

/// Takes the rows of a table with columns.
fn grid(rows: &[Line], part: &mut Part) -> Result<(), Error> {
    let has_range = |row: &Line| row.cells.iter().any(|cell| Range::of(cell).is_some());
    let names_columns =
        rows[0].cells.iter().any(|cell| is_column_names(cell)) || rows[1..].iter().any(has_range);
    let (header, body) = match rows.split_first() {
        Some((header, body)) if !has_range(header) && (header.is_header || names_columns) => {
            (Some(header), body)
        }
        _ => (None, rows),
    };
    let heading = |column: usize| header.and_then(|header| header.cells.get(column));
    let is_ranges = |&column: &usize| {
        let cells =
            || body.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.is_empty());
        let is_called_so = column == 0 && heading(0).is_some_and(|it| is_column_names(it));
        let found = cells().filter(|cell| Range::of(cell).is_some()).count();
        2 * found > cells().count()
            || (is_called_so && cells().all(|cell| cell.contains(char::is_numeric)))
    };
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let first = (0..width.min(8)).find(is_ranges);
    let last = first.map(|first| first + 1).filter(|last| is_ranges(last) && last + 1 < width);
    // Two halves of a long table may stand side by side, under the same headings.
    let half = first.and_then(|first| {
        (first + 2..width).find(|&it| heading(it).is_some() && heading(it) == heading(first))
    });
    part.die = header.map_or(Ok(None), die)?;
    let is_weighted = first.and_then(heading).is_some_and(|it| words(it) == ["weight"]);
    for row in body.iter().filter(|row| header.is_none_or(|header| header.cells != row.cells)) {
        let halves =
            row.cells.chunks(half.zip(first).map_or(width.max(1), |(half, first)| half - first));
        for cells in halves.filter(|cells| cells.iter().any(|cell| !cell.is_empty())) {
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
            let range = |column| {
                Range::of(cell(column)).ok_or_else(|| Error::NoRange {
                    line: row.number,
                    found: excerpt(cell(column)),
                })
            };
            let mut faces = first.map(range).transpose()?;
            if let Some((faces, last)) =
                faces.as_mut().zip(last.filter(|&last| !cell(last).is_empty()))
            {
                faces.to = range(last)?.to.max(Some(faces.from));
            }
            if let Some(faces) = faces.as_mut().filter(|_| is_weighted) {
                let before = part.results.last().and_then(|it| it.range?.to).unwrap_or(0);
                *faces = Range {
                    from: before.saturating_add(1),
                    to: Some(before.saturating_add(faces.from.max(1))),
                };
            }
            let results =
                (0..cells.len()).filter(|&it| Some(it) != first && Some(it) != last).map(cell);
            let text = results.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ");
            part.results.push(Listed { line: row.number, range: faces, text });
        }
    }
    Ok(())
}

/// The lines of a CSV that has a column of numbers. Without one, a comma is part of a result.
fn separated(text: &str) -> Result<Option<Vec<Line>>, Error> {
    for separator in SEPARATORS {
        let top: Vec<Row> = spreadsheet::records(text, separator).take(40).collect();
        let is_numbered = |row: &&Row| {
            row.cells.len() > 1 && row.cells.iter().take(3).any(|it| Range::of(it).is_some())
        };
        let is_header = |row: &Row| {
            row.cells.len() > 1 && row.cells.iter().all(|it| it.is_empty() || is_column_names(it))
        };
        let count = top.iter().filter(is_numbered).count();
        let is_list = top
            .iter()
            .any(|row| Range::leading(&row.cells[0]).is_some_and(|(_, it)| it.contains(' ')));
        if (count > 1 && 2 * count >= top.len() && !is_list) || top.iter().any(is_header) {
            let rows = spreadsheet::checked(text, separator)?;
            let start = rows
                .iter()
                .position(|row| row.cells.iter().filter(|it| !it.is_empty()).count() > 1);
            let start = start.into_iter().chain(rows.iter().position(is_header)).max().unwrap_or(0);
            let line = |(at, Row { line, cells }): (usize, Row)| {
                let text = cells.join(" ").trim().to_owned();
                let is_row = at >= start && cells.len() > 1;
                let cells = if is_row { cells } else { Vec::new() };
                Line { number: line, raw: text.clone(), text, cells, ..Line::default() }
            };
            return Ok(Some(rows.into_iter().enumerate().map(line).collect()));
        }
    }
    Ok(None)
}

fn without_front_matter(text: &str) -> Vec<Line> {
    let is_fence = |line: &str| line.trim() == "---";
    let mut written = (1..).zip(text.lines()).skip_while(|(_, line)| line.trim().is_empty());
    let opens = written.next().is_some_and(|(_, line)| is_fence(line));
    let end =
        written.find(|(_, line)| is_fence(line)).filter(|_| opens).map_or(0, |(number, _)| number);
    markup::lines(text).into_iter().filter(|line| line.number > end).collect()
}

/// Text copied from a PDF has each number on a line of its own, above its result.
fn rejoined(lines: Vec<Line>) -> Vec<Line> {
    let is_number = |line: &Line| !is_row(line) && Range::of(&line.raw).is_some();
    let pairs =
        || lines.chunk_by(|above, below| is_number(above) && !is_number(below) && !is_row(below));
    if pairs().filter(|pair| pair.len() == 2).count() < 2
        || pairs().any(|it| it.len() == 1 && is_number(&it[0]))
    {
        return lines;
    }
    let join = |pair: &[Line]| match pair {
        [number, result] => Line::new(
            number.number,
            &format!("{}: {}", number.raw.trim_end_matches('.'), result.raw),
        ),
        _ => pair[0].clone(),
    };
    pairs().map(join).collect()
}

fn is_row(line: &Line) -> bool {
    !line.cells.is_empty()
}

fn numbered(line: &Line) -> Option<(Range, String)> {
    let text = plain(line.raw.trim_start_matches(['>', '-', '•', ' ']));
    let (range, result) = Range::leading(text.trim_start_matches(['*', ' ']))?;
    Some((range, result.to_owned()))
}

/// Whether the line is more of the result above it.
fn continues(line: &Line, lines: &[Line], at: usize) -> bool {
    let is_plain =
        |line: &Line| line.heading.is_none() && numbered(line).is_none() && !is_row(line);
    let start =
        lines[..at].iter().rev().take(50).find(|it| !is_plain(it) || (it.bullet && it.depth <= 1));
    is_plain(line) && start.is_some_and(|start| !is_row(start) && line.depth > start.depth + 1)
}

fn is_column_names(text: &str) -> bool {
    let words = words(text);
    text == "#"
        || (!words.is_empty()
            && words.iter().all(|word| COLUMNS.contains(&&**word) || looks_like_die(word)))
}

/// The one die that a header or a title names.
fn die(header: &Line) -> Result<Option<(usize, u32)>, Error> {
    let Some(dice) = words(&header.text).into_iter().find(|word| looks_like_die(word)) else {
        return Ok(None);
    };
    match dice.split_once('d') {
        Some(("" | "1", sides)) => Ok(sides.parse().ok().map(|sides| (header.number, sides))),
        _ => Err(Error::SeveralDice { line: header.number, dice }),
    }
}

/// "Weather (d6):" is the table Weather.
fn title(text: &str) -> Option<Name> {
    let is_die = |word: &&str| looks_like_die(word.trim_matches(['(', ')', '[', ']', ':']));
    let words: Vec<&str> =
        text.trim_end_matches(':').split(' ').filter(|word| !is_die(word)).collect();
    Name::new(&words.join(" ")).ok()
}
