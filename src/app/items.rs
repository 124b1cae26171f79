//! Turning commands, moves and sheets into what menus are made of.

use super::{
    component::Intent,
    components::{form::ask, menu::Item},
    display::{Emphasis, ListItem, Shape},
};
use crate::{
    command::{Form, GM_ONLY, Request, Verb, move_form},
    rules::{Character, Die, MoveKind},
    view::{
        View, capital,
        sheet::{self, Class, LineState, SheetLine},
    },
};

/// Asks for whatever the command still needs, and submits it.
pub(super) fn run(view: &View, command: impl Into<Verb>) -> Intent {
    let verb = command.into();
    run_as(view, title(&verb), verb, "")
}

/// The same under a title of its own, with the first answer that is typed starting as `start`.
pub(super) fn run_as(
    view: &View,
    title: impl Into<String>,
    command: impl Into<Verb>,
    start: &str,
) -> Intent {
    let verb = command.into();
    if verb.suits(view) {
        submit(view, title, verb.form(view).starting(start))
    } else {
        Intent::refuse(GM_ONLY)
    }
}

pub(super) fn submit<R: Into<Request> + Clone + 'static>(
    view: &View,
    title: impl Into<String>,
    form: Form<R>,
) -> Intent {
    ask(title, form.map(view, Intent::submit))
}

pub(super) fn secretly(command: impl Into<Verb>) -> Verb {
    command.into().in_secret(true)
}

pub(super) fn title(verb: &Verb) -> String {
    format!("{}{}", capital(verb.about.help), if verb.about.in_secret { ", in secret" } else { "" })
}

/// An item for a command, if it can be done now.
pub(super) fn item(view: &View, key: char, command: impl Into<Verb>) -> Option<Item> {
    let verb = command.into();
    labelled(view, key, &title(&verb), verb)
}

pub(super) fn labelled(
    view: &View,
    key: char,
    label: &str,
    command: impl Into<Verb>,
) -> Option<Item> {
    Some(Item::new(key, label, run_as(view, label, command, "")))
        .filter(|it| !it.intent.is_refusal())
}

/// Lists the items that there are.
pub(super) fn fitting(items: impl IntoIterator<Item = Option<Item>>) -> Vec<Item> {
    items.into_iter().flatten().collect()
}

/// Makes one of the open roll's moves; `None` if it has none of this kind.
pub(super) fn play(view: &View, kind: MoveKind, title: &str) -> Option<Intent> {
    move_form(view, kind).map(|form| submit(view, capital(title), form))
}

/// A sheet's lines, laid out: dice in columns, and abilities in sentences.
pub fn sheet_items(character: &Character) -> Vec<ListItem> {
    sheet::lines(character).iter().map(sheet_item).collect()
}

pub(super) fn sheet_item(line: &SheetLine) -> ListItem {
    let is_unusable = line.state == LineState::Unusable;
    let (shape, label, detail) = match line.section.class {
        Class::Dice => {
            (Shape::Column, line.name.to_string(), line.die.map_or("", Die::word).to_owned())
        }
        Class::Abilities => (Shape::Row, line.short(), line.sentence.clone().unwrap_or_default()),
        Class::Prose => (Shape::Row, String::new(), line.detail.clone()),
        Class::Traits(Some(_)) => (Shape::Chip, line.brief(), String::new()),
        _ if let Some(words) = line.description() => (Shape::Row, line.short(), words.to_owned()),
        _ => (Shape::Chip, line.text(), String::new()),
    };
    let emphasis = if is_unusable { Emphasis::Faint } else { Emphasis::Plain };
    ListItem {
        section: line.section.title.to_owned(),
        shape,
        emphasis,
        detail,
        ..ListItem::new(None, label)
    }
}
