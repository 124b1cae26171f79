//! Focus, modes and forms: what each key means now.
//!
//! Invariant: an [`App`] does no I/O and knows only a [`View`]. It changes the campaign by returning an [`Effect`],
//! and keeps what was typed until it hears that the effect was done.

mod asking;
mod board;
mod choices;
mod deed;
mod editor;
mod follow;
mod forecast;
mod help;
mod input;
mod keys;
mod menu;
mod menus;
mod picker;
mod pool;
mod prompt;
mod risk;
mod rolling;
mod row_keys;
mod rows;
mod search;
mod tour;

use std::collections::VecDeque;

pub use asking::Asking;
pub use board::Tile;
pub use deed::Effect;
pub use editor::Editor;
pub use follow::Outcome;
pub use forecast::{Forecast, Prospect};
pub use help::Help;
pub use input::Target;
pub use keys::{Hint, key_for, reference as key_reference};
pub use menu::{Listed, Menu, Paragraph};
pub use picker::{Picked, Picker};
pub use pool::PoolBuilder;
pub use prompt::Prompt;
pub use risk::RiskBuilder;
pub use rows::{Pane, Row};
pub use search::Search;

use crate::{
    rules::{Character, Id},
    view::{Statistics, View},
};
use deed::Deed;

pub struct App {
    pub view: View,
    pub focus: Pane,
    /// The last is on top, and takes the keys.
    pub overlays: Vec<Overlay>,
    pub message: Option<Message>,
    pub banner: Option<Banner>,
    cursors: [usize; Pane::ALL.len()],
    history: Vec<String>,
    tour: Option<tour::Tour>,
    /// The effect that is out, then whatever follows if it is done.
    queue: VecDeque<Deed>,
}

#[derive(Clone)]
pub enum Overlay {
    Menu(Menu),
    Asking(Box<Asking>),
    Prompt(Prompt),
    Pool(PoolBuilder),
    Risk(RiskBuilder),
    Help(Help),
    Search(Search),
    /// `None` while they are being counted.
    Statistics(Option<Statistics>),
}

/// One line under the panes, until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Done(String),
    Refused(String),
}

/// Trouble with the campaign's files, and its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Banner {
    NotSaved(String),
    Invalid(String),
}

impl App {
    pub fn new(view: View) -> Self {
        let (overlays, message, banner, cursors, history, tour, queue) = Default::default();
        let mut app = Self {
            view,
            focus: Pane::Characters,
            overlays,
            message,
            banner,
            cursors,
            history,
            tour,
            queue,
        };
        if app.view.safety.paused {
            app.overlays.extend(menus::safety::pause(&app.view).map(Overlay::Menu));
        }
        app
    }

    /// Takes a newer view. Each cursor stays on its row, wherever that has moved to.
    pub fn show(&mut self, view: View) {
        let before = Pane::ALL
            .map(|pane| self.row_in(pane).filter(|_| pane != Pane::Log || self.cursor(pane) > 0));
        self.view = view;
        for (pane, row) in Pane::ALL.into_iter().zip(before) {
            let rows = pane.rows(&self.view);
            let place =
                rows.iter().position(|it| Some(it) == row.as_ref()).unwrap_or(self.cursor(pane));
            self.cursors[pane as usize] = place.min(rows.len().saturating_sub(1));
        }
        let view = &self.view;
        self.overlays.retain_mut(|overlay| {
            if let Overlay::Menu(menu) = overlay { menu.refresh(view) } else { true }
        });
    }

    /// A place in [`Pane::rows`].
    pub fn cursor(&self, pane: Pane) -> usize {
        self.cursors[pane as usize]
    }

    /// The character that keys are about: that of the row in focus, else the one picked in Characters.
    pub fn selected(&self) -> Option<&Character> {
        let who =
            [self.focus, Pane::Characters].into_iter().find_map(|pane| self.row_in(pane)?.who());
        self.view.cast.get(who?)
    }

    fn row_in(&self, pane: Pane) -> Option<Row> {
        pane.rows(&self.view).into_iter().nth(self.cursor(pane))
    }

    fn select(&mut self, who: Id) {
        let place = Pane::Characters.rows(&self.view).iter().position(|row| row.who() == Some(who));
        self.cursors[Pane::Characters as usize] = place.unwrap_or(self.cursor(Pane::Characters));
    }
}
