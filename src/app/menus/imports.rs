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
    import::{self, Found, ImportKind},
    rules::{Action, Cast, Draft, Name},
    view::{View, sheet},
};

/// The first is what Enter takes, and so is one that shows players nothing.
const KINDS: [(ImportKind, char, &str); 5] = [
    (ImportKind::Npc, 'n', "GM characters"),
    (ImportKind::Pc, 'p', "players' characters"),
    (ImportKind::Table, 't', "a roll table"),
    (ImportKind::Pack, 'g', "a game's pack"),
    (ImportKind::Prep, 'e', "prep"),
];

pub(in crate::app) fn file() -> Intent {
    ask(
        "Import sheets, a table or prep",
        Form::typed("file", Typing::Path, [], |path, _| Ok(Effect::Read(path.to_owned()).into())),
    )
}

pub(in crate::app) fn preview(view: &View, text: &str, name: &str) -> Intent {
    if view.is_public() {
        return Intent::refuse(GM_ONLY);
    }
    let (text, name): (Rc<str>, Rc<str>) = (text.into(), name.into());
    let intro = match import::recognise(&text, view, &name) {
        Ok(Some((kind, found))) => return shown(view, &text, &name, kind, Ok(found)).into(),
        Ok(None) => "It does not say. Players can read the sheets of their own characters.".into(),
        Err(error) => error.to_string(),
    };
    let kinds = other_kinds(view, &text, &name, None);
    Menu { intro: vec![Paragraph::Text(intro)], ..Menu::new("Import it as what?", kinds) }.into()
}

fn shown(
    view: &View,
    text: &Rc<str>,
    name: &Rc<str>,
    kind: ImportKind,
    found: Result<Found, import::Error>,
) -> Menu {
    let (mut intro, mut keys) = (Vec::new(), Vec::new());
    match found {
        Ok(found) => {
            intro.extend(found.preview.into_iter().map(laid_out));
            if !found.kept.is_empty() {
                intro.push(Paragraph::Heading("Left out, in doubt, or kept in the notes".into()));
            }
            intro.extend(found.kept.into_iter().map(Paragraph::Text));
            keys.push(Item::new('\n', "take it", Intent::submit(found.action)));
        }
        Err(error) => intro.push(Paragraph::Text(error.to_string())),
    }
    keys.extend(other_kinds(view, text, name, Some(kind)));
    let words = KINDS.iter().find(|it| it.0 == kind).map_or("", |it| it.2);
    Menu { intro, keys, ..Menu::new(format!("Import, as {words}"), Vec::new()) }
}

fn other_kinds(view: &View, text: &Rc<str>, name: &Rc<str>, but: Option<ImportKind>) -> Vec<Item> {
    let takes_packs = !view.controls.packs.in_use().is_empty();
    let offered = KINDS
        .into_iter()
        .filter(|&(kind, ..)| Some(kind) != but && (kind != ImportKind::Pack || takes_packs));
    let item = |(kind, key, words)| {
        let (text, name) = (text.clone(), name.clone());
        let again = Intent::later(move |view| {
            shown(view, &text, &name, kind, import::read(&text, view, kind, &name))
        });
        Item::new(key, format!("as {words}"), again)
    };
    offered.map(item).collect()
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
