//! Everything that can be done, under Space: a dozen groups, and a search through them all.

use super::{
    binding::Binding,
    component::Intent,
    components::menu::{Item, Menu},
    display::{Emphasis, Hint},
    items::{self, play, run},
    keys,
};
use crate::{
    campaign::view::{View, capital},
    command::{Group, Verb},
};

/// A group lists what can be done now. A search also finds the rest, and says what they lack.
pub(super) fn palette(view: &View) -> Menu {
    let (mut groups, mut found) = (Vec::new(), Vec::new());
    for group in Group::ALL.into_iter().map(Some).chain([None]) {
        let title = group.map_or("Files and the program", Group::title);
        let (now, mut later): (Vec<_>, Vec<_>) =
            of_group(view, group).into_iter().partition(|it| !it.intent.is_refusal());
        later.iter_mut().for_each(|it| it.listed.emphasis = Emphasis::Faint);
        found.extend(now.iter().cloned().chain(later));
        if !now.is_empty() {
            groups.push(
                Item::new(None, title, Menu::new(title, now).filtered())
                    .detail(contents(group, view)),
            );
        }
    }
    Menu { found, ..Menu::new("Type to search, or open a group", groups) }.filtered()
}

fn contents(group: Option<Group>, view: &View) -> String {
    let terms = view.terms();
    match group {
        Some(Group::Rolling) => "start a roll, or play the open one",
        Some(Group::Correcting) => "undo, the log, a wrong die",
        Some(Group::Standing) if !view.has_points() => return terms.harms.to_lowercase(),
        Some(Group::Standing) => {
            return format!("{}, {}", terms.points, terms.harms).to_lowercase();
        }
        Some(Group::Turns) => "who is in it, and who is next",
        Some(Group::Characters) => "add, rename, away, dead",
        Some(Group::Sheets) => "write on one, and advance",
        Some(Group::Story) => "notes, episodes, the recap",
        Some(Group::Scenes) => "prep, clues, a split party",
        Some(Group::Tools) => "dice, tables, clocks, rulings",
        Some(Group::Secrets) => "show, hide, share this screen",
        Some(Group::Safety) => "pause, rewind, the lists",
        None => "import, export, phones, help",
    }
    .to_owned()
}

fn of_group(view: &View, group: Option<Group>) -> Vec<Item> {
    let bindings = || keys::bindings(view.rules);
    let is_bound = |verb: &Verb| bindings().any(|it| it.commands.contains(&verb.about.name));
    let verbs = group.into_iter().flat_map(|group| group.verbs(view.rules));
    let verbs = verbs.filter(|verb| verb.suits(view) && verb.applies(view) && !is_bound(verb));
    let bound =
        bindings().filter(|it| it.group == group && !it.words.is_empty() && it.applies(view));
    bound.map(binding_item).chain(verbs.map(|verb| verb_item(view, verb))).collect()
}

fn binding_item(binding: &Binding) -> Item {
    let key = binding.key.map(|key| format!("key {}", Hint::new(key, "").key));
    Item::new(None, capital(binding.help), Intent::later(binding.run))
        .detail(key.unwrap_or_default())
        .found_by(format!("{} {}", binding.words, binding.commands.join(" ")))
}

fn verb_item(view: &View, verb: Verb) -> Item {
    let (title, names) = (items::title(&verb), verb.names().collect::<Vec<_>>().join(" "));
    let intent = match verb.about.makes {
        Some(kind) => play(view, kind, None, &title)
            .unwrap_or_else(|| Intent::refuse("That is for an open roll that allows it")),
        None if verb.is_futile(view) => run(view, verb),
        // A form for each command would be slow to make at a large table.
        None => Intent::later(move |view| run(view, verb.clone())),
    };
    Item::new(None, title, intent).found_by(names)
}
