//! What can be done to a clock or a scene trait.

use crate::{
    campaign::view::View,
    command::{Verb, tools},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        games::game,
        items::{fitting, run_as, submit},
    },
    table::{Action, Id, Name, Step},
};

pub(super) fn clock(view: &View, id: Id) -> Option<Menu> {
    let clock = view.clocks.iter().find(|it| it.id == id)?;
    let tick = |key, label, by| Item::new(key, label, Intent::submit(Action::Tick(id, by)));
    let resize = Verb::from(tools::clock().first(clock.name.clone())).in_secret(clock.secret);
    let mut items = vec![
        tick('+', "Tick it", 1),
        tick('-', "Take a tick back", -1),
        Item::new('s', "Resize it", submit(view, "Resize it", resize.form(view))),
    ];
    items.extend(common(view, id, &clock.name, clock.secret));
    Some(Menu::new(format!("{}: {} of {}", clock.name, clock.filled, clock.segments), items))
}

pub(super) fn scene_trait(view: &View, id: Id) -> Option<Menu> {
    let it = view.scene_traits.iter().find(|it| it.id == id)?;
    let step = |key, label, way| Item::new(key, label, game(view.rules).step_scene_trait(it, way));
    let mut items = vec![step('+', "Step it up", Step::Up), step('-', "Step it back", Step::Back)];
    items.extend(common(view, id, &it.name, it.secret));
    Some(Menu::new(format!("{} {}", it.name, it.die), items))
}

/// Showing or hiding, renaming and removing.
pub(super) fn common(view: &View, id: Id, name: &Name, is_secret: bool) -> Vec<Item> {
    let show = if is_secret { "Show it to players" } else { "Hide it from players" };
    let rename = || run_as(view, "Rename it", tools::call().first(id), name);
    fitting([
        Some(Item::new('v', show, Intent::submit(Action::Hide(id, !is_secret)))),
        (!view.is_public()).then(|| Item::new('r', "Rename it", rename())),
        Some(Item::new('d', "Remove it", Intent::submit(Action::Clear(id)))),
    ])
}
