//! CSV as spreadsheets save it, with a character to a row or to a column.

use super::{
    Error,
    firefly::kind,
    label::{Label, is_column, is_xx24_skill, standard},
    markup::Line,
    pending::Title,
    sheets::Sheets,
    syntax::{any_die, excerpt, is_nothing, quoted, words},
};

pub const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// Rows of titles that may stand above the header.
const PREAMBLE: usize = 20;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows, if the text is a spreadsheet of characters.
pub fn rows(text: &str) -> Result<Option<Vec<Row>>, Error> {
    for separator in SEPARATORS {
        let top: Vec<Row> = records(text, separator).take(PREAMBLE).collect();
        if top.iter().any(|row| name_column(row).is_some()) {
            return checked(text, separator).map(Some);
        }
        let Some(first) = top.first() else { continue };
        let corner = Label::of(&first.cells[0]);
        let only_names = first.cells[1..]
            .iter()
            .all(|it| Label::of(it).is_none() && !is_column(it) && !names_die(it));
        let is_unlabelled =
            first.cells[0].is_empty() || (corner == Some(Label::Traits) && first.cells.len() > 2);
        let is_sideways = (corner == Some(Label::Name) || (is_unlabelled && only_names))
            && top.iter().all(|row| row.cells.len() == first.cells.len().max(2))
            && top[1..].iter().any(|row| is_column(&row.cells[0]));
        if is_sideways {
            let mut rows = checked(text, separator)?;
            rows[0].cells[0] = "Name".to_owned();
            return Ok(Some(turned(&rows)));
        }
        let has_dice =
            top.get(1).is_some_and(|row| row.cells.iter().any(|cell| any_die(cell).is_some()));
        if separator != b'\t'
            && has_dice
            && first.cells.iter().filter(|cell| is_column(cell)).count() >= 2
        {
            return Err(Error::NoNameColumn);
        }
    }
    Ok(None)
}

pub fn read(rows: &[Row], sheets: &mut Sheets) -> Result<(), Error> {
    let found = rows.iter().enumerate().find_map(|(at, row)| Some((at, name_column(row)?)));
    let (at, name) = found.ok_or(Error::NoNameColumn)?;
    let header = &rows[at].cells;
    let skip = |sheets: &mut Sheets, row: &Row, why: &str| {
        sheets.left_out.push(format!(
            "Line {}, left out as {why}: {}",
            row.line,
            excerpt(&row.cells.join(" "))
        ));
    };
    rows[..at].iter().for_each(|row| skip(sheets, row, "it is above the header"));
    for row in rows[at + 1..].iter().filter(|row| row.cells != *header) {
        let line = Line { number: row.line, ..Line::default() };
        match row.cells.get(name).filter(|name| !name.is_empty()) {
            Some(_) if row.cells.len() == 1 && header.len() > 2 => {
                skip(sheets, row, "it is not a row")
            }
            Some(named) if Label::of(named) == Some(Label::Aside) => {
                skip(sheets, row, "it is not a character")
            }
            Some(named) => {
                sheets.begin(Title::stated(&line, &quoted(named))?)?;
                for (column, cell) in
                    paired(header, row).iter().enumerate().filter(|&(column, _)| column != name)
                {
                    read_cell(header.get(column).map_or("", |it| it), cell, &line, sheets)?;
                }
            }
            None => skip(sheets, row, "it has no name"),
        }
    }
    if sheets.now.title.is_some() { Ok(()) } else { Err(Error::NoNamedRow) }
}

/// The rows that are not blank, with their cells trimmed.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(|record| {
        // A record's position is where the one before it ended, which may be blank lines earlier.
        let (line, byte) =
            record.position().map_or((0, 0), |it| (it.line() as usize, it.byte() as usize));
        let blanks = text.as_bytes().iter().skip(byte).take_while(|&&byte| byte == b'\n').count();
        Row {
            line: line + blanks,
            cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
        }
    });
    rows.filter(|row| {
        row.cells.iter().any(|cell| !cell.is_empty()) && !row.cells[0].starts_with("sep=")
    })
}

/// All the rows, unless a stray quote has run the last of them together.
pub fn checked(text: &str, separator: u8) -> Result<Vec<Row>, Error> {
    let rows: Vec<Row> = records(text, separator).collect();
    let runs_on = |row: &&Row| row.cells.last().is_some_and(|cell| cell.contains('\n'));
    match rows.iter().rfind(runs_on).filter(|_| text.matches('"').count() % 2 == 1) {
        Some(row) => Err(Error::OpenQuote { line: row.line }),
        None => Ok(rows),
    }
}

/// The row's cells, with each die under a heading such as "Die 1" joined to the trait at its left.
fn paired(header: &[String], row: &Row) -> Vec<String> {
    let mut cells = row.cells.clone();
    for column in 1..cells.len().min(header.len()) {
        let is_rated =
            |label| kind(label).is_some() || matches!(label, Label::Assets | Label::Complications);
        let is_pair =
            names_die(&header[column]) && Label::of(&header[column - 1]).is_some_and(is_rated);
        let is_one =
            !is_nothing(&cells[column - 1]) && !cells[column - 1].contains([',', ';', '\n']);
        if let Some(die) = any_die(&cells[column]).filter(|_| is_pair && is_one) {
            cells[column - 1] += &format!(" {die}");
            cells[column].clear();
        }
    }
    cells
}

fn names_die(heading: &str) -> bool {
    Label::of(heading) != Some(Label::HeroDice)
        && words(heading).iter().any(|it| matches!(&**it, "die" | "rating"))
}

fn read_cell(heading: &str, cell: &str, row: &Line, sheets: &mut Sheets) -> Result<(), Error> {
    let (now, heading) = (&mut sheets.now, heading.trim_end_matches(':'));
    let is_rating = standard(heading).is_some() || is_xx24_skill(heading);
    if is_nothing(cell) || (is_rating && cell == "0") {
        return Ok(());
    }
    now.leave_section();
    match Label::of(heading) {
        Some(Label::Notes | Label::Player | Label::Behaviour | Label::Quirk) => {
            now.read(&row.saying(format!("{heading}: {}", quoted(cell))), &[]);
        }
        Some(label) if cell.contains('\n') && label != Label::Aside => {
            let lines = [heading].into_iter().chain(cell.lines());
            lines.for_each(|text| now.read(&Line::new(row.number, text), &[]));
        }
        // A column of dice that the rules do not know is one of the table's own skills.
        None if !is_rating
            && !heading.is_empty()
            && !names_die(heading)
            && super::syntax::die(cell).is_some() =>
        {
            now.read(&row.saying(format!("Skills: {} {cell}", quoted(heading))), &[]);
        }
        None if heading.is_empty() => now.keep(row.number, cell),
        None if !is_rating => now.keep(row.number, &format!("{heading}: {cell}")),
        _ => now.read(&Line::new(row.number, &format!("{heading}: {cell}")), &[]),
    }
    now.check()
}

/// Where the names are, if this row is a header.
fn name_column(row: &Row) -> Option<usize> {
    let is_field = |cell: &String| cell.split_once(':').is_some_and(|(_, value)| !value.is_empty());
    let is_header =
        row.cells.iter().any(|cell| is_column(cell)) && !row.cells.first().is_some_and(is_field);
    let named = |label| row.cells.iter().position(|cell| Label::of(cell) == Some(label));
    named(Label::Name)
        .or_else(|| named(Label::Ship).filter(|&column| column == 0))
        .filter(|_| is_header)
}

/// Columns as rows.
fn turned(rows: &[Row]) -> Vec<Row> {
    let columns = rows
        .iter()
        .map(|row| row.cells.len())
        .max()
        .unwrap_or(0)
        .min(crate::rules::limits::CHARACTERS + 2);
    let cells = |column| {
        rows.iter().map(|row| row.cells.get(column).cloned().unwrap_or_default()).collect()
    };
    let turned = (0..columns).map(|column| Row { line: 0, cells: cells(column) });
    turned.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).collect()
}
