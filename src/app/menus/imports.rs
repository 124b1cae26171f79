//! Bringing things in: a paste or a file, with a preview, and characters of other campaigns.

use std::{path::PathBuf, rc::Rc};

use crate::{
    app::{
        component::{Effect, Intent},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
    },
    command::{Form, GM_ONLY, Offer, Typing},
    import::{self, ImportKind},
    rules::{Action, Cast, Draft, Name},
    view::{View, sheet},
};

const KINDS: [(ImportKind, char, &str); 5] = [
    (ImportKind::Pc, 'p', "players' characters"),
    (ImportKind::Npc, 'n', "GM characters"),
    (ImportKind::Table, 't', "a roll table"),
    (ImportKind::Pack, 'g', "a game's pack"),
    (ImportKind::Prep, 'e', "prep"),
];

pub(in crate::app) fn file() -> Intent {
    ask(
        "Import sheets, a table or prep",
        Form::typed("file", Typing::Line, [], |path, _| Ok(Effect::Read(path.to_owned()).into())),
    )
}

pub(in crate::app) fn preview(view: &View, text: &str, name: &str) -> Intent {
    if view.is_public() {
        Intent::refuse(GM_ONLY)
    } else {
        // A terminal pastes each line's end as a carriage return.
        let text = &*text.replace("\r\n", "\n").replace('\r', "\n");
        let kind = match () {
            () if import::looks_like_a_pack(text) => ImportKind::Pack,
            () if import::is_prep(text) => ImportKind::Prep,
            () => ImportKind::Pc,
        };
        read_as(view, text.into(), name.into(), kind).into()
    }
}

fn read_as(view: &View, text: Rc<str>, name: Rc<str>, kind: ImportKind) -> Menu {
    let (mut intro, mut keys) = (Vec::new(), Vec::new());
    match import::read(&text, view, kind, &name) {
        Ok(found) => {
            intro.extend(found.preview.into_iter().map(laid_out));
            intro
                .extend((!found.kept.is_empty()).then(|| {
                    Paragraph::Heading("Left out, in doubt, or kept in the notes".into())
                }));
            intro.extend(found.kept.into_iter().map(Paragraph::Text));
            keys.push(Item::new('\n', "take it", Intent::submit(found.action)));
        }
        Err(error) => intro.push(Paragraph::Text(error.to_string())),
    }
    let mut title = String::new();
    for (other, key, words) in KINDS {
        let (text, name) = (text.clone(), name.clone());
        let again = Intent::later(move |view| read_as(view, text.clone(), name.clone(), other));
        if other == kind {
            title = format!("Import, as {words}")
        } else if other != ImportKind::Pack || !view.controls.packs.in_use().is_empty() {
            keys.push(Item::new(key, format!("as {words}"), again))
        }
    }
    Menu { intro, keys, ..Menu::new(title, Vec::new()) }
}

/// A preview has each name on a line, and its parts indented under it.
fn laid_out(line: String) -> Paragraph {
    match line.strip_prefix("  ").and_then(|part| part.split_once(": ")) {
        Some((term, text)) => Paragraph::Definition(term.to_owned(), text.to_owned()),
        None => Paragraph::Heading(line),
    }
}

pub(in crate::app) fn campaigns(view: &View, campaigns: Vec<(Name, PathBuf)>) -> Intent {
    if campaigns.is_empty() {
        return Intent::refuse(
            "There is no other campaign in the data directory; `stakes export` and `import` reach \
             any folder",
        );
    }
    let offers = campaigns.into_iter().map(|(title, path)| Offer::new(title, Effect::Visit(path)));
    ask("From which campaign?", Form::choose("campaign", offers).map(view, Intent::from))
}

pub(in crate::app) fn guests(view: &View, cast: &Cast) -> Intent {
    let suited = cast.iter().filter(|it| it.stats.rules() == view.rules);
    let items: Vec<Item> = suited
        .map(|it| {
            Item::new(None, &**it.name(), Intent::submit(Action::Add(vec![Draft::copy_of(it)])))
                .detail(sheet::about(it))
        })
        .collect();
    if items.is_empty() {
        return Intent::refuse(format!(
            "That campaign has no {} characters; pick another",
            view.rules.title()
        ));
    }
    Menu::new("Bring whom?", items).filtered().into()
}
