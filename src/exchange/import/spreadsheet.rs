//! CSV as spreadsheets save it, with a character to a row or to a column.

use super::{
    Error, Result,
    cast::CastReader,
    field::{
        Field::{self, *},
        names_die,
    },
    list::rated,
    markup::{SourceLine, cut_secrets},
    sheet::SheetReader,
    syntax::{any_die, die, is_nothing, quoted},
    vocabulary::Vocabulary,
};
use crate::table::{
    limits,
    prose::{Quotes, mentions_secret},
};

pub const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// If the text is a spreadsheet of characters, takes it and says so.
pub fn read(text: &str, cast: &mut CastReader) -> Result<bool> {
    let Some((mut rows, at)) = layout(text, &cast.sheet.vocabulary)? else { return Ok(false) };
    let header = rows.remove(at);
    let name = name_column(&header, &cast.sheet.vocabulary).unwrap_or(0);
    cast.left_out.extend(rows.drain(..at).map(|it| it.left_out("it is above the header")));
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let named = row.cell(name);
        if named.is_empty()
            || Field::of(named) == Some(Aside)
            || (row.raw == named && header.cells.len() > 2)
        {
            cast.left_out.push(row.left_out("it is not a character"));
            continue;
        }
        cast.begin(row, &quoted(&cut_secrets(named, Quotes::Exact).0), true)?;
        for (column, cell) in paired(&header, row, &cast.sheet.vocabulary).iter().enumerate() {
            let (cell, asides) = cut_secrets(cell, Quotes::Exact);
            asides.iter().for_each(|aside| cast.sheet.keep(row.number, &aside.raw));
            if column != name {
                read_cell(header.cell(column), cell.trim(), row, &mut cast.sheet);
            }
            cast.sheet.check()?;
        }
    }
    let refusal = Error::new("No row has a name in the Name column; give each character one");
    cast.sheet.title.as_ref().and(Some(true)).ok_or(refusal)
}

/// The rows, with a character to each, and which is the header.
fn layout(text: &str, vocabulary: &Vocabulary) -> Result<Option<(Vec<SourceLine>, usize)>> {
    for separator in SEPARATORS {
        let top: Vec<_> = records(text, separator).take(20).collect();
        let Some(first) = top.first() else { continue };
        let is_rated = |it: &[String]| vocabulary.is_rating(&it[0]) && any_die(&it[1]).is_some();
        let is_form = top.iter().filter(|row| row.cells.windows(2).any(is_rated)).count() > 1;
        let known = top.iter().position(|it| name_column(it, vocabulary).is_some());
        let known = known.filter(|&at| !is_form || top[at].cells.iter().any(|it| names_die(it)));
        let own = || {
            top.windows(2)
                .position(|pair| is_over_dice(pair, vocabulary))
                .filter(|_| separator != b'\t' && !is_form)
        };
        if let Some(at) = known.or_else(own) {
            return Ok(Some((checked(text, separator)?, at)));
        }
        let (corner, width) = (Field::of(first.cell(0)), first.cells.len());
        let is_sideways = (corner == Some(Name)
            || first.cell(0).is_empty()
            || corner == Some(Traits) && width > 2)
            && first.cells[1..]
                .iter()
                .all(|it| Field::of(it).is_none() && !vocabulary.is_column(it) && !names_die(it))
            && top.iter().all(|row| row.cells.len() == width.max(2))
            && top[1..].iter().any(|row| vocabulary.is_column(row.cell(0)));
        if is_sideways {
            let rows = checked(text, separator)?;
            let turned =
                |column| SourceLine::row(0, rows.iter().map(|it| it.cell(column).into()).collect());
            let turned = (0..width.min(limits::CHARACTERS + 2)).map(turned);
            return Ok(Some((turned.filter(|it| !it.raw.is_empty()).collect(), 0)));
        }
        let has_dice =
            top.get(1).is_some_and(|row| row.cells.iter().any(|it| any_die(it).is_some()));
        let is_nameless =
            has_dice && first.cells.iter().filter(|it| vocabulary.is_column(it)).count() > 1;
        if separator != b'\t' && (is_form || is_nameless) {
            let cause = if is_form {
                "A spreadsheet laid out as a form is not read"
            } else {
                "The header has no Name column"
            };
            return Err(Error::new(format!(
                "{cause}; give each character a row, under a header with Name"
            )));
        }
    }
    Ok(None)
}

/// Whether the first of two rows is a header that has only a game's own skills besides its names.
fn is_over_dice(pair: &[SourceLine], vocabulary: &Vocabulary) -> bool {
    let [header, row] = pair else { return false };
    let is_rated = |at| !names_die(header.cell(at)) && die(row.cell(at)).is_some();
    Field::of(header.cell(0)) == Some(Name)
        && !vocabulary.is_column(row.cell(0))
        && (1..header.cells.len()).any(is_rated)
}

pub fn records(text: &str, separator: u8) -> impl Iterator<Item = SourceLine> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(|it| it.ok()).map(|record| {
        // A record's position is where the one before it ended, which may be blank lines earlier.
        let (line, byte) =
            record.position().map_or((0, 0), |it| (it.line() as usize, it.byte() as usize));
        let blanks = text.as_bytes().iter().skip(byte).take_while(|&&byte| byte == b'\n').count();
        SourceLine::row(line + blanks, record.iter().map(|cell| cell.trim().to_owned()).collect())
    });
    rows.filter(|row| !row.raw.is_empty() && !row.raw.starts_with("sep="))
}

/// All the rows, unless a stray quote has run the last of them together.
pub fn checked(text: &str, separator: u8) -> Result<Vec<SourceLine>> {
    let rows: Vec<SourceLine> = records(text, separator).collect();
    let runs_on = |row: &&SourceLine| row.cells.last().is_some_and(|cell| cell.contains('\n'));
    match rows.iter().rfind(runs_on).filter(|_| text.matches('"').count() % 2 == 1) {
        Some(row) => Err(Error::at(row.number, "a quote is never closed; close it or take it out")),
        None => Ok(rows),
    }
}

/// The cells, with each die under "Die 1" joined to the trait at its left.
fn paired(header: &SourceLine, row: &SourceLine, vocabulary: &Vocabulary) -> Vec<String> {
    let mut cells = row.cells.clone();
    for at in 1..cells.len() {
        let is_pair = names_die(header.cell(at))
            && vocabulary.column(header.cell(at - 1)).is_some_and(|it| {
                it.lists_traits() || matches!(it, Traits | Assets | Complications)
            });
        let is_one = !is_nothing(&cells[at - 1]) && !cells[at - 1].contains([',', ';', '\n']);
        if let Some(die) = any_die(&cells[at]).filter(|_| is_pair && is_one) {
            cells[at - 1] += &format!(" {die}");
            cells[at].clear();
        }
    }
    cells
}

fn read_cell(heading: &str, cell: &str, row: &SourceLine, sheet: &mut SheetReader) {
    let (heading, is_rating) = (heading.trim_end_matches(':'), sheet.vocabulary.is_rating(heading));
    let is_own_skill = !names_die(heading) && !mentions_secret(heading);
    sheet.section = None;
    let text = match sheet.vocabulary.column(heading) {
        _ if is_nothing(cell) || (is_rating && cell == "0") => return,
        Some(Notes | Player | Behaviour | Quirk) => format!("{heading}: {}", quoted(cell)),
        Some(field) if cell.contains('\n') && field != Aside => format!("{heading}\n{cell}"),
        None if heading.is_empty() => return sheet.keep(row.number, cell),
        _ if sheet.field_of_packs(heading).is_some() => format!("{heading}: {cell}"),
        // A column of dice that the rules do not know is one of the table's own skills, or
        // where the packs name the sets, a trait of none.
        None if !is_rating && is_own_skill && die(cell).is_some() => {
            let label = if sheet.vocabulary.labels.is_empty() { "Skills" } else { "Traits" };
            format!("{label}: {} {cell}", quoted(heading))
        }
        // It may be a set that the packs lack.
        None if !is_rating && !sheet.vocabulary.labels.is_empty() && rated(cell).is_some() => {
            format!("{heading}: {cell}")
        }
        None | Some(Aside) if !is_rating => {
            return sheet.keep(row.number, &format!("{heading}: {cell}"));
        }
        _ => format!("{heading}: {cell}"),
    };
    text.lines().for_each(|it| sheet.read(&SourceLine::new(row.number, it), &[]));
}

/// Where the names are, if this row is a header.
pub fn name_column(row: &SourceLine, vocabulary: &Vocabulary) -> Option<usize> {
    let is_field = row.cell(0).split_once(':').is_some_and(|it| !it.1.is_empty());
    let is_header = !is_field && row.cells.iter().any(|it| vocabulary.is_column(it));
    let named = |field| row.cells.iter().position(|cell| Field::of(cell) == Some(field));
    named(Name).or(named(Ship).filter(|&it| it == 0)).filter(|_| is_header)
}
