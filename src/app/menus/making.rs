//! Guided making: what a sheet can take next, with how much of the budget is left. The budget is never enforced.

use super::trigger;
use crate::{
    app::{App, Menu, Paragraph, asking::Ask, deed::Deed, menu::Item, pool::standard_key},
    command::{Pick, quote, rollable},
    rules::{
        Character, Die, Id, Name, Role, RuleSet, Step,
        firefly::{
            self, ATTRIBUTES, Action, Addition, SHIP_ATTRIBUTES, SheetKey, TraitKind,
            creation::{PARTS, budget},
        },
        xx24,
    },
    view::{View, plural, sheet},
};

pub(super) fn guide(view: &View, who: Id) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let character = view.cast.get(who)?;
        let mut items = match view.rules() {
            RuleSet::Firefly => firefly_steps(view, character),
            RuleSet::Xx24 => xx24_steps(view, character),
        };
        let verbs: &[_] =
            if character.is_player() { &[('n', "player")] } else { &[('n', "about")] };
        items.extend(Item::commands(view, verbs, &[character.name()]));
        let so_far = sheet::sections(character).into_iter().map(|(section, facts)| {
            Paragraph::Entry(
                section.to_owned(),
                facts.iter().map(sheet::Fact::short).collect::<Vec<_>>().join(", "),
            )
        });
        Some(Menu {
            intro: so_far.collect(),
            ..Menu::new(format!("Making {}; Esc when done", character.name()), items)
        })
    })
}

fn firefly_steps(view: &View, character: &Character) -> Vec<Item> {
    let (who, role) = (character.id, character.role());
    let ask = |title: &str, template: &str| Ask::new(title, template).given([&**character.name()]);
    let item = |key, title: &str, template: &str| Item::new(key, title, ask(title, template));
    let used = |what| used(character, what);
    if matches!(role, Role::Minor | Role::Extra) {
        return vec![item('t', "Add a trait", "add {who}: trait {name} {die}")];
    }
    let ready = PARTS.distinctions.iter().filter(|_| !role.is_ship());
    let ready = ready.map(|(name, skills, _)| {
        Pick::name(name, skills.clone().map(|it| it.to_string()).join(", "))
    });
    let distinction = ask("Name a distinction, or take a ready one", "{who}{name:distinction}")
        .among(ready.collect());
    let mut items = vec![
        Item::new('a', "Attributes", attributes(character)).detail(used("attribute steps")),
        Item::new(
            'd',
            "A distinction",
            distinction.finish(move |view, answers| add_distinction(view, who, &answers[1])),
        )
        .detail(used("distinctions")),
    ];
    if !role.is_ship() {
        let highlight = Ask::command(view, "highlight").map(|ask| ask.given([&**character.name()]));
        items.extend([
            Item::new('h', "Highlight a skill", highlight).detail(used("highlights")),
            Item::new(
                's',
                "Step skills",
                Deed::with(move |app: &mut App| skills(&app.view, who).into()),
            )
            .detail(used("skill steps")),
            item('p', "A specialty", "add {who}: specialty {name}[ ({skill})]")
                .detail(used("points to buy with")),
        ]);
    }
    items.extend([
        item('g', "A signature asset", "add {who}: signature {name} {d6|d8:die}")
            .detail(used("points to buy with")),
        Item::new('t', "Write a trigger", trigger::new(who)).detail(used("triggers")),
    ]);
    let locked = firefly::sheet(character).triggers.iter().filter(|it| it.locked);
    let locked: Vec<Pick> =
        locked.map(|it| Pick::name(&it.name, it.text.as_deref().unwrap_or_default())).collect();
    if !locked.is_empty() {
        let unlock = ask("Unlock a trigger", "unlock {who}: {Triggers:trigger}").among(locked);
        items.push(Item::new('u', "Unlock a trigger", unlock).detail(used("triggers")));
    }
    items.push(item('o', "Anything else", "add {who}: {kind} {name}[ {die}]"));
    items
}

/// "2 of 3 distinctions, 1 left".
fn used(character: &Character, what: &str) -> String {
    let all = budget(firefly::sheet(character), character.role());
    let Some(it) = all.iter().find(|it| it.what == what) else { return String::new() };
    match it.of.checked_sub(it.used) {
        Some(0) => format!("all {} {what} used", it.of),
        Some(left) => format!("{left} of {} {what} left", it.of),
        None => format!("{} over the {} {what}", it.used - it.of, it.of),
    }
}

fn attributes(character: &Character) -> Menu {
    use Die::{D6, D8, D10};
    let names = if character.role().is_ship() { SHIP_ATTRIBUTES } else { ATTRIBUTES };
    let spreads = [
        [D8, D8, D8],
        [D10, D8, D6],
        [D10, D6, D8],
        [D8, D10, D6],
        [D6, D10, D8],
        [D8, D6, D10],
        [D6, D8, D10],
    ];
    let item = |dice: [Die; 3]| {
        let rated = || names.into_iter().zip(dice);
        let entries =
            rated().map(|(name, die)| entry(TraitKind::Attribute, Name::fixed(name), Some(die)));
        let label =
            rated().map(|(name, die)| format!("{name} {die:3}")).collect::<Vec<_>>().join("  ");
        Item::new(None, label, Deed::act(Action::Write(character.id, entries.collect())))
    };
    Menu::new("Attributes", spreads.map(item).into()).filtered()
}

/// A ready one comes with its highlights and a locked trigger; for any other, the three skills are asked.
fn add_distinction(view: &View, who: Id, name: &str) -> Deed {
    let Some(character) = view.cast.get(who) else { return Deed::Nothing };
    let added = Deed::run(format!("add {}: distinction {}", quote(character.name()), quote(name)));
    if character.role().is_ship() {
        return added;
    }
    let Some((distinction, skills, trigger)) =
        PARTS.distinctions.iter().find(|(ready, ..)| ready.is(name))
    else {
        let ask = |number| {
            Ask::new(format!("Highlight skill {number} of 3"), "highlight {who}: {name}, {skill}")
        };
        let before = |rest: Deed, number| {
            Deed::from(ask(number).given([&**character.name(), name]).after(rest))
        };
        return added.then((1..=3).rev().fold(Deed::Nothing, before));
    };
    let highlight = |skill: &Name| Action::Highlight {
        who,
        distinction: distinction.clone(),
        skill: skill.clone(),
    };
    let trigger =
        firefly::Trigger { on: Some(distinction.clone()), locked: true, ..trigger.clone() };
    skills
        .iter()
        .map(highlight)
        .chain([Action::Define(who, trigger)])
        .map(Deed::act)
        .fold(added, Deed::then)
}

/// Each skill's letter from the pool builder steps it up.
fn skills(view: &View, who: Id) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let character = view.cast.get(who)?;
        let sheet = firefly::sheet(character);
        let mut names: Vec<Name> =
            rollable(view, character).into_iter().map(|(_, name)| name).collect();
        names.retain(|name| sheet.find(name).is_none_or(|it| it.kind == TraitKind::Skill));
        names.sort();
        let item = |name: Name| {
            let step =
                |step| Deed::act(Action::Step { who, part: SheetKey::Trait(name.clone()), step });
            let label = format!("{name} {}", sheet.find(&name).map_or(Die::D4, |it| it.die));
            let also = vec![
                Item::new('+', "step up", step(Step::Up)),
                Item::new('-', "step back", step(Step::Back)),
            ];
            Item::new(standard_key(&name), label, step(Step::Up)).also(also)
        };
        let title = format!("A letter steps its skill up: {}", used(character, "skill steps"));
        Some(Menu::new(title, names.into_iter().map(item).collect()))
    })
}

fn entry(kind: TraitKind, name: Name, die: Option<Die>) -> Addition {
    Addition::Trait { kind: Some(kind), name, die, skills: Vec::new() }
}

fn xx24_steps(view: &View, character: &Character) -> Vec<Item> {
    let ask = |title: &str, template: &str| Ask::new(title, template).given([&**character.name()]);
    let item = |key, title: &str, template: &str| Item::new(key, title, ask(title, template));
    let standing = xx24::standing(character);
    let carry = item('i', "Add an item, for nothing", "add {who}: item {gear:name}[ ({tags*})]");
    match character.role() {
        Role::Player => vec![
            item('s', "Spend a skill increase", "improve {pc}: {skill}").detail(format!(
                "{} left",
                plural(standing.advances as usize, "increase", "increases")
            )),
            item('b', "Buy gear", "buy {pc}: {gear:name}")
                .detail(format!("₡{} left", standing.credits)),
            carry,
            item('l', "Add a skill, for nothing", "add {who}: skill {skill} {d8|d10|d12:die}"),
            item('t', "Add a trait", "add {who}: trait {name}"),
        ],
        Role::Ship | Role::GmShip => {
            let upgrade = Item::commands(view, &[('u', "upgrade")], &[character.name()]);
            upgrade
                .into_iter()
                .chain([item('f', "Add a function", "add {who}: function {name}"), carry])
                .collect()
        }
        Role::Major | Role::Minor | Role::Extra => vec![
            item('b', "Its behaviour", "add {who}: behaviour {name:words}"),
            item('u', "Its quirk", "add {who}: quirk {name:words}"),
            item('d', "Add a defence", "add {who}: defence {name}"),
            item('r', "Add a risk that it poses", "add {who}: risk {name}"),
        ],
    }
}
