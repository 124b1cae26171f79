//! Gear: buying it, mending it, and using it up.

use crate::{
    campaign::view::View,
    games::xx24::{self, Action, Member, command as verbs},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{fitting, labelled, numbered},
    },
};

const SUPPLY: &str = "See if a supply has run out";
const NO_SUPPLY: &str =
    "Nobody has one; buy something such as grenades, or tag an item as a supply";

pub(super) fn menu(view: &View) -> Menu {
    let team =
        xx24::members(&view.cast).filter(|it| it.role().is_open() && !it.is_out_of_the_way());
    let repairs = team.flat_map(|owner| {
        repairs(owner).into_iter().map(move |it| it.detail(format!("{}'s", owner.name())))
    });
    let mut items = fitting([labelled(
        view,
        'b',
        if view.has_points() { "Buy something" } else { "Get something" },
        verbs::buy(),
    )]);
    items.extend(numbered(repairs));
    items.extend(fitting([
        labelled(view, 'p', "Pay for a repair", verbs::repair()).filter(|_| view.has_points()),
        labelled(view, 's', SUPPLY, verbs::supply()).or(Some(Item::new(
            's',
            SUPPLY,
            Intent::refuse(NO_SUPPLY),
        ))),
        labelled(view, 'r', "Refill a supply", verbs::restock()),
        labelled(view, 'y', "Use an ability, or one of an item", verbs::use_up()),
        labelled(view, 'h', "Hand something over", verbs::give()),
        labelled(view, 'u', "Fit an upgrade", verbs::upgrade()),
        labelled(view, 'x', "Break something", verbs::wreck()),
    ]));
    Menu::new("Gear", items)
}

/// One for each thing that is damaged, at no price.
pub(super) fn repairs(owner: Member<'_>) -> Vec<Item> {
    let items = owner.sheet.items.iter().filter(|it| it.damage > 0).map(|it| &it.name);
    let functions = owner.sheet.functions.iter().filter(|it| it.broken).map(|it| &it.name);
    let defences = owner.sheet.defences.iter().filter(|it| it.broken).map(|it| &it.name);
    let repair = items.chain(functions).chain(defences).map(|name| {
        let repair = Action::Repair { who: owner.id, name: name.clone(), cost: 0 };
        Item::new(None, format!("Repair {name}"), Intent::submit(repair))
    });
    repair.collect()
}
