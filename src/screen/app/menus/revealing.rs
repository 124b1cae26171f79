//! The one menu for showing the players something.

use crate::{
    campaign::view::{LogLine, View, sheet},
    command::{Form, GM_ONLY, safety::mob_in_hiding, things},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        items::{numbered, submit},
    },
    table::{Action, Id, Prep},
};

pub(in crate::screen::app) const KEY: char = 'v';

const SECRET_LINES: usize = 3;

/// Whether there is anything in this scene to show, or to take down.
pub(in crate::screen::app) fn has_any(view: &View) -> bool {
    view.story.on_screen.is_some() || at_hand(view).next().is_some()
}

pub(in crate::screen::app) fn menu(view: &View) -> Intent {
    let mut items = numbered(at_hand(view));
    if let Some(shown) = view.story.shown_handout() {
        let take_down = Intent::submit(Action::Handout(None));
        items.insert(0, Item::new('0', format!("Take down {}", shown.title), take_down));
    }
    items.extend(secret_lines(view));
    let others = things::pages(view).into_iter().map(|it| it.map(|id| Action::Handout(Some(id))));
    let other = submit(view, "Put a page on the players' screen", Form::choose("page", others));
    items.extend((!other.is_refusal()).then(|| Item::new('p', "Any page, by its title", other)));
    match items.is_empty() {
        true if view.is_public() => Intent::refuse(GM_ONLY),
        true => Intent::refuse("Nothing here is kept from the players"),
        false => Menu::new("Show the players", items).into(),
    }
}

/// The scene's unfound clues and its pages, and whoever and whatever is hidden in it.
fn at_hand(view: &View) -> impl Iterator<Item = Item> {
    let item = |section, label: &str, action| {
        Item::new(None, label, Intent::submit(action)).section(section)
    };
    let script = &view.gm_only.script;
    let clues = script.clues.iter().filter(|it| !it.is_found);
    let clues =
        clues.map(move |it| item("Clue", &it.words, Action::Find(it.written.clone(), true)));
    let unseen = script.picture.iter().filter(|it| view.story.picture != Some(it.picture));
    let unseen =
        unseen.map(move |it| item("Picture", &it.name, Action::Jot(Prep::RevealPicture(true))));
    let pages = script.pages.iter().filter(|&&id| view.story.on_screen != Some(id));
    let pages = pages.filter_map(|&id| view.gm_only.pages.get(id));
    let pages = pages.map(move |it| item("Page", &it.title, Action::Handout(Some(it.id))));
    let hidden: Vec<_> = view.cast.iter().filter(|it| it.profile.hidden && it.is_here()).collect();
    let mobs: Vec<_> = hidden.chunk_by(|a, b| a.rolls_with(b)).map(<[_]>::to_vec).collect();
    let mobs = mobs.into_iter().map(move |mob| {
        let reveal = Action::hide_all(mob_in_hiding(view, mob[0], true), false);
        item("Hidden", &sheet::mob_name(&mob), reveal)
    });
    let secrets = view.table_trackers().filter(|it| it.secret);
    let secrets = secrets.map(move |it| item("Secret", &it.name, Action::Hide(it.id, false)));
    clues.chain(unseen).chain(pages).chain(mobs).chain(secrets)
}

/// The newest of the log's secrets, such as a job's twist.
fn secret_lines(view: &View) -> Vec<Item> {
    let secret = view.log.iter().rev().filter(|line| line.secret);
    let item = |line: &LogLine| {
        let is_listed = |id: &Id| view.table_trackers().any(|it| it.id == *id);
        let show = Intent::submit(Action::Hide(line.mark.filter(|id| !is_listed(id))?, false));
        let ask = Menu {
            intro: vec![Paragraph::Text(line.text.clone())],
            keys: vec![Item::new('y', "show it", show)],
            ..Menu::new("Players will read this", Vec::new())
        };
        Some(Item::new(None, &line.text, ask).section("Log"))
    };
    secret.filter_map(item).take(SECRET_LINES).collect()
}
