//! The games themselves: an action and a source of dice give a new campaign and its events, or a
//! typed refusal.
//!
//! Invariant: nothing here touches a file, the clock or a terminal, and every campaign that
//! [`apply`] returns passes [`Campaign::validate`], so whatever is saved can be loaded.

mod action;
mod campaign;
mod character;
mod counters;
pub(crate) mod die;
pub(crate) mod draws;
mod event;
pub mod form;
pub(crate) mod game;
mod house;
pub(crate) mod jobs;
pub mod lexer;
pub mod limits;
mod links;
mod list;
pub(crate) mod member;
pub(crate) mod moves;
mod numbers;
pub mod odds;
pub mod pack;
mod pages;
mod pictures;
mod plans;
mod prepared;
pub mod prose;
mod refusal;
mod reopening;
mod roster;
mod scenes;
mod seat;
mod secrets;
mod story;
pub mod tables;
mod tally;
mod text;
mod tools;
mod trackers;
pub(crate) mod validate;

pub use crate::games::{GameAction, GameRefusal, GameState, RuleSet, SceneState, Stats};
pub use action::{Action, Amount, CounterDraft, Draft, Heading, Review};
pub use campaign::{
    Boundary, Campaign, Clock, Episode, Ruling, Safety, SceneTrait, Spotlight, Story,
};
pub use character::{Cast, Character, Departed, Presence, Profile, Role, Status, Turn, Who};
pub use counters::{Count, Counter};
pub use die::{AnyDie, Dice, Die, FaceUse, Faces, Step, read_faces};
pub(crate) use event::game_event;
pub use event::{Edit, Event, Luck, RollPhase};
pub use house::{HouseRule, HouseRules};
pub use jobs::JobOffer;
pub use list::{Holder, Id, Keyed, List};
pub use moves::{Move, MoveKind, Part, PartKind, ask_faces, parse_faces};
pub use numbers::{Numbers, PlayerNumber};
pub use pack::{Pack, PackInUse, Packs};
pub use pages::{Disclosure, Page, PageDraft};
pub use pictures::{Attachment, Picture, PictureFormat, ShownPicture};
pub use plans::{Clue, Entrance, Plan, PlannedClock, PlannedTrait, Prep, TimedAction};
pub(crate) use prepared::Merge;
pub use prepared::{
    Casting, Embedded, Fate, HeadingKind, Origin, PrepChange, PrepPart, Prepared, SceneDraft,
    Source, digest,
};
pub use refusal::{Refusal, Result};
pub use reopening::Reopened;
pub use scenes::{Destination, Place, WaitingScene};
pub(crate) use secrets::hide_scene_trait;
pub use secrets::{Amendment, Mark, Renames};
pub use story::StoryEvent;
pub use tally::{Override, Reading, Tally};
pub use text::{Name, Text, TextError, clean, fold, spelling, with_article};
pub(crate) use trackers::Tracked;
pub use trackers::{Gauge, Tracker, TrackerKind};
pub use validate::ValidationError;

/// What an action needs besides the campaign.
pub struct Context<'a> {
    pub dice: &'a mut dyn Dice,
    /// The lowest id that has never been handed out, undone actions included.
    pub next_id: u32,
    /// Seconds of play so far.
    pub played: u64,
}

/// What an accepted action leaves behind.
#[derive(Debug)]
pub struct Outcome {
    pub campaign: Campaign,
    pub events: Vec<Event>,
    pub next_id: u32,
}

/// Plays one action on a copy of the campaign.
pub fn apply(before: &Campaign, action: Action, context: Context<'_>) -> Result<Outcome> {
    let mut campaign = before.clone();
    let mut tx = Transaction {
        dice: context.dice,
        next_id: context.next_id.max(before.next_id()),
        played: context.played,
        events: Vec::new(),
    };
    // A hand edit or a revert can leave the saved numbers stale. Keep those that the screen has
    // shown.
    campaign.numbers = before.current_numbers();
    action.play(&mut campaign, &mut tx)?;
    reopening::finish(before, &mut campaign, &tx.events)?;
    before.rules().game().follow_up(before, &mut campaign, &mut tx)?;
    pack::follow(before, &mut campaign, &mut tx);
    scenes::announce_fetched(before, &mut campaign, &mut tx)?;
    scenes::end_deserted(&mut campaign, &mut tx)?;
    campaign.story.handout = campaign.handout().map(|page| page.id);
    if tx.events.iter().any(|event| matches!(event, Event::Episode { .. })) {
        campaign.free_numbers();
    }
    campaign.numbers = campaign.current_numbers();
    campaign.note_renames(&tx.events);
    links::follow_renames(&mut campaign, &tx.events);
    // A player's wait for the spotlight starts when they arrive.
    let arrivals = tx.events.iter().filter_map(Event::arrival).filter(|_| context.played > 0);
    for who in tx.events.iter().flat_map(Event::featured).chain(arrivals) {
        if campaign.characters.get(who).is_some_and(Character::is_player) {
            campaign.spotlight.last.insert(who, context.played);
        }
    }
    campaign.validate_after(before).map_err(Refusal::Invalid)?;
    Ok(Outcome { campaign, events: tx.events, next_id: tx.next_id })
}

/// One action in progress: its dice, its fresh ids and what has happened so far.
pub(crate) struct Transaction<'a> {
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) next_id: u32,
    pub(crate) played: u64,
    pub(crate) events: Vec<Event>,
}

impl Transaction<'_> {
    pub(crate) fn log(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    pub(crate) fn fresh_id(&mut self) -> Id {
        let id = Id(self.next_id);
        self.next_id = self.next_id.saturating_add(1);
        id
    }

    fn fresh_mark(&mut self, secret: bool) -> Mark {
        Mark { id: self.fresh_id(), secret }
    }

    /// The faces of dice with these numbers of sides: the real ones if given, else the program's.
    pub(crate) fn throw(&mut self, sides: &[u16], real: Faces) -> Result<Vec<u16>> {
        match real {
            Some(faces) => die::read_faces(sides, faces),
            None => Ok(sides.iter().map(|&sides| self.dice.roll(sides)).collect()),
        }
    }

    pub(crate) fn throw_one(&mut self, sides: u16, real: Faces) -> Result<u16> {
        Ok(self.throw(&[sides], real)?[0])
    }

    /// One of `items`, at random. There must be one.
    pub(crate) fn pick<'t, T>(&mut self, items: &'t [T]) -> &'t T {
        &items[usize::from(self.dice.roll(items.len() as u16)) - 1]
    }
}

/// Keeps saved files short: a field at its default is left out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
