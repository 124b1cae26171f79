//! The roll screen, as plain data for `ui` to draw.

use crate::{
    screen::app::{
        display::{Emphasis, Forecast},
        editor::Editor,
    },
    table::Die,
};

pub struct RollDisplay {
    pub cards: [CardDisplay; 2],
    /// The card that is being typed on, and the word.
    pub focus: usize,
    pub word: Editor,
    pub is_word_unknown: bool,
    pub forecast: Option<Forecast>,
    pub advice: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardDisplay {
    pub title: String,
    /// The points that its side has to spend.
    pub purse: Option<u32>,
    /// "raises", "sets the stakes".
    pub role: String,
    /// What has been named, in order.
    pub pool: Vec<PoolPart>,
    /// Stands before the word that is being typed.
    pub question: Option<String>,
    pub tiles: Vec<TileDisplay>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PoolPart {
    pub name: String,
    /// The die, and any face that has been typed for it.
    pub die: String,
    pub state: PartState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PartState {
    #[default]
    Named,
    /// It counts only if nothing is named in its place.
    Assumed,
    /// It has to be put right before the roll.
    Wrong,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileDisplay {
    pub key: Option<char>,
    /// What it is matched by.
    pub name: String,
    pub die: String,
    /// Whose it is, or what it does.
    pub detail: String,
    pub section: String,
    pub column: Column,
    pub emphasis: Emphasis,
    /// It is the first to be folded away on a card that is short of room.
    pub is_minor: bool,
    pub is_ticked: bool,
    pub highlight: Highlight,
}

/// Where on its card a tile goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Column {
    Left,
    Right,
    #[default]
    Across,
    /// Out of sight until it is typed, behind a line with these words.
    Folded(String),
}

/// How a tile stands to the word that is being typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Highlight {
    /// No word is.
    #[default]
    Idle,
    Misses,
    Fits,
    /// Space would take it.
    Next,
}

impl PoolPart {
    pub fn new(name: impl ToString, die: impl ToString) -> Self {
        Self { name: name.to_string(), die: die.to_string(), state: PartState::Named }
    }

    pub fn words(&self) -> String {
        format!("{} {}", self.name, self.die).trim().to_owned()
    }

    /// A word that fits nothing.
    pub fn is_unknown(&self) -> bool {
        self.state == PartState::Wrong && self.die.is_empty()
    }

    /// Puts a face beside each die. Faces that are left over are wrong.
    pub fn with_faces(mut dice: Vec<Self>, faces: &[u16]) -> Vec<Self> {
        let spare = faces
            .iter()
            .skip(dice.len())
            .map(|face| Self { state: PartState::Wrong, ..Self::new("no die for", face) });
        let spare: Vec<Self> = spare.collect();
        for (place, part) in dice.iter_mut().enumerate().filter(|_| !faces.is_empty()) {
            part.die += &faces.get(place).map_or("=?".to_owned(), |face| format!("={face}"));
        }
        [dice, spare].concat()
    }
}

impl TileDisplay {
    pub fn new(section: &str, column: Column, name: impl ToString, die: Option<Die>) -> Self {
        Self {
            name: name.to_string(),
            die: die.map(|die| die.to_string()).unwrap_or_default(),
            section: section.to_owned(),
            column,
            ..Self::default()
        }
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.name, self.die).trim().to_owned()
    }
}

impl Column {
    pub fn is_folded(&self) -> bool {
        matches!(self, Self::Folded(_))
    }
}

/// "help from Abe, Cyd or Dov".
pub(crate) fn fold_line<'a>(lead: &str, names: impl Iterator<Item = &'a str>) -> String {
    match names.take(8).collect::<Vec<_>>().split_last() {
        None => format!("{lead} someone offstage"),
        Some((only, [])) => format!("{lead} {only}"),
        Some((last, rest)) => format!("{lead} {} or {last}", rest.join(", ")),
    }
}
