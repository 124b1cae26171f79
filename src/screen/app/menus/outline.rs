//! Prep before it is taken in: what each heading became, and what that would change.

use super::imports;
use crate::{
    campaign::view::{View, plural},
    exchange::import::{self, Reading},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::{Emphasis, Paragraph},
        effect::Effect,
        incoming::{Incoming, Outline},
    },
    table::{Action, Fate, HeadingKind, Name, PrepChange},
};

/// Only the session knows what taking it in would change, so the menu comes with its answer.
pub(super) fn open(incoming: &Incoming, reading: Reading, changed: Option<Name>) -> Intent {
    Effect::Rehearse(Box::new(Outline { incoming: incoming.clone(), reading, changed })).into()
}

pub(in crate::screen::app) fn menu(
    view: &View,
    outline: &Outline,
    changes: &[PrepChange],
) -> Intent {
    let Outline { incoming, reading, changed } = outline;
    let take = Intent::submit(Action::Prepared(Box::new(reading.prepared.clone())));
    let mut items =
        vec![Item::new('y', "Take it in", take.then(Intent::Close)).detail(tally(changes))];
    let setting = incoming.setting(view);
    for (place, change) in changes.iter().enumerate() {
        // What has left the file comes last, and has no heading.
        let item = match reading.headings.get(place) {
            Some(heading) => {
                let located = |(line, doubt): &(usize, String)| format!("Line {line}: {doubt}");
                let doubts: Vec<String> = heading.doubts.iter().map(located).collect();
                let detail = match doubts.len() {
                    0 => change.words(),
                    count => {
                        format!("{} · {}", change.words(), plural(count, "doubt", "doubts"))
                    }
                };
                let about = about(outline, place, reading.lines_of(place, &setting), doubts);
                Item::new(None, &*change.title, about).detail(detail).section(heading.kind.word())
            }
            None => Item::new(None, &*change.title, Intent::Say(change.words()))
                .detail(change.words())
                .section(change.kind.word()),
        };
        let emphasis =
            if change.fate == Fate::Unchanged { Emphasis::Faint } else { Emphasis::Plain };
        items.push(item);
        items[place + 1].listed.emphasis = emphasis;
    }
    let moved = reading.headings.iter().position(|heading| Some(&heading.key) == changed.as_ref());
    let lack = reading.lack().map(|_| "Found no scene. Enter on a heading makes it one.");
    let incoming = incoming.clone();
    let other = Intent::later(move |_| imports::ask_kind(&incoming, "It was read as prep."));
    let menu = Menu {
        intro: lack.map(|it| Paragraph::Text(it.into())).into_iter().collect(),
        keys: vec![Item::new('o', "it is no prep", Intent::Close.then(other))],
        cursor: moved.map_or(0, |place| place + 1),
        ..Menu::new("Import, as prep", items)
    };
    Menu::lasting(move |_| Some(menu.clone()))
}

/// "3 new, 1 changed, 8 kept".
fn tally(changes: &[PrepChange]) -> String {
    let word = |change: &PrepChange| match change.fate {
        Fate::New | Fate::Numbered(_) => "new",
        Fate::Changed | Fate::Merged | Fate::Renamed(_) => "changed",
        Fate::Removed => "removed",
        Fate::Unchanged | Fate::Kept | Fate::LeftOut | Fate::OtherFile(_) => "kept",
    };
    let counts = ["new", "changed", "removed", "kept"].into_iter().filter_map(|fate| {
        let count = changes.iter().filter(|change| word(change) == fate).count();
        (count > 0).then(|| format!("{count} {fate}"))
    });
    counts.collect::<Vec<_>>().join(", ")
}

/// What was understood of one heading, and what else it could be.
fn about(outline: &Outline, place: usize, lines: Vec<String>, doubts: Vec<String>) -> Menu {
    let heading = &outline.reading.headings[place];
    let mut intro: Vec<Paragraph> = lines.into_iter().map(imports::laid_out).collect();
    intro.extend((!doubts.is_empty()).then(|| Paragraph::Heading("In doubt".into())));
    intro.extend(doubts.into_iter().map(Paragraph::Text));
    let others = HeadingKind::ALL.into_iter().filter(|&kind| kind != heading.kind);
    let keys = others.map(|kind| {
        let (mut incoming, key) = (outline.incoming.clone(), heading.key.clone());
        incoming.choices.push((key.clone(), kind));
        let again = Intent::later(move |view| {
            let reading =
                import::read_prep(&incoming.text, &incoming.setting(view), &incoming.name);
            match reading.and_then(Reading::sound) {
                // Both this and the outline under it give way to the new outline.
                Ok(reading) => open(&incoming, reading, Some(key.clone())).then(Intent::Close),
                Err(error) => Intent::refuse(error.to_string()),
            }
        });
        Item::new(kind.word().chars().next(), kind.word(), again)
    });
    let title = format!(
        "Line {} is a {}; a key makes it something else",
        heading.line,
        heading.kind.word()
    );
    Menu { intro, keys: keys.collect(), ..Menu::new(title, Vec::new()) }
}
