//! Roll tables: with columns, as lists or as plain lines, one to a file or several.
//!
//! Invariant: a table comes in whole or is left out with its fault, and costs no other.

mod columns;
mod headings;
mod range;
mod written;

use std::{collections::HashSet, mem::take};

use serde_json::Value;

use super::{
    Error, Found, ImportKind, Result, foreign,
    markup::{Enclosure, SourceLine, cut_secrets, lines, plain},
    preview,
    syntax::{literal, looks_like_die, words},
};
use crate::table::{
    Action, Name, excerpt, fold, limits,
    prose::{Quotes, is_secret_label},
    range::Range,
    tables::{NewTable, TableDice},
};
use headings::{is_column_names, name_in, named_dice};
use range::WrittenRow;
use written::WrittenTable;

const PROGRAM: &str = "The source of a generator or a macro";

#[derive(Default)]
struct TableReader {
    tables: Vec<WrittenTable>,
    open: WrittenTable,
    skipped: Vec<SourceLine>,
    kept: Vec<String>,
}

pub fn read(text: &str, json: Option<&Value>, fallback_name: &str) -> Result<Found> {
    let (lines, mut skipped) = match json {
        Some(json) => columns::from_json(json)?,
        None => from_text(text)?,
    };
    let has_program = skipped.iter().any(|line| line.within == Some(Enclosure::Program));
    let mut fault = has_program.then(|| Error::unread(PROGRAM));
    let reader = TableReader::default().read(&lines);
    if reader.tables.len() > limits::LIST {
        return Err(Error::past_limit(limits::LIST, "tables"));
    }
    let (mut tables, mut taken, mut kept) = (Vec::new(), HashSet::new(), reader.kept);
    let is_only = reader.tables.len() == 1;
    for mut table in reader.tables {
        let title = table.take_title();
        // For its only table, the file has a better name than one word.
        let caption = Some(&*table.caption).filter(|caption| {
            !is_column_names(caption)
                && !caption.contains('·')
                && (!is_only || caption.contains(' '))
        });
        let name = name_in(&title.text).or(caption.and_then(name_in));
        let name = name.or(Name::new(fallback_name).ok()).unwrap_or(Name::fixed("Table"));
        let name = name.numbered(|name| taken.contains(&fold(name)));
        match table.finish(&title, is_only) {
            Ok((dice, rows)) => {
                taken.insert(fold(&name));
                tables.push(NewTable { name, dice, rows });
            }
            Err(error) => {
                kept.push(format!("The table {name} is left out. {error}"));
                fault = Some(error);
            }
        }
        skipped.append(&mut table.above);
    }
    if tables.iter().all(|it| it.rows.len() < 2) {
        return Err(fault.unwrap_or(Error::new(
            "Found no roll table; give two or more results, one to a line",
        )));
    }
    skipped.extend(reader.skipped);
    skipped.sort_by_key(|it| it.number);
    kept.extend(skipped.iter().map(|it| it.left_out("no result")));
    Ok(Found { preview: preview::tables(&tables), action: Action::Tables(tables), kept })
}

/// Whether it plainly is a table: a third of its lines start with a number, and they are more than
/// a numbered list, which may as well be steps to follow.
pub fn has_rolls(text: &str) -> bool {
    let starts = text.lines().map(|line| line.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let starts: Vec<&str> = starts.filter(|start| !start.is_empty()).collect();
    let numbered: Vec<_> =
        starts.iter().filter(|start| start.starts_with(char::is_numeric)).collect();
    let is_step =
        |start: &&&str| start.trim_start_matches(char::is_numeric).starts_with(['.', ')']);
    let is_named = || words(text).iter().any(|word| looks_like_die(word) || word == "table");
    numbered.len() > 1
        && 3 * numbered.len() >= starts.len()
        && (!numbered.iter().all(is_step) || is_named())
}

/// The lines that may hold tables, and those that are set apart from them.
fn from_text(text: &str) -> Result<(Vec<SourceLine>, Vec<SourceLine>)> {
    foreign::refuse(text, ImportKind::Table)?;
    let folded = fold(text);
    if ["<td", "[td", "{| class", "{|\n"].iter().any(|code| folded.contains(code)) {
        return Err(Error::unread("A table in the code of a web page, a wiki or a forum"));
    }
    let (text, mut apart) = cut_secrets(text, Quotes::Plain);
    let mut lines = columns::from_csv(&text)?.unwrap_or_else(|| rejoined(lines(&text)));
    // Things to do and a list of contents are no results.
    let is_apart = |line: &mut SourceLine| {
        line.within.is_some() || line.bullet && (line.ticked.is_some() || line.raw.contains("](#"))
    };
    apart.extend(lines.extract_if(.., is_apart));
    if lines.iter().any(|line| line.raw == "output" || line.raw.starts_with("!import")) {
        return Err(Error::unread(PROGRAM));
    }
    // Obsidian's block ids.
    lines.retain(|line| !line.raw.starts_with('^') || line.raw.contains(' '));
    Ok((lines, apart))
}

impl TableReader {
    fn read(mut self, lines: &[SourceLine]) -> Self {
        let is_title = |it: &SourceLine| {
            it.heading.is_some() || (it.text.ends_with(':') && !it.bullet && numbered(it).is_none())
        };
        let runs = lines.chunk_by(|a, b| {
            a.is_row() == b.is_row() && !b.is_header && (a.is_row() || !is_title(a) && !is_title(b))
        });
        // Beside a list or a grid, plain lines are prose.
        let has_marks = runs
            .clone()
            .any(|run| is_numbered(run) || run.iter().any(|it| it.bullet || it.is_row()));
        for run in runs {
            if run[0].is_row() {
                self.grid(run);
            } else {
                self.list(run, has_marks);
            }
        }
        self.skipped.append(&mut self.open.above);
        self
    }

    fn grid(&mut self, mut rows: &[SourceLine]) {
        // Markdown demands a header row, so people leave it empty or put the title there.
        if let [top, next, ..] = rows {
            let filled: Vec<&str> = top.filled().collect();
            if filled.is_empty() || filled.len() == 1 && next.filled().any(is_column_names) {
                self.open.above.extend(filled.first().map(|title| top.saying(title)));
                rows = &rows[1..];
            }
        }
        let secret = rows[0].filled().filter(|heading| is_secret_label(heading));
        self.kept.extend(secret.map(|heading| {
            format!("The column {} is left out, as players may see what is drawn", excerpt(heading))
        }));
        for table in columns::tables(rows) {
            self.open = WrittenTable { above: take(&mut self.open.above), ..table };
            self.close();
        }
    }

    fn list(&mut self, lines: &[SourceLine], has_marks: bool) {
        let (is_numbered, mut depth) = (is_numbered(lines), 0);
        let is_tight = lines[1..].iter().any(|it| !it.apart);
        let is_stopped = |text: &str| text.ends_with(['.', '!', '?']);
        for (at, line) in lines.iter().enumerate() {
            let (row, next) = (numbered(line).filter(|_| is_numbered), lines.get(at + 1));
            let (is_marked, is_nested) = (row.is_some() || line.bullet, line.depth > depth + 2);
            // A lone sentence first, a lone line among lists or one above an indent is about them.
            let is_result = match has_marks {
                true => row.is_some() || (line.bullet && !is_numbered),
                false if at == 0 && is_stopped(&line.text) && lines.len() > 3 => {
                    lines[1..].iter().any(|it| is_stopped(&it.text))
                }
                false => {
                    lines.len() > 1
                        && !(is_tight && line.apart && next.is_none_or(|it| it.apart))
                        && next.is_none_or(|it| it.depth <= line.depth + 2)
                }
            };
            let counts_rest = |dice: TableDice| {
                // A d66 may be one die of that many sides.
                let counts = [dice.results().count(), dice.highest().into()];
                has_marks || counts.contains(&(lines.len() - at - 1))
            };
            let is_header = is_column_names(&line.text)
                || named_dice(line).is_some_and(|it| it.map_or(has_marks, counts_rest));
            let has_stops = self.open.rows.iter().rev().take(3).any(|it| is_stopped(&it.text))
                || (is_stopped(&line.text) && next.is_some());
            let wraps = |above: &str| {
                line.text.starts_with(|c: char| c.is_lowercase() || c == '(')
                    && named_dice(line).is_none()
                    || above.ends_with(',')
                    || (has_stops && !is_stopped(above))
            };
            match self.open.rows.last_mut() {
                Some(above)
                    if has_marks
                        && !is_marked
                        && (is_nested || !line.apart && wraps(&above.text)) =>
                {
                    above.text += &format!(" {}", line.text)
                }
                Some(_) if is_nested && is_marked => self.skipped.push(line.clone()),
                above if is_result && (is_marked || above.is_some() || !is_header) => {
                    if !has_marks && is_tight && line.apart && above.is_some() {
                        self.kept.push(format!(
                            "Line {} is taken as more of the table above",
                            line.number
                        ));
                    }
                    let text =
                        if has_marks { line.text.clone() } else { literal(&plain(&line.raw)) };
                    let (range, text) = row.map_or((None, text), |it| (Some(it.0), it.1));
                    self.open.rows.push(WrittenRow { line: line.number, range, text });
                    depth = line.depth;
                }
                _ => {
                    self.close();
                    if is_column_names(&line.text)
                        || line.text.split(' ').take(1).any(looks_like_die)
                    {
                        self.open.header = line.clone();
                    }
                    self.open.above.extend((!is_column_names(&line.text)).then(|| line.clone()));
                }
            }
        }
        self.close();
    }

    /// The open table is more of the one before if its numbers carry on.
    fn close(&mut self) {
        let Some(first) = self.open.rows.first().map(|it| it.range) else { return };
        let mut table = take(&mut self.open);
        let carries_on = |it: &WrittenTable| Some(first?.follows(it.rows.last()?.range?));
        match self.tables.last_mut() {
            Some(before) if carries_on(before) == Some(true) => {
                before.rows.append(&mut table.rows);
                before.fault = before.fault.take().or(table.fault);
                self.skipped.append(&mut table.above);
            }
            _ => self.tables.push(table),
        }
    }
}

/// Whether the numbers that these lines start with are rolls. In "3 goons" it is a quantity.
fn is_numbered(lines: &[SourceLine]) -> bool {
    let rows: Vec<_> = lines.iter().filter_map(numbered).collect();
    let bullets = lines.iter().filter(|it| it.bullet && it.depth <= 1).count();
    let marked = rows.iter().filter(|it| it.2).count();
    let fits = |&at: &usize| {
        rows[at].2
            || rows[at].0.from as usize == at + 1
            || (at > 0 && rows[at].0.follows(rows[at - 1].0))
    };
    let fitting = (0..rows.len()).filter(fits).count();
    rows.len() > 1
        && 2 * fitting + marked.min(1) > rows.len()
        && (rows.len() >= bullets || 2 * marked > bullets)
}

/// Text copied from a PDF has each number on a line of its own, above its result.
fn rejoined(lines: Vec<SourceLine>) -> Vec<SourceLine> {
    let is_number = |line: &SourceLine| !line.is_row() && Range::of(&line.raw).is_some();
    let pairs = lines.chunk_by(|a, b| is_number(a) && !is_number(b) && !b.is_row());
    let numbers = lines.iter().filter(|it| is_number(it)).count();
    let join = |pair: &[SourceLine]| match pair {
        [roll, result] => {
            roll.saying(format!("{}: {}", roll.raw.trim_end_matches('.'), result.raw))
        }
        _ => pair[0].clone(),
    };
    let joined: Vec<_> = pairs.map(join).collect();
    if numbers > 1 && joined.len() + numbers == lines.len() { joined } else { lines }
}

fn numbered(line: &SourceLine) -> Option<(Range, String, bool)> {
    Range::leading(
        plain(line.raw.trim_start_matches(['>', '-', '•', ' '])).trim_start_matches(['*', ' ']),
    )
    .filter(|_| line.heading.is_none())
}
