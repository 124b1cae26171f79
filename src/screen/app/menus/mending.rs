//! Mending the past from a line of the log, with a look first at what would change.

use crate::{
    campaign::{
        history::Mending,
        view::{InTheWay, LogLine, Preview, View},
    },
    command::Request,
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        effect::Effect,
    },
};

pub(super) fn take_back(line: &LogLine) -> Intent {
    Intent::submit(Request::Mend(line.taking_back()))
}

pub(super) fn items(view: &View, line: &LogLine) -> Vec<Item> {
    let mend = |mending| Intent::submit(Request::Mend(mending));
    let label = if line.is_roll { "Take back this roll" } else { "Take back just this" };
    let mut items = vec![Item::new('t', label, take_back(line)).detail("what followed stays")];
    if line.is_roll {
        items.push(Item::new('o', "Open this roll again", mend(Mending::Reopen(line.entry))));
    }
    items.push(if view.log.last().is_some_and(|last| last.entry != line.entry) {
        let rewind = Mending::Rewind { to: Some(line.entry), keeps_prep: true };
        Item::new('w', "Rewind to just after it", mend(rewind)).detail("what followed goes")
    } else {
        Item::new('u', "Undo the last action", Intent::submit(Request::Undo))
    });
    items
}

pub(in crate::screen::app) fn in_the_way(InTheWay { line, reason, take_back }: InTheWay) -> Menu {
    let first =
        |mending| Item::new('t', "take that back first", Intent::submit(Request::Mend(mending)));
    let intro = [format!("A later line {reason}:"), line.text].map(Paragraph::Text).into();
    let keys = take_back.map(first).into_iter().collect();
    Menu { intro, keys, ..Menu::new("Something is in the way", Vec::new()) }
}

pub(in crate::screen::app) fn preview(Preview { mending, restores, sections }: Preview) -> Menu {
    let (title, label) = match mending {
        Mending::Revert(_) if restores => ("Put this back?", "put it back"),
        Mending::Revert(_) => ("Take this back?", "take it back"),
        Mending::RevertRoll(_) => ("Take back this roll?", "take it back"),
        Mending::Reopen(_) => ("Open this roll again?", "open it"),
        Mending::Rewind { keeps_prep: true, .. } => ("Rewind?", "rewind, keeping prep"),
        Mending::Rewind { keeps_prep: false, .. } => ("Rewind?", "rewind"),
    };
    let mut keys = vec![Item::new('\n', label, Effect::Mend(mending))];
    if let Mending::Rewind { to, keeps_prep: true } = mending {
        let all = Effect::Mend(Mending::Rewind { to, keeps_prep: false });
        keys.push(Item::new('a', "rewind all, prep too", all));
    }
    let intro = sections.into_iter().flat_map(|(heading, lines)| {
        [Paragraph::Heading(heading.to_owned())]
            .into_iter()
            .chain(lines.into_iter().map(Paragraph::Text))
    });
    Menu { intro: intro.collect(), keys, ..Menu::new(title, Vec::new()) }
}
