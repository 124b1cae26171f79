//! The notes between the GM and one person at the seats.

use crate::{
    campaign::view::{Author, Person, View},
    command::{Form, GM_ONLY, Offer, Typing},
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        effect::SeatOrder,
    },
    table::{Picture, Text, prose},
};

pub(super) fn open(view: &View, person: Person) -> Intent {
    if view.is_public() {
        return Intent::refuse(GM_ONLY);
    }
    Intent::from(SeatOrder::ReadNotes(person)).then(Menu::lasting(move |view| thread(view, person)))
}

/// A person goes by their character's name.
pub(super) fn name(view: &View, person: Person) -> &str {
    let known = view.controls.seating.person(person);
    let who = known.map(|it| match it.living.contains(&it.first) {
        true => it.first,
        false => *it.living.first().or(it.gone.last()).unwrap_or(&it.first),
    });
    who.and_then(|who| view.cast.get(who)).map_or("Someone", |it| it.name())
}

pub(super) fn short_name(view: &View, person: Person) -> &str {
    view.short_name(name(view, person), true)
}

fn thread(view: &View, to: Person) -> Option<Menu> {
    view.controls.seating.person(to)?;
    let name = name(view, to);
    let notes = view.controls.seating.notes_of(to).rev().map(|note| {
        let author = if note.author == Author::Gm { "You" } else { short_name(view, to) };
        let words =
            note.title.as_ref().map_or(note.text.to_string(), |it| format!("handout: {it}"));
        Paragraph::Definition(author.to_owned(), words)
    });
    let write = Form::typed("note", Typing::Text, [], move |typed, _| {
        Ok(Intent::from(SeatOrder::Write { to, page: None, text: Text::new(typed)? }))
    });
    let delete = vec![
        Item::new('n', "Keep the notes", Intent::Nothing),
        Item::new('y', "Delete them", SeatOrder::DeleteNotes(to)),
    ];
    let mut keys = Vec::new();
    if view.controls.seating.seats.iter().any(|seat| seat.person == to) {
        keys.extend([
            Item::new('n', "write a note", ask(format!("For {name} alone"), write)),
            Item::new('h', "hand out a page", Intent::later(move |view| hand_out(view, to))),
        ]);
    }
    keys.push(Item::new('d', "delete them all", Menu::new("Undo cannot bring them back", delete)));
    let purpose = Paragraph::Text("Only you and this player see these. Newest first.".into());
    Some(Menu {
        intro: [purpose].into_iter().chain(notes).collect(),
        keys,
        ..Menu::new(format!("Private notes with {name}"), Vec::new())
    })
}

/// A copy, so that rewriting the page later shows the player nothing.
fn hand_out(view: &View, to: Person) -> Intent {
    let pages = view.gm_only.pages.iter().filter_map(|page| {
        let mention = || page.picture.as_ref().and(Text::new(Picture::MENTION).ok());
        let text = prose::for_players(&page.text, prose::Medium::Handout).or_else(mention)?;
        let title = prose::title(&page.title)?;
        let give = SeatOrder::Write { to, page: Some((page.id, title)), text };
        Some(Offer::new(&page.title, Intent::from(give)))
    });
    ask(format!("A handout for {} alone", short_name(view, to)), Form::choose("page", pages))
}
