//! A character's sheet as a menu, and what can be done to each line of it.

use super::{cast, making, trigger};
use crate::{
    app::{App, Menu, asking::Ask, deed::Deed, menu::Item},
    rules::{Character, Id, Role, Step, firefly, xx24},
    view::{
        View,
        sheet::{self, Fact, Part},
    },
};

pub(in crate::app) fn sheet(view: &View, who: Id) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let character = view.cast.get(who)?;
        let facts = sheet::facts(character).into_iter().map(|fact| line(character, fact));
        let keys = vec![
            Item::new(
                'a',
                "add",
                Deed::with(move |app: &mut App| making::guide(&app.view, who).into()),
            ),
            Item::new('m', "more", cast::more(view, character)),
        ];
        let title = format!("{}: {}", character.name(), sheet::about(character));
        Some(Menu { keys, ..Menu::new(title, facts.chain(profile(view, character)).collect()) })
    })
}

fn line(character: &Character, fact: Fact) -> Item {
    let who = character.id;
    let steps = [('+', "step up", Step::Up), ('-', "back", Step::Back)]
        .into_iter()
        .filter(|_| fact.die.is_some());
    let steps = steps.map(|(key, label, way)| Item::new(key, label, step(who, &fact, way)));
    let also = steps.chain([Item::new('d', "remove", erase(who, &fact))]).collect();
    let (label, detail, section) = (fact.brief(), fact.detail.clone(), fact.section);
    let open = Deed::with(move |app| {
        app.view.cast.get(who).map(|it| self::fact(&app.view, it, &fact)).into()
    });
    Item::new(None, label, open).detail(detail).section(section).also(also)
}

fn profile(view: &View, character: &Character) -> Vec<Item> {
    let profile = &character.profile;
    let row = |section, verb: &str, now: Option<&str>, typed: bool| {
        let ask = Ask::command(view, verb)?
            .given([&**character.name()])
            .typed(now.filter(|_| typed).unwrap_or_default());
        let label = now.map_or("(none)", |now| now.lines().next().unwrap_or_default());
        ask.is_allowed(view).then(|| Item::new(None, label, ask).section(section))
    };
    let own_die =
        firefly::sheet(character).die.filter(|_| profile.role == Role::Extra).map(|die| {
            Item::new(
                None,
                die.word(),
                Ask::new("Change the die", "add {who}: {die}").given([&**character.name()]),
            )
            .section("Die")
        });
    let rows = [
        own_die,
        row("Name", "rename", Some(&profile.name), true),
        row("Player", "player", profile.player.as_deref(), true).filter(|_| character.is_player()),
        row("Alias", "alias", profile.alias.as_deref(), true).filter(|_| !character.is_player()),
        row("Kind", "recast", Some(sheet::role(profile.role, view.rules())), false),
        row("GM's notes", "about", profile.notes.as_deref(), true),
    ];
    rows.into_iter().flatten().collect()
}

pub(in crate::app) fn fact(view: &View, character: &Character, fact: &Fact) -> Menu {
    use firefly::SheetKey as Firefly;
    use xx24::SheetKey as Xx24;
    let (who, given) = (character.id, [&**character.name(), &*fact.name]);
    let ask =
        |key, title: &str, template| Item::new(key, title, Ask::new(title, template).given(given));
    let commands = |verbs: &[(char, &str)]| Item::commands(view, verbs, &given);
    let mut items = match &fact.part {
        Part::Firefly(Firefly::Trait(_)) if fact.section == "Distinctions" => {
            commands(&[('h', "highlight")])
        }
        Part::Firefly(Firefly::Trait(_)) => {
            vec![ask('c', "Change the die", "add {who}: {name} {die}")]
        }
        Part::Firefly(Firefly::Complication(_)) => commands(&[('R', "recover")]),
        Part::Firefly(Firefly::Asset(_)) => commands(&[('x', "extend")]),
        Part::Firefly(Firefly::Episode(_)) => commands(&[('c', "callback")]),
        Part::Firefly(Firefly::Trigger(name)) => {
            let written = firefly::sheet(character).trigger(name);
            let is_locked = written.is_some_and(|it| it.locked);
            let mut items = commands(if is_locked {
                &[('l', "unlock")]
            } else {
                &[('y', "trigger"), ('l', "lock")]
            });
            items.extend(
                is_locked
                    .then(|| ask('t', "Unlock it with episodes", "train {pc}: trigger {name}")),
            );
            items.extend(
                written.map(|it| Item::new('e', "Edit it", trigger::form(view, who, it.clone()))),
            );
            items
        }
        Part::Xx24(Xx24::Skill(_)) => commands(&[('s', "improve")]),
        Part::Xx24(Xx24::Item(name)) => {
            let item = xx24::sheet(character).item(name);
            let verbs = [
                (('f', "repair"), item.is_some_and(|it| it.damage > 0)),
                (('s', "supply"), item.is_some_and(|it| it.supply.is_some())),
                (('t', "restock"), item.is_some_and(|it| it.supply.is_some())),
                (('g', "give"), true),
                (('w', "wreck"), item.is_some_and(|it| !it.is_broken())),
            ];
            let mut items =
                commands(&verbs.iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>());
            items.push(ask('c', "Change its tags", "add {who}: item {name} ([{tags*}])"));
            items
        }
        Part::Xx24(Xx24::Defence(_)) => commands(&[('w', "wreck"), ('f', "repair")]),
        Part::Xx24(Xx24::Function(_)) => commands(&[('u', "upgrade")]),
        Part::Xx24(Xx24::Behaviour | Xx24::Quirk) => {
            let reword =
                Ask::new("Reword it", format!("add {{who}}: {} {{name:words}}", fact.section));
            vec![Item::new('e', "Reword it", reword.given([given[0]]).typed(&fact.detail))]
        }
        Part::Firefly(Firefly::HeroDie(_)) | Part::Xx24(_) => Vec::new(),
    };
    if fact.die.is_some() {
        items.push(Item::new('+', "Step it up", step(who, fact, Step::Up)));
        items.push(Item::new('-', "Step it back", step(who, fact, Step::Back)));
    }
    if !matches!(
        fact.part,
        Part::Firefly(Firefly::HeroDie(_)) | Part::Xx24(Xx24::Behaviour | Xx24::Quirk)
    ) {
        let rename = Ask::new("Rename it", "relabel {who}: {part}, {name:new name}")
            .given(given)
            .typed(&fact.name);
        items.push(Item::new('r', "Rename it", rename));
    }
    items.push(Item::new('d', "Remove it", erase(who, fact)));
    Menu::new(format!("{}: {}", character.name(), fact.brief()), items)
}

pub(in crate::app) fn erase(who: Id, fact: &Fact) -> Deed {
    match fact.part.clone() {
        Part::Firefly(part) => Deed::act(firefly::Action::Erase(who, part)),
        Part::Xx24(part) => Deed::act(xx24::Action::Erase(who, part)),
    }
}

pub(in crate::app) fn step(who: Id, fact: &Fact, step: Step) -> Deed {
    match (fact.part.clone(), fact.die.map(|die| die.stepped(step))) {
        (_, None) => Deed::cannot(format!("{} has no die to step; d removes it", fact.name)),
        (Part::Firefly(part), _) => Deed::act(firefly::Action::Step { who, part, step }),
        (Part::Xx24(_), Some(Some(die))) => {
            Deed::act(xx24::Action::Write(who, vec![xx24::Addition::Skill(fact.name.clone(), die)]))
        }
        (Part::Xx24(_), _) => Deed::cannot("A skill goes no higher than d12"),
    }
}
