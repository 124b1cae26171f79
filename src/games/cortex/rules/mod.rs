//! The Cortex engine, which plays whatever [`Rulebook`] a campaign has.
//!
//! Invariant: points are unsigned, and every spend goes through [`Play::spend`], which refuses an
//! empty purse.

mod access;
mod action;
mod boost;
mod contest;
mod corrections;
mod downtime;
mod event;
mod firefly;
mod game;
pub mod house;
mod moves;
mod odds;
pub mod pack;
mod players;
mod pool;
mod position;
mod refusal;
mod roll;
mod rulebook;
mod scene;
mod settlement;
mod sheet;
mod sheet_edits;
mod spends;
mod stats;
mod timed;
mod trigger;
mod turns;

pub use action::{Action, Addition, DiceInput, SheetKey};
pub use boost::{Boost, DieChange, Duration, Modifier, Source, UnnamedDie};
pub use contest::{Call, Contest, HighStakes, Recovery, Score, Shown, Side, Stance};
pub use event::{Cause, Event};
pub use firefly::{FireflySet, Growth, creation, standard_spelling};
pub use odds::{ContestOdds, PoolOdds};
pub use pool::{DieLabel, DieSource, Pool, PoolDie, PoolItem};
pub use position::Position;
pub use refusal::Refusal;
pub use rulebook::{Edition, Effects, OTHER_TRAITS, Rulebook, TraitSet, singular};
pub use scene::Setting;
pub use settlement::RecoveryResult;
pub use sheet::{Asset, Complication, GuideEntry, Sheet, Standing, Trait};
pub use trigger::{
    Answers, Clause, Consequence, Definition, Holding, HoldingKind, Inquiry, Missing, Operation,
    Piece, Reading, Reroll, Size, Slot, Target, Timing, Traits, Trigger, TriggerUse, Way, Which,
    phrase, triggers,
};
pub use turns::{Exchange, TurnOrder};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::table::{
    Amount, Cast, FaceUse, HouseRule, HouseRules, Id, List, Packs, Result, SceneTrait, Stats,
    Status, TimedAction, Transaction, Turn, Who, is_default, limits,
    validate::{Check, at_most, known, unique},
};

/// What a Cortex campaign holds besides its characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub bank: u32,
    pub traits: List<SceneTrait>,
    pub roll: Option<Contest>,
    pub turn: Option<TurnOrder>,
    /// The difficulty and the scene traits that the GM last rolled in this scene.
    #[serde(skip_serializing_if = "is_default")]
    pub last_stakes: Vec<PoolDie>,
    /// The stakes of the scene's last settled roll, ready to be set again.
    #[serde(skip_serializing_if = "is_default")]
    pub last_raised: Option<Contest>,
    #[serde(skip_serializing_if = "is_default")]
    pub timed: Option<TimedAction>,
    #[serde(skip_serializing_if = "is_default")]
    pub packs: Packs,
}

impl Table {
    pub(crate) fn rules(&self) -> crate::table::RuleSet {
        crate::table::RuleSet::Firefly
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        Edition::Plus.rulebook()
    }

    /// One that is played by the same rules, with nothing on it.
    pub fn bare(&self) -> Self {
        Self { packs: self.packs.clone(), ..Self::default() }
    }

    pub(crate) fn validate(&self, cast: &Cast) -> Check {
        at_most(self.bank as usize, limits::POINTS as usize, "bank")?;
        at_most(self.traits.len(), limits::LIST, "traits")?;
        unique(self.traits.iter().map(|it| &it.name), "name: ")?;
        self.timed
            .iter()
            .try_for_each(|it| at_most(it.beats.into(), limits::BEATS.into(), "beats"))?;
        self.last_raised
            .iter()
            .flat_map(Contest::sides)
            .try_for_each(|(_, side)| side.validate())?;
        self.roll.iter().try_for_each(|contest| contest.validate(cast))?;
        self.turn.iter().try_for_each(|order| known(cast, order.ids()))
    }
}

/// One action in progress on a Cortex table.
pub(crate) struct Play<'a, 'r> {
    pub table: &'a mut Table,
    pub cast: &'a mut Cast,
    pub house: &'a HouseRules,
    pub book: Arc<Rulebook>,
    pub tx: &'a mut Transaction<'r>,
}

impl Play<'_, '_> {
    fn position(&self) -> Position<'_> {
        Position::new(self.table, self.cast, self.house)
    }

    fn plays_by(&self, rule: HouseRule) -> bool {
        self.position().house.contains(&rule)
    }

    fn stats(&mut self, who: Id) -> Result<(&mut Sheet, &mut Standing)> {
        match &mut self.cast.find_mut(who)?.stats {
            Stats::Cortex { sheet, standing } => Ok((sheet, standing)),
            _ => Err(crate::table::Refusal::OtherGame),
        }
    }

    fn sheet(&mut self, who: Id) -> Result<&mut Sheet> {
        Ok(self.stats(who)?.0)
    }

    fn standing(&mut self, who: Id) -> Result<&mut Standing> {
        Ok(self.stats(who)?.1)
    }

    fn contest(&mut self) -> Result<&mut Contest> {
        self.table.roll.as_mut().ok_or(crate::table::Refusal::NoRoll)
    }

    fn side(&mut self, end: Stance) -> Result<&mut Side> {
        self.contest()?.side_mut(end).ok_or(Refusal::NotRaised.into())
    }

    /// Changes a crew member's points, or the bank for anyone else.
    fn pay(&mut self, who: Who, amount: Amount, cause: Cause) -> Result {
        let who = who.filter(|&id| self.cast.is_player(id));
        let purse = match who {
            Some(id) => &mut self.standing(id)?.points,
            None => &mut self.table.bank,
        };
        let before = *purse;
        let now = amount.applied(
            before,
            limits::POINTS,
            "plot points",
            Refusal::NoPoints { who, has: before }.into(),
        )?;
        *purse = now;
        if now != before || cause == Cause::Gm {
            self.tx.log(Event::Points { who, change: now as i32 - before as i32, now, cause });
        }
        Ok(())
    }

    /// Pays out what the rules owe. A full purse loses the excess, so that it can never block a
    /// roll.
    fn award(&mut self, who: Who, points: u32, cause: Cause) -> Result {
        let room = limits::POINTS.saturating_sub(self.position().purse(who));
        self.pay(who, Amount::By(points.min(room).into()), cause)
    }

    fn spend(&mut self, who: Who, points: u32) -> Result {
        self.pay(who, Amount::By(-i64::from(points)), Cause::Spent)
    }

    fn take_out(&mut self, who: Id) -> Result {
        let character = self.cast.find_mut(who)?;
        if character.is_active() {
            character.profile.status = Status::TakenOut;
            self.tx.log(crate::table::Event::Status {
                who,
                status: Status::TakenOut,
                in_play: true,
            });
        }
        Ok(())
    }
}

pub type Member<'a> = crate::table::member::Member<'a, Sheet, Standing>;

pub fn member(cast: &Cast, who: Id) -> Result<Member<'_>> {
    cast.find(who)?.cortex()
}

pub fn members(cast: &Cast) -> impl Iterator<Item = Member<'_>> + Clone {
    cast.iter().filter_map(|character| character.cortex().ok())
}
