//! The safety tools from a seat, in confidence.

use serde_json::json;
use stakes::table::RuleSet::Firefly;

use super::{
    hosting,
    joining::{files, players_screen},
    sample,
};

#[test]
fn no_screen_or_file_depends_on_who_asked() {
    let traces = [0, 1, 2].map(|asker| {
        let (table, mut gm) = sample(Firefly);
        let mut phones = ["Teo", "Wen", ""].map(|name| gm.seat(name));
        let seats = std::fs::read_to_string(table.folder.seats()).unwrap();
        for request in ["forward", "pause", "rewind"] {
            assert!(phones[asker].ask(&mut gm, &json!(request))["done"].is_string());
        }
        gm.sees("Paused, and someone asks to rewind");
        assert!(phones.iter_mut().all(|it| it.view(&mut gm)["table"]["paused"] == true));
        let now = std::fs::read_to_string(table.folder.seats()).unwrap();
        let asked =
            now.strip_prefix(seats.trim_end().strip_suffix(')').unwrap()).unwrap().to_owned();
        (gm.screen(), files(&table.folder.journal()), asked)
    });
    assert!(traces[0] == traces[1] && traces[1] == traces[2]);
    assert!(traces[0].1.contains("Forwarded") && !traces[0].1.contains("Anonymous"));
}

#[test]
fn a_pause_is_never_stale_or_over_the_rate_and_is_done_once() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    let stale = json!({ "id": 1, "request": teo.request(&mut gm, "Physical") });
    assert!((0..2000).any(|_| teo.post(&mut gm, "/ask", &stale).status == 429));
    let pause = json!({ "id": 1, "request": "pause" });
    assert!(teo.post(&mut gm, "/ask", &pause).body["done"].is_string());
    assert!(teo.offers(&mut gm).is_empty());
    gm.sees("PAUSED").press('p').choose("Resume");
    assert!(teo.post(&mut gm, "/ask", &pause).body["done"].is_string());
    gm.lacks("PAUSED");
}

#[test]
fn a_pause_leaves_the_gm_typing_and_is_not_undone_by_surprise() {
    let (_table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.press('n').types("A ");
    teo.ask(&mut gm, &json!("pause"));
    gm.types("puff of wind").sees("A puff of wind").sees("PAUSED").back_out();
    gm.press('u').sees("came from a seat").sees("PAUSED");
    gm.press('u').lacks("PAUSED").lacks("own move");
}

#[test]
fn a_request_reaches_the_gm_over_any_menu_and_outlasts_play_and_a_restart() {
    let (table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    gm.open_sheet("Wen");
    teo.ask(&mut gm, &json!("forward"));
    teo.does(&mut gm, &["Make an asset", "Crowbar"]);
    gm.sees("Fast-forward, please").back_out().press('?');
    teo.ask(&mut gm, &json!("rewind"));
    gm.sees("someone asks to rewind").sees("Fast-forward, please");

    drop(gm);
    let mut gm = hosting(&table);
    gm.sees("someone asks to rewind").sees("Fast-forward, please");
    assert!(players_screen(&table, &mut gm, (80, 24)).contains("Someone asks to rewind"));
    gm.back_out().press('S').lacks("Fast-forward, please").sees("asks to rewind").back_out();
    gm.press('p').choose("Resume").press('p').lacks("asks to rewind");
    assert!(!players_screen(&table, &mut gm, (80, 24)).contains("asks to rewind"));
}
