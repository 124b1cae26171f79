//! All that a phone is shown.
//!
//! Invariant: it is made from the players' view and names every field that it takes, so nothing
//! new reaches a phone by being added elsewhere. A seat's own part has only its own notes.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{
    cards::{Chance, Roll, Sheet},
    offers::{Offer, Situation},
    register::Register,
};
use crate::{
    campaign::view::{
        Asked, Author, Ticket, Tone, View,
        facts::{self, Topic},
    },
    table::{Character, Id, Name, prose},
};

/// All that a stranger is told.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Lobby {
    table: String,
    title: String,
    pub characters: Vec<Playable>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Playable {
    #[cfg_attr(test, ts(as = "String"))]
    pub id: Id,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Snapshot {
    Waiting {
        code: u16,
    },
    Seated {
        id: u64,
        /// A television has none.
        seat: Option<Seat>,
        /// It is the same for every seat, and so is written once.
        #[cfg_attr(test, ts(as = "TableView"))]
        table: Box<RawValue>,
    },
}

/// What one seat alone sees.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Seat {
    hands: Vec<Hand>,
    notes: Vec<Note>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Hand {
    sheet: Sheet,
    offers: Vec<Offer>,
    pool: Option<Pool>,
    /// The open roll waits for dice that this character may roll.
    wanted: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pool {
    summary: String,
    ready: bool,
    odds: Option<Vec<Chance>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Note {
    mine: bool,
    title: Option<String>,
    text: String,
}

/// What every seat sees.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct TableView {
    headings: Vec<String>,
    scene: Option<String>,
    aloud: Option<String>,
    handouts: Vec<Handout>,
    paused: bool,
    /// Someone has asked to rewind.
    rewind: bool,
    skipped: Option<String>,
    /// The name of whoever has the turn.
    acting: Option<String>,
    out_of_bounds: Vec<String>,
    off_screen: Vec<String>,
    facts: Vec<Topic>,
    roll: Option<Roll>,
    log: Vec<LogLine>,
    sheets: Vec<Sheet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Handout {
    title: String,
    blocks: Vec<Block>,
    /// It is on the players' screen.
    up: bool,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LogLine {
    text: String,
    #[cfg_attr(test, ts(as = "String"))]
    tone: Tone,
}

impl Lobby {
    pub fn of(table: &str, view: &View) -> Self {
        let cast = view.cast.iter().filter(|it| it.is_player() && !it.is_gone());
        let characters = cast.map(|it| Playable { id: it.id, name: it.name().to_string() });
        Self {
            table: table.into(),
            title: view.title.to_string(),
            characters: characters.collect(),
        }
    }
}

impl Seat {
    pub fn of(situation: Situation<'_>, ticket: Ticket, register: &Register) -> Self {
        let Situation { view, pools, .. } = situation;
        let pool = |who: Id| {
            let pool = pools.pool(who, view);
            let odds = pool.odds(view).map(Chance::of_forecast);
            Pool { summary: pool.summary(view), ready: pools.is_ready(who), odds }
        };
        let hand = |character: &Character| Hand {
            sheet: Sheet::of(view, character),
            offers: situation.offers(character),
            pool: pools.holders().find(|&who| who == character.id).map(pool),
            wanted: situation.may_answer(character.id),
        };
        let notes = register.notes_of(ticket.person).map(|note| Note {
            mine: note.author == Author::Player,
            title: note.title.as_ref().map(Name::to_string),
            text: note.text.to_string(),
        });
        let hands = register.characters(view, ticket).into_iter().map(hand);
        Self { hands: hands.collect(), notes: notes.collect() }
    }
}

impl TableView {
    pub fn of(view: &View, asked: Asked, roll_number: u32) -> Self {
        let handouts = view.story.handouts.iter().rev().map(|handout| Handout {
            title: handout.title.to_string(),
            blocks: prose::blocks(&handout.text).into_iter().map(Block::from).collect(),
            up: view.story.on_screen == Some(handout.page),
        });
        let log = view.log.iter().map(|line| LogLine { text: line.text.clone(), tone: line.tone });
        Self {
            headings: view.headings(),
            scene: view.scene.as_ref().map(Name::to_string),
            aloud: view.story.aloud.as_ref().map(|aloud| aloud.text.to_string()),
            handouts: handouts.collect(),
            paused: view.safety.paused,
            rewind: asked.rewind,
            skipped: facts::skipped(view)
                .or(asked.forward.then_some("Fast-forward"))
                .map(str::to_owned),
            acting: view.turn.as_ref().and_then(|turn| turn.current.clone()),
            out_of_bounds: view.safety.out_of_bounds.iter().map(Name::to_string).collect(),
            off_screen: view.safety.off_screen.iter().map(Name::to_string).collect(),
            facts: facts::topics(view, usize::MAX),
            roll: view.roll.as_ref().map(|roll| Roll::of(roll, roll_number)),
            log: log.collect(),
            sheets: facts::open_sheets(view).into_iter().map(|it| Sheet::of(view, it)).collect(),
        }
    }
}
