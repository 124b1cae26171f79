//! Turning commands, moves and sheets into what menus are made of.

use super::{
    component::Intent,
    components::{
        form::{ask, ask_with_switch},
        menu::Item,
    },
    display::{Emphasis, ListItem, Shape},
    input::number,
};
use crate::{
    campaign::view::{
        View, capital,
        sheet::{self, Class, LineState, SheetLine},
    },
    command::{Form, GM_ONLY, Request, Verb, move_form},
    table::{Character, MoveKind, Who},
};

/// Asks for whatever the command still needs, and submits it.
pub(crate) fn run(view: &View, command: impl Into<Verb>) -> Intent {
    let verb = command.into();
    run_as(view, title(&verb), verb, "")
}

/// The same under a title of its own, with the first answer that is typed starting as `start`.
pub(crate) fn run_as(
    view: &View,
    title: impl Into<String>,
    command: impl Into<Verb>,
    start: &str,
) -> Intent {
    let verb = command.into();
    let form = |verb: Verb| verb.form(view).starting(start).map(view, Intent::submit);
    if !verb.suits(view) {
        Intent::refuse(GM_ONLY)
    } else if verb.may_be_secret() && !view.is_public() {
        let forms = [false, true].map(|secret| form(verb.clone().in_secret(secret)));
        ask_with_switch(title, forms, verb.about.in_secret)
    } else {
        ask(title, form(verb))
    }
}

pub(crate) fn submit<R: Into<Request> + Clone + 'static>(
    view: &View,
    title: impl Into<String>,
    form: Form<R>,
) -> Intent {
    ask(title, form.map(view, Intent::submit))
}

/// An item that asks a form's questions under its own label, and submits the answer.
pub(crate) fn asking<R: Into<Request> + Clone + 'static>(
    view: &View,
    key: char,
    label: &str,
    form: Form<R>,
) -> Item {
    Item::new(key, label, submit(view, label, form))
}

/// A command's help, without what it says of how the command is typed.
pub(super) fn title(verb: &Verb) -> String {
    let clause = verb.about.help.split([';', ':']).next().unwrap_or_default();
    let plain = clause.split(", ").take_while(|part| !part.contains(['`', '-']) || *part == clause);
    capital(&plain.collect::<Vec<_>>().join(", "))
}

/// An item for a command, if it can be done now.
pub(crate) fn item(view: &View, key: char, command: impl Into<Verb>) -> Option<Item> {
    let verb = command.into();
    labelled(view, key, &title(&verb), verb)
}

pub(crate) fn labelled(
    view: &View,
    key: char,
    label: &str,
    command: impl Into<Verb>,
) -> Option<Item> {
    Some(Item::new(key, label, run_as(view, label, command, "")))
        .filter(|it| !it.intent.is_refusal())
}

/// Lists the items that there are.
pub(crate) fn fitting(items: impl IntoIterator<Item = Option<Item>>) -> Vec<Item> {
    items.into_iter().flatten().collect()
}

/// Gives the first nine their numbers as keys.
pub(crate) fn numbered(items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    let mut items: Vec<Item> = items.into_iter().collect();
    items.iter_mut().enumerate().for_each(|(place, it)| it.listed.key = number(place));
    items
}

/// Makes one of the open roll's moves, for one of those that a choice has named or else for anyone.
/// `None` if there is no such move.
pub(super) fn play(
    view: &View,
    kind: MoveKind,
    among: Option<&[Who]>,
    title: &str,
) -> Option<Intent> {
    move_form(view, kind, among).map(|form| submit(view, capital(title), form))
}

/// A sheet's lines, laid out: dice in columns, and abilities in sentences.
pub fn sheet_items(character: &Character) -> Vec<ListItem> {
    sheet::lines(character).iter().map(sheet_item).collect()
}

pub(super) fn sheet_item(line: &SheetLine) -> ListItem {
    let is_unusable = line.state == LineState::Unusable;
    let (shape, label, detail) = match line.section.class {
        Class::Dice => {
            (Shape::Column, line.name.to_string(), line.rating().unwrap_or_default().to_owned())
        }
        Class::Abilities => (Shape::Row, line.short(), line.sentence.clone().unwrap_or_default()),
        Class::Prose => (Shape::Row, String::new(), line.detail.clone()),
        Class::Traits(Some(_)) => (Shape::Chip, line.brief(), String::new()),
        _ if let Some(words) = line.description() => (Shape::Row, line.short(), words.to_owned()),
        _ => (Shape::Chip, line.text(), String::new()),
    };
    let emphasis = if is_unusable { Emphasis::Faint } else { Emphasis::Plain };
    ListItem {
        section: line.section.title.to_string(),
        shape,
        emphasis,
        detail,
        ..ListItem::new(None, label)
    }
}
