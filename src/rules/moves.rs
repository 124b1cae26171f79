//! The moves that the open roll allows, in a shape that serves both games.
//!
//! Invariant: a listed move is legal. Whatever its blanks are filled with, from what they offer, it
//! ends in an action that [`apply`](super::apply) accepts.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Action, Campaign, Die, Faces, Game, Id, Name, Who, firefly};

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: MoveKind,
    /// Whom it is made for; `None` if that is nobody in particular.
    pub who: Option<Who>,
    /// The place of the side that it is made on.
    pub side: usize,
    pub next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveKind {
    Raise,
    Keep,
    Hero,
    Jinx,
    Opportunity,
    Trigger,
    High,
    Low,
    Stay,
    Fall,
    Stall,
    Go,
    RealDice,
    Withdraw,
    Break,
    Word,
    Suffer,
    Spare,
    BreakDefence,
    TakeOut,
    /// Adds one of the packs' dice to the roll.
    PackDie,
    Ability,
    Settle,
}

/// A move's action, or the next thing that it needs to be told.
#[derive(Clone, Debug)]
pub enum Next {
    Action(Action),
    /// The pool of whoever raises.
    Pool,
    /// Something on a sheet.
    Part(Blank<Part>),
    Who(Blank<Id>),
    /// One of several courses, by its place among these labels.
    Choice(Blank<usize>, Vec<String>),
    Size(Blank<Die>),
    /// A die of the move's side, by its place.
    Place(Blank<usize>),
    Face(Blank<u16>),
    /// Any name will do besides the options. The text is how one usually starts.
    Name(Blank<Name>, String),
    /// The faces of these dice, or none to have the program roll them.
    Faces(Blank<Faces>, Vec<Die>),
}

/// Something that a character has, and that a roll or a move can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub owner: Id,
    pub kind: PartKind,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Trait,
    Asset,
    Trigger,
    Harm,
    Item,
    Defence,
    Risk,
}

impl Part {
    pub fn new(owner: Id, kind: PartKind, name: Name) -> Self {
        Self { owner, kind, name }
    }
}

#[derive(Clone)]
pub struct Blank<T> {
    pub label: &'static str,
    pub options: Vec<T>,
    fill: Arc<dyn Fn(T) -> Next + Send + Sync>,
}

impl Campaign {
    pub fn moves(&self) -> Vec<Move> {
        let (cast, house) = (&self.characters, &self.house_rules);
        match &self.game {
            Game::Firefly(table) => firefly::Position { table, cast, house }.moves(),
            Game::Xx24(table) => table.roll.iter().flat_map(|risk| risk.moves(cast)).collect(),
        }
    }
}

impl Move {
    pub(super) fn new(kind: MoveKind, who: Option<Who>, next: impl Into<Next>) -> Self {
        Self { kind, who, side: 0, next: next.into() }
    }
}

/// A move is told from the others by what it is and whom it is for.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.who, self.side) == (other.kind, other.who, other.side)
    }
}

impl<T> Blank<T> {
    pub(super) fn new<N: Into<Next>>(
        label: &'static str,
        options: impl IntoIterator<Item = T>,
        fill: impl Fn(T) -> N + Send + Sync + 'static,
    ) -> Self {
        Self {
            label,
            options: options.into_iter().collect(),
            fill: Arc::new(move |it| fill(it).into()),
        }
    }

    pub fn fill(&self, answer: T) -> Next {
        (self.fill)(answer)
    }
}

impl<T: fmt::Debug> fmt::Debug for Blank<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {:?}", self.label, self.options)
    }
}

impl<A: Into<Action>> From<A> for Next {
    fn from(action: A) -> Self {
        Self::Action(action.into())
    }
}
