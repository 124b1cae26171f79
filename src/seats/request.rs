//! What a phone can ask for, and what it is answered. assets/seats/types.d.ts has the same shapes.
//!
//! Invariant: a request holds no command text and no action. It picks among what the seat was
//! offered, and the offer is worked out afresh from the table as it is now.

use serde::{Deserialize, Serialize};

use crate::{
    command::{Answer, Form, Listing, Prompt},
    rules::{Id, clean},
    view::{View, capital},
};

pub(super) const GONE: &str = "That is no longer on offer";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Application {
    /// A television has no character.
    pub who: Option<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    /// The seat is given one at a time, and each is good for one change.
    pub id: u64,
    pub wish: Wish,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Wish {
    /// One of a character's offers, with the answers to its questions so far.
    Take {
        who: Id,
        offer: String,
        answers: Vec<Response>,
    },
    Note {
        who: Id,
        text: String,
    },
    Pause,
    Forward,
    Rewind,
}

/// An [`Answer`] that says what it saw, as a list may have changed since.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Response {
    Pick(usize, String),
    Several(Vec<(usize, String)>),
    Typed(String),
    Skip,
}

#[derive(Serialize)]
pub(super) struct Reply {
    /// For the seat's next request.
    pub id: u64,
    #[serde(flatten)]
    pub verdict: Verdict,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    /// With what it did, in the players' words.
    Done(String),
    Refused(String),
    Question(Question),
}

#[derive(Serialize)]
pub(super) struct Question {
    label: String,
    /// Each with its place, its label and its detail.
    choices: Vec<(usize, String, String)>,
    many: bool,
    /// What typing starts from, if anything may be typed.
    typing: Option<String>,
    skip: Option<&'static str>,
    dice: Vec<(String, u16)>,
}

/// A form with every question answered.
pub(super) struct Filled<T> {
    pub value: T,
    pub has_real_dice: bool,
}

/// Gives the form its answers. Short of a value, it says what to tell the phone.
pub(super) fn fill<T>(
    mut form: Form<T>,
    responses: &[Response],
    view: &View,
) -> Result<Filled<T>, Verdict> {
    let (mut responses, mut has_real_dice) = (responses.iter(), false);
    loop {
        form = match (form, responses.next()) {
            (Form::Done(value), None) => return Ok(Filled { value, has_real_dice }),
            (Form::Ask(asked), None) => return Err(Verdict::Question(Question::of(&asked.prompt))),
            (Form::Ask(asked), Some(response)) => {
                let answer = response.to(&asked.prompt).ok_or(Verdict::refused(GONE))?;
                has_real_dice |= !asked.prompt.dice.is_empty() && answer != Answer::Skip;
                asked.answer(view, answer)
            }
            (Form::Refused(why), _) => return Err(Verdict::Refused(why)),
            (Form::Lacks(label), _) => {
                return Err(Verdict::Refused(format!("There is no {label} for that now")));
            }
            (Form::Done(_), Some(_)) => return Err(Verdict::refused(GONE)),
        }
    }
}

impl Response {
    fn to(&self, prompt: &Prompt) -> Option<Answer> {
        let pick = |place: usize, label: &str| {
            let choice = prompt.choices.get(place).filter(|it| it.listing != Listing::Withheld)?;
            (choice.label == label).then_some(Answer::Choice(place))
        };
        match self {
            Self::Pick(place, label) => pick(*place, label),
            Self::Several(picks) if prompt.takes_many => {
                let each = picks.iter().map(|(place, label)| pick(*place, label));
                each.collect::<Option<_>>().map(Answer::Several)
            }
            Self::Several(_) => None,
            Self::Typed(text) => prompt.typing.map(|_| Answer::Typed(clean(text))),
            Self::Skip => prompt.skip.map(|_| Answer::Skip),
        }
    }
}

impl Verdict {
    pub fn refused(why: &str) -> Self {
        Self::Refused(why.to_owned())
    }
}

impl Question {
    fn of(prompt: &Prompt) -> Self {
        let choices = prompt.choices.iter().enumerate();
        let choices = choices.filter(|(_, it)| it.listing != Listing::Withheld);
        Self {
            label: capital(&prompt.label),
            choices: choices.map(|(at, it)| (at, it.label.clone(), it.detail.clone())).collect(),
            many: prompt.takes_many,
            typing: prompt.typing.map(|_| prompt.start.clone()),
            skip: prompt.skip,
            dice: prompt.dice.clone(),
        }
    }
}
