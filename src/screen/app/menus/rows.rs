//! Opening and stepping the row under the cursor.

use super::{character, log, pages, pictures, plans, safety, sheet, trackers};
use crate::{
    campaign::view::View,
    command::GM_ONLY,
    screen::app::{
        choices,
        component::{Intent, Route},
        components::menu::{Item, Menu},
        table::Row,
    },
    table::{Action, Amount, Prep, Step},
};

/// Lists what can be done to it.
pub(in crate::screen::app) fn open(view: &View, row: &Row) -> Intent {
    let script = &view.gm_only.script;
    let plan = script.plan.and_then(|id| view.plan(id));
    match row {
        Row::Aloud(_) | Row::Notes(_) | Row::Clue(_) | Row::Page(_) if view.is_public() => {
            Intent::refuse(GM_ONLY)
        }
        Row::Picture => pictures::of_live_scene(view).into(),
        Row::Aloud(_) => aloud(view).into(),
        Row::Notes(_) => plans::edit_text(None, plan),
        Row::Clue(place) => script.clues.get(*place).map(plans::clue).into(),
        Row::Page(id) => pages::page(*id),
        Row::Character(who) => view.cast.get(*who).map(|it| character::menu(view, it)).into(),
        Row::Condition(who, line) => {
            view.cast.get(*who).map(|it| sheet::line(view, it, line)).into()
        }
        Row::Gm => {
            let items = [('+', "One more", Step::Up), ('-', "One less", Step::Back)];
            let items = items.map(|(key, label, way)| Item::new(key, label, step(view, row, way)));
            Menu::new("The GM's bank", items.into()).into()
        }
        Row::Fold(_) => Route::Unfold.into(),
        Row::Tracker(id) => trackers::menu(view, *id).into(),
        Row::Line(place, _) => view.log.get(*place).map(|line| log::line(view, line)).into(),
        Row::Choice(place) => {
            choices::items(view).into_iter().nth(*place).map(|it| it.intent).into()
        }
        Row::Spotlight => safety::spotlight(view),
        Row::Goal | Row::Twist => view.rules.game().goal(view),
    }
}

pub(in crate::screen::app) fn step(view: &View, row: &Row, step: Step) -> Intent {
    let (game, by) = (view.rules.game(), if step == Step::Up { 1 } else { -1 });
    match row {
        Row::Character(who) => Intent::submit(game.pay(Some(*who), Amount::By(by.into()))),
        Row::Gm => Intent::submit(game.pay(None, Amount::By(by.into()))),
        Row::Condition(who, line) => sheet::step(view, *who, line, step),
        Row::Tracker(id) => trackers::step(view, *id, step),
        _ => Intent::refuse(
            "Nothing here goes up or down; move to a character, a die, a clock or a counter",
        ),
    }
}

fn aloud(view: &View) -> Option<Menu> {
    let script = &view.gm_only.script;
    let plan = view.plan(script.plan?)?;
    let (label, action) = match view.story.aloud.as_ref().filter(|_| script.is_aloud_shown) {
        Some(told) => ("Hide it from players", Action::Hide(told.line, true)),
        None => ("Show it to players", Action::Jot(Prep::Aloud(plan.aloud.clone()))),
    };
    let items = vec![
        Item::new('e', "Edit it", plans::edit_aloud(None, Some(plan))),
        Item::new('v', label, Intent::submit(action)),
        Item::new('p', "Give the scene a picture", pictures::choose(None)),
    ];
    Some(Menu::new("The text to read aloud", items))
}
