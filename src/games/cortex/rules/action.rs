//! What can be done at a Cortex table.

use super::{Aim, Call, Growth, Modifier, Play, Pool, Position, Trigger, TriggerUse, Who};
use crate::table::{
    Amount, Die, Faces, Id, Name, Refusal, Result, Step, Text, TimedAction, limits,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Set(Pool, DiceInput),
    Raise(Pool, DiceInput),
    /// Sets the last roll's stakes again, for someone else to raise.
    Restake,
    /// Says whom the open stakes are for, so that no other player raises them from a phone.
    Reserve(Id),
    Recover {
        who: Id,
        complication: Name,
        /// With none, it is the rulebook's.
        difficulty: Option<Die>,
        again: bool,
        real: DiceInput,
    },
    /// High stakes for one side, or with `None` for both.
    High(Option<Who>),
    Low,
    /// The face is needed only when the side's total was called out.
    Keep(Who, Faces),
    Hero(Who, Die, Faces),
    Jinx {
        bearer: Id,
        complication: Name,
    },
    /// `who` pays.
    Opportunity {
        who: Id,
        bearer: Id,
        complication: Name,
    },
    Stay {
        bearer: Id,
        complication: Name,
    },
    /// Picks the extra or ship that falls if its side is Taken Out.
    Fall(Id),

    /// Keeps dice of these sizes out of the total, as effect dice.
    Effect(Who, Vec<Die>),
    Aim(Aim),
    /// Turns the roll round, for whoever is behind to raise.
    Answer(Who),
    Yield(Who),
    /// Buys a player's hitches for a pool.
    Feed {
        roller: Id,
        pool: Id,
    },

    /// Corrections to an open roll. A die is named by its place in the pool, from 0.
    AddDice(Pool, Faces),
    DropDie(Who, usize),
    Retype(Who, Option<usize>, DiceInput),
    Highest(Who, Die),

    Points(Who, Amount),
    Complication {
        who: Id,
        name: Name,
        die: Die,
    },
    Stress {
        who: Id,
        track: Name,
        die: Die,
    },
    /// With `None`, every player's character rests.
    Rest(Option<Id>),
    Pool {
        name: Name,
        change: PoolChange,
        secret: bool,
    },
    Step {
        who: Id,
        part: SheetKey,
        step: Step,
    },
    Asset {
        who: Id,
        name: Name,
    },
    Extend {
        who: Id,
        name: Name,
    },
    GrantHero(Id, Die),
    SceneTrait {
        name: Name,
        die: Die,
        secret: bool,
    },
    /// The dice are those that it rolls again, if any.
    Trigger(TriggerUse, DiceInput),

    Timed(TimedAction),
    EndTimed,
    /// The open roll is to win beats back.
    Stall,

    Fight(Vec<Id>),
    Join(Vec<Id>),
    Leave(Id),
    EndFight,
    Turn(Id),

    Write(Id, Vec<Addition>),
    Erase(Id, SheetKey),
    RenamePart(Id, SheetKey, Name),
    Define(Id, Trigger),
    /// Has a trigger do what these words say, or with none what its own do.
    Interpret {
        who: Id,
        trigger: Name,
        words: Option<Text>,
    },
    Lock {
        who: Id,
        trigger: Name,
        locked: bool,
    },
    Highlight {
        who: Id,
        distinction: Name,
        skill: Name,
    },
    Grow(Id, Growth),
    Callback {
        who: Id,
        episode: Name,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PoolChange {
    To(Vec<Die>),
    By { added: Vec<Die>, removed: Vec<Die> },
}

/// Where a pool's result comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiceInput {
    Program,
    Faces(Vec<u16>),
    /// A face for some of the dice, and the program rolls the rest.
    Mixed(Vec<Option<u16>>),
    Called(Call),
}

/// One thing to write on a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    /// With no set, the name and the character decide it; with no die, the set does.
    Trait {
        set: Option<Name>,
        name: Name,
        die: Option<Die>,
        skills: Vec<Name>,
    },
    /// An extra's one die.
    OwnDie(Die),
    /// An asset that the GM grants for nothing.
    Asset(Name, Die),
    Episode(Name),
}

/// One thing that a character has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetKey {
    Trait(Name),
    Trigger(Name),
    Asset(Name),
    Complication(Name),
    /// One change that a trigger has left in force.
    Effect(Name, Modifier),
    /// All of them, on whomever they are.
    EffectsOf(Name),
    HeroDie(Die),
    Episode(Name),
}

impl Action {
    /// Whom it is for; `None` if it is about a secret. A shared screen may ask for it only if players
    /// can see them all.
    pub(super) fn subjects(&self, position: Position<'_>) -> Option<Vec<Id>> {
        use Action::*;
        // `gm` may stand for a character's side.
        let roller = |who: Who| {
            position
                .end_of(who)
                .ok()
                .and_then(|end| position.table.roll.as_ref()?.side(end)?.who)
                .or(who)
        };
        Some(match self {
            SceneTrait { secret, .. } | Action::Pool { secret, .. } => {
                return (!secret).then(Vec::new);
            }
            Aim(super::Aim::Wear { pool, .. }) => return (!pool.secret).then(Vec::new),
            Aim(aim) => aim.character().into_iter().collect(),
            Feed { roller, pool } => {
                return position
                    .table
                    .pools
                    .get(*pool)
                    .filter(|it| !it.secret)
                    .map(|_| vec![*roller]);
            }
            Answer(who) | Yield(who) => {
                position.behind().ok().and_then(|side| side.who).or(*who).into_iter().collect()
            }
            Rest(who) => who.iter().copied().collect(),
            Set(pool, _) | Raise(pool, _) => {
                pool.who.into_iter().chain(pool.triggers.iter().flat_map(of_trigger)).collect()
            }
            Trigger(usage, _) => of_trigger(usage).collect(),
            Opportunity { who, bearer, .. } => vec![*who, *bearer],
            AddDice(super::Pool { who, .. }, _)
            | Effect(who, _)
            | Keep(who, _)
            | Hero(who, ..)
            | DropDie(who, _)
            | Retype(who, ..)
            | Highest(who, _) => roller(*who).into_iter().collect(),
            High(who) => who.flatten().into_iter().collect(),
            Points(who, _) => who.iter().copied().collect(),
            Fight(members) | Join(members) => members.clone(),
            Low | EndFight | Restake | Timed(_) | EndTimed | Stall => Vec::new(),
            Recover { who, .. }
            | Jinx { bearer: who, .. }
            | Stay { bearer: who, .. }
            | Fall(who)
            | Complication { who, .. }
            | Stress { who, .. }
            | Step { who, .. }
            | Asset { who, .. }
            | Extend { who, .. }
            | GrantHero(who, _)
            | Interpret { who, .. }
            | Leave(who)
            | Reserve(who)
            | Turn(who)
            | Write(who, _)
            | Erase(who, _)
            | RenamePart(who, ..)
            | Define(who, _)
            | Lock { who, .. }
            | Highlight { who, .. }
            | Grow(who, _)
            | Callback { who, .. } => vec![*who],
        })
    }
}

fn of_trigger(usage: &TriggerUse) -> impl Iterator<Item = Id> {
    [usage.who].into_iter().chain(usage.answers.whom)
}

impl Play<'_, '_> {
    pub fn act(&mut self, action: Action) -> Result {
        self.trace_effects()?;
        match action {
            Action::Set(pool, real) => self.set(&pool, real),
            Action::Raise(pool, real) => self.raise(&pool, real),
            Action::Restake => self.restake(),
            Action::Reserve(who) => self.reserve(who),
            Action::Recover { who, complication, difficulty, again, real } => {
                self.recover(who, &complication, difficulty, again, real)
            }
            Action::High(who) => self.high(who),
            Action::Low => self.low(),
            Action::Keep(who, face) => self.keep(who, face),
            Action::Hero(who, die, face) => self.hero(who, die, face),
            Action::Jinx { bearer, complication } => self.jinx(bearer, complication),
            Action::Opportunity { who, bearer, complication } => {
                self.opportunity(who, bearer, &complication)
            }
            Action::Stay { bearer, complication } => self.stay(bearer, complication),
            Action::Fall(who) => self.fall(who),
            Action::Effect(who, sizes) => self.pick_effect(who, sizes),
            Action::Aim(aim) => self.aim(aim),
            Action::Answer(who) => self.answer(who),
            Action::Yield(who) => self.give_in(who),
            Action::Feed { roller, pool } => self.feed(roller, pool),
            Action::Stress { who, track, die } => self.stress(who, track, die),
            Action::Rest(who) => self.rest(who),
            Action::Pool { name, change, secret } => self.change_pool(name, change, secret),
            Action::AddDice(pool, faces) => self.add_dice(&pool, faces),
            Action::DropDie(who, place) => self.drop_die(who, place),
            Action::Retype(who, place, real) => self.retype(who, place, real),
            Action::Highest(who, die) => self.name_highest(who, die),
            Action::Points(who, amount) => {
                self.position().has_purse(who)?;
                self.pay(who, amount, super::Cause::Gm)
            }
            Action::Complication { who, name, die } => self.complicate(who, name, die),
            Action::Step { who, part, step } => self.step(who, part, step),
            Action::Asset { who, name } => self.make_asset(who, name),
            Action::Extend { who, name } => self.extend_asset(who, &name),
            Action::GrantHero(..) if !self.book.hero_dice => Err(super::Refusal::NoHeroDice.into()),
            Action::GrantHero(who, _) if self.standing(who)?.hero_dice.len() >= limits::LIST => {
                Err(Refusal::Limit { what: "hero dice", most: limits::LIST })
            }
            Action::GrantHero(who, die) => self.bank_hero_die(who, die),
            Action::SceneTrait { name, die, secret } => {
                self.scene_trait(name, die, secret);
                Ok(())
            }
            Action::Trigger(usage, real) => self.use_trigger(&usage, real),
            Action::Timed(timed) => self.start_timed(timed),
            Action::EndTimed => self.end_timed(),
            Action::Stall => self.stall(),
            Action::Fight(members) => self.fight(members),
            Action::Join(members) => self.join(members),
            Action::Leave(who) => self.leave(who),
            Action::EndFight => self.end_fight(),
            Action::Turn(who) => self.turn(who),
            Action::Write(who, entries) => {
                entries.into_iter().try_for_each(|entry| self.write(who, entry))
            }
            Action::Erase(who, part) => self.erase(who, part),
            Action::RenamePart(who, part, name) => self.rename_part(who, part, name),
            Action::Define(who, trigger) => self.define(who, trigger),
            Action::Interpret { who, trigger, words } => self.interpret(who, &trigger, words),
            Action::Lock { who, trigger, locked } => self.lock(who, &trigger, locked),
            Action::Highlight { who, distinction, skill } => {
                self.highlight(who, &distinction, skill)
            }
            Action::Grow(who, growth) => self.grow(who, growth),
            Action::Callback { who, episode } => self.callback(who, &episode),
        }
    }
}

impl From<Faces> for DiceInput {
    fn from(faces: Faces) -> Self {
        faces.map_or(Self::Program, Self::Faces)
    }
}
