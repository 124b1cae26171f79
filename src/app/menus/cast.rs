//! Menus for bringing characters in, and for what becomes of them.

use super::imports;
use crate::{
    app::{
        component::{Effect, Intent},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        games::game,
        items::{self, fitting, item},
    },
    command::{Verb, characters as who, safety::mob_in_hiding, scenes},
    rules::{Action, Character, Draft, Id, Presence, Role, Status},
    view::{View, capital, sheet},
};

pub(in crate::app) fn add(view: &View) -> Menu {
    let (game, rules) = (game(view.rules), view.rules);
    let guided = |key, label: &str, verb: Verb| {
        verb.suits(view).then(|| Item::new(key, label, make(view, verb, Intent::Nothing)))
    };
    let mut items = fitting([
        Some(
            Item::new('c', "Make a player's character", make(view, game.recruit(), seat_newest()))
                .detail("step by step"),
        ),
        items::labelled(view, 'r', "Roll me one", who::rollup())
            .map(|it| it.detail("named, legal and ready to play")),
        guided('s', "The players' ship", who::ship(rules).into()),
        guided('n', &capital(view.terms().major), who::npc(rules).into())
            .map(|it| it.detail("hidden until you reveal it")),
    ]);
    items.extend(
        game.newcomers().into_iter().filter_map(|(key, label, verb)| guided(key, label, verb)),
    );
    items.extend(fitting([
        items::labelled(view, 'o', "A random opponent", who::opponent())
            .map(|it| it.detail("with a behaviour and a quirk")),
        guided('v', "A ship of the GM's", who::rival(rules).into()),
        items::labelled(view, 'y', "Copy a character", who::copy()),
        (!view.is_public())
            .then(|| Item::new('b', "Bring one from another campaign", Effect::Campaigns)),
        (!view.is_public()).then(|| {
            Item::new('i', "Import a file", imports::file()).detail("or paste a sheet at any time")
        }),
    ]));
    Menu::new("Add a character", items)
}

/// Asks who plays the character that has just been made.
fn seat_newest() -> Intent {
    Intent::later(|view| {
        let newest = view.cast.last()?;
        let seated =
            Verb::from(who::player().first(newest.id)).form(view).optional(view, "nobody yet");
        let title = format!("Who plays {}?", newest.name());
        Some(ask(title, seated.map(view, |it| it.map(Intent::submit).into())))
    })
}

/// Makes a character, and guides the writing of its sheet. What `first` asks opens over that.
fn make(view: &View, verb: Verb, first: Intent) -> Intent {
    let guide_newest = Intent::later(|view| {
        view.cast.last().filter(|it| it.role() != Role::Extra).map(|it| guide(it.id))
    });
    let then = guide_newest.then(first);
    ask(
        items::title(&verb),
        verb.form(view).map(view, move |request| Intent::submit(request).then(then.clone())),
    )
}

/// What a sheet can take next. A game's budget is counted, and never enforced.
pub(super) fn guide(id: Id) -> Intent {
    Menu::lasting(move |view| {
        let character = view.cast.get(id)?;
        let mut items = game(view.rules).guide(view, character);
        items.extend(if character.is_player() {
            item(view, 'n', who::player().first(id))
        } else {
            item(view, 'n', who::about().first(id))
        });
        let so_far = sheet::sections(character).into_iter().map(|(section, lines)| {
            Paragraph::Definition(
                section.title.to_owned(),
                lines.iter().map(sheet::SheetLine::short).collect::<Vec<_>>().join(", "),
            )
        });
        Some(Menu {
            intro: so_far.collect(),
            ..Menu::new(format!("Making {}; Esc when done", character.name()), items)
        })
    })
}

/// Everything about a character that is not a line of its sheet.
pub(super) fn more(view: &View, character: &Character) -> Menu {
    let (id, profile) = (character.id, &character.profile);
    let (is_player, is_gms, is_alive) =
        (character.is_player(), !character.role().is_open(), profile.status != Status::Dead);
    let act = |fits: bool, key, label: &str, action| {
        fits.then(|| Item::new(key, label, Intent::submit(action)))
    };
    let whole_mob = |action: fn(Id) -> Action, fit: fn(&Character) -> bool| {
        Action::All(view.cast.mob(character).filter(|it| fit(it)).map(|it| action(it.id)).collect())
    };
    let is_offstage = profile.presence == Presence::Offstage;
    let mut items = game(view.rules).character_items(view, character);
    items.extend(fitting([
        act(
            character.is_playing(),
            'a',
            "Their player is away",
            Action::Presence(id, Presence::Away),
        ),
        act(
            is_player && !character.is_present(),
            'a',
            "Their player is back",
            Action::Presence(id, Presence::Here),
        ),
        act(
            is_gms && !is_offstage,
            'f',
            "Send offstage",
            whole_mob(|id| Action::Presence(id, Presence::Offstage), Character::is_present),
        ),
        act(
            is_offstage,
            'f',
            "Bring on stage",
            whole_mob(|id| Action::Presence(id, Presence::Here), |it| !it.is_here()),
        ),
        act(character.is_active(), 'o', "Take out", Action::Status(id, Status::TakenOut)),
        act(!character.is_active(), 'i', "Bring back in", Action::Status(id, Status::Active)),
        act(
            is_gms && !(profile.hidden && view.is_public()),
            'v',
            if profile.hidden { "Reveal to players" } else { "Hide from players" },
            Action::hide_all(mob_in_hiding(view, character, profile.hidden), !profile.hidden),
        ),
        act(
            is_player && is_alive && profile.presence != Presence::Retired,
            'x',
            "Retire the character",
            Action::Presence(id, Presence::Retired),
        ),
        act(
            is_alive && !character.role().is_ship(),
            '!',
            "Mark as dead",
            Action::Status(id, Status::Dead),
        ),
        item(view, '|', scenes::send().first(id)).filter(|_| !view.story.waiting.is_empty()),
        item(view, 'y', who::copy().first(Draft::copy_of(character))),
        act(true, 'd', "Remove the character", Action::Remove(id)),
    ]));
    items
        .extend(super::pages::mentions(character.name()).into_iter().filter(|_| !view.is_public()));
    Menu::new(&**character.name(), items)
}

/// A death offers the player's next character at once.
pub(in crate::app) fn successor(view: &View, dead: &Character) -> Menu {
    let player = dead.profile.player.clone();
    let seat = player.clone().map(|player| {
        Intent::later(move |view| {
            view.cast.last().map(|it| Intent::submit(Action::Player(it.id, player.clone())))
        })
    });
    let items = vec![
        Item::new('r', "Roll me one", Intent::submit(Action::RollUp(player)))
            .detail("named, legal and ready to play"),
        Item::new('c', "Make one", make(view, game(view.rules).recruit(), seat.into()))
            .detail("step by step"),
    ];
    let intro = vec![Paragraph::Text(
        "The sheet stays in the campaign. Bring the player back in as soon as you can.".into(),
    )];
    Menu { intro, ..Menu::new(format!("{} is dead", dead.name()), items) }
}
