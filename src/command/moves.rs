//! A legal move of the open roll as a form: whom it is for, then its own questions.

use super::{
    Answer, Choice, Form, Listing, Offer,
    args::{self, people_or_gm},
    parser,
};
use crate::{
    campaign::view::{View, sheet},
    table::{
        Action, Id, Move, MoveKind, Part, Who,
        form::{self, Subject},
    },
};

/// `None` if there is no such move. Where a choice has named those that it is `among`, and what it
/// spends, a question with one answer is not asked.
pub fn move_form(view: &View, kind: MoveKind, among: Option<&[Who]>) -> Option<Form<Action>> {
    let is_meant = |it: &&Move| it.who.zip(among).is_none_or(|(who, among)| among.contains(&who));
    let moves: Vec<&Move> =
        view.controls.moves.iter().filter(|it| it.kind == kind).filter(is_meant).collect();
    let is_named = among.is_some();
    let fill = move |picked: Move, view: &View| {
        let names_its_price =
            !matches!(kind, MoveKind::Break | MoveKind::Ability | MoveKind::Settle);
        let form = in_words(picked.form(), view);
        if is_named && names_its_price { form.sole(view) } else { form }
    };
    match moves[..] {
        [] => return None,
        [only] if only.who.is_none() || (is_named && kind != MoveKind::Opportunity) => {
            return Some(fill(only.clone(), view));
        }
        _ => {}
    }
    let people = people_or_gm(view, |it| moves.iter().any(|one| one.who == Some(Some(it.id))));
    let offer = |it: &&Move| {
        let Some(who) = it.who else { return Some(Offer::new("both sides", (*it).clone())) };
        let offer = people.iter().find(|offer| offer.value == who)?.clone();
        Some(offer.listing(Listing::Shown).map(|_| (*it).clone()))
    };
    let label = if kind == MoveKind::Opportunity { "who pays" } else { "who" };
    Some(Form::choose(label, moves.iter().filter_map(offer)).and_then(view, fill))
}

/// One of the rules' own forms, with its choices as this view knows them.
pub fn in_words(form: form::Form<Action>, view: &View) -> Form<Action> {
    let question = match form {
        form::Form::Ask(question) => question,
        form::Form::Done(action) => return Form::Done(action),
        form::Form::Lacks(label) => return Form::Lacks(label),
        form::Form::Refused(why) => return Form::Refused(why),
    };
    let mut prompt = question.prompt.clone();
    describe(&mut prompt.choices, view);
    Form::ask(prompt, move |view, answer| {
        let answer = match answer {
            Answer::Typed(text) if question.prompt.dice.is_empty() => {
                parser::unrated_name(&text).map(|name| Answer::Typed(name.to_string()))
            }
            other => Ok(other),
        };
        Form::from(answer).and_then(view, {
            let question = question.clone();
            move |answer, view| in_words(question.answer(&(), answer), view)
        })
    })
}

/// A choice that the view cannot see is withheld.
fn describe(choices: &mut [Choice], view: &View) {
    let named: Vec<Id> = choices.iter().filter_map(Choice::who).collect();
    let people = args::people(view, |it| named.contains(&it.id));
    let owner = |choice: &Choice| match &choice.subject {
        Some(Subject::Part(part)) => Some(part.owner),
        _ => None,
    };
    let is_mixed = choices.windows(2).any(|pair| owner(&pair[0]) != owner(&pair[1]));
    for choice in choices {
        let Some(subject) = choice.subject.take() else { continue };
        let described = match &subject {
            Subject::Character(who) => {
                people.iter().find(|offer| offer.value == *who).map(|offer| offer.choice.clone())
            }
            Subject::Part(part) => part_choice(view, part, is_mixed),
            Subject::Tracker(id) => {
                view.tracker(*id).map(|it| Offer::new(&it.name, ()).detail(it.reading()).choice)
            }
            Subject::Size(die) => args::dice([*die]).pop().map(|offer| offer.choice),
            Subject::Detail { kind, who, place } => {
                let mut listed = view.roll.iter().flat_map(|roll| &roll.choices);
                let listed = listed.find(|it| it.kind == *kind && it.among.contains(who));
                listed.and_then(|it| it.details.get(*place)).map(|it| Offer::new(it, ()).choice)
            }
            Subject::Rolled { side, place } => {
                let side = view.roll.as_ref().and_then(|roll| roll.sides.get(*side));
                let offer = side.and_then(|side| args::places(&side.dice).into_iter().nth(*place));
                offer.map(|offer| offer.choice)
            }
        };
        *choice = match described {
            Some(described) => Choice { subject: Some(subject), ..described },
            None => Choice { listing: Listing::Withheld, ..Choice::default() },
        };
    }
}

fn part_choice(view: &View, part: &Part, says_whose: bool) -> Option<Choice> {
    let owner = view.cast.get(part.owner)?;
    let lines = sheet::lines(owner);
    let line =
        lines.iter().find(|it| it.section.part == Some(part.kind) && it.name == part.name)?;
    let mut choice = args::line_offer(line).choice;
    if says_whose {
        choice.detail = format!("{}'s, {}", owner.name(), choice.detail);
    }
    Some(choice)
}
