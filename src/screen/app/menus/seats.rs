//! The players' seats on the GM's screen: opening them, letting phones in, and saying who is who.

use super::private_notes::{self, name, short_name};
use crate::{
    campaign::view::{Person, PersonView, Seating, Ticket, View, plural},
    command::{Form, people},
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        effect::SeatOrder,
        input::number,
    },
};

/// The line about the seats names it. It is a capital, as an open roll's choices have the small
/// letters.
pub(in crate::screen::app) const KEY: char = 'S';

pub(in crate::screen::app) fn open(view: &View) -> Intent {
    if view.controls.seating.address.is_some() {
        Intent::from(SeatOrder::Acknowledge).then(Menu::lasting(list))
    } else {
        Intent::from(SeatOrder::Survey).then(Intent::later(networks))
    }
}

/// One line about the seats while they are open, and whether it calls for the GM. It takes no keys,
/// and no menu covers it.
pub fn notice(view: &View) -> Option<(String, bool)> {
    let seating = &view.controls.seating;
    let address = seating.address.as_ref()?;
    let pause = view.safety.paused.then(|| match seating.asked.rewind {
        true => "Paused, and someone asks to rewind (p)".to_owned(),
        false => "Paused (p)".to_owned(),
    });
    let gone = seating
        .is_address_gone
        .then(|| format!("This computer has lost the seats' address ({KEY})"));
    let forward = seating.asked.forward.then(|| format!("Fast-forward, please ({KEY} clears)"));
    let note =
        unread(seating).map(|from| format!("A note from {} ({KEY})", short_name(view, from)));
    let dice = seating.gatherings.first().and_then(|it| {
        let name = view.short_name(view.cast.get(it.who)?.name(), true);
        let verb = if it.is_ready { "is ready" } else { "picks up" };
        let number = view.controls.numbers.of(it.who).map(String::from).unwrap_or_default();
        Some(format!("{name} {verb}: {} (r{number})", it.summary))
    });
    let applicants = seating.applicants.first().map(|first| {
        let (name, more) = (occupant(view, *first), seating.applicants.len() - 1);
        let more = if more > 0 { format!(", and {more} more") } else { String::new() };
        format!("{name} asks to join, code {}{more} ({KEY})", first.code)
    });
    let idle = seating.seats.iter().find(|seat| lacks_a_character(seating, seat.person));
    let idle =
        idle.map(|it| format!("{}'s phone has no character ({KEY})", short_name(view, it.person)));
    // A stranger can ask to join, so that gives way to the game.
    let calls: Vec<String> =
        [pause, forward, gone, note, dice, applicants, idle].into_iter().flatten().collect();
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
        Item::new(number(place), it.address.to_string(), SeatOrder::Open(it.address)).detail(detail)
    });
    let purpose = "Players can read their sheets and roll on their phones. Pick the network that \
        they are on; the first is the likeliest.";
    Menu {
        intro: vec![Paragraph::Text(purpose.into())],
        ..Menu::new("Open the players' seats", networks.collect())
    }
}

/// Reading a note moves no row, and the cursor starts on the note that the notice names. So the keys
/// that read one never let a phone in.
fn list(view: &View) -> Option<Menu> {
    let seating = &view.controls.seating;
    let address = seating.address.as_ref()?;
    let is_seated = |person| seating.seats.iter().any(|seat| seat.person == person);
    let unseated = seating.people.iter().map(|it| it.person).filter(|&person| !is_seated(person));
    let (people, mut items): (Vec<Person>, Vec<Item>) = (seating.applicants.iter())
        .map(|&ticket| (ticket.person, applicant(view, ticket)))
        .chain(seating.seats.iter().map(|&ticket| (ticket.person, seat(view, ticket))))
        .chain(unseated.map(|person| (person, notes_left(view, person))))
        .unzip();
    let cursor = people.iter().position(|&person| Some(person) == unread(seating)).unwrap_or(0);
    let invite = match seating.is_inviting {
        true => "Take the QR code off the players' screen",
        false => "Show the QR code on the players' screen",
    };
    items.push(Item::new('c', invite, SeatOrder::Invite(!seating.is_inviting)));
    items.push(
        Item::new('x', "Close the seats", SeatOrder::Close)
            .detail("the phones keep them for next time"),
    );
    items.push(Item::new('h', "A phone cannot connect", help(address)));
    let gone = "This computer has left that network. Join it again, or close the seats and open \
        them on another.";
    let intro = seating.is_address_gone.then(|| Paragraph::Text(gone.into())).into_iter().collect();
    Some(Menu { cursor, intro, ..Menu::new(format!("Seats at {address}"), items) })
}

fn help(address: &str) -> Menu {
    let steps = [
        ("Address", format!("Type it whole: {address}")),
        ("Network", "Put the phone on the same Wi-Fi as this computer, with any VPN off".into()),
        ("Firewall", "Let stakes through it. On Windows, mark the network as private".into()),
        (
            "Guest Wi-Fi",
            "It keeps devices apart. Use a phone's hotspot, and open the seats again".into(),
        ),
        ("WSL 2", "Turn on mirrored networking, or run stakes on Windows itself".into()),
    ];
    let intro = steps.map(|(term, advice)| Paragraph::Definition(term.into(), advice)).into();
    Menu { intro, ..Menu::new("If a phone cannot connect", Vec::new()) }
}

fn applicant(view: &View, ticket: Ticket) -> Item {
    let (seating, admit) = (&view.controls.seating, Intent::from(SeatOrder::Admit(ticket.code)));
    let has_notes = |it: &PersonView| seating.notes_of(it.person).next().is_some();
    let is_seated =
        |known: &PersonView| seating.seats.iter().any(|seat| seat.person == known.person);
    let earlier =
        || seating.people.iter().filter(|known| plays(known, ticket) && !view.is_public());
    let detail = if earlier().any(has_notes) {
        "without the earlier notes; s gives them"
    } else if earlier().any(is_seated) {
        "or s replaces their old seat"
    } else {
        "if their phone shows this code"
    };
    let turn_away = Item::new('d', "turn away", SeatOrder::TurnAway(ticket.code));
    let same = same_person(view, ticket);
    Item::new(None, format!("Let in {}, code {}", occupant(view, ticket), ticket.code), admit)
        .detail(detail)
        .also([turn_away].into_iter().chain(same).collect())
}

fn seat(view: &View, ticket: Ticket) -> Item {
    let seating = &view.controls.seating;
    let label = format!("{}, code {}", occupant(view, ticket), ticket.code);
    let revoke = Item::new('d', "revoke the seat", SeatOrder::Revoke(ticket.code));
    let Some(known) = seating.person(ticket.person) else {
        let no_notes = Intent::refuse("A television has no notes; d revokes its seat");
        return Item::new(None, label, no_notes).detail("seated").also(vec![revoke]);
    };
    let detail = if has_written(seating, ticket.person) {
        "has sent a note"
    } else if known.living.is_empty() {
        "has no character; g gives one"
    } else if view.is_public() {
        "seated"
    } else {
        "seated; Enter for private notes"
    };
    let also = [Some(revoke), same_person(view, ticket), next_character(known)];
    Item::new(None, label, private_notes::open(view, ticket.person))
        .detail(detail)
        .also(also.into_iter().flatten().collect())
}

fn notes_left(view: &View, person: Person) -> Item {
    let detail = match has_written(&view.controls.seating, person) {
        true => "has sent a note",
        false => "no phone has them now",
    };
    let label = format!("Earlier notes with {}", name(view, person));
    Item::new(None, label, private_notes::open(view, person)).detail(detail)
}

/// Asks whose new phone this is.
fn same_person(view: &View, ticket: Ticket) -> Option<Item> {
    let seating = &view.controls.seating;
    let mut others: Vec<_> =
        seating.people.iter().filter(|it| it.person != ticket.person).collect();
    if ticket.who.is_none() || others.is_empty() || view.is_public() {
        return None;
    }
    others.sort_by_key(|other| !plays(other, ticket));
    let items = others.into_iter().map(|other| {
        let old = seating.seats.iter().find(|seat| seat.person == other.person);
        let old =
            old.map_or("no phone now".into(), |seat| format!("code {} loses its seat", seat.code));
        let notes = plural(seating.notes_of(other.person).count(), "note", "notes");
        let identify = SeatOrder::Identify(ticket.code, other.person);
        Item::new(None, format!("The player of {}", name(view, other.person)), identify)
            .detail(format!("{notes}; {old}"))
    });
    let whose = Menu::new("Whose phone is it? It gets their private notes", items.collect());
    Some(Item::new('s', "same person as before", whose))
}

/// For a person who has lost a character.
fn next_character(known: &PersonView) -> Option<Item> {
    let old = *known.gone.last().or(known.living.is_empty().then_some(&known.first))?;
    let give = Intent::later(move |view| {
        let new = Form::choose("character", people(view, |it| it.is_player() && !it.is_gone()));
        ask("Who do they play now?", new.map(view, move |new| SeatOrder::Succeed(old, new).into()))
    });
    Some(Item::new('g', "give a character", give))
}

fn plays(known: &PersonView, ticket: Ticket) -> bool {
    ticket.who.is_some_and(|who| known.living.contains(&who))
}

fn lacks_a_character(seating: &Seating, person: Person) -> bool {
    seating.person(person).is_some_and(|known| known.living.is_empty())
}

fn unread(seating: &Seating) -> Option<Person> {
    seating.notes.iter().find(|note| note.is_new).map(|note| note.person)
}

fn has_written(seating: &Seating, person: Person) -> bool {
    seating.notes_of(person).any(|note| note.is_new)
}

fn occupant(view: &View, ticket: Ticket) -> &str {
    match ticket.who {
        None => "A television",
        Some(_) if ticket.person != Person::NOBODY => name(view, ticket.person),
        Some(who) => view.cast.get(who).map_or("Someone", |it| it.name()),
    }
}
