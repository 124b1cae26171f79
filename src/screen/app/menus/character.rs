//! What can be done to a character.

use super::{pages, sheet};
use crate::{
    campaign::view::{self, View},
    command::{characters as who, safety::mob_in_hiding, scenes},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{fitting, item, numbered},
    },
    table::{Action, Character, Draft, Id, Presence, Status},
};

pub(super) fn menu(view: &View, character: &Character) -> Menu {
    let (id, profile, game) = (character.id, &character.profile, view.rules.game());
    let is_gms = !character.role().is_open();
    let is_hidden = view.cast.mob(character).any(|it| it.profile.hidden);
    let mut items = vec![Item::new('s', "Their sheet", sheet::sheet(id))];
    items.extend(numbered(game.remedies(view, character)));
    items.extend(game.character_items(view, character));
    items.extend(fitting([
        act(
            is_gms,
            'v',
            if is_hidden { "Show them to players" } else { "Hide them from players" },
            Action::hide_all(mob_in_hiding(view, character, is_hidden), !is_hidden),
        ),
        act(character.is_active(), 'o', "Take them out", Action::Status(id, Status::TakenOut)),
        act(!character.is_active(), 'i', "Bring them back in", Action::Status(id, Status::Active)),
        act(
            is_gms && !character.is_offstage(),
            'f',
            "Send them offstage",
            whole_mob(
                view,
                character,
                |id| Action::Presence(id, Presence::Offstage),
                Character::is_present,
            ),
        ),
        act(
            profile.presence == Presence::Offstage,
            'f',
            "Bring them on stage",
            whole_mob(
                view,
                character,
                |id| Action::Presence(id, Presence::Here),
                |it| !it.is_here(),
            ),
        ),
        Some(Item::new('m', "More", more(view, character)).detail("away, dead, copy, remove")),
    ]));
    Menu::new(
        format!("{}: {}", character.name(), view::sheet::about(character, view.terms())),
        items,
    )
}

fn more(view: &View, character: &Character) -> Menu {
    let (id, profile) = (character.id, &character.profile);
    let (is_player, is_alive) = (character.is_player(), profile.status != Status::Dead);
    let presence =
        |fits, key, label, presence| act(fits, key, label, Action::Presence(id, presence));
    let can_retire = is_player && is_alive && profile.presence != Presence::Retired;
    let mut items = fitting([
        presence(character.is_playing(), 'a', "Their player is away", Presence::Away),
        presence(is_player && !character.is_present(), 'a', "Their player is back", Presence::Here),
        item(view, 'm', scenes::send().first(id)).filter(|_| !view.story.waiting.is_empty()),
        item(view, 'y', who::copy().first(Draft::copy_of(character))),
        presence(can_retire, 'r', "Retire the character", Presence::Retired),
        act(
            is_alive && !character.role().is_ship(),
            'x',
            "They are dead",
            Action::Status(id, Status::Dead),
        ),
        act(
            true,
            'd',
            "Remove the character",
            whole_mob(view, character, Action::Remove, |_| true),
        ),
    ]);
    items.extend(pages::mentions(view, character.name()));
    Menu::new(&**character.name(), items)
}

fn act(fits: bool, key: char, label: &str, action: Action) -> Option<Item> {
    fits.then(|| Item::new(key, label, Intent::submit(action)))
}

fn whole_mob(
    view: &View,
    character: &Character,
    action: fn(Id) -> Action,
    fits: fn(&Character) -> bool,
) -> Action {
    Action::All(view.cast.mob(character).filter(|it| fits(it)).map(|it| action(it.id)).collect())
}
