//! The baseline for the screen: ratatui on crossterm, with panes of fixed text and nothing behind
//! them.

use std::{
    env,
    io::{self, BufWriter},
    process::Command,
    time::Duration,
};

use anyhow::Result;
use crossterm::{
    event::{self, EnableBracketedPaste},
    execute,
    terminal::{EnterAlternateScreen, enable_raw_mode},
};
use ratatui::{
    Frame, Terminal,
    backend::CrosstermBackend,
    layout::{Constraint, Layout},
    style::Stylize,
    text::{Line, Text},
    widgets::{Block, Paragraph},
};

use crate::pty::Pty;

/// Makes this benchmark's own binary be the bare program.
pub const FLAG: &str = "--bare";

pub struct Bare {
    pub pty: Pty,
    keys: usize,
}

impl Bare {
    pub fn open() -> Result<Self> {
        Ok(Self {
            pty: Pty::open(Command::new(env::current_exe()?).arg(FLAG), |screen| {
                screen.contains(&footer(0))
            })?,
            keys: 0,
        })
    }

    pub fn key_to_frame(&mut self) -> Result<Duration> {
        self.keys += 1;
        let footer = footer(self.keys);
        self.pty.answer("x", |screen| screen.contains(&footer))
    }
}

/// Draws a frame at every key, each in one write, until it is killed.
pub fn run() -> Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?;
    for keys in 0.. {
        terminal.draw(|frame| draw(frame, keys))?;
        while !event::read()?.is_key_press() {}
    }
    Ok(())
}

fn draw(frame: &mut Frame<'_>, keys: usize) {
    let [top, bottom, foot] =
        frame.area().layout(&Layout::vertical([16, 7, 1].map(Constraint::Length)));
    let [left, right] = top.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
    for area in [left, right, bottom] {
        let line = |row| Line::from(format!("Row {row} of a pane, with some words"));
        let rows =
            (0..14).map(|row| if row == keys % 14 { line(row).reversed() } else { line(row) });
        frame.render_widget(
            Paragraph::new(rows.collect::<Text<'_>>()).block(Block::bordered().title("Pane")),
            area,
        );
    }
    frame.render_widget(footer(keys).bold(), foot);
}

fn footer(keys: usize) -> String {
    format!("Keys so far: {keys}.")
}
