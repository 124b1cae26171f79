//! Seats beside a game of random play. They play at random too, try each other's requests, and hand
//! over every byte that they are sent.

use std::{net::SocketAddr, sync::Arc};

use rand::{SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use serde_json::{Value, json};
use stakes::{
    campaign::view::Audience,
    seats::{PAGE, Seats},
    session::Session,
    table::Text,
};

use super::{
    loopback,
    phone::{Host, Phone},
    socket_of, take,
};
use crate::{
    random_play::{MARKER, is_marked},
    support::picture_of,
};

pub struct Audit {
    seats: Seats,
    /// Three players, then a television, a phone that waits to be let in, and a stranger.
    phones: Vec<Phone>,
    rng: ChaCha12Rng,
    /// Requests that were granted, and that were refused to the wrong seat.
    pub granted: usize,
    pub refused: usize,
}

const PLAYERS: usize = 3;

struct Served<'a>(&'a mut Seats, &'a mut Session);

impl Host for Served<'_> {
    fn socket(&self) -> SocketAddr {
        socket_of(self.0.address())
    }

    fn serve(&mut self) {
        self.0.attend(self.1);
        self.0.publish(self.1);
    }
}

impl Audit {
    pub fn new(session: &mut Session, seed: u64) -> Self {
        let mut seats = Seats::open(session, loopback(), Arc::new(|| {})).unwrap();
        let crew: Vec<_> = session.campaign().characters.at_table().cloned().collect();
        let host = &mut Served(&mut seats, session);
        let mut seat = |name: &str| {
            let mut phone = Phone::applying(host, name);
            let code = phone.view(host)["code"].as_u64().unwrap();
            host.0.admit(host.1, code as u16).unwrap();
            phone
        };
        let mut phones: Vec<Phone> = crew[..PLAYERS].iter().map(|it| seat(it.name())).collect();
        phones.push(seat(""));
        // No other output may hold the fourth player's notes.
        let mut confidant = seat(crew[PLAYERS].name());
        phones.extend([Phone::applying(host, crew[PLAYERS].name()), Phone::default()]);
        let (who, text) = (crew[PLAYERS].id, Text::new(MARKER).unwrap());
        let seated = host.0.seating(host.1, Audience::Gm).seats;
        let person = seated.iter().find(|seat| seat.who == Some(who)).unwrap().person;
        host.0.write(host.1, person, None, text).unwrap();
        confidant.ask(host, &json!({ "note": { "text": MARKER } }));
        assert!(is_marked(&confidant.view(host).to_string()));
        PAGE.iter().for_each(|(path, ..)| drop(phones[PLAYERS + 2].get(host, path)));
        let rng = ChaCha12Rng::seed_from_u64(seed);
        Self { seats, phones, rng, granted: 0, refused: 0 }
    }

    /// One player does something, and everyone looks. Gives what they have been sent since last
    /// time.
    pub fn step(&mut self, session: &mut Session) -> String {
        let host = &mut Served(&mut self.seats, session);
        let player = *[0, 1, 2].choose(&mut self.rng).unwrap();
        let hand = self.phones[player].hand(host);
        let offers = hand["offers"].as_array().cloned().unwrap_or_default();
        let weight = |it: &Value| if it["group"] == "die" { 1 } else { 12 };
        if let Ok(offer) = offers.choose_weighted(&mut self.rng, weight) {
            let mut answers = Vec::new();
            let reply = loop {
                let request = take(&hand["sheet"]["id"], &offer["id"], &answers);
                // Players may come to share characters, so the wrong seat is one that lacks this.
                let count = self.phones.len();
                let other = &mut self.phones[(player + 1 + self.refused % (count - 1)) % count];
                let (entry, own) = (host.1.entry(), other.view(host)["seat"]["hands"].take());
                let mut own = own.as_array().into_iter().flatten();
                if own.all(|it| it["sheet"]["id"] != hand["sheet"]["id"]) {
                    let reply = other.ask(host, &request);
                    assert!(reply["refused"].is_string() && host.1.entry() == entry, "{reply}");
                    self.refused += 1;
                }
                let reply = self.phones[player].ask(host, &request);
                match reply.get("question") {
                    Some(question) => answers.push(answer(question, &mut self.rng)),
                    None => break reply,
                }
            };
            self.granted += usize::from(reply["done"].is_string());
        }
        let (secret, curious) = (picture_of("gif").to_string(), &mut self.phones[player]);
        assert_ne!(curious.get(host, &format!("/picture/{secret}")).status, 200);
        let listed = curious.view(host)["table"]["handouts"].take();
        if let Some(handout) = listed.as_array().unwrap().choose(&mut self.rng) {
            curious.get(host, &format!("/handout/{}", handout[0].as_str().unwrap()));
        }
        let look = |phone: &mut Phone| {
            phone.get(host, "/lobby");
            phone.view(host);
            std::mem::take(&mut phone.heard)
        };
        let heard: String = self.phones.iter_mut().map(look).collect();
        assert!(!heard.contains(&secret));
        // A hash or a token may spell the marked die.
        let is_random = |it: &&str| it.len() > 32;
        heard
            .split_inclusive(|c: char| !c.is_ascii_hexdigit())
            .filter(|it| !is_random(it))
            .collect()
    }
}

fn answer(question: &Value, rng: &mut ChaCha12Rng) -> Value {
    let dice = question["dice"].as_array().unwrap();
    match question["choices"].as_array().unwrap().choose(rng) {
        Some(choice) => json!({ "pick": [choice[0], choice[1]] }),
        None if dice.is_empty() => json!({ "typed": "Spare Rope" }),
        None => json!({ "typed": "3 ".repeat(dice.len()) }),
    }
}
