//! What can be done to a counter.

use crate::{
    app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{fitting, labelled, run_as},
    },
    command::{counters, tools},
    rules::{Action, Amount, Id, Step},
    view::View,
};

pub(super) fn step(view: &View, id: Id, step: Step) -> Intent {
    let by = Amount::By(if step == Step::Up { 1 } else { -1 });
    view.counter(id).map(|it| Intent::submit(Action::Count(it.changed(by)))).into()
}

pub(super) fn menu(view: &View, id: Id) -> Option<Menu> {
    let counter = view.counter(id)?;
    let set = counters::count().first(counter.owner).second(counter.name.clone());
    let veil = if counter.secret { "Reveal it to players" } else { "Hide it from players" };
    let rename = run_as(view, "Rename it", tools::call().first(id), &counter.name);
    let items = fitting([
        Some(Item::new('+', "One more", step(view, id, Step::Up))),
        Some(Item::new('-', "One less", step(view, id, Step::Back))),
        labelled(view, 's', "Set it, or change it by more", set),
        Some(Item::new('v', veil, Intent::submit(Action::Hide(id, !counter.secret)))),
        (!view.is_public()).then(|| Item::new('r', "Rename it", rename)),
        Some(Item::new('d', "Remove it", Intent::submit(Action::Clear(id)))),
    ]);
    Some(Menu::new(format!("{}: {}", view.counter_title(counter), counter.value), items))
}
