//! Tiles to tick, each with a key of its own. Both games build a roll on one.

use crossterm::event::{KeyCode, KeyEvent};

use super::input::{arrows, plain};
use crate::rules::fold;

/// A tile as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub section: &'static str,
    pub key: Option<char>,
    pub label: String,
    pub on: bool,
}

#[derive(Clone)]
pub(super) struct Board<T> {
    pub tiles: Vec<(Tile, T)>,
    pub cursor: usize,
    /// Keys that go only to a tile that asks for them, so that they always mean the same.
    reserved: &'static str,
}

impl<T> Board<T> {
    pub fn new(reserved: &'static str) -> Self {
        Self { tiles: Vec::new(), cursor: 0, reserved }
    }

    /// Adds a tile at the end of its section, with `key` if that is free and else the likeliest letter that is.
    pub fn add(
        &mut self,
        section: &'static str,
        key: Option<char>,
        label: &str,
        value: T,
    ) -> usize {
        let is_free = |key: &char| {
            !matches!(key, 'j' | 'k') && self.tiles.iter().all(|(it, _)| it.key != Some(*key))
        };
        let name = fold(label);
        let initials = name.split(' ').filter_map(|word| word.chars().next());
        let letters =
            initials.chain(name.chars()).chain('a'..='z').filter(char::is_ascii_lowercase);
        let letters = letters
            .flat_map(|it| [it, it.to_ascii_uppercase()])
            .filter(|&it| !self.reserved.contains(it));
        let key = key.into_iter().chain(letters).find(is_free);
        let last = self.tiles.iter().rposition(|(it, _)| it.section == section);
        let place = last.map_or(self.tiles.len(), |last| last + 1);
        self.tiles
            .insert(place, (Tile { section, key, label: label.to_owned(), on: false }, value));
        place
    }

    /// Moves the cursor, or gives the tile that the key presses.
    pub fn key(&mut self, key: KeyEvent) -> Option<usize> {
        let section = self.tiles.get(self.cursor)?.0.section;
        let start_of = |place: usize| {
            self.tiles.iter().position(|(it, _)| it.section == self.tiles[place].0.section)
        };
        let moved = match arrows(key) {
            KeyCode::Left => self.cursor.checked_sub(1),
            KeyCode::Right => Some(self.cursor + 1).filter(|&place| place < self.tiles.len()),
            KeyCode::Up => start_of(self.cursor)?.checked_sub(1).and_then(start_of),
            KeyCode::Down => (self.cursor..self.tiles.len())
                .find(|&place| self.tiles[place].0.section != section),
            KeyCode::Char(' ') => return Some(self.cursor),
            _ => {
                return self
                    .tiles
                    .iter()
                    .position(|(it, _)| it.key.map(KeyCode::Char) == Some(plain(key)));
            }
        };
        self.cursor = moved.unwrap_or(self.cursor);
        None
    }

    /// Turns a tile on or off. With `alone`, it turns off the rest of its section.
    pub fn toggle(&mut self, place: usize, alone: bool) {
        let Some((Tile { section, on, .. }, _)) = self.tiles.get(place) else { return };
        let (section, on) = (*section, !*on);
        self.tiles
            .iter_mut()
            .filter(|(it, _)| alone && it.section == section)
            .for_each(|(it, _)| it.on = false);
        (self.tiles[place].0.on, self.cursor) = (on, place);
    }

    pub fn ticked(&self) -> impl Iterator<Item = &T> {
        self.tiles.iter().filter(|(it, _)| it.on).map(|(_, value)| value)
    }
}

/// Faces, or a total, typed while a roll is being built.
#[derive(Clone, Debug, Default)]
pub(super) struct Typed(pub String);

impl Typed {
    /// Room for the largest pool's faces.
    const MOST: usize = 120;

    /// True if the key was part of it. Space ticks a tile until there is a digit to follow.
    pub fn key(&mut self, key: KeyEvent, marks: &[char]) -> bool {
        match plain(key) {
            KeyCode::Backspace => drop(self.0.pop()),
            KeyCode::Char(typed) if typed.is_ascii_digit() => self.0.push(typed),
            KeyCode::Char(' ' | ',') if !self.0.is_empty() => self.0.push(' '),
            KeyCode::Char(typed) if marks.contains(&typed) && !self.0.is_empty() => {
                self.0.push(typed)
            }
            _ => return false,
        }
        self.0.truncate(Self::MOST);
        true
    }

    /// A number too large to be a face is left for the rules to refuse.
    pub fn numbers(&self) -> Vec<u16> {
        let words = self.0.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        words.map(|word| word.parse().unwrap_or(u16::MAX)).collect()
    }
}
