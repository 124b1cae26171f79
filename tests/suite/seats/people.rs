//! A seat belongs to a person, whom characters and notes follow.

use std::fs;

use crossterm::event::KeyCode;
use serde_json::{Value, json};
use stakes::table::RuleSet::{Firefly, Xx24};

use super::{Phone, hosting, sample};
use crate::screen::Gm;

impl Phone {
    fn writes(&mut self, gm: &mut Gm, text: &str) {
        assert!(self.ask(gm, &json!({ "note": { "text": text } }))["done"].is_string());
    }

    fn notes(&mut self, gm: &mut Gm) -> Vec<Value> {
        let notes = self.view(gm)["seat"]["notes"].take();
        notes.as_array().unwrap().iter().map(|note| note["text"].clone()).collect()
    }

    fn plays(&mut self, gm: &mut Gm) -> Vec<Value> {
        let hands = self.view(gm)["seat"]["hands"].take();
        hands.as_array().unwrap().iter().map(|hand| hand["sheet"]["name"].clone()).collect()
    }
}

fn newest(gm: &Gm) -> String {
    gm.driver.app.view.cast.last().unwrap().name().to_string()
}

#[test]
fn a_new_phone_gets_notes_only_when_the_gm_says_whose_it_is() {
    let (_table, mut gm) = sample(Firefly);
    let mut old = gm.seat("Teo");
    old.writes(&mut gm, "I pocket the key");
    let mut stranger = gm.seat("Teo");
    stranger.writes(&mut gm, "I am new here");
    assert_eq!(stranger.notes(&mut gm), ["I am new here"]);
    assert_eq!(old.notes(&mut gm), ["I pocket the key"]);

    let mut new = Phone::applying(&mut gm, "Teo");
    new.view(&mut gm);
    gm.press('S').sees("without the earlier notes").key(KeyCode::Home);
    gm.press('s').sees("It gets their private notes").enter();
    assert_eq!(new.notes(&mut gm), ["I pocket the key"]);
    assert_eq!(old.get(&mut gm, "/view").status, 401);
    assert!(!stranger.heard.contains("pocket"));
}

#[test]
fn a_note_can_be_read_when_its_seat_and_its_character_have_gone() {
    let (_table, mut gm) = sample(Firefly);
    gm.seat("Teo").writes(&mut gm, "I pocket the key");
    gm.press('S').press('d').back_out().command("remove teo").sees("A note from");
    gm.press('S').enter().sees("I pocket the key").lacks("A note from");
}

#[test]
fn the_keys_that_read_a_note_let_nobody_in() {
    let (_table, mut gm) = sample(Firefly);
    gm.seat("Wen");
    gm.seat("Teo").writes(&mut gm, "I pocket the key");
    let mut stranger = Phone::applying(&mut gm, "Marit");
    stranger.view(&mut gm);
    gm.press('S').enter().sees("I pocket the key").back_out().enter().sees("I pocket the key");
    assert!(stranger.view(&mut gm)["code"].is_number());
}

#[test]
fn a_replacement_reaches_the_phone_with_or_without_a_players_name() {
    for (named, rollup) in [(false, "rollup"), (false, "rollup Sam"), (true, "rollup")] {
        let (table, mut gm) = sample(Xx24);
        let mut phone = gm.seat("Bastion");
        phone.writes(&mut gm, "Bury me deep");
        if named {
            gm.command("player bastion: Sam");
        }
        gm.command("kill bastion").back_out().sees("Bastion's phone has no character");
        gm.command(rollup).lacks("has no character");
        let name = newest(&gm);
        drop(gm);
        let mut gm = hosting(&table);
        assert_eq!(phone.plays(&mut gm), [name]);
        assert_eq!(phone.notes(&mut gm), ["Bury me deep"]);
    }
}

#[test]
fn after_two_deaths_the_gm_says_whose_the_replacement_is() {
    let (_table, mut gm) = sample(Xx24);
    let (mut bastion, mut oru) = (gm.seat("Bastion"), gm.seat("Oru"));
    let dead = bastion.plays(&mut gm);
    gm.command("kill bastion").back_out().command("kill doc").back_out();
    gm.command("kill oru").choose("Roll me one");
    assert_eq!(oru.plays(&mut gm), [newest(&gm)]);

    gm.command("rollup");
    assert_eq!(bastion.plays(&mut gm), dead);
    let name = newest(&gm);
    gm.press('S').press('g').choose(&name);
    assert_eq!(bastion.plays(&mut gm), [name]);
}

#[test]
fn a_file_from_before_seats_had_people_opens_whole() {
    let (table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    let [teos, wens] = [&mut teo, &mut wen].map(|phone| {
        let hash = <sha2::Sha256 as sha2::Digest>::digest(&phone.token);
        let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        (hash, phone.hand(&mut gm)["sheet"]["id"].take())
    });
    let marit = gm.seat("Marit").hand(&mut gm)["sheet"]["id"].take();
    drop(gm);
    let released = format!(
        r#"(table: "t", socket: None,
            seats: [("{}", (code: 1111, who: Some({}))), ("{}", (code: 2222, who: Some({})))],
            notes: [(who: {1}, author: Gm, text: "For Teo"),
                (who: {marit}, author: Player, text: "From Marit", is_new: true)])"#,
        teos.0, teos.1, wens.0, wens.1
    );
    fs::write(table.folder.seats(), released).unwrap();
    let mut gm = hosting(&table);
    assert_eq!(teo.notes(&mut gm), ["For Teo"]);
    assert!(wen.notes(&mut gm).is_empty() && gm.seat("Marit").notes(&mut gm).is_empty());
    gm.press('S').enter().sees("From Marit");
}
