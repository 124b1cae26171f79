//! Making a character by steps.

use super::{menus::write, trigger};
use crate::{
    campaign::view::{View, capital},
    command::{Form, Offer, Request, Typing, Verb, dice},
    games::cortex::{
        self, Action, Addition, FireflySet, Member, SheetKey, TraitSet,
        command::{self as verbs, What, ask_addition, rollable},
        creation::{Allowance, Budget, PARTS, ready_trigger},
        one_of,
    },
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        items::{fitting, labelled, submit},
    },
    table::{self, Character, Die, Id, Name, Role, Step},
};

pub(super) fn guide(view: &View, character: Member<'_>) -> Vec<Item> {
    let (who, role) = (character.id, character.role());
    let add = |key, title: &str, set: FireflySet| {
        write(view, who, key, title, ask_addition(What::Trait(set.into()), None, view))
    };
    if matches!(role, Role::Minor | Role::Extra) {
        let own = (role == Role::Extra).then(|| {
            write(
                view,
                who,
                'd',
                "Change its die",
                Form::choose("die", dice(Die::ALL)).map(view, Addition::OwnDie),
            )
        });
        return fitting([Some(add('t', "Add a trait", FireflySet::Trait)), own]);
    }
    let Some(allowances) = view.rulebook().budget else { return by_sets(view, character) };
    let (budget, is_person) = (Budget::of(character.sheet, allowances), !role.is_ship());
    fitting([
        Some(
            Item::new('a', "Attributes", attributes(view, &character))
                .detail(left(budget.attributes)),
        ),
        Some(
            Item::new('d', "A distinction", distinction(who, is_person))
                .detail(left(budget.distinctions)),
        ),
        labelled(view, 'h', "Highlight a skill", verbs::highlight().first(who))
            .filter(|_| is_person)
            .map(|it| it.detail(left(budget.highlights))),
        is_person.then(|| Item::new('s', "Step skills", skills(who)).detail(left(budget.skills))),
        is_person
            .then(|| add('p', "A specialty", FireflySet::Specialty).detail(left(budget.points))),
        Some(add('g', "A signature asset", FireflySet::Signature).detail(if is_person {
            left(budget.points)
        } else {
            String::new()
        })),
        Some(Item::new('t', "Write a trigger", trigger::new(who)).detail(left(budget.triggers))),
        labelled(view, 'u', "Unlock a trigger", verbs::unlock().first(who))
            .map(|it| it.detail(left(budget.triggers))),
        labelled(view, 'o', "Anything else", verbs::add().first(who)),
    ])
}

/// "distinctions left: 1".
fn left(Allowance { what, used, of }: Allowance) -> String {
    match of.checked_sub(used) {
        Some(0) => "done".to_owned(),
        Some(left) => format!("{what} left: {left}"),
        None => format!("{what}: {} too many", used - of),
    }
}

fn attributes(view: &View, character: &Character) -> Intent {
    use Die::{D6, D8, D10};
    let set = FireflySet::Attribute.rules();
    let names = if character.role().is_ship() { &set.ship_traits } else { &set.traits };
    let spreads = [
        [D8, D8, D8],
        [D10, D8, D6],
        [D10, D6, D8],
        [D8, D10, D6],
        [D6, D10, D8],
        [D8, D6, D10],
        [D6, D8, D10],
    ];
    let offer = |dice: [Die; 3]| {
        let rated = || names.iter().zip(dice);
        let additions =
            rated().map(|(name, die)| a_trait(FireflySet::Attribute, name.clone(), Some(die)));
        let label =
            rated().map(|(name, die)| format!("{name} {die:3}")).collect::<Vec<_>>().join("  ");
        Offer::new(label, Action::Write(character.id, additions.collect()))
    };
    submit(view, "Attributes", Form::choose("spread", spreads.map(offer)))
}

/// A ready one comes with its highlights and a locked trigger; for any other, the three skills are
/// asked.
fn distinction(who: Id, is_person: bool) -> Intent {
    let added = move |name: &Name| {
        Action::Write(who, vec![a_trait(FireflySet::Distinction, name.clone(), None)])
    };
    let ready = PARTS.distinctions.iter().filter(|_| is_person).map(|(name, skills, trigger)| {
        let highlights = skills.iter().map(|skill| Action::Highlight {
            who,
            distinction: name.clone(),
            skill: skill.clone(),
        });
        let trigger = Action::Define(who, ready_trigger(name, trigger, true));
        let all =
            [added(name)].into_iter().chain(highlights).chain([trigger]).map(table::Action::from);
        Offer::new(name, Intent::submit(table::Action::All(all.collect())))
            .detail(skills.clone().map(|it| it.to_string()).join(", "))
    });
    let own = move |typed: &str, _: &View| {
        let name = Name::new(typed)?;
        let ask_skill = |rest: Intent, number| {
            let verb = Verb::from(verbs::highlight().first(who).second(name.clone()));
            Intent::later(move |view| {
                let rest = rest.clone();
                ask(
                    format!("Highlight skill {number} of 3"),
                    verb.form(view)
                        .map(view, move |it: Request| Intent::submit(it).then(rest.clone())),
                )
            })
        };
        Ok(Intent::submit(added(&name))
            .then((1..=3).rev().filter(|_| is_person).fold(Intent::Nothing, ask_skill)))
    };
    ask(
        "Name a distinction, or take a ready one",
        Form::typed("distinction", Typing::Name, ready, own),
    )
}

fn skills(who: Id) -> Intent {
    Menu::lasting(move |view| {
        let owner = cortex::member(&view.cast, who).ok()?;
        let mut names: Vec<Name> =
            rollable(view, &owner).into_iter().map(|(_, name)| name).collect();
        names.retain(|name| owner.sheet.find(name).is_none_or(|it| it.is_in(FireflySet::Skill)));
        names.sort();
        let item = |name: Name| {
            let step = |step| {
                Intent::submit(Action::Step { who, part: SheetKey::Trait(name.clone()), step })
            };
            let label = format!("{name} {}", owner.sheet.find(&name).map_or(Die::D4, |it| it.die));
            Item::new(None, label, step(Step::Up)).also(vec![
                Item::new('+', "step up", step(Step::Up)),
                Item::new('-', "step back", step(Step::Back)),
            ])
        };
        let title = format!(
            "Enter steps a skill up: {}",
            left(Budget::of(owner.sheet, view.rulebook().budget?).skills)
        );
        Some(Menu::new(title, names.into_iter().map(item).collect()).filtered())
    })
}

fn a_trait(kind: FireflySet, name: Name, die: Option<Die>) -> Addition {
    Addition::Trait { set: Some(kind.into()), name, die, skills: Vec::new() }
}

/// A step for each of the pack's sets, numbered in its order.
fn by_sets(view: &View, character: Member<'_>) -> Vec<Item> {
    let who = character.id;
    let step = |(place, set): (usize, &TraitSet)| {
        let key = char::from_digit(place as u32 + 1, 10);
        let (title, intent) = match set.is_common() {
            true => (set.name.to_string(), rate_each(who, set.clone(), 0)),
            false => {
                let title = capital(&one_of(&set.name));
                let form = ask_addition(What::Trait(set.name.clone()), None, view);
                let intent =
                    submit(view, &title, form.map(view, move |it| Action::Write(who, vec![it])));
                (title, intent)
            }
        };
        Item::new(key, title, intent)
    };
    let mut steps: Vec<Item> = view.rulebook().sets.iter().enumerate().map(step).collect();
    steps.push(Item::new('t', "Write a trigger, or SFX", trigger::new(who)));
    steps.extend(labelled(view, 'o', "Anything else", verbs::add().first(who)));
    steps
}

/// Asks for the die of each trait that a set lists, from the one at `place` on.
fn rate_each(who: Id, set: TraitSet, place: usize) -> Intent {
    Intent::later(move |view| {
        let (Some(name), Ok(owner)) =
            (set.traits.get(place).cloned(), cortex::member(&view.cast, who))
        else {
            return Intent::Nothing;
        };
        let title = format!("{}: {name}, {} of {}", set.name, place + 1, set.traits.len());
        let skip = if owner.sheet.find(&name).is_some() { "as it is" } else { "untrained" };
        let set = set.clone();
        let form = Form::choose("die", dice(Die::ALL)).optional(view, skip).map(view, move |die| {
            let written = die.map(|die| {
                let (set, name) = (Some(set.name.clone()), name.clone());
                Intent::submit(Action::Write(
                    who,
                    vec![Addition::Trait { set, name, die: Some(die), skills: Vec::new() }],
                ))
            });
            Intent::from(written).then(rate_each(who, set.clone(), place + 1))
        });
        ask(title, form)
    })
}
