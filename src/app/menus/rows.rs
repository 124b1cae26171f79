//! Opening, removing, stepping and hiding the row under the cursor.

use super::{counters, mending, pages, plans, safety, sheet, story, tools};
use crate::{
    app::{
        component::Intent,
        components::menu::Menu,
        display::Paragraph,
        games::game,
        items::{fitting, item},
        table::Row,
    },
    command::{self, GM_ONLY, safety::mob_in_hiding},
    rules::{Action, Amount, Id, Prep, Review, Step},
    view::{LogLine, SheetKey, View},
};

pub(in crate::app) fn open(view: &View, row: &Row) -> Intent {
    let script = &view.gm_only.script;
    let plan = script.plan.and_then(|id| view.plan(id));
    match row {
        Row::Aloud(_) | Row::Notes(_) | Row::Clue(_) | Row::Page(_) if view.is_public() => {
            Intent::refuse(GM_ONLY)
        }
        Row::Aloud(_) => plans::edit_aloud(None, plan),
        Row::Notes(_) => plans::edit_text(None, plan),
        Row::Clue(place) => script.clues.get(*place).map(plans::clue).into(),
        Row::Page(id) => pages::page(*id),
        Row::Character(who) => sheet::sheet(*who),
        Row::Condition(who, line) => {
            view.cast.get(*who).map(|it| sheet::line(view, it, line)).into()
        }
        Row::Gm => Intent::refuse("+ and - change the GM's bank"),
        Row::Fold(_) => Intent::refuse("Enter lists those who are folded away"),
        Row::SceneTrait(id) | Row::Clock(id) | Row::RollTable(id) => tools::thing(view, *id).into(),
        Row::Line(place, _) => view.log.get(*place).map(|line| story::line(view, line)).into(),
        Row::Counter(id) => counters::menu(view, *id).into(),
        Row::Spotlight => safety::spotlight(),
        Row::Goal => {
            let intro = view.goal.iter().map(|goal| Paragraph::Text(goal.to_string())).collect();
            Menu { intro, ..Menu::new("The team's goal", game(view.rules).scene_items(view)) }
                .into()
        }
        Row::Plan(id) => plans::plan(Some(*id)),
        Row::Ruling(id) => {
            view.rulings.iter().find(|it| it.id == *id).map(|it| safety::ruling(view, it)).into()
        }
        Row::Subject { name, out_of_bounds } => {
            let other_list =
                if *out_of_bounds { command::safety::veil() } else { command::safety::ban() };
            Menu::new(
                &**name,
                fitting([
                    item(view, 'm', other_list.first(name.clone())),
                    item(view, 'a', command::safety::allow().first(name.clone())),
                ]),
            )
            .into()
        }
        Row::NextTime => story::next_time(view),
    }
}

pub(in crate::app) fn remove(view: &View, row: &Row) -> Intent {
    Intent::submit(match row {
        Row::Character(who) => Action::All(
            view.cast
                .get(*who)
                .into_iter()
                .flat_map(|it| view.cast.mob(it))
                .map(|it| Action::Remove(it.id))
                .collect(),
        ),
        Row::Condition(who, line) => line.key.clone().erase(*who),
        Row::SceneTrait(id) | Row::Clock(id) | Row::Plan(id) | Row::RollTable(id) => {
            Action::Clear(*id)
        }
        Row::Line(place, _) => match view.log.get(*place) {
            Some(LogLine { mark: Some(mark), .. }) => Action::Amend(*mark, None),
            line => return line.map(mending::take_back).into(),
        },
        Row::Counter(id) => Action::Clear(*id),
        Row::Goal => return game(view.rules).clear_goal().map(Intent::submit).into(),
        Row::Ruling(id) => Action::Review(*id, Review::Drop),
        Row::Clue(place) => match view.gm_only.script.clues.get(*place) {
            Some(clue) => Action::Jot(Prep::DropClue(clue.written.clone())),
            None => return Intent::Nothing,
        },
        Row::Aloud(_) | Row::Notes(_) | Row::Page(_) => {
            return Intent::refuse("i opens this, to change it");
        }
        Row::NextTime => Action::NextTime(None),
        Row::Subject { .. } => {
            return Intent::refuse("A subject leaves the safety lists only on purpose: i, then a");
        }
        Row::Spotlight => return Intent::refuse("i lets a player opt out of the spotlight"),
        Row::Gm | Row::Fold(_) => return Intent::refuse("There is nothing here to remove"),
    })
}

pub(in crate::app) fn step(view: &View, row: &Row, step: Step) -> Intent {
    let (game, by) = (game(view.rules), if step == Step::Up { 1 } else { -1 });
    match row {
        Row::Character(who) => Intent::submit(game.pay(Some(*who), Amount::By(by.into()))),
        Row::Gm => Intent::submit(game.pay(None, Amount::By(by.into()))),
        Row::Condition(who, line) => sheet::step(view, *who, line, step),
        Row::Counter(id) => counters::step(view, *id, step),
        Row::SceneTrait(id) => view
            .scene_traits
            .iter()
            .find(|it| it.id == *id)
            .map(|it| game.step_scene_trait(it, step))
            .into(),
        Row::Clock(id) => Intent::submit(Action::Tick(*id, by)),
        _ => Intent::refuse(
            "Nothing here goes up or down; move to a character, a die, a clock or a counter",
        ),
    }
}

/// What `v` would act on here, and whether that is secret now. A mob is hidden if any of it is.
pub(in crate::app) fn secrecy(view: &View, row: &Row) -> Option<(Vec<Id>, bool)> {
    let one = |id, secret| (vec![id], secret);
    match row {
        Row::Character(who) => view.cast.get(*who).filter(|it| !it.role().is_open()).map(|it| {
            let hidden = view.cast.mob(it).any(|it| it.profile.hidden);
            (mob_in_hiding(view, it, hidden), hidden)
        }),
        Row::SceneTrait(id) => {
            view.scene_traits.iter().find(|it| it.id == *id).map(|it| one(*id, it.secret))
        }
        Row::Counter(id) => view.counter(*id).map(|it| one(*id, it.secret)),
        Row::Condition(_, line) if let SheetKey::Counter(id) = line.key => {
            view.counter(id).map(|it| one(id, it.secret))
        }
        Row::Clock(id) => view.clocks.iter().find(|it| it.id == *id).map(|it| one(*id, it.secret)),
        Row::Line(place, _) => {
            view.log.get(*place).and_then(|line| Some(one(line.mark?, line.secret)))
        }
        _ => None,
    }
}

/// What `v` does to the scene's own words, and its word for that.
pub(in crate::app) fn showing(view: &View, row: &Row) -> Option<(Action, &'static str)> {
    let script = &view.gm_only.script;
    Some(match row {
        Row::Aloud(_) if script.is_told => {
            (Action::Hide(view.story.aloud.as_ref()?.line, true), "hide")
        }
        Row::Aloud(_) => (Action::Jot(Prep::Aloud(view.plan(script.plan?)?.aloud.clone())), "show"),
        Row::Clue(place) => {
            let clue = script.clues.get(*place)?;
            (
                Action::Find(clue.written.clone(), !clue.is_found),
                if clue.is_found { "untick" } else { "found" },
            )
        }
        Row::Page(id) if view.story.on_screen == Some(*id) => (Action::Handout(None), "take down"),
        Row::Page(id) => (Action::Handout(Some(*id)), "hand out"),
        _ => return None,
    })
}

pub(in crate::app) fn veil(view: &View, row: &Row) -> Intent {
    if let Some((action, _)) = showing(view, row) {
        return Intent::submit(action);
    }
    match secrecy(view, row) {
        Some((ids, secret)) => Intent::submit(Action::hide_all(ids, !secret)),
        None => Intent::refuse("Move to a GM character, a clock or a note to reveal or hide it"),
    }
}
