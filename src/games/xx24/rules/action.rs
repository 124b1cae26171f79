//! What can be done at a 2400 table.

use super::{Ability, Aid, Attempt, Pay, Play, Tags};
use crate::table::{Amount, Die, Faces, Id, Name, Result, Step, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Announces a risk, so that the player can back out.
    Warn(Attempt),
    Go(Faces),
    Risk(Attempt, Faces),
    Withdraw,
    /// Breaks an item as a defence, a ship's armour for everyone, or the opponent's defence.
    Break(Id, Name),
    /// The consequence, or a hindrance in its place.
    Suffer(Id, Option<Name>),
    Spare(Id),

    /// Corrections to an open roll. A die is named by its place, from 0.
    AddDice(Vec<Aid>, Faces),
    DropDie(usize),
    Retype(Option<usize>, Faces),

    Hindrance {
        who: Id,
        name: Name,
        momentary: bool,
    },
    Repair {
        who: Id,
        name: Name,
        cost: u32,
    },
    Wreck(Id, Name),
    Buy(Id, Name, Tags),
    Give {
        from: Id,
        to: Id,
        gift: Gift,
    },
    Credits(Id, Amount),
    Advances(Id, Amount),
    Supply(Id, Name, Faces),
    Restock(Id, Name),
    Goal(Option<Text>),
    Advance(Faces),
    Improve(Id, Name),
    /// Fits an upgrade to a ship's function or to an item. The payers share its price.
    Upgrade {
        who: Id,
        target: Name,
        upgrade: Name,
        payers: Vec<Id>,
    },
    /// An ability, or one of an item that is counted.
    Use(Id, Name),
    /// Changes the uses that an ability has left, or the number of an item.
    Left(Id, Name, Amount),
    /// Moves a pack's die by one size, or with `None` back to its first.
    StepDie(Id, Name, Option<Step>),

    /// Makes an offer, counted from 0, the goal. With no pay named, it is the usual.
    TakeJob(usize, Option<Pay>),
    Owe,
    PayTeam(Option<Pay>, Faces),

    Describe(Id, Name, Option<Text>),
    Write(Id, Vec<Addition>),
    Erase(Id, SheetKey),
    RenamePart(Id, SheetKey, Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gift {
    Item(Name),
    Credits(u32),
}

/// One thing to write on a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    Skill(Name, Die),
    /// With no tags, the gear list's.
    Item(Name, Option<Tags>),
    /// What it leaves unsaid comes from the packs' ability of that name.
    Ability(Ability),
    Trait(Name),
    Behaviour(Text),
    Quirk(Text),
    Defence(Name),
    Risk(Name),
    Function(Name),
}

/// One thing that a character has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetKey {
    Skill(Name),
    Item(Name),
    Trait(Name),
    Behaviour,
    Quirk,
    Defence(Name),
    Risk(Name),
    Function(Name),
    Upgrade(Name),
    ItemUpgrade { item: Name, upgrade: Name },
    Ability(Name),
    PackDie(Name),
    Hindrance(Name),
}

impl Action {
    /// Whom it is for. A shared screen may ask for it only if players can see them all.
    pub(super) fn subjects(&self) -> Vec<Id> {
        use Action::*;
        match self {
            Warn(attempt) | Risk(attempt, _) => {
                [attempt.who].into_iter().chain(attempt.against).collect()
            }
            Give { from, to, .. } => vec![*from, *to],
            Upgrade { who, payers, .. } => {
                [*who].into_iter().chain(payers.iter().copied()).collect()
            }
            TakeJob(..) | Owe | PayTeam(..) => Vec::new(),
            Go(_) | Withdraw | AddDice(..) | DropDie(_) | Retype(..) | Goal(_) | Advance(_) => {
                Vec::new()
            }
            Break(who, _)
            | Suffer(who, _)
            | Spare(who)
            | Hindrance { who, .. }
            | Repair { who, .. }
            | Wreck(who, _)
            | Buy(who, ..)
            | Credits(who, _)
            | Advances(who, _)
            | Supply(who, ..)
            | Restock(who, _)
            | Improve(who, _)
            | Use(who, _)
            | Left(who, ..)
            | StepDie(who, ..)
            | Describe(who, ..)
            | Write(who, _)
            | Erase(who, _)
            | RenamePart(who, ..) => vec![*who],
        }
    }
}

impl Play<'_, '_> {
    pub fn act(&mut self, action: Action) -> Result {
        match action {
            Action::Warn(attempt) => self.warn(&attempt),
            Action::Go(faces) => self.go(faces),
            Action::Risk(attempt, faces) => self.warn(&attempt).and_then(|()| self.go(faces)),
            Action::Withdraw => self.withdraw(),
            Action::Break(who, name) => self.break_for(who, name),
            Action::Suffer(who, None) => self.seal(who, super::Fate::Suffers),
            Action::Suffer(who, Some(name)) => self.seal(who, super::Fate::Hindered(name)),
            Action::Spare(who) => self.seal(who, super::Fate::Spared),
            Action::AddDice(aid, faces) => self.add_dice(&aid, faces),
            Action::DropDie(place) => self.drop_die(place),
            Action::Retype(place, faces) => self.retype(place, faces),
            Action::Hindrance { who, name, momentary } => self.impose(who, name, momentary),
            Action::Repair { who, name, cost } => self.repair(who, name, cost),
            Action::Wreck(who, name) => self.wreck(who, name),
            Action::Buy(who, name, tags) => self.buy(who, name, tags),
            Action::Give { from, to, gift } => self.give(from, to, gift),
            Action::Credits(who, amount) => self.set_credits(who, amount),
            Action::Advances(who, amount) => self.set_advances(who, amount),
            Action::Supply(who, name, faces) => self.check_supply(who, name, faces),
            Action::Restock(who, name) => self.restock(who, name),
            Action::Goal(goal) => self.set_goal(goal),
            Action::Advance(faces) => self.advance(faces),
            Action::Improve(who, skill) => self.improve(who, skill),
            Action::Upgrade { who, target, upgrade, payers } => {
                self.upgrade(who, target, upgrade, &payers)
            }
            Action::Use(who, name) => self.use_up(who, name),
            Action::Left(who, name, amount) => self.set_left(who, name, amount),
            Action::StepDie(who, name, step) => self.step_die(who, name, step),
            Action::TakeJob(place, pay) => self.take_job(place, pay),
            Action::Owe => self.owe(),
            Action::PayTeam(pay, faces) => self.pay_team(pay, faces),
            Action::Describe(who, name, text) => self.describe(who, name, text),
            Action::Write(who, entries) => {
                entries.into_iter().try_for_each(|entry| self.write(who, entry))
            }
            Action::Erase(who, part) => self.erase(who, part),
            Action::RenamePart(who, part, name) => self.rename_part(who, part, name),
        }
    }
}
