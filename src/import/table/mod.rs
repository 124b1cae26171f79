//! Roll tables: with columns, as lists or as plain lines, one to a file or several.
//!
//! Invariant: a table comes in whole or is left out with its fault, and costs no other.

mod columns;
mod range;

use super::*;
use crate::rules::tables::{NewTable, TableDice};
use range::{Range, WrittenRow};

/// Headings that say nothing of the table.
const COLUMNS: &str = "roll rolls dice die range number no from to min max d result results \
                       outcome entry text weight";

/// Headings over a list that tells of the file itself.
const BACK_MATTER: &str = "credits credit acknowledgements acknowledgments thanks licence license \
                           references sources changelog";

#[derive(Default)]
struct WrittenTable {
    /// The lines before it, one of which may name it.
    above: Vec<SourceLine>,
    /// What heads its rolls.
    header: SourceLine,
    /// What heads its results.
    caption: String,
    rows: Vec<WrittenRow>,
    fault: Option<Error>,
}

#[derive(Default)]
struct TableReader {
    tables: Vec<WrittenTable>,
    open: WrittenTable,
    skipped: Vec<SourceLine>,
    kept: Vec<String>,
}

pub fn read(text: &str, json: Option<Value>, fallback_name: &str) -> Result<Found> {
    let mut lines = match &json {
        Some(json) => columns::from_json(json),
        None => columns::from_csv(text)?.unwrap_or_else(|| rejoined(lines(text))),
    };
    let (folded, source) = (fold(text), Error::unread("The source of a generator or a macro"));
    let is_source = |it: &SourceLine| {
        it.within.is_none() && (it.raw == "output" || it.raw.starts_with("!import"))
    };
    match () {
        _ if json.is_some() && lines.is_empty() => {
            Err(Error::unread("JSON that is not Foundry's"))?
        }
        _ if json.is_none()
            && ["<td", "[td", "{| class", "{|\n"].iter().any(|it| folded.contains(it)) =>
        {
            Err(Error::unread("A table in the code of a web page, a wiki or a forum"))?
        }
        _ if lines.iter().any(is_source) => Err(source.clone())?,
        _ => {
            lines.retain(|it| !it.raw.starts_with('^') && it.within != Some(Enclosure::FrontMatter))
        }
    }
    let (skipped, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|it| it.within.is_some());
    let mut fault = (!skipped.is_empty()).then_some(source);
    let TableReader { tables: written, mut skipped, mut kept, .. } =
        TableReader { skipped, ..Default::default() }.read(&lines);
    if written.len() > limits::LIST {
        return Err(Error::past_limit(limits::LIST, "tables"));
    }
    let (mut tables, mut taken, is_only) = (Vec::new(), HashSet::new(), written.len() == 1);
    for mut table in written {
        let above = &mut table.above;
        let is_title = |it: &SourceLine| !it.text.trim_start_matches("Table:").contains(": ");
        let is_plain = |it: &SourceLine| {
            is_title(it) && !it.bullet && (is_name_like(&it.text) || named_die(it).is_some())
        };
        let chosen = (above.iter().rposition(|it| it.heading.is_some() && is_title(it)))
            .or(above.iter().position(|it| it.heading.is_some()))
            .or(above.iter().rposition(|it| it.apart && is_plain(it)))
            .or(above.iter().position(is_plain));
        let chosen = chosen.map(|at| above.remove(at)).unwrap_or_default();
        skipped.append(above);
        // For its only table, the file has a better name than one word.
        let caption = Some(&table.caption).filter(|it| {
            !is_column_names(it) && !it.contains('·') && (!is_only || it.contains(' '))
        });
        let name = title(&chosen.text)
            .or(caption.and_then(|it| title(it)))
            .or(Name::new(fallback_name).ok());
        let name = name.unwrap_or(Name::fixed("Table")).numbered(|it| taken.contains(&fold(it)));
        let die = named_die(&table.header).or(named_die(&chosen)).transpose();
        let is_unnumbered =
            matches!(die, Ok(None)) && table.rows.iter().all(|it| it.range.is_none());
        if is_unnumbered && !is_only && is_among(&fold(&name), BACK_MATTER) {
            kept.push(format!("The list {name} is left out. If it is a table, number its results"));
            continue;
        }
        if is_unnumbered && table.rows.iter().all(|it| is_labelled_list(&it.text)) {
            kept.push(format!(
                "In {name}, each line is taken as one result. If each is a table, make its name a \
                 heading, with a result to a line"
            ));
        }
        match table.fault.map_or(die, Err).and_then(|die| range::rows(table.rows, die)) {
            Ok((dice, rows)) => {
                taken.insert(fold(&name));
                tables.push(NewTable { name, dice, rows });
            }
            Err(error) => {
                kept.push(format!("The table {name} is left out. {error}"));
                fault = Some(error);
            }
        }
    }
    if tables.iter().all(|it| it.rows.len() < 2) {
        return Err(fault.unwrap_or(Error::new(
            "Found no roll table; give two or more results, one to a line",
        )));
    }
    skipped.sort_by_key(|it| it.number);
    kept.extend(skipped.iter().map(|it| it.left_out("no result")));
    Ok(Found { preview: preview::tables(&tables), action: Action::Tables(tables), kept })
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
                for table in columns::tables(run) {
                    self.open = WrittenTable { above: take(&mut self.open.above), ..table };
                    self.close();
                }
            } else {
                self.list(run, has_marks);
            }
        }
        self.skipped.append(&mut self.open.above);
        self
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
            let counts_rest = |(_, dice): (usize, TableDice)| {
                // A d66 may be one die of that many sides.
                let counts = [dice.results().count(), dice.highest().into()];
                has_marks || counts.contains(&(lines.len() - at - 1))
            };
            let is_header = is_column_names(&line.text)
                || named_die(line).is_some_and(|it| it.map_or(has_marks, counts_rest));
            let has_stops = self.open.rows.iter().rev().take(3).any(|it| is_stopped(&it.text))
                || (is_stopped(&line.text) && next.is_some());
            let wraps = |above: &str| {
                line.text.starts_with(|c: char| c.is_lowercase() || c == '(')
                    && named_die(line).is_none()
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

/// "Weather: dust, rain, fog".
fn is_labelled_list(text: &str) -> bool {
    split_head(text).is_some_and(|(label, list)| is_name_like(label) && list.contains([',', ';']))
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

fn is_column_names(text: &str) -> bool {
    let words = words(text);
    text == "#"
        || (!words.is_empty() && words.iter().all(|it| is_among(it, COLUMNS) || looks_like_die(it)))
}

/// The line, and the dice that it names.
fn named_die(header: &SourceLine) -> Option<Result<(usize, TableDice)>> {
    let word = words(&header.text).into_iter().find(|it| looks_like_die(it))?;
    let dice = match word.split_once('d')? {
        ("" | "1", sides) if sides != "66" => {
            Some(TableDice::Sum { count: 1, sides: sides.parse().ok()? })
        }
        _ => TableDice::parse(&word),
    };
    let cause = format!("a table cannot be rolled with {word}; use one die, 2d6, 3d6 or d66");
    Some(dice.map(|it| (header.number, it)).ok_or(Error::at(header.number, cause)))
}

/// "Weather (d6):" is the table Weather.
fn title(text: &str) -> Option<Name> {
    let is_die = |word: &&str| looks_like_die(word.trim_matches(|c| "()[]:".contains(c)));
    let words: Vec<&str> = text.split(' ').filter(|it| !is_die(it) && *it != "Table:").collect();
    Name::new(words.join(" ").trim_matches(|c| " :|-–—".contains(c))).ok()
}
