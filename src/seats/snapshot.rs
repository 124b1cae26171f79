//! All that a phone is shown.
//!
//! Invariant: it is made from the players' view and names every field that it takes, so nothing
//! new reaches a phone by being added elsewhere. A seat's own part has only its own notes.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{
    cards::{Chance, Roll, Sheet},
    handouts::{Handout, Handouts},
    offers::{Offer, Situation},
    register::Register,
};
use crate::{
    campaign::view::{
        Asked, Author, Ticket, Tone, View,
        facts::{self, Topic},
    },
    table::{Character, Id, Name},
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
    picture: Option<String>,
}

/// What every seat sees.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct TableView {
    headings: Vec<String>,
    scene: Option<String>,
    aloud: Option<String>,
    /// The live scene's.
    picture: Option<String>,
    /// The one that is on the players' screen.
    handout: Option<Handout>,
    /// The id and the title of each other, which a phone fetches if it is opened.
    handouts: Vec<(String, String)>,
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
            picture: note.picture.map(String::from),
        });
        let hands = register.characters(view, ticket).into_iter().map(hand);
        Self { hands: hands.collect(), notes: notes.collect() }
    }
}

impl TableView {
    pub fn of(view: &View, handouts: &Handouts, asked: Asked, roll_number: u32) -> Self {
        let log = view.log.iter().map(|line| LogLine { text: line.text.clone(), tone: line.tone });
        Self {
            headings: view.headings(),
            scene: view.scene.as_ref().map(Name::to_string),
            aloud: view.story.aloud.as_ref().map(|aloud| aloud.text.to_string()),
            picture: view.story.picture.map(String::from),
            handout: handouts.on_screen(view),
            handouts: handouts.others(view),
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
