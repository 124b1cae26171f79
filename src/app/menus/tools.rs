//! The table tools, and the list of every action.

use super::{form, importing, safety};
use crate::{
    app::{Effect, Help, Menu, Overlay, asking::Ask, deed::Deed, menu::Item},
    command::{self, Secrecy},
    rules::{Action, Id, Step, firefly},
    view::View,
};

pub(in crate::app) fn tools(view: &View) -> Menu {
    let mut items =
        Item::commands(view, &[('c', "clock"), ('C', "secret clock"), ('t', "tick")], &[]);
    let rolls = [
        ('d', "Roll plain dice", "roll {line:dice}"),
        ('l', "Roll for luck", "luck"),
        ('w', "Draw from a table", "draw {table}"),
    ];
    for (key, title, template) in rolls {
        items.push(Item::new(key, title, Ask::new(title, template)));
        let secret = Ask::new(format!("{title}, in secret"), format!("secret {template}"));
        items.extend(
            secret
                .is_allowed(view)
                .then(|| Item::new(key.to_ascii_uppercase(), secret.title.clone(), secret)),
        );
    }
    items.extend(Item::commands(
        view,
        &[('n', "table"), ('J', "job"), ('r', "ruling"), ('b', "ban"), ('v', "veil")],
        &[],
    ));
    items.extend(safety::spotlight(view).map(|menu| Item::new('s', "The spotlight", menu)));
    items.push(Item::new('h', "House rules", house_rules()));
    Menu::new("Table tools", items)
}

/// Every command of this game, and what only the screen does.
pub(in crate::app) fn palette(view: &View) -> Menu {
    let verbs = command::available(view).flat_map(|it| {
        [it.name.to_owned()]
            .into_iter()
            .chain((it.secrecy == Secrecy::Optional).then(|| format!("secret {}", it.name)))
    });
    let asks = verbs.filter_map(|verb| {
        Some((Ask::command(view, &verb).filter(|ask| ask.is_allowed(view))?, verb))
    });
    let mut items: Vec<Item> =
        asks.map(|(ask, verb)| Item::new(None, verb, ask.clone()).detail(ask.title)).collect();
    items.extend([
        Item::new(None, "previously", Effect::Previously).detail("What happened last time"),
        Item::new(None, "statistics", Deed::from(Overlay::Statistics(None)).then(Effect::Count))
            .detail("Chart the spotlight"),
        Item::new(None, "house rules", house_rules()).detail("See and change them"),
    ]);
    items.extend((!view.is_public()).then(|| {
        Item::new(None, "import", importing::file()).detail("Read sheets or a table from a file")
    }));
    Menu::new("Every action", items).filtered()
}

/// A clock, scene trait or roll table.
pub(in crate::app) fn thing(view: &View, id: Id) -> Option<Menu> {
    let secretly = |secret| if secret { "secret " } else { "" };
    let (name, mut items) = if let Some(clock) = view.clocks.iter().find(|it| it.id == id) {
        let resize = Ask::new(
            "Resize it",
            format!("{}clock {{name}}: {{segments}}", secretly(clock.secret)),
        );
        let items = vec![
            Item::new('+', "Fill a segment", Deed::act(Action::Tick(id, 1))),
            Item::new('-', "Empty one", Deed::act(Action::Tick(id, -1))),
            Item::new('s', "Resize it", resize.given([&*clock.name])),
            veil(id, clock.secret),
        ];
        (&clock.name, items)
    } else if let Some(it) = view.scene_traits().iter().find(|it| it.id == id) {
        let step = |key, label, step| Item::new(key, label, step_scene_trait(view, id, step));
        (
            &it.name,
            vec![
                step('+', "Step it up", Step::Up),
                step('-', "Step it back", Step::Back),
                veil(id, it.secret),
            ],
        )
    } else {
        let (_, name, _) = view.gm_only.tables.iter().find(|(table, ..)| *table == id)?;
        let draw = |secret| Deed::act(Action::Draw { table: name.clone(), faces: None, secret });
        let rewrite = Item::new(
            'e',
            "Write it anew",
            Ask::command(view, "table").map(|ask| ask.given([&**name])),
        );
        (
            name,
            vec![
                Item::new('w', "Draw from it", draw(false)),
                Item::new('W', "Draw in secret", draw(true)),
                rewrite,
            ],
        )
    };
    let rename =
        Ask::new("Rename it", "call {thing}: {name}").given([&*id.to_string()]).typed(name);
    items.extend([
        Item::new('r', "Rename it", rename),
        Item::new('d', "Remove it", Deed::act(Action::Clear(id))),
    ]);
    Some(Menu::new(&**name, items))
}

pub(in crate::app) fn step_scene_trait(view: &View, id: Id, step: Step) -> Deed {
    let Some(it) = view.scene_traits().iter().find(|it| it.id == id) else {
        return form(view, "trait");
    };
    match it.die.stepped(step) {
        Some(die) => {
            Deed::act(firefly::Action::SceneTrait { name: it.name.clone(), die, secret: it.secret })
        }
        None => Deed::cannot(format!("{} goes no further than {}; d removes it", it.name, it.die)),
    }
}

fn veil(id: Id, secret: bool) -> Item {
    Item::new(
        'v',
        if secret { "Reveal it to players" } else { "Hide it from players" },
        Deed::act(Action::Hide(id, !secret)),
    )
}

fn house_rules() -> Overlay {
    Overlay::Help(Help { page: Help::HOUSE_RULES, ..Help::default() })
}
