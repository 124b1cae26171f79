//! A character's sheet as a menu, and what can be done to each line of it.

use super::{cast, trackers};
use crate::{
    campaign::view::{
        SheetKey, View,
        sheet::{self, Class, SheetLine},
    },
    command::{Verb, characters as who, safety},
    screen::app::{
        component::Intent,
        components::{
            composer::compose,
            menu::{Item, Menu},
        },
        display::{ListLayout, Shape},
        items::{self, run_as, sheet_item},
    },
    table::{Action, Character, Id, Step},
};

pub(super) fn sheet(id: Id) -> Intent {
    Menu::lasting(move |view| {
        let character = view.cast.get(id)?;
        let lines = view.sheet(character).into_iter().map(|line| line_item(view, id, line));
        Some(Menu {
            keys: vec![Item::new('a', "add to it", cast::guide(id))],
            layout: ListLayout::Sheet,
            ..Menu::new(
                format!("{}: {}", character.name(), sheet::about(character, view.terms())),
                lines.chain(profile(view, character)).chain(mob(view, character)).collect(),
            )
        })
    })
}

pub(super) fn line(view: &View, character: &Character, line: &SheetLine) -> Menu {
    let (id, game) = (character.id, view.rules.game());
    if let SheetKey::Counter(counter) = line.key {
        return trackers::menu(view, counter).unwrap_or_default();
    }
    let mut items = game.line_items(view, character, line);
    if line.rating().is_some() {
        items.push(Item::new('+', "Step it up", step(view, id, line, Step::Up)));
        items.push(Item::new('-', "Step it back", step(view, id, line, Step::Back)));
    }
    if !matches!(line.section.class, Class::Tokens | Class::Prose) {
        items.push(Item::new(
            'r',
            "Rename it",
            run_as(
                view,
                "Rename it",
                who::relabel().first(id).second(line.key.clone()),
                &line.name,
            ),
        ));
    }
    items.push(Item::new('d', "Remove it", Intent::submit(line.key.clone().erase(id))));
    Menu::new(format!("{}: {}", character.name(), line.text()), items)
}

pub(super) fn step(view: &View, who: Id, line: &SheetLine, way: Step) -> Intent {
    match line.key {
        SheetKey::Counter(counter) => trackers::step(view, counter, way),
        _ => view.rules.game().step_line(who, line, way),
    }
}

fn line_item(view: &View, id: Id, line: SheetLine) -> Item {
    let steps = [('+', "step up", Step::Up), ('-', "back", Step::Back)]
        .into_iter()
        .filter(|_| line.rating().is_some());
    let steps = steps.map(|(key, label, way)| Item::new(key, label, step(view, id, &line, way)));
    let also = steps.collect();
    let listed = sheet_item(&line);
    let intent = Intent::later(move |view| view.cast.get(id).map(|it| self::line(view, it, &line)));
    Item { listed, ..Item::new(None, "", intent).also(also) }
}

fn profile(view: &View, character: &Character) -> Vec<Item> {
    let (id, profile) = (character.id, &character.profile);
    let row = |what: &str, verb: Verb, now: Option<&str>| {
        let intent = run_as(
            view,
            format!("{}'s {what}", profile.name),
            verb.clone(),
            now.unwrap_or_default(),
        );
        let mut item =
            Item::new(None, format!("{what}: {}", now.unwrap_or("none")), intent).section("About");
        item.listed.shape = Shape::Chip;
        verb.suits(view).then_some(item)
    };
    let kind = items::labelled(
        view,
        ' ',
        &format!("kind: {}", view.terms().role(profile.role)),
        who::recast().first(id),
    )
    .map(|mut it| {
        (it.listed.key, it.listed.shape) = (None, Shape::Chip);
        it.section("About")
    });
    let notes = (!view.is_public()).then(|| {
        let start = profile.notes.as_deref().unwrap_or_default();
        let intent = compose(format!("Notes on {}", profile.name), start, move |notes| {
            Intent::submit(Action::Notes(id, notes))
        });
        Item::new(None, "", intent)
            .section("GM's notes")
            .detail(profile.notes.as_deref().unwrap_or("none"))
    });
    items::fitting([
        row("name", who::rename().first(id).into(), Some(&profile.name)),
        row("player", who::player().first(id).into(), profile.player.as_deref())
            .filter(|_| character.is_player()),
        row("alias", safety::alias().first(id).into(), profile.alias.as_deref())
            .filter(|_| !character.role().is_open()),
        kind,
        notes,
    ])
}

/// The others of a mob, each leading to its own sheet.
fn mob(view: &View, character: &Character) -> Vec<Item> {
    let others = view.cast.mob(character).filter(|it| it.id != character.id);
    others
        .map(|it| {
            Item::new(None, &**it.name(), sheet(it.id).closing())
                .section("Its mob")
                .detail(sheet::about(it, view.terms()))
        })
        .collect()
}
