//! Bringing things in: a paste or a file, with a preview, and characters of other campaigns.

use std::path::PathBuf;

use super::outline;
use crate::{
    campaign::view::{View, sheet},
    command::{Form, GM_ONLY, Offer, Typing},
    exchange::import::{self, Found, ImportKind, Reading},
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        effect::Effect,
        incoming::Incoming,
    },
    table::{Action, Cast, Draft, Name, Source},
};

/// The first is what Enter takes, and so is one that shows players nothing.
const KINDS: [(ImportKind, char, &str); 5] = [
    (ImportKind::Npc, 'n', "GM characters"),
    (ImportKind::Pc, 'p', "players' characters"),
    (ImportKind::Table, 't', "a roll table"),
    (ImportKind::Pack, 'g', "a game's pack"),
    (ImportKind::Prep, 'e', "prep"),
];

pub(in crate::screen::app) fn file() -> Intent {
    ask(
        "Import sheets, a table or prep",
        Form::typed("file", Typing::Path, [], |path, _| Ok(Effect::Read(path.to_owned()).into())),
    )
}

pub(in crate::screen::app) fn preview(view: &View, incoming: &Incoming) -> Intent {
    if view.is_public() {
        return Intent::refuse(GM_ONLY);
    }
    let is_known = |source: &Source| source.path.is_some() && source.path == incoming.path;
    if view.gm_only.sources.iter().any(is_known) {
        return read_as(view, incoming, ImportKind::Prep);
    }
    match import::recognise(&incoming.text, incoming.setting(view), &incoming.name) {
        Ok(Some((ImportKind::Prep, _))) => read_as(view, incoming, ImportKind::Prep),
        Ok(Some((kind, found))) => shown(incoming, kind, Ok(found)).into(),
        Ok(None) => ask_kind(
            incoming,
            "It does not say. Players can read the sheets of their own characters.",
        )
        .into(),
        Err(error) => ask_kind(incoming, &error.to_string()).into(),
    }
}

pub(super) fn ask_kind(incoming: &Incoming, why: &str) -> Menu {
    let kinds = other_kinds(incoming, None);
    Menu { intro: paragraphs(why), ..Menu::new("Import it as what?", kinds) }
}

fn paragraphs(faults: &str) -> Vec<Paragraph> {
    faults.lines().map(|line| Paragraph::Text(line.to_owned())).collect()
}

/// What has changed in each remembered file.
pub(super) fn changed(view: &View) -> impl Iterator<Item = Item> {
    view.gm_only.changed_files.iter().enumerate().map(|(place, file)| {
        let label = format!("See what has changed in {}", file.name);
        Item::new((place == 0).then_some('u'), label, Effect::Reread(file.path.clone()))
    })
}

/// A line for the screen, until the GM has had a look.
pub fn notice(view: &View) -> Option<String> {
    let file = view.gm_only.changed_files.iter().find(|file| !file.is_seen)?;
    Some(format!("{} has changed on disk; s and then u shows how", file.name))
}

fn read_as(view: &View, incoming: &Incoming, kind: ImportKind) -> Intent {
    let (text, setting, name) = (&incoming.text, incoming.setting(view), &incoming.name);
    let found = match kind {
        ImportKind::Prep => {
            match import::read_prep(text, &setting, name).and_then(Reading::sound) {
                Ok(reading) => return outline::open(incoming, reading, None),
                Err(error) => Err(error),
            }
        }
        _ => import::read(text, setting, kind, name),
    };
    shown(incoming, kind, found).into()
}

fn shown(incoming: &Incoming, kind: ImportKind, found: Result<Found, import::Error>) -> Menu {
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
        Err(error) => intro.extend(paragraphs(&error.to_string())),
    }
    keys.extend(other_kinds(incoming, Some(kind)));
    let words = KINDS.iter().find(|it| it.0 == kind).map_or("", |it| it.2);
    Menu { intro, keys, ..Menu::new(format!("Import, as {words}"), Vec::new()) }
}

fn other_kinds(incoming: &Incoming, but: Option<ImportKind>) -> Vec<Item> {
    let offered = KINDS.into_iter().filter(|&(kind, ..)| Some(kind) != but);
    let item = |(kind, key, words)| {
        let incoming = incoming.clone();
        Item::new(
            key,
            format!("as {words}"),
            Intent::later(move |view| read_as(view, &incoming, kind)),
        )
    };
    offered.map(item).collect()
}

/// A preview has each name on a line, and its parts indented under it.
pub(super) fn laid_out(line: String) -> Paragraph {
    match line.strip_prefix("  ").and_then(|part| part.split_once(": ")) {
        Some((term, text)) => Paragraph::Definition(term.to_owned(), text.to_owned()),
        None => Paragraph::Heading(line),
    }
}

pub(in crate::screen::app) fn campaigns(view: &View, campaigns: Vec<(Name, PathBuf)>) -> Intent {
    if campaigns.is_empty() {
        return Intent::refuse(
            "There is no other campaign in the data directory; `stakes export` and `import` reach \
             any folder",
        );
    }
    let offers = campaigns.into_iter().map(|(title, path)| Offer::new(title, Effect::Visit(path)));
    ask("From which campaign?", Form::choose("campaign", offers).map(view, Intent::from))
}

pub(in crate::screen::app) fn guests(view: &View, cast: &Cast) -> Intent {
    let suited = cast.iter().filter(|it| view.rules.game().takes(&it.stats));
    let items: Vec<Item> = suited
        .map(|it| {
            Item::new(None, &**it.name(), Intent::submit(Action::Add(vec![Draft::copy_of(it)])))
                .detail(sheet::about(it, view.terms()))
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
