//! Asking before players are shown something, as no undo can make them forget it.

use crate::{
    app::{
        component::{Effect, Intent},
        components::menu::{Item, Menu},
        display::Paragraph,
        seat::SeatOrder,
    },
    rules::{Action, Id, prose},
    view::{Exposure, HiddenNames, View},
};

/// Each page that an effect would show for the first time, as players will read it.
pub(in crate::app) fn new_pages(view: &View, effect: &Effect) -> Vec<Paragraph> {
    match effect {
        Effect::Seats(SeatOrder::Write { page: Some((id, title)), text, .. }) => {
            // A private handout is no action, so nothing else looks for names in it.
            let hidden = HiddenNames::of(&view.cast);
            let named = hidden.named_in(&format!("{title}\n{text}")).into_iter();
            let warning = |name| Paragraph::Heading(format!("This names {name}, who is hidden."));
            named.map(warning).chain(new_page(view, *id).unwrap_or_default()).collect()
        }
        _ => {
            let request = effect.request(view);
            let pages = request.iter().filter_map(|it| it.action()).flat_map(shown_by);
            pages.filter_map(|id| new_page(view, id)).flatten().collect()
        }
    }
}

pub(in crate::app) fn ask_to_show(pages: Vec<Paragraph>, go_on: Intent) -> Menu {
    let keys = vec![Item::new('y', "show it", go_on)];
    Menu { intro: pages, keys, ..Menu::new("Players will read this", Vec::new()) }
}

pub(in crate::app) fn ask_to_name(exposure: Exposure, go_on: Intent) -> Menu {
    let names = Paragraph::Heading(format!("This names {}.", exposure.whom()));
    let texts = exposure.texts.iter().flat_map(|text| paragraphs(text));
    Menu {
        intro: [names].into_iter().chain(texts).collect(),
        keys: vec![Item::new('y', "show it all the same", go_on)],
        ..Menu::new("Show it all the same?", Vec::new())
    }
}

/// Whatever an action hands out or reveals, which need not be a page.
fn shown_by(action: &Action) -> Vec<Id> {
    match action {
        Action::All(actions) => actions.iter().flat_map(shown_by).collect(),
        Action::Handout(Some(id)) | Action::Hide(id, false) => vec![*id],
        _ => Vec::new(),
    }
}

fn new_page(view: &View, id: Id) -> Option<Vec<Paragraph>> {
    let page = view.gm_only.pages.get(id).filter(|page| !view.is_handed_out(page))?;
    let text = prose::for_players(&page.text, prose::Medium::Handout)?;
    Some(
        [Paragraph::Heading(page.title.to_string())].into_iter().chain(paragraphs(&text)).collect(),
    )
}

fn paragraphs(text: &str) -> impl Iterator<Item = Paragraph> {
    text.lines().map(|line| Paragraph::Text(if line.is_empty() { " " } else { line }.to_owned()))
}
