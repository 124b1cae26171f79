//! What a file of prep holds, and what taking it in does to each thing.

use super::{HeadingKind, Origin};
use crate::table::{
    Attachment, Die, Draft, Entrance, Name, Picture, PlannedClock, PlannedPool, PlannedTrait, Text,
    TimedAction, tables::NewTable,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Prepared {
    pub origin: Origin,
    pub parts: Vec<PrepPart>,
    /// Those of its parts, each with the path of its file.
    pub pictures: Vec<(Picture, String)>,
}

/// What one heading of the file is over.
#[derive(Clone, Debug, PartialEq)]
pub enum PrepPart {
    /// A GM character, and how many there are of them.
    Character(Box<Draft>, usize),
    Table(NewTable),
    Page {
        title: Name,
        section: Option<Name>,
        text: Text,
        picture: Embedded,
    },
    Scene(Box<SceneDraft>),
}

impl PrepPart {
    pub fn title(&self) -> &Name {
        match self {
            Self::Character(draft, _) => &draft.profile.name,
            Self::Table(table) => &table.name,
            Self::Page { title, .. } => title,
            Self::Scene(scene) => &scene.title,
        }
    }

    /// A handout is a page like any other once it is in.
    pub fn kind(&self) -> HeadingKind {
        match self {
            Self::Character(..) => HeadingKind::Character,
            Self::Table(_) => HeadingKind::Table,
            Self::Page { .. } => HeadingKind::Page,
            Self::Scene(_) => HeadingKind::Scene,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneDraft {
    pub title: Name,
    pub act: Option<Name>,
    pub aloud: Option<Text>,
    pub text: Option<Text>,
    pub picture: Embedded,
    pub clues: Vec<Text>,
    pub traits: Vec<PlannedTrait>,
    pub clocks: Vec<PlannedClock>,
    pub pools: Vec<PlannedPool>,
    pub timed: Option<TimedAction>,
    /// Titles of pages.
    pub handouts: Vec<Name>,
    pub cast: Vec<Casting>,
}

impl SceneDraft {
    pub fn new(title: Name) -> Self {
        let (act, aloud, text, clues, traits, clocks, timed, handouts, cast) = Default::default();
        let (picture, pools) = (Embedded::Nothing, Vec::new());
        Self {
            title,
            act,
            aloud,
            text,
            picture,
            clues,
            traits,
            clocks,
            pools,
            timed,
            handouts,
            cast,
        }
    }
}

/// Someone in a scene's cast, who is made if there is nobody of that name.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Casting {
    pub name: Name,
    /// An extra's.
    pub die: Option<Die>,
    pub count: usize,
    pub entrance: Entrance,
}

/// What an import does about one heading, of the file as it is or as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct PrepChange {
    pub kind: HeadingKind,
    pub title: Name,
    pub fate: Fate,
    /// What it adds to a scene that is running, where that appears only at its next start.
    pub waiting: Vec<Name>,
}

impl PrepChange {
    pub(super) fn new(kind: HeadingKind, title: &Name, fate: Fate) -> Self {
        Self { kind, title: title.clone(), fate, waiting: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    New,
    /// It is new, and goes by this name as its own is taken.
    Numbered(Name),
    Unchanged,
    Changed,
    /// It was changed at the table too, and has the words of both.
    Merged,
    /// The file used to call it this.
    Renamed(Name),
    /// It has left the file.
    Removed,
    /// It has left the file, but has been played or changed at the table.
    Kept,
    /// It was removed at the table, and stays so.
    LeftOut,
    /// It is from the file at this path, which has the same top heading but is another file.
    OtherFile(String),
}

/// The picture under one heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Embedded {
    #[default]
    Nothing,
    /// Its file could not be read, so whatever an earlier import found is kept.
    Unread,
    Found(Attachment),
}

impl Embedded {
    pub fn found(&self) -> Option<&Attachment> {
        if let Self::Found(attachment) = self { Some(attachment) } else { None }
    }
}
