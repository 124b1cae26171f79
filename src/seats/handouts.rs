//! Handouts and pictures, which a phone fetches when it needs them.
//!
//! Invariant: a handout's id is made from what players were given, so it changes when that does and
//! counts nothing of the GM's.

use serde::Serialize;

use super::register::digest;
use crate::{
    campaign::view::{self, View},
    table::{Picture, prose},
};

/// Hexadecimal digits of an id.
const ID: usize = 12;

/// Every handout that players may read, each with its id.
#[derive(Default)]
pub(super) struct Handouts(Vec<(String, view::Handout)>);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Handout {
    id: String,
    title: String,
    picture: Option<String>,
    blocks: Vec<Block>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Block {
    Heading { text: String },
    Prose { text: String },
    Code { text: String },
    Table { rows: Vec<Vec<String>>, headed: bool },
}

impl Handouts {
    pub fn of(view: &View) -> Self {
        let with_id = |handout: &view::Handout| {
            let view::Handout { title, text, picture, .. } = handout;
            let picture = picture.map(String::from);
            let mut id = digest(&[title, &*picture.unwrap_or_default(), text].join("\n"));
            id.truncate(ID);
            (id, handout.clone())
        };
        Self(view.story.handouts.iter().map(with_id).collect())
    }

    pub fn are_of(&self, view: &View) -> bool {
        self.0.iter().map(|(_, handout)| handout).eq(&view.story.handouts)
    }

    pub fn get(&self, id: &str) -> Option<Handout> {
        self.0.iter().find(|(own, _)| own == id).map(Handout::of)
    }

    pub fn on_screen(&self, view: &View) -> Option<Handout> {
        self.0.iter().find(|(_, it)| view.story.on_screen == Some(it.page)).map(Handout::of)
    }

    /// The id and the title of each of the rest, newest first.
    pub fn others(&self, view: &View) -> Vec<(String, String)> {
        let others = self.0.iter().rev().filter(|(_, it)| view.story.on_screen != Some(it.page));
        others.map(|(id, handout)| (id.clone(), handout.title.to_string())).collect()
    }

    pub fn has_picture(&self, picture: Picture) -> bool {
        self.0.iter().any(|(_, handout)| handout.picture == Some(picture))
    }
}

impl Handout {
    fn of((id, handout): &(String, view::Handout)) -> Self {
        let blocks = prose::blocks(&handout.text);
        Self {
            id: id.clone(),
            title: handout.title.to_string(),
            picture: handout.picture.map(String::from),
            blocks: blocks.into_iter().map(Block::from).collect(),
        }
    }
}

impl From<prose::Block<'_>> for Block {
    fn from(block: prose::Block<'_>) -> Self {
        match block {
            prose::Block::Heading(words) => Self::Heading { text: words.to_owned() },
            prose::Block::Prose(lines) => Self::Prose { text: lines.join("\n").trim().to_owned() },
            prose::Block::Code(lines) => Self::Code { text: lines.join("\n") },
            prose::Block::Table { rows, is_headed } => {
                let owned = |row: Vec<&str>| row.into_iter().map(str::to_owned).collect();
                Self::Table { rows: rows.into_iter().map(owned).collect(), headed: is_headed }
            }
        }
    }
}
