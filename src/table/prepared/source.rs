//! What the campaign remembers of each file of prep. These types are part of the save format.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fingerprints::Fingerprints;
use crate::table::{Id, Name, is_default, list::keyed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub id: Id,
    /// Its first top heading, or else its name.
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// Of the text that was last taken in.
    pub digest: String,
    /// What the GM has said that some of its headings are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Vec<(Name, HeadingKind)>,
    /// Shared, so that an action neither copies nor compares them.
    #[serde(serialize_with = "write_shared", deserialize_with = "read_shared")]
    pub(super) entries: Arc<Vec<Entry>>,
}

/// What one heading was over at the last import, and what it became.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub kind: HeadingKind,
    pub title: Name,
    pub thing: Id,
    pub prints: Fingerprints,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handouts: Vec<Id>,
    /// Who plays each name in a scene's cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast: Vec<(Name, Vec<Id>)>,
}

/// In the order in which they are taken in, as a scene needs its cast and its pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum HeadingKind {
    Character,
    Table,
    Page,
    Handout,
    Scene,
}

/// Where some prep has come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Its first top heading, or else its file's name. A piece that was pasted may have neither.
    pub name: Option<Name>,
    /// The name is the first of several top headings, as every file made from one template has.
    pub is_name_common: bool,
    pub path: Option<String>,
    pub digest: String,
    pub choices: Vec<(Name, HeadingKind)>,
}

keyed!(Source);

impl HeadingKind {
    pub const ALL: [Self; 5] =
        [Self::Scene, Self::Handout, Self::Page, Self::Character, Self::Table];

    pub fn word(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Table => "table",
            Self::Page => "page",
            Self::Handout => "handout",
            Self::Scene => "scene",
        }
    }
}

fn write_shared<S: Serializer>(
    entries: &Arc<Vec<Entry>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    entries.as_slice().serialize(serializer)
}

fn read_shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Vec<Entry>>, D::Error> {
    Vec::deserialize(deserializer).map(Arc::new)
}
