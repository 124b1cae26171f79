//! What one audience sees, and the wording of every event and refusal.
//!
//! Invariant: the table and the log that players read come from a [`Public`] or from a players'
//! [`Presenter`]. Neither starts from the GM's view.

mod cause;
mod changes;
mod controls;
pub(crate) mod digest;
mod events;
mod explanation;
mod exposure;
pub mod facts;
pub(crate) mod game;
mod gm;
mod hidden_names;
pub(crate) mod json;
mod log;
mod mending;
mod namesakes;
mod presenter;
mod public;
pub(crate) mod refusals;
pub(crate) mod roll;
mod rolls;
mod seating;
pub mod sheet;
mod stats;
mod story;
mod story_events;
mod strings;
mod terms;
mod text;
mod trackers;
pub(crate) mod wording;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use crate::games::{Figures, SheetKey};
pub use cause::{Cause, InTheWay};
pub use controls::Controls;
pub use explanation::{Explanation, because};
pub use exposure::Exposure;
pub use game::reminders;
pub use hidden_names::HiddenNames;
pub use log::{LogLine, Tone};
pub use mending::Preview;
pub use namesakes::Namesakes;
pub use presenter::{Audience, Presenter};
pub use public::{Public, PublicCast};
pub use refusals::{history_error, unsaid};
pub use roll::{Choice, DieView, Mood, Odds, RollView, SideView};
pub use rolls::{Rolls, WordedEvent, last_roll};
pub use seating::{
    Asked, Author, Gathering, Network, Person, PersonView, PrivateNote, Seating, Ticket, TypedFaces,
};
pub use stats::{PlayerStats, Statistics};
pub use story::{ClueView, Handout, Script, StoryView, Waiting};
pub use terms::Terms;
pub use wording::{capital, list, plural};

use crate::table::{
    Cast, Episode, HouseRule, HouseRules, Id, List, Name, Page, Plan, RuleSet, Ruling, Safety,
    SceneTrait, Text, Tracker, Turn,
};

/// The table as one audience sees it. Panes, completion and name matching all work from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub audience: Audience,
    pub title: Name,
    pub episode: Option<Episode>,
    pub scene: Option<Name>,
    #[serde(default)]
    pub story: StoryView,
    pub house: HouseRules,
    pub safety: Safety,
    pub rules: RuleSet,
    /// Stands before an amount. With none, points are counted in pips.
    #[serde(default)]
    /// The sign for money, which is empty in a game that could have some and has none. With `None`,
    /// points are counted in pips.
    pub currency: Option<String>,
    /// The GM's own points, in a game that has them.
    pub bank: Option<u32>,
    /// Those of the `trackers` that can be rolled, as a pool takes them.
    pub scene_traits: Vec<SceneTrait>,
    pub turn: Option<TurnView>,
    pub timed: Option<Countdown>,
    pub goal: Option<Text>,
    pub roll: Option<RollView>,
    pub cast: Cast,
    /// Each kind's are together.
    #[serde(default)]
    pub trackers: Vec<Tracker>,
    pub rulings: Vec<Ruling>,
    /// The recent log, oldest first, with a roll as one line.
    pub log: Vec<LogLine>,
    /// Where to take a seat, while the players' screen is to show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invitation: Option<String>,
    /// A seat has asked for that, and the game is paused for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asks_to_rewind: bool,
    /// It holds no secret on a shared screen, and is never written to the players' file.
    #[serde(skip)]
    pub gm_only: GmOnly,
    #[serde(skip)]
    pub controls: Controls,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnView {
    pub round: u32,
    pub fight: bool,
    pub current: Option<String>,
    pub waiting: Vec<String>,
    pub turns: BTreeMap<Id, Turn>,
}

/// Something that has to be done before its beats run out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Countdown {
    pub name: Name,
    pub beats: u16,
}

impl Countdown {
    pub fn left(&self) -> String {
        if self.beats == 0 {
            "out of time".to_owned()
        } else {
            plural(self.beats.into(), "beat left", "beats left")
        }
    }

    pub fn words(&self) -> String {
        format!("{}: {}", self.name, self.left())
    }
}

/// What only the GM has in front of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GmOnly {
    pub next_time: Option<Text>,
    /// That of the job that the team has taken.
    pub twist: Option<Text>,
    pub plans: Vec<Plan>,
    pub script: Script,
    pub pages: List<Page>,
    pub sources: List<crate::table::Source>,
    /// Only the GM's screen looks for these.
    pub changed_files: Vec<ChangedFile>,
    /// Seconds of play so far.
    pub played: u64,
    /// The campaign's own roll tables, each with its dice.
    pub tables: Vec<(Id, Name, crate::table::tables::TableDice)>,
    /// Longest wait first.
    pub spotlight: Vec<Wait>,
    pub opted_out: Vec<Id>,
}

/// A file of prep that is not as it was when it was taken in.
#[derive(Clone, Debug, PartialEq)]
pub struct ChangedFile {
    pub name: String,
    pub path: String,
    /// The GM has looked at what it would change.
    pub is_seen: bool,
}

/// How long a player has gone without the spotlight.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub player: Name,
    pub who: Id,
    pub seconds: u64,
}

impl Wait {
    pub fn words(&self) -> String {
        format!("{} min", self.seconds / 60)
    }
}

impl View {
    /// Whether the players' characters have points or money to spend.
    pub fn has_points(&self) -> bool {
        self.currency.as_deref() != Some("")
    }

    /// "3", "₡3" or "3 gp"; `None` in a game with nothing to spend.
    pub fn points(&self, amount: u32) -> Option<String> {
        let sign = self.currency.as_deref().unwrap_or_default();
        self.has_points().then(|| crate::table::money(sign, amount))
    }

    pub fn terms(&self) -> &'static Terms {
        Terms::of(self.rules)
    }

    pub fn is_public(&self) -> bool {
        self.audience == Audience::Players
    }

    pub fn shows_odds(&self) -> bool {
        !self.is_public() || !self.house.contains(&HouseRule::HIDE_ODDS)
    }

    pub fn turn_of(&self, who: Id) -> Option<Turn> {
        self.turn.as_ref()?.turns.get(&who).copied()
    }

    pub fn is_fight(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.fight)
    }

    /// One word of a name, where that is enough among this view's cast.
    pub fn short_name<'a>(&self, name: &'a str, is_player: bool) -> &'a str {
        sheet::short_name(
            name,
            is_player,
            self.cast.iter().map(|it| &**it.name()).filter(|other| *other != name),
        )
    }

    /// The campaign, episode, scene, and round and beats, as far as there are any.
    pub fn headings(&self) -> Vec<String> {
        let episode =
            self.episode.as_ref().map(|episode| format!("Ep {} {}", episode.number, episode.title));
        let round = self
            .turn
            .as_ref()
            .map(|turn| format!("{}round {}", if turn.fight { "fight, " } else { "" }, turn.round));
        let pace: Vec<String> =
            round.into_iter().chain(self.timed.as_ref().map(Countdown::words)).collect();
        let round = (!pace.is_empty()).then(|| pace.join(" · "));
        [Some(self.title.to_string()), episode, self.scene.as_ref().map(Name::to_string), round]
            .into_iter()
            .flatten()
            .collect()
    }
}
