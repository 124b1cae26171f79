//! What can be done to a counter.

use super::things;
use crate::{
    campaign::view::View,
    command::counters,
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{fitting, labelled},
    },
    table::{Action, Amount, Id, Step},
};

pub(super) fn step(view: &View, id: Id, step: Step) -> Intent {
    let by = Amount::By(if step == Step::Up { 1 } else { -1 });
    view.counter(id).map(|it| Intent::submit(Action::Count(it.changed(by)))).into()
}

pub(super) fn menu(view: &View, id: Id) -> Option<Menu> {
    let counter = view.counter(id)?;
    let set = counters::count().first(counter.owner).second(counter.name.clone());
    let mut items = fitting([
        Some(Item::new('+', "One more", step(view, id, Step::Up))),
        Some(Item::new('-', "One less", step(view, id, Step::Back))),
        labelled(view, 's', "Set it, or change it by more", set),
    ]);
    items.extend(things::common(view, id, &counter.name, counter.secret));
    Some(Menu::new(format!("{}: {}", view.counter_title(counter), counter.value), items))
}
