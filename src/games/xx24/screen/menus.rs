//! 2400's menus: guided making, and what can be done to a character or a line.

use crate::{
    campaign::view::{
        View, plural,
        sheet::{LineState, SheetLine},
    },
    command::Form,
    games::xx24::{
        Action, Addition, Gift, Member, SheetKey, Stock,
        command::{self as verbs, What, ask_addition, ask_tags},
    },
    screen::app::{
        components::menu::Item,
        items::{asking, fitting, item, labelled, run_as},
    },
    table::{Character, Id, Role, Text},
};

pub(super) fn guide(view: &View, character: Member<'_>) -> Vec<Item> {
    let (who, standing) = (character.id, character.standing);
    let add = |key, title: &str, what| Some(write(view, who, key, title, ask_addition(what, view)));
    let carry = add('i', "Add an item, for nothing", What::Item);
    fitting(match character.role() {
        Role::Player => vec![
            labelled(view, 's', "Spend a skill increase", verbs::improve().first(who)).map(|it| {
                it.detail(format!(
                    "{} left",
                    plural(standing.advances as usize, "increase", "increases")
                ))
            }),
            labelled(view, 'b', "Buy gear", verbs::buy().first(who))
                .zip(view.points(standing.credits))
                .map(|(buy, left)| buy.detail(format!("{left} left"))),
            carry,
            add('l', "Add a skill, for nothing", What::Skill),
            add('t', "Add a trait", What::Trait),
            add('a', "Add an ability", What::Ability),
        ],
        Role::Ship | Role::GmShip => vec![
            item(view, 'u', verbs::upgrade().first(who)),
            add('f', "Add a function", What::Function),
            carry,
        ],
        Role::Major | Role::Minor | Role::Extra => vec![
            add('b', "Its behaviour", What::Behaviour),
            add('u', "Its quirk", What::Quirk),
            add('d', "Add a defence", What::Defence),
            add('r', "Add a risk that it poses", What::Risk),
        ],
    })
}

pub(super) fn character_items(view: &View, character: &Character) -> Vec<Item> {
    let who = character.id;
    let own = [
        item(view, 'p', verbs::credits().first(who)).filter(|_| view.has_points()),
        item(view, 'b', verbs::buy().first(who)),
        item(view, 'a', verbs::improve().first(who))
            .filter(|_| character.xx24().is_ok_and(|it| it.standing.advances > 0)),
        item(view, 'y', verbs::use_up().first(who)),
    ];
    let anyones =
        [item(view, 'c', verbs::hindrance().first(who)), item(view, 'h', verbs::give().first(who))];
    fitting(anyones.into_iter().chain(own.into_iter().filter(|_| character.is_player())))
}

pub(super) fn line_items(
    view: &View,
    owner: Member<'_>,
    key: &SheetKey,
    line: &SheetLine,
) -> Vec<Item> {
    let (who, name) = (owner.id, || line.name.clone());
    let (wreck, repair) = (
        item(view, 'w', verbs::wreck().first(who).second(name())),
        item(view, 'f', verbs::repair().first(who).second(name())),
    );
    let reword = |what| {
        Some(write(view, who, 'e', "Reword it", ask_addition(what, view).starting(&line.detail)))
    };
    let describe = |now: Option<&Text>| {
        let (label, verb) =
            ("Describe it, for players", verbs::describe().first(who).second(name()));
        Some(Item::new('e', label, run_as(view, label, verb, now.map_or("", |it| it))))
    };
    let (use_up, upgrade) = (
        labelled(view, 'y', "Use it", verbs::use_up().first(who).second(name()))
            .filter(|_| line.state == LineState::Ready),
        labelled(view, 'u', "Upgrade it", verbs::upgrade().first(who).second(name())),
    );
    fitting(match (key, owner.sheet.item(&line.name)) {
        (SheetKey::Skill(_), _) => vec![
            item(view, 's', verbs::improve().first(who).second(name()))
                .filter(|_| owner.standing.advances > 0),
        ],
        (SheetKey::Item(_), Some(it)) => {
            let retagged = name();
            vec![
                repair.filter(|_| it.damage > 0),
                item(view, 's', verbs::supply().first(who).second(name()))
                    .filter(|_| it.supply.is_some_and(|it| it != Stock::Out)),
                item(view, 't', verbs::restock().first(who).second(name()))
                    .filter(|_| it.supply.is_some_and(|it| it != Stock::Plenty)),
                item(view, 'g', verbs::give().first(who).second(Gift::Item(name()))),
                wreck.filter(|_| !it.is_broken()),
                use_up.filter(|_| it.quantity.is_some()),
                labelled(view, 'n', "Say how many", verbs::left().first(who).second(name())),
                upgrade,
                describe(it.text.as_ref()),
                Some(write(
                    view,
                    who,
                    'c',
                    "Change its tags",
                    ask_tags(view)
                        .map(view, move |tags| Addition::Item(retagged.clone(), Some(tags))),
                )),
            ]
        }
        (SheetKey::Defence(_), _) => {
            vec![if line.state == LineState::Unusable { repair } else { wreck }]
        }
        (SheetKey::Function(_), _) => vec![
            upgrade,
            if line.state == LineState::Unusable { repair } else { wreck },
            describe(owner.sheet.function(&line.name).and_then(|it| it.text.as_ref())),
        ],
        (SheetKey::Ability(_), _) => {
            let ability = owner.sheet.ability(&line.name);
            vec![
                use_up,
                labelled(
                    view,
                    't',
                    "Bring its uses back",
                    verbs::restock().first(who).second(name()),
                )
                .filter(|_| ability.is_some_and(|it| it.spent > 0)),
                describe(ability.and_then(|it| it.text.as_ref())),
            ]
        }
        (SheetKey::PackDie(_), _) => {
            vec![item(view, 's', verbs::reset().first(who).second(name()))]
        }
        (SheetKey::Hindrance(_), _) => {
            vec![labelled(view, 'h', "Heal it", verbs::heal().first(who).second(name()))]
        }
        (SheetKey::Behaviour, _) => vec![reword(What::Behaviour)],
        (SheetKey::Quirk, _) => vec![reword(What::Quirk)],
        _ => Vec::new(),
    })
}

fn write(view: &View, who: Id, key: char, title: &str, addition: Form<Addition>) -> Item {
    asking(view, key, title, addition.map(view, move |it| Action::Write(who, vec![it])))
}
