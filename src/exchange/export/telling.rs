//! The pieces that a story is told in, from a game's sentence for one event to the recap's blocks.

use crate::{
    campaign::view::WordedEvent,
    table::{Id, Picture},
};

/// One thing that happened, and what came of it.
#[derive(Default)]
pub struct Beat {
    pub sentences: Vec<Sentence>,
    pub secret: bool,
    /// The story turns on it, so even a brief telling has it.
    pub is_key: bool,
    /// It is a clue, which the players will need again.
    pub is_clue: bool,
    /// It tells of a roll in which nobody died.
    pub is_only_dice: bool,
    /// Those who come into view here. Whoever is new to the story is introduced in its place.
    pub entrants: Vec<Entrant>,
}

pub struct Sentence {
    pub text: String,
    /// The table will remember it.
    pub is_moment: bool,
}

/// What the recap makes of an event.
pub enum Telling {
    Beat(String),
    /// The roll as it finally stood, which is told the first time only.
    Roll(Sentence),
    /// Goes with the roll that it comes of, if there is one.
    Consequence(String),
    /// The same, though it may be paid before the dice fall.
    Sequel(String),
    /// A beat that the draw in its entry completes.
    Aftermath(String),
    /// Something on a character's sheet is put to use.
    Ability(Id, String),
    /// A beat, unless an ability has made it or it has just been told.
    Gain(String),
    /// What the scene is like.
    Setting(Id, String),
    AsLogged,
    Nothing,
}

/// An event where it stands in its scene.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub worded: &'a WordedEvent,
    /// The whole of the roll that it is part of, if any.
    pub roll: &'a [&'a WordedEvent],
    pub earlier: &'a [WordedEvent],
    pub later: &'a [WordedEvent],
}

impl Beat {
    pub fn new(text: String) -> Self {
        Self { sentences: vec![Sentence::new(text, false)], ..Self::default() }
    }

    pub fn text(&self) -> String {
        self.sentences.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

impl Sentence {
    pub fn new(text: String, is_moment: bool) -> Self {
        let stop = if text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?', '…']) {
            ""
        } else {
            "."
        };
        Self { text: text.replace('\n', " ") + stop, is_moment }
    }
}

pub enum Block {
    Episode(String),
    Scene(String),
    /// A remark in the recap's own voice, such as what a scene is like.
    Aside(String),
    /// The table's own words.
    Note {
        text: String,
        secret: bool,
    },
    /// What the GM read out.
    Aloud {
        text: String,
        secret: bool,
    },
    Handout {
        title: String,
        text: String,
        secret: bool,
    },
    Picture {
        picture: Picture,
        secret: bool,
    },
    Beats(Vec<Beat>),
}

#[derive(Clone, Copy)]
pub enum Entrant {
    /// A new player's character.
    Recruit(Id),
    Met(Id),
}
