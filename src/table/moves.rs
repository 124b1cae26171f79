//! The moves that the open roll allows, in a shape that serves every game.
//!
//! Invariant: a listed move is legal. However its questions are answered, from what they offer, it
//! ends in an action that [`apply`](super::apply) accepts.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Action, Campaign, Die, Faces, Name, Part, Who, excerpt,
    form::{Choice, Form, Offer, ParseError, ParseResult, Subject, Typing},
};

#[derive(Clone)]
pub struct Move {
    pub kind: MoveKind,
    /// Whom it is made for; `None` if that is nobody in particular.
    pub who: Option<Who>,
    /// The place of the side that it is made on.
    pub side: usize,
    form: Arc<dyn Fn() -> Form<Action> + Send + Sync>,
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
    /// Keeps other dice for the effect.
    Effect,
    AnotherEffect,
    Inflict,
    Wear,
    /// Makes the effect an asset.
    Create,
    Answer,
    Yield,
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

impl Campaign {
    pub fn moves(&self) -> Vec<Move> {
        self.rules().game().moves(self)
    }
}

impl Move {
    /// One that has nothing to ask.
    pub(crate) fn new(kind: MoveKind, who: Option<Who>, action: impl Into<Action>) -> Self {
        let action = action.into();
        Self::asking(kind, who, move || action.clone().into())
    }

    pub(crate) fn asking(
        kind: MoveKind,
        who: Option<Who>,
        form: impl Fn() -> Form<Action> + Send + Sync + 'static,
    ) -> Self {
        Self { kind, who, side: 0, form: Arc::new(form) }
    }

    pub(crate) fn on_side(self, side: usize) -> Self {
        Self { side, ..self }
    }

    /// The questions that are still open. A raise lacks a pool, which no form can ask for.
    pub fn form(&self) -> Form<Action> {
        (self.form)()
    }

    /// What its first question offers, of whatever is on a sheet.
    pub fn parts(&self) -> Vec<Part> {
        let part = |choice: &Choice| match &choice.subject {
            Some(Subject::Part(part)) => Some(part.clone()),
            _ => None,
        };
        self.form().choices().iter().filter_map(part).collect()
    }
}

/// A move is told from the others by what it is and whom it is for.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.who, self.side) == (other.kind, other.who, other.side)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} for {:?} on side {}", self.kind, self.who, self.side)
    }
}

impl<A: Into<Action>> From<A> for Form<Action> {
    fn from(action: A) -> Self {
        Self::Done(action.into())
    }
}

impl<T: Clone + 'static> Form<T> {
    pub(crate) fn then<N: Into<Form<Action>>>(
        self,
        next: impl Fn(T) -> N + 'static,
    ) -> Form<Action> {
        self.and_then(&(), move |answer, ()| next(answer).into())
    }
}

pub(crate) fn ask_part(label: &str, parts: impl IntoIterator<Item = Part>) -> Form<Part> {
    let offer = |part: Part| Offer::new(&part.name, part.clone()).about(Subject::Part(part));
    Form::choose(label, parts.into_iter().map(offer))
}

pub(crate) fn ask_size(label: &str, sizes: impl IntoIterator<Item = Die>) -> Form<Die> {
    Form::choose(label, sizes.into_iter().map(|die| Offer::new(die, die).about(Subject::Size(die))))
}

/// Any name will do, and one that is `had` already gets worse.
pub(crate) fn ask_name(label: &str, had: impl IntoIterator<Item = Name>) -> Form<Name> {
    let offers =
        had.into_iter().map(|name| Offer::new(&name, name.clone()).detail("makes it worse"));
    Form::typed(label, Typing::Line, offers, |typed, ()| Ok(Name::new(typed)?))
}

/// With no faces given, the program rolls.
pub(crate) fn ask_faces_or_roll(dice: &[Die]) -> Form<Faces> {
    let dice = dice.iter().map(|die| (die.to_string(), die.sides())).collect();
    ask_faces(dice).optional(&(), "the program rolls")
}

/// Asks for the faces of real dice, each of which has a name and a number of sides.
pub fn ask_faces<C: 'static>(dice: Vec<(String, u16)>) -> Form<Vec<u16>, C> {
    let names: Vec<&str> = dice.iter().map(|(name, _)| &**name).collect();
    let label = format!("faces of {}", names.join(" "));
    Form::typed(&label, Typing::Line, [], |typed, _| parse_faces(typed))
        .prompted(|prompt| prompt.dice = dice)
}

/// Numbers between spaces or commas.
pub fn parse_faces(typed: &str) -> ParseResult<Vec<u16>> {
    let face = |word: &str| {
        word.parse().map_err(|_| {
            let start = excerpt(word);
            ParseError(format!("\"{start}\" will not do for a face; give a small whole number"))
        })
    };
    let faces = super::lexer::words(typed).map(face).collect::<ParseResult<Vec<_>>>()?;
    if faces.is_empty() {
        let advice = "No faces are given; type them, or leave them out to have the dice rolled";
        return Err(ParseError(advice.into()));
    }
    Ok(faces)
}
