//! What can be done to a line of the log.

use super::mending;
use crate::{
    campaign::view::{LogLine, Tone, View},
    command::story,
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        items::run_as,
    },
    table::Action,
};

pub(in crate::screen::app) fn line(view: &View, line: &LogLine) -> Intent {
    let mut items = Vec::new();
    if let Some(mark) = line.mark {
        let reword = run_as(view, "Reword the note", story::reword().first(mark), &line.text);
        let label = if line.secret { "Show it to players" } else { "Hide it from players" };
        items.extend((line.tone == Tone::Note).then(|| Item::new('e', "Reword it", reword)));
        items.push(Item::new('v', label, Intent::submit(Action::Hide(mark, !line.secret))));
        items.push(Item::new(
            'd',
            "Strike it from the log",
            Intent::submit(Action::Amend(mark, None)),
        ));
    }
    items.extend(mending::items(view, line));
    Menu { intro: vec![Paragraph::Text(line.text.clone())], ..Menu::new("In the log", items) }
        .into()
}
