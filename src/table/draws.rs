//! Drawing from roll tables, which may draw from others.
//!
//! Invariant: a draw ends, however its tables name each other. It goes only so deep, and stops as
//! soon as its text is past the limit.

use std::borrow::Cow;

use super::{
    Event, Faces, Name, Packs, Refusal, Result, RuleSet, Text, TextError, Transaction, limits,
    tables::{self, RollTable, TableDice, TableRow},
};

const TRIES: usize = 20;

/// Every table that can be drawn from. The campaign's own hide the packs' of the same name, and
/// those hide the shipped ones.
#[derive(Clone, Copy)]
pub(crate) struct Shelf<'a> {
    pub own: &'a [RollTable],
    pub packs: &'a Packs,
    pub rules: RuleSet,
}

type Found<'a> = (TableDice, Cow<'a, [TableRow]>);

pub(crate) fn draw(
    shelf: Shelf<'_>,
    tx: &mut Transaction<'_>,
    table: &Name,
    faces: Faces,
    secret: bool,
) -> Result {
    let (face, text) = shelf.throw(tx, table, faces)?;
    let mark = tx.fresh_mark(secret);
    tx.log(Event::Drew { mark, table: table.clone(), face: Some(face), text });
    Ok(())
}

/// Reads a table at a face that was rolled for something else. A face past either end of the table
/// reads the nearest row.
pub(crate) fn look_up(
    shelf: Shelf<'_>,
    tx: &mut Transaction<'_>,
    table: &Name,
    face: u16,
) -> Result {
    let ((_, rows), mut text) = (shelf.find(table).ok_or(Refusal::Gone)?, String::new());
    shelf.write_row(tx, &rows, face, 0, &mut text)?;
    let (text, mark) = (Text::new(&text)?, tx.fresh_mark(false));
    tx.log(Event::Drew { mark, table: table.clone(), face: Some(face), text });
    Ok(())
}

impl<'a> Shelf<'a> {
    /// A result that goes into something else, and is not logged by itself.
    pub fn sample(self, tx: &mut Transaction<'_>, table: &str) -> Result<Text> {
        self.throw(tx, table, None).map(|(_, text)| text)
    }

    /// A result that `suits`. In place of one that does not comes the next row that does, which
    /// rolls no more dice. Only if there is none is the table drawn from again.
    pub fn sample_suiting(
        self,
        tx: &mut Transaction<'_>,
        table: &str,
        suits: impl Fn(&str) -> bool,
    ) -> Result<Option<Text>> {
        let (_, rows) = self.find(table).ok_or(Refusal::Gone)?;
        for _ in 0..TRIES {
            let (face, drawn) = self.throw(tx, table, None)?;
            let (before, after) = rows.split_at(rows.partition_point(|row| row.from <= face));
            let plain =
                after.iter().chain(before).map(|it| &it.text).filter(|it| !it.contains('{'));
            if let Some(text) = [&drawn].into_iter().chain(plain).find(|it| suits(it)) {
                return Ok(Some(text.clone()));
            }
        }
        Ok(None)
    }

    fn throw(self, tx: &mut Transaction<'_>, name: &str, faces: Faces) -> Result<(u16, Text)> {
        let mut text = String::new();
        let face = self.write(tx, self.find(name).ok_or(Refusal::Gone)?, faces, 0, &mut text)?;
        Ok((face, Text::new(&text)?))
    }

    /// Rolls on a table, adds the result to `out`, and gives the roll.
    fn write(
        self,
        tx: &mut Transaction<'_>,
        (dice, rows): Found<'_>,
        faces: Faces,
        depth: usize,
        out: &mut String,
    ) -> Result<u16> {
        if depth > limits::DRAW_DEPTH {
            return Err(Refusal::DrawTooDeep);
        }
        let face = dice.result(&tx.throw(&dice.sides(), faces)?);
        self.write_row(tx, &rows, face, depth, out)?;
        Ok(face)
    }

    /// Adds a row to `out`, with a draw in place of each `{Name}` that is a table's.
    fn write_row(
        self,
        tx: &mut Transaction<'_>,
        rows: &[TableRow],
        face: u16,
        depth: usize,
        out: &mut String,
    ) -> Result {
        let row = rows.iter().find(|row| face <= row.to).or(rows.last()).ok_or(Refusal::Gone)?;
        for piece in row.text.split_inclusive('}') {
            match reference(piece).and_then(|(before, name)| Some((before, self.find(name)?))) {
                Some((before, table)) => {
                    out.push_str(before);
                    self.write(tx, table, None, depth + 1, out)?;
                }
                None => out.push_str(piece),
            }
            if out.len() > limits::TEXT && out.chars().count() > limits::TEXT {
                return Err(TextError::TooLong { most: limits::TEXT }.into());
            }
        }
        Ok(())
    }

    /// After a table has gone, that nothing is left drawing from its name.
    pub fn check_unneeded(self, table: &Name) -> Result {
        if self.find(table).is_some() {
            return Ok(());
        }
        let draws = |rows: &[TableRow]| {
            let pieces = rows.iter().flat_map(|row| row.text.split_inclusive('}'));
            pieces.filter_map(reference).any(|(_, name)| table.is(name))
        };
        let own = self.own.iter().filter(|it| draws(&it.rows)).map(|it| &it.name);
        let packed = self
            .packs
            .tables()
            .into_iter()
            .filter(|it| draws(&it.rows) && !self.own.iter().any(|own| own.name.is(&it.name)));
        let named = self.packs.tables_needed().into_iter().filter(|(needed, _)| needed.is(table));
        let mut users = own.chain(packed.map(|it| &it.name)).chain(named.map(|(_, by)| by));
        users
            .next()
            .map_or(Ok(()), |by| Err(Refusal::Needed { name: table.clone(), by: by.clone() }))
    }

    /// Whether the campaign or a pack has such a table.
    pub(super) fn has_own(self, name: &str) -> bool {
        self.own.iter().any(|it| it.name.is(name)) || self.packs.table(name).is_some()
    }

    pub(super) fn find(self, name: &str) -> Option<Found<'a>> {
        if let Some(own) = self.own.iter().find(|it| it.name.is(name)) {
            return Some((TableDice::of(own.dice, &own.rows), Cow::Borrowed(&own.rows)));
        }
        if let Some(table) = self.packs.table(name) {
            return Some((TableDice::of(table.die, &table.rows), Cow::Borrowed(&table.rows)));
        }
        let (_, results) = tables::shipped(self.rules).find(|(it, _)| it.is(name))?;
        let rows = tables::even_rows(results.to_vec());
        Some((TableDice::of(None, &rows), rows.into()))
    }
}

/// The text before a closing `{Name}`, and that name.
fn reference(piece: &str) -> Option<(&str, &str)> {
    let (before, name) = piece.strip_suffix('}')?.rsplit_once('{')?;
    Some((before, name.trim()))
}
