//! Who rolls, and against whom: the questions before the roll screen opens.

use super::{
    contest::{Contest, Stakes, bouts},
    forecast,
};
use crate::{
    app::{
        component::{Intent, Purpose},
        components::{
            form::{ask, ask_for},
            roll::RollScreen,
        },
    },
    command::{Form, Listing, Offer, people_or_gm},
    rules::{Character, Id, Name, PartKind, Role, Who, firefly},
    view::View,
};

/// Asks who acts. One of the GM's is also asked against whom.
pub(super) fn start(view: &View) -> Intent {
    let set_by = forecast::open_stakes(view)
        .and_then(|_| view.roll.as_ref()?.sides.first())
        .map(|side| side.who);
    let actors = Form::choose("character", rollers(view, set_by.flatten()));
    let form = actors.and_then(view, move |actor, view| match set_by {
        Some(defender) => Form::Done(Contest::new(view, actor, defender, Stakes::OnTable)),
        None if actor.is_some_and(|who| view.cast.is_player(who)) => {
            Form::Done(Contest::new(view, actor, last_opponent(view, actor), Stakes::Fresh))
        }
        None => Form::choose("against", rollers(view, actor))
            .and_then(view, move |defender, view| {
                Form::Done(Contest::new(view, actor, defender, Stakes::Fresh))
            }),
    });
    ask_for(
        Purpose::PickRoller,
        if set_by.is_some() { "Who raises?" } else { "Who acts?" },
        form.map(view, RollScreen::open),
    )
}

pub(super) fn recover(view: &View) -> Intent {
    let harms = firefly::members(&view.cast).flat_map(|bearer| {
        bearer.standing.complications.iter().map(move |it| {
            let offer = Offer::new(format!("{} {}", it.name, it.die), (bearer.id, it.name.clone()))
                .detail(bearer.name());
            let offer =
                offer.key(view.controls.hotkeys.of_part(bearer.id, PartKind::Harm, &it.name));
            offer.listing(if bearer.is_here() { Listing::Shown } else { Listing::Folded })
        })
    });
    ask(
        "Recover",
        Form::choose("complication", harms)
            .and_then(view, |(who, name), view| recover_from(view, who, name)),
    )
}

pub(super) fn recover_from(view: &View, bearer: Id, complication: Name) -> Form<Intent> {
    Form::choose("who rolls", rollers(view, None)).and_then(view, move |actor, view| {
        Form::Done(RollScreen::open(Contest::new(
            view,
            actor,
            None,
            Stakes::Recovery(bearer, complication.clone()),
        )))
    })
}

/// Whom the actor last rolled against in this fight, or who last rolled against them, if they can
/// still stand. A mob answers with whoever of it can.
pub(super) fn last_opponent(view: &View, actor: Who) -> Who {
    let own = bouts(view).find(|it| Some(it.actor) == actor).map(|it| it.defender);
    let foe =
        own.or_else(|| bouts(view).find(|it| it.defender == actor).map(|it| Some(it.actor)))??;
    view.cast.mob(view.cast.get(foe)?).find(|it| it.is_active() && it.is_here()).map(|it| it.id)
}

/// Everyone who can roll against `other`, and the GM.
pub(super) fn rollers(view: &View, other: Who) -> Vec<Offer<Who>> {
    let other = other.and_then(|who| view.cast.get(who));
    let can_roll = |it: &Character| {
        it.is_active() && (it.is_here() || !it.is_player()) && it.role() != Role::Ship
    };
    let mut offers =
        people_or_gm(view, |it| can_roll(it) && !other.is_some_and(|other| other.rolls_with(it)));
    // Those on the other side come first.
    let is_ally = |who: Who| {
        other.is_some_and(|it| it.is_player() == who.is_some_and(|who| view.cast.is_player(who)))
    };
    offers.sort_by_key(|it| is_ally(it.value));
    offers
}
