//! Opening the roll screen, for a roll or a recovery.

use super::{
    cards::can_roll,
    contest::{Contest, Stakes},
    seat::setter,
};
use crate::{
    campaign::view::View,
    command::{Form, Listing, Offer, people_or_gm},
    games::cortex,
    screen::app::{component::Intent, components::form::ask, roll},
    table::{Id, Name, Who},
};

pub(super) fn start(view: &View) -> Intent {
    if let Some((actor, defender)) = view.known().answering.zip(setter(view)) {
        return roll::open(Form::Done(Contest::new(view, actor, defender, Stakes::OnTable)));
    }
    match setter(view) {
        Some(defender) => open(view, "who raises", defender, Stakes::OnTable),
        None => open(view, "who acts", None, Stakes::Fresh),
    }
}

pub(super) fn recover(view: &View) -> Intent {
    let harms = cortex::members(&view.cast).flat_map(|bearer| {
        bearer.standing.complications.iter().map(move |it| {
            Offer::new(&it.name, (bearer.id, it.name.clone()))
                .die(Some(it.die))
                .detail(bearer.name())
                .listing(if bearer.is_here() { Listing::Shown } else { Listing::Folded })
        })
    });
    let form = Form::choose("complication", harms).sole(view);
    ask("Recover", form.map(view, |(who, name)| recover_from(who, name)))
}

pub(super) fn recover_from(bearer: Id, complication: Name) -> Intent {
    let stakes = Stakes::Recovery(bearer, complication);
    Intent::later(move |view| open(view, "who treats it", None, stakes.clone()))
}

fn open(view: &View, question: &str, defender: Who, stakes: Stakes) -> Intent {
    let other = defender.and_then(|who| view.cast.get(who));
    let rollers =
        people_or_gm(view, |it| can_roll(it) && other.is_none_or(|other| !other.rolls_with(it)));
    // A mob is named as one.
    let is_first = |offer: &Offer<Who>| {
        let roller = offer.value.and_then(|who| view.cast.get(who));
        roller.is_none_or(|roller| {
            view.cast.mob(roller).find(|it| can_roll(it)).is_some_and(|first| first.id == roller.id)
        })
    };
    let who = Form::choose(question, rollers.into_iter().filter(is_first));
    roll::open(who.and_then(view, move |actor, view| {
        Form::Done(Contest::new(view, actor, defender, stakes.clone()))
    }))
}

pub(super) fn restake() -> Intent {
    Intent::submit(cortex::Action::Restake).then(Intent::later(start))
}
