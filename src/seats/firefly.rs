//! What a Firefly player can do outside a roll.

use super::offers::{Group, Offer};
use crate::{
    command::{Form, Request, Verb, firefly as verbs, people},
    rules::{Character, Turn, firefly::Action},
    view::View,
};

pub(super) fn offers(view: &View, character: &Character) -> Vec<Offer> {
    let Ok(crew) = character.firefly() else { return Vec::new() };
    let (who, has_point) = (crew.id, crew.standing.points > 0);
    let offer = |is_possible: bool, label, detail, verb: Verb| {
        Offer::of_form(verb.about.name, label, detail, is_possible.then(|| verb.form(view))?)
    };
    let offers = [
        pass_the_turn(view, character),
        offer(true, "Use a trigger", "", verbs::trigger().first(who).into()),
        offer(
            has_point,
            "Make an asset",
            "A plot point, for a d6 this scene",
            verbs::asset().first(who).into(),
        ),
        offer(
            has_point,
            "Keep an asset",
            "A plot point, and it lasts the episode",
            verbs::extend().first(who).into(),
        ),
        offer(
            crew.sheet.unspent_episodes() > 0,
            "Advance",
            "Spend episodes from your guide",
            verbs::train().first(who).into(),
        ),
    ];
    offers.into_iter().flatten().collect()
}

/// Only to someone who is in the order already, as bringing anyone in is the GM's to do.
fn pass_the_turn(view: &View, character: &Character) -> Option<Offer> {
    let order = view.turn.as_ref().filter(|_| view.turn_of(character.id) == Some(Turn::Acting))?;
    let is_next = |it: &Character| {
        view.turn_of(it.id).is_some_and(|turn| turn == Turn::Waiting || order.waiting.is_empty())
    };
    let form = Form::choose("who is next", people(view, is_next))
        .map(view, |next| Request::from(Action::Turn(next)));
    Some(Offer { group: Group::Call, ..Offer::of_form("turn", "Pass the turn", "", form)? })
}
