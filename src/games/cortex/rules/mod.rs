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
mod named_pool;
mod odds;
pub mod pack;
mod players;
mod pool;
mod position;
mod prime;
mod refusal;
mod roll;
mod rulebook;
mod scene;
mod score;
mod settlement;
mod sheet;
mod sheet_edits;
mod side;
mod spends;
mod stats;
mod timed;
mod trigger;
mod turns;

pub use action::{Action, Addition, DiceInput, PoolChange, SheetKey};
pub use boost::{Boost, DieChange, Duration, EffectChange, Modifier, Source, UnnamedDie};
pub use contest::{Contest, HighStakes, Recovery};
pub use downtime::stacked;
pub use event::{Cause, Event, PoolCause};
pub use firefly::{FireflySet, Growth, creation, standard_spelling};
pub use named_pool::NamedPool;
pub use odds::{ContestOdds, PoolOdds};
pub use pool::{DieLabel, DieSource, Pool, PoolDie, PoolItem};
pub use position::Position;
pub use prime::{BestPairs, EffectOdds, track_of};
pub use refusal::Refusal;
pub use rulebook::{Edition, Effects, OTHER_TRAITS, Rulebook, TraitSet, singular};
pub use scene::Setting;
pub use score::{EXTRAORDINARY, Effect, Score, Stance};
pub use settlement::RecoveryResult;
pub use sheet::{Asset, Complication, GuideEntry, HarmKind, Sheet, Standing, Trait};
pub use side::{Aim, Call, Shown, Side};
pub use trigger::{
    Answers, Clause, Consequence, Definition, Holding, HoldingKind, Inquiry, Missing, Operation,
    Piece, Reading, Reroll, Size, Slot, Target, Timing, Traits, Trigger, TriggerUse, Way, Which,
    phrase, triggers,
};
pub use turns::{Exchange, TurnOrder};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::table::{
    Amount, Cast, FaceUse, HouseRule, HouseRules, Id, List, Result, SceneTrait, Stats, Status,
    TimedAction, Transaction, Turn, Who, is_default, limits,
    validate::{Check, at_most, known, unique},
};

/// What a Cortex campaign holds besides its characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Edition,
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
    pub packs: pack::Stack,
    #[serde(skip_serializing_if = "is_default")]
    pub pools: List<NamedPool>,
}

impl Table {
    pub(crate) fn rules(&self) -> crate::table::RuleSet {
        self.edition.rules()
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        self.packs.rulebook(self.edition)
    }

    /// One that is played by the same rules, with nothing on it.
    pub fn bare(&self) -> Self {
        Self { edition: self.edition, packs: self.packs.clone(), ..Self::default() }
    }

    pub(crate) fn validate(&self, cast: &Cast) -> Check {
        at_most(self.bank as usize, limits::POINTS as usize, "bank")?;
        at_most(self.traits.len(), limits::LIST, "traits")?;
        unique(self.traits.iter().map(|it| &it.name), "name: ")?;
        at_most(self.pools.len(), limits::LIST, "pools")?;
        unique(self.pools.iter().map(|it| &it.name), "name: ")?;
        self.pools.iter().try_for_each(|it| at_most(it.dice.len(), limits::POOL, "dice"))?;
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

    /// Where the open roll stands, once each side's effect dice have followed what has changed.
    fn score(&mut self) -> Result<Score> {
        let house = self.position().house.clone();
        let contest = self.contest()?;
        contest.pick_effects(&house);
        Ok(contest.tally(&house))
    }

    /// Changes a crew member's points, or the bank for anyone else.
    fn pay(&mut self, who: Who, amount: Amount, cause: Cause) -> Result {
        let who = who.filter(|&id| self.cast.is_player(id));
        let before = self.position().purse(who);
        let now = amount.applied(
            before,
            limits::POINTS,
            "plot points",
            Refusal::NoPoints { who, has: before }.into(),
        )?;
        match who {
            Some(id) => self.standing(id)?.points = now,
            None if self.book.has_doom() => return self.pay_in_doom(now as usize, cause),
            None => self.table.bank = now,
        }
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
