//! A legal move of the open roll as a form: whom it is for, then its blanks.

use super::{
    Form, Listing, Offer, ParseError, Typing,
    args::{self, people_or_gm},
    parser,
};
use crate::{
    rules::{Action, Blank, Move, MoveKind, Next, Part, Who},
    view::{View, sheet},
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
        let form = next_form(picked.next, picked.side, view);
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

/// Asks for whatever a move on this side still needs.
pub fn next_form(next: Next, side: usize, view: &View) -> Form<Action> {
    fn filled<T: Clone + 'static>(
        form: Form<T>,
        blank: Blank<T>,
        side: usize,
        view: &View,
    ) -> Form<Action> {
        form.and_then(view, move |answer, view| next_form(blank.fill(answer), side, view))
    }
    match next {
        Next::Action(action) => Form::Done(action),
        Next::Pool => Form::Lacks("pool".into()),
        Next::Part(blank) => {
            // Where they are not all one character's, each says whose it is.
            let is_mixed = blank.options.iter().any(|it| it.owner != blank.options[0].owner);
            let offers = blank.options.iter().filter_map(|part| part_offer(view, part, is_mixed));
            filled(Form::choose(blank.label, offers), blank, side, view)
        }
        Next::Who(blank) => {
            let offers = args::people(view, |it| blank.options.contains(&it.id));
            filled(Form::choose(blank.label, offers), blank, side, view)
        }
        Next::Choice(blank, labels) => {
            let offers =
                blank.options.iter().filter_map(|&it| Some(Offer::new(labels.get(it)?, it)));
            filled(Form::choose(blank.label, offers), blank, side, view)
        }

        Next::Size(blank) => {
            filled(Form::choose(blank.label, args::dice(blank.options.clone())), blank, side, view)
        }
        Next::Place(blank) => {
            let dice = view
                .roll
                .as_ref()
                .and_then(|roll| roll.sides.get(side))
                .map_or(&[][..], |it| &it.dice);
            let places =
                args::places(dice).into_iter().filter(|it| blank.options.contains(&it.value));
            filled(Form::choose(blank.label, places), blank, side, view)
        }
        Next::Face(blank) => {
            let faces = blank.options.clone();
            let read = move |typed: &str, _: &View| {
                let face = typed.trim().parse().ok().map(|face| if face == 0 { 10 } else { face });
                let most = faces.last().copied().unwrap_or_default();
                face.filter(|it| faces.contains(it)).ok_or_else(|| {
                    ParseError(format!("That face must be from 2 to {most}; check the dice"))
                })
            };
            filled(Form::typed(blank.label, Typing::Line, [], read), blank, side, view)
        }
        Next::Name(blank, start) => {
            let offers = blank
                .options
                .iter()
                .map(|name| Offer::new(name, name.clone()).detail("makes it worse"));
            let form = Form::typed(blank.label, Typing::Line, offers, |typed, _| {
                parser::unrated_name(typed)
            });
            filled(form.starting(&start), blank, side, view)
        }
        Next::Faces(blank, dice) => {
            let form = faces_form(dice.iter().map(|it| (it.to_string(), it.sides())).collect());
            filled(form.optional(view, "the program rolls"), blank, side, view)
        }
    }
}

/// Asks for the faces of real dice, each of which has a name and a number of sides.
pub fn faces_form(dice: Vec<(String, u16)>) -> Form<Vec<u16>> {
    let names: Vec<&str> = dice.iter().map(|(name, _)| &**name).collect();
    let label = format!("faces of {}", names.join(" "));
    Form::typed(&label, Typing::Line, [], |typed, _| parser::parse_faces(typed))
        .prompted(|prompt| prompt.dice = dice)
}

fn part_offer(view: &View, part: &Part, says_whose: bool) -> Option<Offer<Part>> {
    let owner = view.cast.get(part.owner)?;
    let lines = sheet::lines(owner);
    let line =
        lines.iter().find(|it| it.section.part == Some(part.kind) && it.name == part.name)?;
    let mut offer = args::line_offer(line).map(|_| part.clone());
    if says_whose {
        offer.choice.detail = format!("{}'s, {}", owner.name(), offer.choice.detail);
    }
    Some(offer)
}
