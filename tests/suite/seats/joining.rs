//! Opening the seats, taking one, keeping it and losing it; and private notes.

use std::{fs, net::TcpStream, path::Path};

use serde_json::json;
use stakes::{
    campaign::{store::read_players, view::Audience},
    screen::ui::{theme::Theme, watch},
    table::RuleSet::Firefly,
};

use super::{Host, Phone, hosting, loopback, sample};
use crate::{frames, screen::Gm, support::Table};

/// The text of every file under a folder.
pub fn files(folder: &Path) -> String {
    let each = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    each.map(|it| if it.is_dir() { files(&it) } else { fs::read_to_string(it).unwrap() }).collect()
}

pub fn players_screen(table: &Table, gm: &mut Gm, size: (u16, u16)) -> String {
    gm.serve();
    gm.driver.session.finish_saving();
    let (view, theme) = (read_players(&table.folder.players()).unwrap(), Theme::default());
    frames::text(size, theme, |frame| watch::draw(frame, Some(&view), theme))
}

#[test]
fn a_key_opens_the_seats_and_another_closes_them() {
    let table = Table::sample(Firefly);
    let mut gm = Gm::at(&table);
    gm.press('S').sees("Pick the network");
    assert!(
        gm.driver.app.view.controls.seating.address.is_none() && !table.folder.seats().exists()
    );
    gm.choose("127.0.0.1").sees("0 seats taken at http://127.0.0.1:");
    let socket = gm.socket();
    assert_eq!(Phone::default().get(&mut gm, "/").status, 200);
    gm.press('S').choose("Close the seats").lacks("seats taken");
    assert!(TcpStream::connect(socket).is_err());
    assert!(!players_screen(&table, &mut gm, (80, 24)).contains("Take a seat"));
}

#[test]
fn the_players_screen_shows_the_way_until_dice_fall() {
    let (table, mut gm) = sample(Firefly);
    let address = format!("http://{}", gm.socket());
    for (size, has_code) in [((140, 40), true), ((80, 24), true), ((40, 12), false)] {
        let screen = players_screen(&table, &mut gm, size);
        assert!(screen.contains(&address) && screen.contains("Marit"), "{screen}");
        assert_eq!(screen.contains("█ ▄▄▄▄▄ █"), has_code, "{screen}");
    }
    // Another program knows of no seats, and writes the players' file without them.
    table.open();
    gm.driver.catch_up();
    assert!(players_screen(&table, &mut gm, (80, 24)).contains(&address));
    gm.command("set gm: d6, d6");
    assert!(!players_screen(&table, &mut gm, (80, 24)).contains(&address));
    gm.press('S').choose("Show the QR code");
    assert!(players_screen(&table, &mut gm, (80, 24)).contains(&address));
}

#[test]
fn a_request_to_join_shows_one_code_on_both_screens_and_takes_no_keys() {
    let (_table, mut gm) = sample(Firefly);
    gm.press('n').types("Half a th");
    let mut phone = Phone::applying(&mut gm, "Teo");
    let waiting = phone.view(&mut gm);
    assert_eq!(waiting.as_object().unwrap().len(), 1, "{waiting}");
    gm.sees(&format!("Teo Vance asks to join, code {}", waiting["code"]));
    gm.answer("ought").sees("Half a thought");
    assert_eq!(phone.post(&mut gm, "/ask", &json!({ "id": 0, "request": "pause" })).status, 401);
    gm.press('S').choose("turn away");
    assert_eq!(phone.get(&mut gm, "/view").status, 401);
}

#[test]
fn a_seat_outlasts_a_restart_and_no_undo_brings_back_a_revoked_one() {
    let (table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    assert!(!files(table.folder.path()).contains(&teo.token));
    gm.command("note One").press('S').sees("Teo Vance, code").choose("revoke").back_out();
    gm.command("undo").command("rewind");
    assert_eq!(teo.get(&mut gm, "/view").status, 401);
    let error = Gm::at(&table).driver.open_seats(loopback()).unwrap_err();
    assert!(error.to_string().contains("another screen"), "{error}");

    drop(gm);
    table.wait(7 * 24 * 3600);
    let mut gm = hosting(&table);
    assert_eq!(wen.hand(&mut gm)["sheet"]["name"], "Wen Ashgrove");
    assert_eq!(teo.get(&mut gm, "/view").status, 401);
}

#[test]
fn a_damaged_file_of_seats_is_named_and_left_alone() {
    let table = Table::sample(Firefly);
    fs::write(table.folder.seats(), "(table: ").unwrap();
    let mut gm = Gm::at(&table);
    let error = gm.driver.open_seats(loopback()).unwrap_err().to_string();
    assert!(error.contains("seats.ron") && error.contains("join again"), "{error}");
    assert_eq!(fs::read_to_string(table.folder.seats()).unwrap(), "(table: ");
}

#[test]
fn a_seat_has_all_of_its_players_characters_and_a_television_none() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("player teo: Sam").command("player wen: sam");
    let hands = gm.seat("Teo").view(&mut gm)["seat"]["hands"].take();
    let names: Vec<_> = hands.as_array().unwrap().iter().map(|it| &it["sheet"]["name"]).collect();
    assert_eq!(names, ["Teo Vance", "Wen Ashgrove"]);
    let watched = gm.seat("").view(&mut gm);
    assert!(watched["seat"].is_null() && watched["table"].to_string().contains("Stacked Salt"));
}

#[test]
fn a_private_note_is_seen_by_one_player_and_the_gm_alone() {
    let (table, mut gm) = sample(Firefly);
    let (mut teo, mut wen, mut television) = (gm.seat("Teo"), gm.seat("Wen"), gm.seat(""));
    let note = json!({ "note": { "text": "I pocket the \u{1b}[2Jkey" } });
    assert!(television.ask(&mut gm, &note)["refused"].is_string());
    teo.ask(&mut gm, &note);
    gm.command("page Letter: Check your **pocket**. Deputy Lark");
    gm.sees("A note from Teo").lacks("I pocket").press('S').click("Teo Vance, code");
    gm.sees("I pocket the key")
        .choose("write")
        .answer("Nobody saw the pocket")
        .lacks("A note from");
    gm.choose("hand out").choose("Letter").sees("This names Deputy Lark").choose("show it");
    let notes = teo.view(&mut gm)["seat"]["notes"].take();
    assert_eq!(
        notes[1],
        json!({ "mine": false, "title": null, "text": "Nobody saw the pocket", "picture": null })
    );
    assert_eq!(notes[2]["text"], "Check your pocket. Deputy Lark");

    let public = [
        wen.view(&mut gm).to_string(),
        television.view(&mut gm).to_string(),
        fs::read_to_string(table.folder.players()).unwrap(),
        crate::export::all(&gm.driver.session, Audience::Players),
    ];
    assert!(public.iter().all(|it| !it.contains("pocket")));
    assert!(!files(&table.folder.journal()).contains("I pocket"));
    gm.back_out().back_out().press('P').press('S').click("Teo Vance, code").lacks("pocket");
}

#[test]
fn a_secret_action_changes_nothing_that_a_seat_is_sent() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.command("set gm: d6, d6 = 4 4");
    teo.ticks(&mut gm, &["Physical"]);
    let mut look = |gm: &mut Gm| {
        let response = teo.get(gm, "/view");
        let version = response.head.lines().find(|it| it.starts_with("stakes-version"));
        (version.unwrap().to_owned(), response.body)
    };
    let (before, entry) = (look(&mut gm), gm.driver.session.entry());
    gm.command("secret note A trap").command("tick lark").command("npc Lurker").command("undo");
    assert_eq!((look(&mut gm), gm.driver.session.entry()), (before.clone(), entry + 4));
    gm.command("note Rain");
    assert_ne!(look(&mut gm).0, before.0);
}

#[test]
fn minding_a_character_brings_none_of_their_notes() {
    let (_table, mut gm) = sample(Firefly);
    let (mut teo, mut wen) = (gm.seat("Teo"), gm.seat("Wen"));
    teo.ask(&mut gm, &json!({ "note": { "text": "I pocket the key" } }));
    gm.command("player teo: Alex").command("player wen: Alex");
    assert!(teo.view(&mut gm).to_string().contains("I pocket"));
    assert!(!wen.view(&mut gm).to_string().contains("I pocket"));
}
