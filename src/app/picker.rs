//! Choosing a campaign, before there is a table to show.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    Editor, Hint, Listed,
    input::{arrows, control, moved, number, plain},
};
use crate::{
    command::ParseError,
    rules::{Name, RuleSet},
};

pub struct Picker {
    pub cursor: usize,
    /// The title of a new campaign, while it is being typed.
    pub naming: Option<(RuleSet, Editor)>,
    pub message: Option<String>,
    pub is_first_run: bool,
    rows: Vec<(Listed, Pick)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picked {
    /// A place in the list that the picker was given.
    Open(usize),
    New(Name, RuleSet),
    Sample {
        rules: RuleSet,
        tour: bool,
    },
    Suspend,
    Quit,
}

#[derive(Clone)]
enum Pick {
    Now(Picked),
    Name(RuleSet),
}

impl Picker {
    /// Each campaign's title and when it was played, the most recent first.
    pub fn new(campaigns: Vec<(Name, String)>) -> Self {
        let is_first_run = campaigns.is_empty();
        let row = |key, section, label: &str, detail: &str, pick| {
            (Listed { key, section, label: label.to_owned(), detail: detail.to_owned() }, pick)
        };
        let open = campaigns.iter().enumerate();
        let mut rows: Vec<_> = open
            .map(|(place, (title, when))| {
                row(number(place), "Continue", title, when, Pick::Now(Picked::Open(place)))
            })
            .collect();
        let sample = |rules, tour| Pick::Now(Picked::Sample { rules, tour });
        let mut starts = [
            row(Some('n'), "New", "A Firefly campaign", "", Pick::Name(RuleSet::Firefly)),
            row(Some('N'), "New", "A 2400 campaign", "", Pick::Name(RuleSet::Xx24)),
            row(
                Some('s'),
                "Sample",
                "Firefly",
                "a crew, a ship and a scene, ready to play",
                sample(RuleSet::Firefly, false),
            ),
            row(
                Some('S'),
                "Sample",
                "2400",
                "a team, a goal and a scene, ready to play",
                sample(RuleSet::Xx24, false),
            ),
            row(
                Some('t'),
                "Tour",
                "Firefly",
                "one guided roll in the sample",
                sample(RuleSet::Firefly, true),
            ),
            row(
                Some('T'),
                "Tour",
                "2400",
                "one guided roll in the sample",
                sample(RuleSet::Xx24, true),
            ),
        ];
        if is_first_run {
            starts.reverse();
            starts.chunks_mut(2).for_each(<[_]>::reverse);
        }
        rows.extend(starts);
        Self { cursor: 0, naming: None, message: None, is_first_run, rows }
    }

    pub fn listed(&self) -> Vec<Listed> {
        self.rows.iter().map(|(listed, _)| listed.clone()).collect()
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self.naming {
            Some(_) => Hint::all([("Enter", "make it"), ("Esc", "back")]),
            None => Hint::all([("Enter", "choose"), ("↑↓", "move"), ("q", "quit")]),
        }
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Picked> {
        self.message = None;
        match (&mut self.naming, plain(key)) {
            _ if control(key) == Some('c') => return Some(Picked::Quit),
            _ if control(key) == Some('z') => return Some(Picked::Suspend),
            (Some(_), KeyCode::Esc) => self.naming = None,
            (Some((rules, title)), KeyCode::Enter) => match Name::new(title.text()) {
                Ok(title) => return Some(Picked::New(title, *rules)),
                Err(error) => self.message = Some(ParseError::from(error).0),
            },
            (Some((_, title)), _) => drop(title.key(key)),
            (None, KeyCode::Char('q')) => return Some(Picked::Quit),
            (None, KeyCode::Enter) => return self.pick(self.cursor),
            (None, typed) => match moved(self.cursor, self.rows.len(), arrows(key)) {
                Some(place) => self.cursor = place,
                None => {
                    return self.pick(
                        self.rows
                            .iter()
                            .position(|(it, _)| it.key.map(KeyCode::Char) == Some(typed))?,
                    );
                }
            },
        }
        None
    }

    pub fn paste(&mut self, text: &str) {
        self.message = self.naming.as_mut().and_then(|(_, title)| title.insert(text, false).err());
    }

    /// A click selects, and a click on what is selected takes it.
    pub fn click(&mut self, place: usize) -> Option<Picked> {
        if std::mem::replace(&mut self.cursor, place) == place { self.pick(place) } else { None }
    }

    fn pick(&mut self, place: usize) -> Option<Picked> {
        match self.rows.get(place)?.1.clone() {
            Pick::Now(picked) => return Some(picked),
            Pick::Name(rules) => self.naming = Some((rules, Editor::default())),
        }
        None
    }
}
