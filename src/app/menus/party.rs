//! The menu for a split party.

use super::plans;
use crate::{
    app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        input::number,
        items::{item, labelled},
    },
    command::{Request, Verb, scenes},
    rules::{Action, Destination},
    view::{View, list},
};

pub(in crate::app) fn party(view: &View) -> Menu {
    let waiting = view.story.waiting.iter().enumerate().map(|(place, it)| {
        let minutes = (!view.is_public()).then(|| format!(", {} min", view.minutes_waited(it)));
        Item::new(
            number(place),
            format!("Cut to {}", it.title),
            Intent::submit(Action::Cut(Some(it.id))),
        )
        .detail(list(&view.party_in(it.id)) + &minutes.unwrap_or_default())
    });
    let mut items: Vec<Item> = waiting.collect();
    let split = Verb::from(scenes::split()).form(view).map(view, previewed);
    items.push(
        Item::new('s', "Split the party", ask("Split the party", split))
            .detail("the rest wait as they are"),
    );
    if !view.story.waiting.is_empty() {
        items.extend(item(view, 'm', scenes::send()));
        let all = view.cast.iter().filter(|it| it.is_playing() && !it.is_here());
        let gather = Action::All(all.map(|it| Action::Move(it.id, None)).collect());
        items.push(Item::new('t', "Bring everyone together here", Intent::submit(gather)));
    }
    items.extend(labelled(
        view,
        'n',
        "Start the next scene, with everyone",
        crate::command::story::scene(),
    ));
    Menu::new("The party", items)
}

fn previewed(request: Request) -> Intent {
    match request {
        Request::Act(action) => match *action {
            Action::Split(Destination::Prepared(id), _) => {
                Intent::later(move |view| plans::opening(view, id, (*action).clone()))
            }
            _ => Intent::submit(*action),
        },
        other => Intent::submit(other),
    }
}
