//! A phone is told the truth about what is saved, and a note is saved once.

use serde_json::json;
use stakes::{campaign::history::Actor, session::Env, table::RuleSet::Firefly};

use super::{hosting, loopback, sample};
use crate::{screen::Gm, storage::disks::Space, support::Table};

#[test]
fn a_move_that_is_not_saved_is_not_called_done() {
    let (table, space) = (Table::sample(Firefly), Space::default());
    let mut gm = Gm::with(&table, Env { disk: space.disk(), ..table.env() }, Actor::Gm);
    gm.driver.open_seats(loopback()).unwrap();
    let mut teo = gm.seat("Teo");
    teo.ask(&mut gm, &json!({ "note": { "text": "I pocket the key" } }));
    space.set_full(true);
    let reply = teo.attempt(&mut gm, &["Make an asset", "Crowbar"]);
    assert!(reply["done"].is_null() && reply["unsaved"].is_string(), "{reply}");
    assert!(teo.ask(&mut gm, &json!({ "note": { "text": "Hm" } }))["refused"].is_string());
    teo.ask(&mut gm, &json!("forward"));
    gm.sees("NOT SAVED").sees("Fast-forward, please").press('S').enter().sees("I pocket the key");
}

#[test]
fn a_note_that_is_sent_again_is_kept_once_even_after_a_restart() {
    let (table, mut gm) = sample(Firefly);
    let mut teo = gm.seat("Teo");
    let note = |id: u64| json!({ "id": id, "request": { "note": { "text": "Yes" } } });
    teo.post(&mut gm, "/ask", &note(7));
    drop(gm);
    let mut gm = hosting(&table);
    for (id, kept) in [(7, 1), (8, 2)] {
        assert!(teo.post(&mut gm, "/ask", &note(id)).body["done"].is_string());
        assert_eq!(teo.view(&mut gm)["seat"]["notes"].as_array().unwrap().len(), kept);
    }
}
