//! What the app shows, as plain data for `ui` to draw.

use std::{cell::RefCell, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::TextArea;

use super::{editor::Editor, roll::display::RollDisplay};
use crate::{
    campaign::view::{LogLine, Statistics},
    table::{
        clean,
        odds::{Chance, Distribution},
    },
};

pub enum Display {
    List(Box<List>),
    Roll(Box<RollDisplay>),
    Help {
        tabs: Vec<(&'static str, bool)>,
        paragraphs: Vec<Paragraph>,
        top: usize,
        query: Option<Editor>,
    },
    Search {
        title: String,
        lines: Vec<LogLine>,
        cursor: usize,
        query: Editor,
    },
    /// `None` while they are being counted.
    Statistics(Option<Statistics>),
    Text {
        title: String,
        area: SharedText,
    },
}

/// Shared and not copied, as it learns its width and how far it has scrolled by being drawn.
pub type SharedText = Rc<RefCell<TextArea<'static>>>;

/// A box with text, a list and a line to type on. Menus, forms and the prompt are each one.
#[derive(Clone, Default)]
pub struct List {
    pub title: String,
    pub intro: Vec<Paragraph>,
    /// The first row of the intro that is in sight.
    pub top: usize,
    pub items: Vec<ListItem>,
    pub cursor: Option<usize>,
    pub layout: ListLayout,
    /// A line under the items.
    pub note: Option<String>,
    pub forecast: Option<Forecast>,
    pub editor: Option<(String, Editor)>,
    /// How its switch stands, if what it makes may be secret.
    pub is_secret: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ListLayout {
    #[default]
    Rows,
    /// A few rows, so that most of the table stays in sight.
    Short,
    /// Nothing behind it shows.
    Covering,
    /// Laid out as a character's sheet is.
    Sheet,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListItem {
    pub key: Option<char>,
    pub section: String,
    pub label: String,
    pub detail: String,
    pub shape: Shape,
    pub emphasis: Emphasis,
    /// Whether it is ticked, if it can be.
    pub tick: Option<bool>,
}

/// How an item sits among the others of its section, on a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// On a row of its own, with its detail.
    #[default]
    Row,
    /// In columns, with its detail at the right.
    Column,
    /// Beside the others, for as many as fit.
    Chip,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    Plain,
    /// Seldom wanted, and the first to give way when there is little room.
    Faint,
    Secret,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Heading(String),
    Text(String),
    /// A term, and what it means.
    Definition(String, String),
    /// What players will read, with what is kept back from them in its place.
    Shown(Vec<crate::table::prose::Run>),
}

impl Paragraph {
    /// One for each line. A space keeps a blank line from being dropped.
    pub fn lines(text: &str) -> Vec<Self> {
        text.lines()
            .map(|line| Self::Text(if line.is_empty() { " " } else { line }.into()))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Forecast {
    Contest(Prospect),
    /// The three ways that one roll can go, the worst first; then what may come with any.
    Bands(Vec<(String, Chance)>),
}

/// One side's chances.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub name: String,
    /// `None` while the other side has no dice.
    pub win: Option<Chance>,
    pub figures: Vec<(&'static str, Chance)>,
    pub totals: Distribution,
}

/// A key and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub key: String,
    pub label: String,
    /// What a click on it presses.
    pub presses: Vec<KeyEvent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    /// With their points and what ails them, a row each.
    Characters,
    Scene,
    /// The open roll, whose rows are its choices.
    Roll,
    Log,
}

/// What is under the mouse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Pane(Pane),
    Row(Pane, usize),
    /// An item, tile or tab of the top component.
    Item(usize),
    Keys(Vec<KeyEvent>),
}

/// Trouble with the campaign's files, and its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Banner {
    NotSaved { cause: String, has_spare: bool },
    Invalid(String),
    OtherCopy,
    ConflictCopy(String),
}

impl Emphasis {
    pub fn is_faint(self) -> bool {
        self == Self::Faint
    }
}

impl ListItem {
    pub fn new(key: impl Into<Option<char>>, label: impl Into<String>) -> Self {
        Self { key: key.into(), label: label.into(), ..Self::default() }
    }
}

impl Hint {
    pub fn new(key: char, label: impl Into<String>) -> Self {
        match key {
            '\n' => Self::named("Enter", KeyCode::Enter, label),
            '\t' => Self::named("Tab", KeyCode::Tab, label),
            ' ' => Self::named("Space", KeyCode::Char(' '), label),
            other => Self::named(&clean(&other.to_string()), KeyCode::Char(other), label),
        }
    }

    /// `name` may stand for several keys, of which a click presses `code`.
    pub fn named(name: &str, code: KeyCode, label: impl Into<String>) -> Self {
        Self { key: name.to_owned(), label: label.into(), presses: vec![code.into()] }
    }

    pub fn control(key: char, label: &str) -> Self {
        let presses = vec![KeyEvent::new(KeyCode::Char(key), KeyModifiers::CONTROL)];
        Self { key: format!("^{}", key.to_ascii_uppercase()), label: label.to_owned(), presses }
    }

    /// For typing, which no click can stand in for.
    pub fn typing(name: &str, label: &str) -> Self {
        Self { key: name.to_owned(), label: label.to_owned(), presses: Vec::new() }
    }
}
