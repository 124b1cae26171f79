//! What a Firefly player can do outside a roll.

use super::Cortex;
use crate::{
    command::{Form, Request, Verb, people},
    games::cortex::{Action, command as verbs},
    seats::{
        game::GameSeats,
        offers::{Group, Offer, Situation},
    },
    table::Character,
};

impl GameSeats for Cortex {
    fn offers(&self, situation: Situation<'_>, character: &Character) -> Vec<Offer> {
        let view = situation.view;
        let Ok(crew) = character.cortex() else { return Vec::new() };
        let (who, has_point) = (crew.id, crew.standing.points > 0);
        let offer = |is_possible: bool, label, detail, verb: Verb| {
            Offer::of_form(verb.about.name, label, detail, is_possible.then(|| verb.form(view))?)
        };
        let offers = [
            pass_the_turn(situation, character),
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
}

fn pass_the_turn(situation: Situation<'_>, character: &Character) -> Option<Offer> {
    let (view, waiting) = (situation.view, situation.campaign.next_turns_for(character.id));
    let form = Form::choose("who is next", people(view, |it| waiting.contains(&it.id)))
        .map(view, |next| Request::from(Action::Turn(next)));
    Some(Offer { group: Group::Call, ..Offer::of_form("turn", "Pass the turn", "", form)? })
}
