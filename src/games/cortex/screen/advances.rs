//! Who may advance at the end of an episode.

use crate::{
    campaign::view::{View, plural},
    games::cortex::{command::train, members},
    screen::app::{components::menu::Item, items::run},
};

pub(super) fn advances(view: &View) -> Vec<Item> {
    let crew = members(&view.cast).filter(|it| it.is_playing());
    crew.map(|member| {
        let unspent = member.sheet.guide.iter().filter(|it| !it.spent).count();
        Item::new(
            view.controls.numbers.of(member.id),
            &**member.name(),
            run(view, train().first(member.id)),
        )
        .detail(format!("{} to spend", plural(unspent, "episode", "episodes")))
    })
    .collect()
}
