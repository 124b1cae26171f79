//! Draws the rows that hold a grapheme whose width terminals disagree about.
//!
//! ratatui writes only the cells that changed, and trusts the terminal to move its cursor as far as
//! it would. With Hindi, half-width kana, flags or joined emoji, the rest of the row then slides,
//! and parts of old graphemes stay behind.
//!
//! Invariant: such a row is written whole, and whatever follows such a grapheme is placed by its
//! column, so a disagreement can spoil that grapheme and nothing else.

use std::io::{self, Write};

use crossterm::{
    cursor::{RestorePosition, SavePosition},
    queue,
    terminal::{DisableLineWrap, EnableLineWrap},
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::{Buffer, Cell, CellDiffOption, CellWidth},
};

#[derive(Default)]
pub(super) struct UncertainRows(Vec<(u16, Vec<Cell>)>);

impl UncertainRows {
    /// Marks the rows for ratatui to skip. That is a change in every cell, so it will write the
    /// whole of a row that is certain again in a later frame.
    pub fn take(frame: &mut Buffer) -> Self {
        let (width, mut taken) = (frame.area.width.max(1), Vec::new());
        for (y, row) in (0..).zip(frame.content.chunks_mut(width.into())) {
            if row.iter().any(|cell| cell.symbol().len() > 1 && is_uncertain(cell)) {
                taken.push((y, row.to_vec()));
                for cell in row {
                    cell.reset();
                    cell.set_diff_option(CellDiffOption::Skip);
                }
            }
        }
        Self(taken)
    }

    pub fn draw(&self, backend: &mut CrosstermBackend<impl Write>) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        // A grapheme that runs over the last column must not start a new line, or scroll.
        queue!(backend, SavePosition, DisableLineWrap)?;
        for (y, row) in &self.0 {
            draw_row(backend, *y, row)?;
        }
        queue!(backend, EnableLineWrap, RestorePosition)?;
        Backend::flush(backend)
    }
}

fn draw_row(backend: &mut CrosstermBackend<impl Write>, y: u16, row: &[Cell]) -> io::Result<()> {
    let (mut x, mut run) = (0_u16, Vec::new());
    while let Some(cell) = row.get(usize::from(x)) {
        let end = x.saturating_add(cell.cell_width().max(1));
        if is_uncertain(cell) {
            // Blanks go under it, in case the terminal gives it fewer cells.
            let mut blank = cell.clone();
            blank.set_char(' ');
            backend.draw(
                run.drain(..).chain((x..end).map(|x| (x, y, &blank))).chain([(x, y, cell)]),
            )?;
        } else {
            run.push((x, y, cell));
        }
        x = end;
    }
    // Each call starts by placing the cursor.
    backend.draw(run.into_iter())
}

/// Only single characters of the oldest scripts and symbols are as wide in every terminal.
fn is_uncertain(cell: &Cell) -> bool {
    let mut characters = cell.symbol().chars();
    let is_settled = matches!(
        characters.next(),
        Some(
            ' '..='~'
            | '®'..='˿' | '¡'..='¬' // Latin, without the soft hyphen
            | 'Ά'..='ҁ' // Greek and Cyrillic
            | '‐'..='‧' | '‰'..='›' | '₠'..='€' | '←'..='⋿' // punctuation, money, arrows, sums
            | '─'..='◯' | '✓' | '✗' // boxes, blocks and shapes
            | 'ぁ'..='ん' | 'ァ'..='ー' | '一'..='龥' | '가'..='힣'
        )
    );
    !is_settled || characters.next().is_some()
}
