//! Fights, timed actions, and what can be done to a character or a line.

use super::{opening::recover_from, trigger};
use crate::{
    campaign::view::{View, sheet},
    command::{Form, Offer, dice, people},
    games::cortex::{
        Action, Addition, FireflySet, Growth, HarmKind, Member, SheetKey, TriggerUse,
        command as verbs,
    },
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        items::{asking, fitting, item, labelled, run_as, submit},
    },
    table::{Character, Die, Id, Role, TimedAction, limits},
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
    let book = view.rulebook();
    let is_stressed =
        character.cortex().is_ok_and(|it| it.standing.harms(HarmKind::Stress).next().is_some());
    fitting([
        labelled(view, 'c', giving_harm(view), verbs::complication().first(who)),
        is_stressed.then(|| Item::new('z', "Rest", Intent::submit(Action::Rest(Some(who))))),
        labelled(view, 'y', "Use a trigger", verbs::trigger().first(who)),
        labelled(view, 'b', "Spend a point on an asset", verbs::asset().first(who))
            .filter(|_| character.role() != Role::Ship),
        item(view, 'p', verbs::points().first(Some(who))).filter(|_| is_crew),
        item(view, 'h', verbs::grant().first(who)).filter(|_| has_sheet && book.hero_dice),
        item(view, 'a', verbs::train().first(who)).filter(|_| is_crew && has_episodes),
        item(view, 'e', verbs::callback().first(who)).filter(|_| is_crew && book.prices.is_some()),
    ])
}

pub(super) fn line_items(view: &View, owner: Member<'_>, key: &SheetKey) -> Vec<Item> {
    let who = owner.id;
    fitting(match key.clone() {
        SheetKey::Trait(name)
            if !view.rulebook().is_prime()
                && owner.sheet.find(&name).is_some_and(|it| it.is_in(FireflySet::Distinction)) =>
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
                .filter(|_| is_locked && owner.is_player() && view.rulebook().prices.is_some()),
                Some(Item::new('e', "Edit it", trigger::editor(who, name))),
            ]
        }
    })
}

pub(super) fn write(
    view: &View,
    who: Id,
    key: char,
    title: &str,
    addition: Form<Addition>,
) -> Item {
    asking(view, key, title, addition.map(view, move |it| Action::Write(who, vec![it])))
}

pub(super) fn giving_harm(view: &View) -> &'static str {
    if view.rulebook().stress.is_empty() {
        "Give a complication"
    } else {
        "Give stress or a complication"
    }
}
