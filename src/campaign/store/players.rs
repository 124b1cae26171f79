//! `players.ron`, the only file that the players' screen opens.
//!
//! Invariant: the file is made from one [`Public`] and nothing else.

use std::{collections::HashMap, fs::File, path::Path};

use serde::Deserialize;
use serde_json::Value;

use super::{
    Disk, Error, Folder, RealDisk, Result,
    disk::{self, Access},
    format,
};
use crate::{
    campaign::view::Public,
    table::{Cast, Character, Id, clean, limits},
};

/// What the file is to hold. Sheets are most of it and seldom change, so each one's text is kept.
#[derive(Default)]
pub struct PlayersText {
    whole: String,
    cast: Cast,
    sheets: HashMap<Id, String>,
}

#[derive(Deserialize)]
struct Layout {
    table: Public,
    cast: Cast,
}

impl PlayersText {
    pub fn update(&mut self, view: &Public) {
        let table = format::compact(&view.clone().with_cast(Cast::default()));
        self.whole.clear();
        self.whole.extend(["(table:", &table, ",cast:["]);
        let is_same = |it: &Character| view.cast.shares(it) || view.cast.get(it.id) == Some(it);
        self.sheets.retain(|&id, _| self.cast.get(id).is_some_and(is_same));
        for character in view.cast.iter() {
            let sheet = self.sheets.entry(character.id);
            self.whole.extend([sheet.or_insert_with(|| format::compact(character)), ","]);
        }
        self.whole.push_str("])");
        self.cast = view.cast.clone();
    }
}

impl Folder {
    /// Fails closed: a players' file that cannot be brought up to date is withdrawn.
    pub fn write_players(&self, disk: &dyn Disk, text: &PlayersText) -> Result<()> {
        // Left alone if it is the same, so that not even its time tells of a secret action.
        if self.players_read(text) {
            return Ok(());
        }
        disk::replace(disk, &self.players(), text.whole.as_bytes(), Access::Public)
            .inspect_err(|_| self.withdraw_players(disk))
    }

    /// Removes the players' file, or failing that empties it.
    pub fn withdraw_players(&self, disk: &dyn Disk) {
        let path = disk::followed(&self.players());
        let emptied =
            |_| File::options().write(true).open(&path).and_then(|file| disk.truncate(&file, 0));
        drop(disk.remove(&path).or_else(emptied));
    }

    pub fn players_are_shown(&self, view: &Public) -> bool {
        let mut text = PlayersText::default();
        text.update(view);
        self.players_read(&text)
    }

    pub fn players_read(&self, text: &PlayersText) -> bool {
        disk::holds(&RealDisk, &self.players(), text.whole.as_bytes())
    }
}

/// The players' view from its file, which is the only one that this opens.
pub fn read_players(path: &Path) -> Result<Public> {
    let text = disk::read_text(path, limits::FILE)?;
    let Layout { table, cast } =
        format::parse(&text).map_err(|error| Error::other(path, clean(&error.code.to_string())))?;
    // Worded lines are plain strings, which nothing has cleaned if the file was edited.
    let is_fit = serde_json::to_value(&table).is_ok_and(|it| is_clean(&it));
    if is_fit {
        Ok(table.with_cast(cast))
    } else {
        Err(Error::other(path, "it holds control characters"))
    }
}

fn is_clean(value: &Value) -> bool {
    match value {
        Value::String(text) => clean(text) == *text,
        Value::Array(items) => items.iter().all(is_clean),
        Value::Object(fields) => fields.values().all(is_clean),
        Value::Null | Value::Bool(_) | Value::Number(_) => true,
    }
}
