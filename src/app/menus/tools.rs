//! The table tools, and corrections to the open roll.

use super::{imports, safety::spotlight};
use crate::{
    app::{
        component::{Effect, Intent, Route},
        components::menu::{Item, Menu},
        games::game,
        items::{fitting, item, labelled, play, run_as, secretly},
    },
    command::{Verb, counters, safety, tools},
    rules::{Action, Id, MoveKind, Name, Step},
    view::View,
};

pub(in crate::app) fn tools(view: &View) -> Menu {
    let either_way = |key: char, verb: Verb| {
        [item(view, key, verb.clone()), item(view, key.to_ascii_uppercase(), secretly(verb))]
    };
    let pairs = [
        either_way('c', tools::clock().into()),
        either_way('x', counters::count().into()),
        either_way('d', tools::roll().second(None).into()),
        either_way('l', tools::luck().first(None).into()),
        either_way('w', tools::draw().second(None).into()),
    ];
    let mut items = fitting(pairs.into_iter().flatten());
    items.extend(fitting([
        item(view, 't', tools::tick()),
        item(view, 'n', tools::table()),
        labelled(view, 'o', "Look for work", game(view.rules).job()),
        item(view, 'r', tools::ruling()),
        item(view, 'b', safety::ban()),
        item(view, 'v', safety::veil()),
        (!view.is_public()).then(|| Item::new('s', "The spotlight", spotlight())),
        Some(Item::new('h', "House rules", Route::HouseRules)),
    ]));
    Menu::new("Table tools", items)
}

pub(in crate::app) fn correct(view: &View) -> Intent {
    let Some(roll) = &view.roll else {
        return Intent::refuse("No roll is open to correct; u takes back a settled one");
    };
    let mut items = game(view.rules).correction_items(view);
    let drop = play(view, MoveKind::Settle, "").filter(|_| !roll.has_verdict);
    items.extend(drop.map(|intent| Item::new('s', "Drop the whole roll", intent)));
    Menu::new("Correct the roll", items).into()
}

/// What the screen can do that has neither a key nor a command.
pub(in crate::app) fn screen_only(view: &View) -> Vec<Item> {
    fitting([
        Some(Item::new(None, "previously", Effect::Previously).detail("What happened last time")),
        Some(Item::new(None, "house rules", Route::HouseRules).detail("See and change them")),
        (!view.is_public()).then(|| {
            Item::new(None, "import", imports::file())
                .detail("Read sheets, a table or prep from a file")
        }),
    ])
}

/// A clock, scene trait or roll table.
pub(super) fn thing(view: &View, id: Id) -> Option<Menu> {
    let veil = |secret: bool| {
        Item::new(
            'v',
            if secret { "Reveal it to players" } else { "Hide it from players" },
            Intent::submit(Action::Hide(id, !secret)),
        )
    };
    let (name, mut items): (&Name, Vec<Item>) = if let Some(clock) =
        view.clocks.iter().find(|it| it.id == id)
    {
        let tick =
            |key, label, by| Some(Item::new(key, label, Intent::submit(Action::Tick(id, by))));
        let resize = Verb::from(tools::clock().first(clock.name.clone())).in_secret(clock.secret);
        (
            &clock.name,
            fitting([
                tick('+', "Fill a segment", 1),
                tick('-', "Empty one", -1),
                labelled(view, 's', "Resize it", resize),
                Some(veil(clock.secret)),
            ]),
        )
    } else if let Some(it) = view.scene_traits.iter().find(|it| it.id == id) {
        let step =
            |key, label, step| Item::new(key, label, game(view.rules).step_scene_trait(it, step));
        (
            &it.name,
            vec![
                step('+', "Step it up", Step::Up),
                step('-', "Step it back", Step::Back),
                veil(it.secret),
            ],
        )
    } else {
        let (_, name, dice) = view.gm_only.tables.iter().find(|(table, ..)| *table == id)?;
        let headed = Name::new(&format!("{name} ({dice})")).ok().filter(|_| !dice.is_one_die());
        let draw = |key, label, secret| {
            Some(Item::new(
                key,
                label,
                Intent::submit(Action::Draw { table: name.clone(), faces: None, secret }),
            ))
        };
        (
            name,
            fitting([
                draw('w', "Draw from it", false),
                draw('W', "Draw in secret", true),
                labelled(
                    view,
                    'e',
                    "Write it anew",
                    tools::table().first(headed.unwrap_or(name.clone())),
                ),
            ]),
        )
    };
    items.extend((!view.is_public()).then(|| {
        Item::new('r', "Rename it", run_as(view, "Rename it", tools::call().first(id), name))
    }));
    items.push(Item::new('d', "Remove it", Intent::submit(Action::Clear(id))));
    Some(Menu::new(&**name, items))
}
