//! What can be done to a tracker.

use crate::{
    campaign::view::View,
    command::{Verb, counters, tools},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{fitting, labelled, run_as, submit},
    },
    table::{Action, Amount, Count, Gauge, Id, Step, Tracker},
};

pub(super) fn step(view: &View, id: Id, step: Step) -> Intent {
    let Some(tracker) = view.tracker(id) else { return Intent::Nothing };
    let by = if step == Step::Up { 1 } else { -1 };
    match tracker.gauge {
        Gauge::Clock { .. } => Intent::submit(Action::Tick(id, by)),
        Gauge::Counter { .. } => Intent::submit(Action::Count(Count {
            owner: tracker.owner,
            name: tracker.name.clone(),
            amount: Amount::By(by.into()),
            secret: false,
        })),
        Gauge::SceneTrait(_) | Gauge::Pool(_) => view.rules.game().step_tracker(tracker, step),
    }
}

/// What the footer says of `+` and `-`.
pub(in crate::screen::app) fn step_hint(tracker: &Tracker) -> &'static str {
    match tracker.gauge {
        Gauge::Clock { .. } => "tick the clock",
        Gauge::Counter { .. } => "change it",
        Gauge::SceneTrait(_) => "step its die",
        Gauge::Pool(_) => "a die more or less",
    }
}

pub(super) fn menu(view: &View, id: Id) -> Option<Menu> {
    let tracker = view.tracker(id)?;
    let (name, secret) = (&tracker.name, tracker.secret);
    let (up, down, set) = match tracker.gauge {
        Gauge::Clock { .. } => {
            let resize = Verb::from(tools::clock().first(name.clone())).in_secret(secret);
            let resize = Item::new('s', "Resize it", submit(view, "Resize it", resize.form(view)));
            ("Tick it", "Take a tick back", Some(resize))
        }
        Gauge::Counter { .. } => {
            let set = counters::count().first(tracker.owner).second(name.clone());
            ("One more", "One less", labelled(view, 's', "Set it, or change it by more", set))
        }
        Gauge::Pool(_) => {
            let set =
                Item::new('s', "Set or change its dice", view.rules.game().set_pool(view, tracker));
            ("Add a d6", "Take its smallest die", Some(set))
        }
        Gauge::SceneTrait(_) => ("Step it up", "Step it back", None),
    };
    let show = if secret { "Show it to players" } else { "Hide it from players" };
    let rename = || run_as(view, "Rename it", tools::call().first(id), name);
    let items = fitting([
        Some(Item::new('+', up, step(view, id, Step::Up))),
        Some(Item::new('-', down, step(view, id, Step::Back))),
        set,
        Some(Item::new('v', show, Intent::submit(Action::Hide(id, !secret)))),
        (!view.is_public()).then(|| Item::new('r', "Rename it", rename())),
        Some(Item::new('d', "Remove it", Intent::submit(Action::Clear(id)))),
    ]);
    let title = format!("{}: {}", view.tracker_title(tracker), tracker.spoken_reading());
    Some(Menu::new(title, items))
}
