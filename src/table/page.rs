//! A page of the notebook, and what players have been shown of it.

use serde::{Deserialize, Serialize};

use super::{
    Attachment, Id, Name, Picture, Text, is_default,
    list::keyed,
    prose::{self, Medium},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub id: Id,
    pub title: Name,
    /// Where it is filed, such as Places.
    #[serde(default, skip_serializing_if = "is_default")]
    pub section: Option<Name>,
    /// Markdown.
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Attachment>,
    #[serde(default, skip_serializing_if = "is_default")]
    /// It may be a picture alone.
    pub shown: Option<Disclosure<Option<Text>>>,
}

impl Page {
    /// Among pages of one title, the least is the one that is meant: the live scene's, then one
    /// that has not been handed out, then the newest.
    pub fn rank(&self, of_scene: &[Id]) -> impl Ord + use<> {
        (!of_scene.contains(&self.id), self.shown.is_some(), std::cmp::Reverse(self.id))
    }
}

/// Words that players were given. Hiding or striking their line of the log takes them back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disclosure<Words = Text> {
    pub line: Id,
    pub text: Words,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
    /// What they know a page as, if that is not its title.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Name>,
}

impl Disclosure {
    /// Whether it is what showing this Markdown would give.
    pub fn is_of(&self, markdown: &str, medium: Medium) -> bool {
        prose::for_players(markdown, medium).as_ref() == Some(&self.text)
    }
}

keyed!(Page);
