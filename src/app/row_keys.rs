//! Adding to a pane, and editing, removing, stepping and hiding the row under the cursor.

use super::{
    App, Menu, Pane, Paragraph, Row,
    asking::Ask,
    deed::Deed,
    menu::Item,
    menus::{self, form},
};
use crate::{
    rules::{Action, Amount, Id, Review, RuleSet, Step, firefly, xx24},
    view::{GameView, View},
};

pub(super) fn add(app: &App) -> Deed {
    let view = &app.view;
    let menu = |title: &str, verbs: &[(char, &str)]| {
        Menu::new(title, Item::commands(view, verbs, &[])).into()
    };
    match app.focus {
        Pane::Characters => menus::cast::add(view).into(),
        Pane::Purses => menu(
            "Give",
            &[('p', "pp"), ('h', "grant"), ('c', "credits"), ('a', "advance"), ('s', "advances")],
        ),
        Pane::Burdens if view.rules() == RuleSet::Xx24 => form(view, "hindrance"),
        Pane::Burdens => menu(
            "Add",
            &[('c', "complication"), ('a', "asset"), ('t', "trait"), ('T', "secret trait")],
        ),
        Pane::Log => menu(
            "Write in the log",
            &[('n', "note"), ('N', "secret note"), ('r', "ruling"), ('x', "next")],
        ),
        Pane::Table => menus::tools::tools(view).into(),
    }
}

pub(super) fn edit(app: &App) -> Deed {
    let view = &app.view;
    match app.row_in(app.focus) {
        None => add(app),
        Some(Row::Character(who)) => menus::sheet::sheet(view, who).into(),
        Some(Row::Purse(who)) => menus::cast::purse(view, who),
        Some(Row::Fact(who, fact)) => {
            view.cast.get(who).map(|it| menus::sheet::fact(view, it, &fact)).into()
        }
        Some(Row::SceneTrait(id) | Row::Clock(id) | Row::RollTable(id)) => {
            menus::tools::thing(view, id).into()
        }
        Some(Row::Line(line)) => {
            view.log.get(line.place).map(|line| menus::story::line(view, line)).into()
        }
        Some(Row::Spotlight) => menus::safety::spotlight(view).into(),
        Some(Row::Goal) => goal(view).into(),
        Some(Row::Plan(id)) => menus::story::plan(view, id).into(),
        Some(Row::Ruling(id)) => {
            view.rulings.iter().find(|it| it.id == id).map(menus::safety::ruling).into()
        }
        Some(Row::Subject { name, .. }) => Menu::new(
            &*name,
            Item::commands(view, &[('b', "ban"), ('v', "veil"), ('d', "allow")], &[&name]),
        )
        .into(),
        Some(Row::NextTime) => menus::story::next_time(view).into(),
    }
}

pub(super) fn remove(app: &App) -> Deed {
    match app.row_in(app.focus) {
        None => Deed::cannot("There is nothing here to remove"),
        Some(Row::Character(who)) => Deed::act(Action::Remove(who)),
        Some(Row::Purse(who)) => purse(&app.view, who, Amount::To(0)),
        Some(Row::Fact(who, fact)) => menus::sheet::erase(who, &fact),
        Some(Row::SceneTrait(id) | Row::Clock(id) | Row::Plan(id) | Row::RollTable(id)) => {
            Deed::act(Action::Clear(id))
        }
        Some(Row::Line(line)) => match app.view.log.get(line.place).and_then(|line| line.mark) {
            Some(mark) => Deed::act(Action::Amend(mark, None)),
            None => Deed::cannot(
                "That line records play: u undoes the last action, and i rewinds to this one",
            ),
        },
        Some(Row::Spotlight) => Deed::cannot("i lets a player opt out of the spotlight"),
        Some(Row::Goal) => Deed::act(xx24::Action::Goal(None)),
        Some(Row::Ruling(id)) => Deed::act(Action::Review(id, Review::Drop)),
        Some(Row::Subject { name, .. }) => Deed::act(Action::Boundary(name, None)),
        Some(Row::NextTime) => Deed::act(Action::NextTime(None)),
    }
}

pub(super) fn step(app: &App, step: Step) -> Deed {
    let (view, by) = (&app.view, if step == Step::Up { 1 } else { -1 });
    match app.row_in(app.focus) {
        Some(Row::Character(who)) => purse(view, Some(who), Amount::By(by.into())),
        Some(Row::Purse(who)) => purse(view, who, Amount::By(by.into())),
        Some(Row::Fact(who, fact)) => menus::sheet::step(who, &fact, step),
        Some(Row::SceneTrait(id)) => menus::tools::step_scene_trait(view, id, step),
        Some(Row::Clock(id)) => Deed::act(Action::Tick(id, by)),
        _ => Deed::cannot("Nothing here goes up or down; move to a character, a die or a clock"),
    }
}

/// What `v` would do here: reveal if `true`.
pub(super) fn secrecy(app: &App) -> Option<(Id, bool)> {
    let view = &app.view;
    match app.row_in(app.focus)? {
        Row::Character(who) => {
            view.cast.get(who).filter(|it| !it.is_player()).map(|it| (who, it.profile.hidden))
        }
        Row::SceneTrait(id) => {
            view.scene_traits().iter().find(|it| it.id == id).map(|it| (id, it.secret))
        }
        Row::Clock(id) => view.clocks.iter().find(|it| it.id == id).map(|it| (id, it.secret)),
        Row::Line(line) => {
            view.log.get(line.place).and_then(|line| Some((line.mark?, line.secret)))
        }
        _ => None,
    }
}

pub(super) fn veil(app: &App) -> Deed {
    match secrecy(app) {
        Some((id, secret)) => Deed::act(Action::Hide(id, !secret)),
        None => Deed::cannot("Move to a GM character, a clock or a note to reveal or hide it"),
    }
}

/// One point or credit, to whoever is picked.
pub(super) fn give(app: &App) -> Deed {
    match app.view.rules() {
        RuleSet::Firefly => Ask::new("Give a plot point", "pp {purse:who}: +1"),
        RuleSet::Xx24 => Ask::new("Give a credit", "credits {pc}: +1"),
    }
    .into()
}

fn purse(view: &View, who: Option<Id>, amount: Amount) -> Deed {
    match (view.rules(), who) {
        (RuleSet::Xx24, Some(who)) => Deed::act(xx24::Action::Credits(who, amount)),
        _ => Deed::act(firefly::Action::Points(who, amount)),
    }
}

fn goal(view: &View) -> Menu {
    let now = if let GameView::Xx24 { goal: Some(goal) } = &view.game { &**goal } else { "" };
    let write = Ask::new("The team's goal", "goal [{line:goal}]").typed(now);
    let mut items = vec![Item::new('g', "Write it down", write)];
    items.extend(Item::commands(view, &[('a', "advance"), ('s', "improve")], &[]));
    Menu {
        intro: now.lines().map(|line| Paragraph::Text(line.to_owned())).collect(),
        ..Menu::new("The team's goal", items)
    }
}
