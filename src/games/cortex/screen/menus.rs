//! Firefly's menus: fights, guided making, and what can be done to a character or a line.

use super::{opening::recover_from, trigger};
use crate::{
    campaign::view::{View, sheet},
    command::{Form, Offer, Request, Typing, Verb, dice, people},
    games::cortex::{
        self, Action, Addition, FireflySet, Growth, Member, SheetKey, TriggerUse,
        command::{self as verbs, What, ask_addition, rollable},
        creation::{Allowance, Budget, PARTS, ready_trigger},
    },
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        items::{fitting, item, labelled, run_as, submit},
    },
    table::{self, Character, Die, Id, Name, Role, Step, TimedAction, limits},
};

/// Starts a fight, or offers to change the one that is on.
pub(super) fn fight(view: &View) -> Intent {
    if !view.is_fight() {
        return run_as(view, "Start a fight", verbs::fight(), "");
    }
    let items = fitting([
        labelled(view, 't', "Pass the turn", verbs::turn())
            .map(|it| it.detail("or just roll for them")),
        labelled(view, 'a', "Bring someone into it", verbs::join()),
        labelled(view, 'l', "Someone leaves it", verbs::leave()),
        Some(Item::new('e', "End the fight", Intent::submit(Action::EndFight))),
    ]);
    Menu::new("The fight", items).into()
}

/// Starts a timed action, or offers to change the one that is running.
pub(super) fn timed(view: &View) -> Intent {
    let Some(timed) = &view.timed else {
        return run_as(view, "Start a timed action", verbs::timed(), "");
    };
    let with = |key, label: &str, beats: Option<u16>| {
        let timed = TimedAction {
            name: timed.name.clone(),
            beats: beats.filter(|&it| it <= limits::BEATS)?,
        };
        Some(Item::new(key, label, Intent::submit(Action::Timed(timed))))
    };
    let items = fitting([
        Some(Item::new('e', "End the timed action", Intent::submit(Action::EndTimed))),
        with('+', "A beat more", timed.beats.checked_add(1)),
        with('-', "A beat less", timed.beats.checked_sub(1)),
        labelled(view, 'n', "Start another in its place", verbs::timed()),
    ]);
    Menu::new(timed.words(), items).into()
}

/// Every trigger that pays a point for playing to type, in one list.
pub(super) fn earnings(view: &View) -> Intent {
    let owners =
        view.cast.iter().filter(|it| it.role().is_open() && it.is_here() && it.is_active());
    let offers = owners.flat_map(|owner| {
        let name = view.short_name(owner.name(), owner.is_player());
        sheet::cues(owner).into_iter().map(move |(trigger, cue)| {
            Offer::new(format!("{name}: {trigger}"), (owner.id, trigger)).detail(cue)
        })
    });
    let form = Form::choose("trigger that pays a point", offers).and_then(
        view,
        |(owner, trigger), view| {
            let user = match view.cast.is_player(owner) {
                true => Form::Done(owner),
                false => Form::choose("who earns it", people(view, Character::is_playing_here)),
            };
            user.and_then(view, move |who, view| {
                verbs::ask_answers(view, &TriggerUse::new(who, trigger.clone()))
            })
        },
    );
    if matches!(form, Form::Lacks(_)) {
        return Intent::refuse(
            "Nobody in the scene has a trigger that pays a point now; g gives one anyway",
        );
    }
    submit(
        view,
        "A point for playing to type",
        form.map(view, |(usage, real)| Action::Trigger(usage, real)),
    )
}

pub(super) fn character_items(view: &View, character: &Character) -> Vec<Item> {
    let (who, is_crew) = (character.id, character.is_player());
    let has_sheet = matches!(character.role(), Role::Player | Role::Major);
    let has_episodes = character.cortex().is_ok_and(|it| it.sheet.unspent_episodes() > 0);
    fitting([
        labelled(view, 'c', "Give a complication", verbs::complication().first(who)),
        labelled(view, 'y', "Use a trigger", verbs::trigger().first(who)),
        labelled(view, 'b', "Spend a point on an asset", verbs::asset().first(who))
            .filter(|_| character.role() != Role::Ship),
        item(view, 'p', verbs::points().first(Some(who))).filter(|_| is_crew),
        item(view, 'h', verbs::grant().first(who)).filter(|_| has_sheet),
        item(view, 'a', verbs::train().first(who)).filter(|_| is_crew && has_episodes),
        item(view, 'e', verbs::callback().first(who)).filter(|_| is_crew),
    ])
}

pub(super) fn line_items(view: &View, owner: Member<'_>, key: &SheetKey) -> Vec<Item> {
    let who = owner.id;
    fitting(match key.clone() {
        SheetKey::Trait(name)
            if owner.sheet.find(&name).is_some_and(|it| it.is_in(FireflySet::Distinction)) =>
        {
            vec![item(view, 'h', verbs::highlight().first(who).second(name))]
        }
        SheetKey::Trait(name) => {
            let die = Form::choose("die", dice(Die::ALL)).map(view, move |die| Addition::Trait {
                set: None,
                name: name.clone(),
                die: Some(die),
                skills: Vec::new(),
            });
            vec![Some(write(view, who, 'c', "Change the die", die))]
        }
        SheetKey::Complication(name) => {
            vec![Some(Item::new('h', "Roll to recover from it", recover_from(who, name)))]
        }
        SheetKey::Asset(name) => vec![item(view, 'x', verbs::extend().first(who).second(name))],
        SheetKey::Episode(name) => vec![item(view, 'c', verbs::callback().first(who).second(name))],
        SheetKey::HeroDie(_) | SheetKey::Effect(..) | SheetKey::EffectsOf(_) => Vec::new(),
        SheetKey::Trigger(name) => {
            let is_locked = owner.sheet.trigger(&name).is_some_and(|it| it.locked);
            vec![
                item(view, 'y', verbs::trigger().first(who).second(name.clone()))
                    .filter(|_| !is_locked),
                item(
                    view,
                    'l',
                    if is_locked { verbs::unlock() } else { verbs::lock() }
                        .first(who)
                        .second(name.clone()),
                ),
                labelled(
                    view,
                    't',
                    "Unlock it with episodes",
                    verbs::train().first(who).second(Growth::Trigger(name.clone())),
                )
                .filter(|_| is_locked && owner.is_player()),
                Some(Item::new('e', "Edit it", trigger::editor(who, name))),
            ]
        }
    })
}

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
    let Some(allowances) = view.rulebook().budget else { return Vec::new() };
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

fn write(view: &View, who: Id, key: char, title: &str, addition: Form<Addition>) -> Item {
    Item::new(
        key,
        title,
        submit(view, title, addition.map(view, move |it| Action::Write(who, vec![it]))),
    )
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
