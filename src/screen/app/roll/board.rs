//! A roll as far as it has been said: the cards, and the question that is open.
//!
//! Invariant: a board is made afresh from what was said and the view. So it follows a player's
//! phone, and a name that has gone from the table is marked and not rolled.

use super::{
    builder::{Builder, Tile},
    display::{CardDisplay, Column, PartState, PoolPart, TileDisplay},
};
use crate::{
    campaign::view::{View, capital},
    command::{Answer, Choice, Form, Listing, Question, Words},
};

/// Some typed words, and what they were taken for.
#[derive(Clone)]
pub(super) struct Said<Op> {
    pub words: String,
    pub meaning: Meaning<Op>,
}

#[derive(Clone)]
pub(super) enum Meaning<Op> {
    Op(Op),
    /// Going to a card, which Backspace passes over.
    Side(usize),
    /// An answer to the open question. It is kept by its label, as the choices may move.
    Choice(String),
    Text(String),
    /// The open question's usual answer.
    Skip,
    Unknown,
}

/// How far a roll has got.
#[derive(Clone)]
pub(super) struct Progress<B> {
    /// `None` until it is known who acts.
    pub builder: Option<B>,
    pub question: Option<Question<B>>,
}

pub(super) struct Board<B: Builder> {
    pub progress: Progress<B>,
    pub cards: [CardDisplay; 2],
    /// Of both cards, in order.
    pub names: Vec<Nameable<B::Op>>,
}

pub(super) struct Nameable<Op> {
    pub words: Words,
    pub side: usize,
    /// Between two of one name, the lower is meant.
    pub precedence: (bool, bool, bool),
    /// `None` while a question has to be answered first.
    pub take: Option<Meaning<Op>>,
    pub put_back: Option<Op>,
}

impl<B: Builder> Progress<B> {
    pub fn start(form: Form<B>) -> Result<Self, String> {
        Self { builder: None, question: None }.with(form)
    }

    pub fn focus(&self) -> usize {
        self.builder.as_ref().map_or(0, B::focus)
    }

    /// Whether what is typed is the GM's own wording, and not names.
    pub fn takes_text(&self) -> bool {
        self.question.as_ref().is_some_and(|it| it.prompt.typing.is_some())
    }

    pub fn after(&self, meaning: &Meaning<B::Op>, view: &View) -> Result<Self, String> {
        let form = match (meaning, &self.question, self.builder.clone()) {
            (Meaning::Unknown, ..) => return Ok(self.clone()),
            (Meaning::Op(op), None, Some(builder)) => builder.apply(op.clone(), view),
            (Meaning::Side(side), None, Some(builder)) => builder.apply(B::go_to(*side), view),
            (Meaning::Choice(label), Some(question), _) => {
                let place = question.prompt.choices.iter().position(|it| it.label == *label);
                question.answer(view, Answer::Choice(place.ok_or("That has gone")?))
            }
            (Meaning::Text(text), Some(question), _) => {
                question.answer(view, Answer::Typed(text.clone()))
            }
            (Meaning::Skip, Some(question), _) => question.answer(view, Answer::Skip),
            _ => return Err(self.waits_for()),
        };
        self.with(form)
    }

    pub fn waits_for(&self) -> String {
        let label = self.question.as_ref().map_or("", |it| &it.prompt.label);
        format!("{}? Type it, or Backspace goes back", capital(label))
    }

    fn with(&self, form: Form<B>) -> Result<Self, String> {
        match form {
            Form::Done(builder) => Ok(Self { builder: Some(builder), question: None }),
            Form::Ask(question) => Ok(Self { question: Some(*question), ..self.clone() }),
            Form::Lacks(label) => Err(format!("There is no {label} to pick")),
            Form::Refused(why) => Err(why),
        }
    }
}

impl<B: Builder> Board<B> {
    /// `unknown` are the words that fit nothing, each with the card that it was typed on.
    pub fn new(progress: Progress<B>, unknown: &[(usize, String)], view: &View) -> Self {
        let focus = progress.focus();
        let (mut cards, mut names) = (<[CardDisplay; 2]>::default(), Vec::new());
        for (side, card) in cards.iter_mut().enumerate() {
            let mut tiles = Vec::new();
            if let Some(builder) = &progress.builder {
                *card = builder.card(side, view);
                let is_open = progress.question.is_none();
                let built = builder.tiles(side, view);
                tiles.extend(built.into_iter().map(|Tile { shown, take, put_back }| {
                    (shown, is_open.then_some(Meaning::Op(take)), put_back.filter(|_| is_open))
                }));
            }
            if let Some(question) = progress.question.as_ref().filter(|_| side == focus) {
                card.question = Some(format!("{}?", capital(&question.prompt.label)));
                let open = question.prompt.choices.iter().filter_map(choice_tile);
                let usual = question.prompt.skip.map(|words| {
                    (TileDisplay::new("", Column::Across, words, None), Meaning::Skip)
                });
                tiles = open.chain(usual).map(|(shown, it)| (shown, Some(it), None)).collect();
            }
            if let (None, Some(question)) = (&progress.builder, &progress.question) {
                // Until it is known who acts, the players have one card and the rest the other.
                let is_players =
                    |it: &&Choice| it.who().is_some_and(|who| view.cast.is_player(who));
                let choices = question.prompt.choices.iter();
                let own =
                    choices.filter(|it| is_players(it) == (side == 0)).filter_map(choice_tile);
                tiles = own.map(|(shown, answer)| (shown, Some(answer), None)).collect();
            }
            let wrong = unknown.iter().filter(|(typed_on, _)| *typed_on == side);
            card.pool.extend(wrong.map(|(_, words)| PoolPart {
                state: PartState::Wrong,
                ..PoolPart::new(format!("{words}?"), "")
            }));
            for (shown, take, put_back) in tiles {
                let precedence =
                    (side != focus, shown.column.is_folded(), shown.emphasis.is_faint());
                names.push(Nameable {
                    words: Words::of(&shown.name),
                    side,
                    precedence,
                    take,
                    put_back,
                });
                card.tiles.push(shown);
            }
        }
        Self { progress, cards, names }
    }

    pub fn tile(&self, place: usize) -> Option<&TileDisplay> {
        self.cards.iter().flat_map(|card| &card.tiles).nth(place)
    }
}

fn choice_tile<Op>(choice: &Choice) -> Option<(TileDisplay, Meaning<Op>)> {
    let column = match choice.listing {
        Listing::Withheld => return None,
        Listing::Folded => Column::Folded("others, by name".into()),
        Listing::Shown | Listing::Described => Column::Across,
    };
    let shown = TileDisplay {
        key: choice.key,
        detail: choice.detail.clone(),
        ..TileDisplay::new("", column, &choice.label, choice.die)
    };
    Some((shown, Meaning::Choice(choice.label.clone())))
}
