//! The players' seats on the GM's screen: opening them, letting phones in, and private notes.

use crate::{
    app::{
        component::{Effect, Intent},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        input::number,
        seat::SeatOrder,
    },
    command::{Form, GM_ONLY, Offer, Typing},
    rules::{Id, Text, prose},
    view::{Author, Ticket, View, plural},
};

/// The line about the seats names it.
pub(in crate::app) const KEY: char = 'o';

pub(in crate::app) fn open(view: &View) -> Intent {
    if view.controls.seating.address.is_some() {
        Menu::lasting(list)
    } else {
        order(SeatOrder::Survey).then(Intent::later(networks))
    }
}

/// One line about the seats while they are open, and whether it calls for the GM. It takes no keys.
pub fn notice(view: &View) -> Option<(String, bool)> {
    let seating = &view.controls.seating;
    let address = seating.address.as_ref()?;
    let pause = view.safety.paused.then(|| match seating.wants_rewind {
        true => "Paused, and someone asks to rewind (p)".to_owned(),
        false => "Paused (p)".to_owned(),
    });
    let applicants = seating.applicants.first().map(|first| {
        let (name, more) = (occupant(view, *first), seating.applicants.len() - 1);
        let more = if more > 0 { format!(", and {more} more") } else { String::new() };
        format!("{name} asks to join, code {}{more} ({KEY})", first.code)
    });
    let note = seating.notes.iter().find(|it| it.is_new);
    let note = note.map(|it| format!("A note from {} ({KEY})", short_name(view, it.who)));
    let dice = seating.gatherings.first().map(|it| {
        let verb = if it.is_ready { "is ready" } else { "picks up" };
        let number = view.controls.numbers.of(it.who).map(String::from).unwrap_or_default();
        format!("{} {verb}: {} (r{number})", short_name(view, it.who), it.summary)
    });
    // A stranger can ask to join, so that gives way to all else.
    let calls: Vec<String> = [pause, note, dice, applicants].into_iter().flatten().collect();
    Some(match calls.is_empty() {
        true => {
            let seats = plural(seating.seats.len(), "seat", "seats");
            (format!("{seats} taken at {address} ({KEY})"), false)
        }
        false => (calls.join("   "), true),
    })
}

fn networks(view: &View) -> Menu {
    let networks = view.controls.seating.networks.iter().enumerate().map(|(place, it)| {
        let detail = if it.address.is_loopback() { "this computer only" } else { &it.interface };
        let open = order(SeatOrder::Open(it.address));
        Item::new(number(place), it.address.to_string(), open).detail(detail)
    });
    let purpose = "Players can read their sheets and roll on their phones. Pick the network that \
        they are on; the first is the likeliest.";
    Menu {
        intro: vec![Paragraph::Text(purpose.into())],
        ..Menu::new("Open the players' seats", networks.collect())
    }
}

fn list(view: &View) -> Option<Menu> {
    let seating = &view.controls.seating;
    let address = seating.address.as_ref()?;
    let label = |it: Ticket| format!("{}, code {}", occupant(view, it), it.code);
    let applicants = seating.applicants.iter().map(|&it| {
        let writer = it.who.filter(|&who| seating.notes.iter().any(|note| note.who == who));
        let detail = match writer {
            Some(_) => "they will get the private notes",
            None => "if their phone shows this code",
        };
        let turn_away = Item::new('d', "turn away", order(SeatOrder::TurnAway(it.code)));
        let read = writer.map(|who| Item::new('n', "read or delete the notes", notes(who)));
        Item::new(None, format!("Let in {}", label(it)), order(SeatOrder::Admit(it.code)))
            .detail(detail)
            .also([turn_away].into_iter().chain(read).collect())
    });
    let has_written =
        |it: &Ticket| seating.notes.iter().any(|note| note.is_new && Some(note.who) == it.who);
    // The cursor starts on whoever the notice names, so that a reply goes to them.
    let mut seats = seating.seats.clone();
    seats.sort_by_key(|it| !has_written(it));
    let seats = seats.into_iter().map(|it| {
        let (notes, detail) = match it.who {
            None => (Intent::refuse("A television has no notes; d revokes its seat"), "seated"),
            Some(_) if view.is_public() => (Intent::refuse(GM_ONLY), "seated"),
            Some(who) if has_written(&it) => (notes(who), "has sent a note"),
            Some(who) => (notes(who), "seated; Enter for private notes"),
        };
        let revoke = Item::new('d', "revoke the seat", order(SeatOrder::Revoke(it.code)));
        Item::new(None, label(it), notes).detail(detail).also(vec![revoke])
    });
    let mut items: Vec<Item> = applicants.chain(seats).collect();
    let invite = match seating.is_inviting {
        true => "Take the QR code off the players' screen",
        false => "Show the QR code on the players' screen",
    };
    items.push(Item::new('c', invite, order(SeatOrder::Invite(!seating.is_inviting))));
    items.push(
        Item::new('x', "Close the seats", order(SeatOrder::Close))
            .detail("the phones keep them for next time"),
    );
    Some(Menu::new(format!("Seats at {address}"), items))
}

fn notes(who: Id) -> Intent {
    let thread = Menu::lasting(move |view| {
        let name = view.cast.get(who)?.name();
        let theirs = view.controls.seating.notes.iter().filter(|it| it.who == who);
        let intro = theirs.rev().map(|it| {
            let author = if it.author == Author::Gm { "You" } else { short_name(view, who) };
            let words =
                it.title.as_ref().map_or(it.text.to_string(), |it| format!("handout: {it}"));
            Paragraph::Definition(author.to_owned(), words)
        });
        let write = Form::typed("note", Typing::Text, [], move |typed, _| {
            Ok(order(SeatOrder::Write { who, page: None, text: Text::new(typed)? }))
        });
        let delete = vec![
            Item::new('n', "Keep the notes", Intent::Nothing),
            Item::new('y', "Delete them", order(SeatOrder::DeleteNotes(who))),
        ];
        let keys = vec![
            Item::new('n', "write a note", ask(format!("For {name} alone"), write)),
            Item::new('h', "hand out a page", Intent::later(move |view| hand_out(view, who))),
            Item::new('d', "delete them all", Menu::new("Undo cannot bring them back", delete)),
        ];
        let purpose = Paragraph::Text("Only you and this player see these. Newest first.".into());
        Some(Menu {
            intro: [purpose].into_iter().chain(intro).collect(),
            keys,
            ..Menu::new(format!("Private notes with {name}"), Vec::new())
        })
    });
    order(SeatOrder::ReadNotes(who)).then(thread)
}

/// A copy, so that rewriting the page later shows the player nothing.
fn hand_out(view: &View, who: Id) -> Intent {
    let pages = view.gm_only.pages.iter().filter_map(|page| {
        let text = prose::for_players(&page.text, prose::Medium::Handout)?;
        let title = prose::title(&page.title)?;
        let give = SeatOrder::Write { who, page: Some((page.id, title)), text };
        Some(Offer::new(&page.title, order(give)))
    });
    ask(format!("A handout for {} alone", short_name(view, who)), Form::choose("page", pages))
}

fn occupant(view: &View, ticket: Ticket) -> &str {
    match ticket.who {
        Some(who) => view.cast.get(who).map_or("Someone who has left", |it| it.name()),
        None => "A television",
    }
}

fn short_name(view: &View, who: Id) -> &str {
    view.cast.get(who).map_or("a player", |it| view.short_name(it.name(), true))
}

fn order(order: SeatOrder) -> Intent {
    Effect::Seats(order).into()
}
