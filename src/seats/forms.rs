//! Filling in a form with a phone's answers.

use super::protocol::{self, Outcome};
use crate::{
    campaign::view::{View, capital},
    command::{Answer, Choice, Form, Listing, Offer, Prompt, Question, Typing, closeness},
    table::{Die, clean},
};

pub(super) const GONE: &str = "That is no longer on offer";

/// A form with every question answered.
pub(super) struct Filled<T> {
    pub value: T,
    pub has_real_dice: bool,
}

/// Gives the form its answers. Short of a value, it says what to tell the phone.
pub(super) fn fill<T: Clone + 'static>(
    mut form: Form<T>,
    answers: &[protocol::Answer],
    view: &View,
) -> Result<Filled<T>, Outcome> {
    let (mut answers, mut has_real_dice) = (answers.iter(), false);
    loop {
        form = match (form, answers.next()) {
            (Form::Done(value), None) => return Ok(Filled { value, has_real_dice }),
            (Form::Ask(asked), None) => return Err(Outcome::Question(question(&asked.prompt))),
            (Form::Ask(asked), Some(sent)) => {
                let answer = checked(sent, &asked.prompt).ok_or(Outcome::refused(GONE))?;
                has_real_dice |= !asked.prompt.dice.is_empty() && answer != Answer::Skip;
                match answer {
                    Answer::Typed(text) if asked.prompt.typing == Some(Typing::Name) => {
                        answer_with_name(*asked, text, view)
                    }
                    answer => asked.answer(view, answer),
                }
            }
            (Form::Refused(why), _) => return Err(Outcome::Refused(why)),
            (Form::Lacks(label), _) => {
                return Err(Outcome::Refused(format!("There is no {label} for that now")));
            }
            (Form::Done(_), Some(_)) => return Err(Outcome::refused(GONE)),
        }
    }
}

/// A name that is the start of a choice could be that choice or something new, so the player is
/// asked which.
fn answer_with_name<T: Clone + 'static>(asked: Question<T>, name: String, view: &View) -> Form<T> {
    let fit = |choice: &Choice| closeness(name.trim(), &choice.label);
    if let Some((place, _)) = listed(&asked.prompt).find(|(_, choice)| fit(choice) == Some(0)) {
        return asked.answer(view, Answer::Choice(place));
    }
    let mut meanings: Vec<Offer<Answer>> = listed(&asked.prompt)
        .filter(|(_, choice)| !name.trim().is_empty() && fit(choice).is_some())
        .map(|(place, choice)| Offer { choice: choice.clone(), value: Answer::Choice(place) })
        .collect();
    if meanings.is_empty() {
        return asked.answer(view, Answer::Typed(name));
    }
    meanings.push(Offer::new(&name, Answer::Typed(name.clone())).detail("a new one, as typed"));
    Form::choose("which do you mean?", meanings)
        .and_then(view, move |answer, view| asked.answer(view, answer))
}

/// `None` if the prompt does not take it.
fn checked(sent: &protocol::Answer, prompt: &Prompt) -> Option<Answer> {
    let pick = |place: usize, label: &str| {
        let is_listed = listed(prompt).any(|(at, choice)| at == place && choice.label == label);
        is_listed.then_some(Answer::Choice(place))
    };
    match sent {
        protocol::Answer::Pick(place, label) => pick(*place, label),
        protocol::Answer::Several(picks) if prompt.takes_many => {
            let each = picks.iter().map(|(place, label)| pick(*place, label));
            each.collect::<Option<_>>().map(Answer::Several)
        }
        protocol::Answer::Several(_) => None,
        protocol::Answer::Typed(text) => prompt.typing.map(|_| Answer::Typed(clean(text))),
        protocol::Answer::Skip => prompt.skip.map(|_| Answer::Skip),
    }
}

fn question(prompt: &Prompt) -> protocol::Question {
    let choices = listed(prompt).map(|(place, it)| {
        let die = it.die.map_or("", Die::word);
        (place, it.label.clone(), format!("{die} {}", it.detail).trim().to_owned())
    });
    protocol::Question {
        label: capital(&prompt.label),
        choices: choices.collect(),
        many: prompt.takes_many,
        typing: prompt.typing.map(|_| prompt.start.clone()),
        skip: prompt.skip,
        dice: prompt.dice.clone(),
    }
}

fn listed(prompt: &Prompt) -> impl Iterator<Item = (usize, &Choice)> {
    prompt.choices.iter().enumerate().filter(|(_, choice)| choice.listing != Listing::Withheld)
}
