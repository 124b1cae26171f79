//! What a 2400 player can do outside a roll.

use crate::{
    campaign::view::View, command::Verb, games::xx24::command as verbs, seats::offers::Offer,
    table::Character,
};

pub(crate) fn offers(view: &View, character: &Character) -> Vec<Offer> {
    let Ok(member) = character.xx24() else { return Vec::new() };
    let offer = |is_possible: bool, label, detail, verb: Verb| {
        Offer::of_form(verb.about.name, label, detail, is_possible.then(|| verb.form(view))?)
    };
    let offers = [
        offer(true, "Use an ability or a supply", "", verbs::use_up().first(member.id).into()),
        offer(
            member.standing.advances > 0,
            "Advance",
            "Spend a skill increase",
            verbs::improve().first(member.id).into(),
        ),
    ];
    offers.into_iter().flatten().collect()
}
