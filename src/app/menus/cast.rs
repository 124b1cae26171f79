//! Menus for bringing characters in, and for what becomes of them.

use super::{form, making};
use crate::{
    app::{App, Effect, Menu, Paragraph, asking::Ask, deed::Deed, menu::Item},
    command::quote,
    rules::{Action, Character, Id, Name, RuleSet, firefly},
    view::{View, plural},
};

pub(in crate::app) fn add(view: &View) -> Menu {
    let guided = |verb: &str| Ask::command(view, verb).map(|ask| ask.after(guide_newest()));
    let is_firefly = view.rules() == RuleSet::Firefly;
    let mut items = vec![
        Item::new(
            'c',
            "Make a player's character",
            guided(if is_firefly { "pc" } else { "recruit" }),
        )
        .detail("step by step"),
        Item::new('r', "Roll me one", Deed::act(Action::RollUp(None)))
            .detail("named, legal and ready to play"),
        Item::new('s', "The players' ship", guided("ship")),
    ];
    if is_firefly {
        items.push(Item::new(
            'e',
            "An extra, or a mob",
            Ask::new("Add extras", "extra {name} {die}[ x{number:how many}]"),
        ));
    }
    if !view.is_public() {
        let major = if is_firefly { "A major GM character" } else { "An opponent" };
        items.push(Item::new('n', major, guided("npc")).detail("hidden until you reveal it"));
        items.extend(
            guided("minor")
                .map(|ask| Item::new('m', "A minor GM character", ask).detail("a few traits")),
        );
        items.extend([
            Item::new('o', "A random opponent", Deed::run("opponent"))
                .detail("with a behaviour and a quirk"),
            Item::new('v', "A ship of the GM's", guided("rival")),
            Item::new('y', "Copy a character", form(view, "copy")),
            Item::new('b', "Bring one from another campaign", Effect::Campaigns),
            Item::new('i', "Import a file", super::importing::file())
                .detail("or paste a sheet at any time"),
        ]);
    }
    Menu::new("Add a character", items)
}

/// Whoever has just joined is selected.
fn guide_newest() -> Deed {
    Deed::with(|app: &mut App| {
        let newest = app.view.cast.iter().map(|it| it.id).max();
        newest.and_then(|who| making::guide(&app.view, who)).into()
    })
}

/// Everything about a character that is not a line of its sheet.
pub(super) fn more(view: &View, character: &Character) -> Menu {
    let theirs: &[_] = if character.is_player() {
        &[
            ('a', "away"),
            ('b', "back"),
            ('t', "improve"),
            ('e', "callback"),
            ('h', "grant"),
            ('x', "retire"),
        ]
    } else {
        &[('f', "offstage"), ('t', "join"), ('l', "leave")]
    };
    let anyone = [('o', "out"), ('i', "in"), ('K', "kill"), ('g', "give"), ('y', "copy")];
    let mut items = Item::commands(view, &[theirs, &anyone].concat(), &[character.name()]);
    if character.is_player() && view.rules() == RuleSet::Firefly {
        items.insert(0, Item::new('t', "Spend episodes on advancement", advancement(character)));
    }
    items.push(Item::new('d', "Remove the character", Deed::act(Action::Remove(character.id))));
    Menu::new(&**character.name(), items)
}

fn advancement(character: &Character) -> Menu {
    let ways = [
        ('p', "A new specialty", "specialty {name}[ ({skill})]", "1 episode"),
        (
            'd',
            "Swap a distinction",
            "distinction {Distinctions:old one}, {name:new one}",
            "1 episode",
        ),
        ('s', "Improve a skill, attribute, asset or trigger", "{growth:which}", "1 to 3 episodes"),
    ];
    let item = |(key, title, rest, price): (char, &str, &str, &str)| {
        Item::new(
            key,
            title,
            Ask::new(title, format!("train {{pc}}: {rest}")).given([&**character.name()]),
        )
        .detail(price)
    };
    let unspent = plural(firefly::sheet(character).unspent_episodes(), "episode", "episodes");
    Menu::new(format!("{} has {unspent} to spend", character.name()), ways.map(item).into())
}

pub(in crate::app) fn purse(view: &View, who: Option<Id>) -> Deed {
    let Some(character) = who.and_then(|who| view.cast.get(who)) else {
        return Ask::new("Add to the bank, take from it or set it", "pp gm: {amount}").into();
    };
    let verbs = [
        ('p', "pp"),
        ('h', "grant"),
        ('b', "asset"),
        ('c', "credits"),
        ('b', "buy"),
        ('g', "give"),
        ('s', "improve"),
        ('a', "advances"),
    ];
    let mut items = Item::commands(view, &verbs, &[character.name()]);
    if !firefly::standing(character).hero_dice.is_empty() {
        let take = Ask::new("Take a hero die away", "remove {who}: {hero:die}")
            .given([&**character.name()]);
        items.push(Item::new('d', take.title.clone(), take));
    }
    Menu::new(&**character.name(), items).into()
}

/// A death offers the player's next character at once.
pub(in crate::app) fn successor(view: &View, dead: &Character) -> Menu {
    let player = dead.profile.player.clone();
    let seat = player.clone().map(|player| {
        Deed::with(move |app| {
            let newest = app.view.cast.iter().map(|it| it.id).max();
            newest.map(|who| Deed::act(Action::Player(who, player.clone()))).into()
        })
    });
    let verb = if view.rules() == RuleSet::Firefly { "pc" } else { "recruit" };
    let make = Ask::command(view, verb).map(|ask| ask.after(Deed::from(seat).then(guide_newest())));
    let items = vec![
        Item::new('r', "Roll me one", Deed::act(Action::RollUp(player)))
            .detail("named, legal and ready to play"),
        Item::new('c', "Make one", make).detail("step by step"),
    ];
    let intro = vec![Paragraph::Text(
        "The sheet stays in the campaign. Bring the player back in as soon as you can.".into(),
    )];
    Menu { intro, ..Menu::new(format!("{} is dead", dead.name()), items) }
}

pub(in crate::app) fn what_was_lost(maimed: &Character, hindrance: &Name) -> Ask {
    let (who, hindrance) = (quote(maimed.name()), hindrance.clone());
    Ask::new(format!("{} is maimed. What was lost?", maimed.name()), "[{line:lost}]").finish(
        move |_, answers| {
            let worded = quote(&format!("{hindrance}: {}", answers[0]));
            (!answers[0].is_empty())
                .then(|| Deed::run(format!("relabel {who}: {}, {worded}", quote(&hindrance))))
                .into()
        },
    )
}
