//! One thing that the resting screen can do.

use super::component::Intent;
use crate::{campaign::view::View, command::Group};

/// Something that the screen can do, by a key or under Space.
pub(crate) struct Binding {
    pub key: Option<char>,
    pub help: &'static str,
    pub run: fn(&View) -> Intent,
    /// Where Space lists it; with none, among the program's own.
    pub group: Option<Group>,
    /// What a search of Space finds it by. With none, Space leaves it out.
    pub words: &'static str,
    /// The commands that it does the work of, which Space then leaves out.
    pub commands: &'static [&'static str],
    /// Its word in the footer, if it is listed there.
    pub hint: Option<&'static str>,
    needs_money: bool,
}

impl Binding {
    pub const fn new(help: &'static str, run: fn(&View) -> Intent) -> Self {
        Self {
            key: None,
            help,
            run,
            group: None,
            words: "",
            commands: &[],
            hint: None,
            needs_money: false,
        }
    }

    pub const fn key(self, key: char, hint: Option<&'static str>) -> Self {
        Self { key: Some(key), hint, ..self }
    }

    pub const fn under(self, group: Group, words: &'static str) -> Self {
        Self { group: Some(group), words, ..self }
    }

    pub const fn instead_of(self, commands: &'static [&'static str]) -> Self {
        Self { commands, ..self }
    }

    pub const fn of_money(self) -> Self {
        Self { needs_money: true, ..self }
    }

    /// Whether this campaign has any use for it.
    pub fn applies(&self, view: &View) -> bool {
        view.has_points() || !self.needs_money
    }

    pub const fn found_by(self, words: &'static str) -> Self {
        Self { words, ..self }
    }
}
