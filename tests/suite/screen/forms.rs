//! What every form can do.

use std::fs;

use crossterm::event::KeyCode::Tab;
use serde_json::json;
use stakes::{
    campaign::view::Audience,
    table::RuleSet::{Firefly, Xx24},
};

use super::sample;

#[test]
fn one_switch_makes_a_thing_secret_at_any_question() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("Butler").choose("make it secret").enter();
    gm.go(&["scenes", "Add a scene trait"]).key(Tab).answer("Tripwire").choose("d8");
    gm.go(&["scenes", "Add a clock"]).answer("Ambush").key(Tab).answer("4");
    gm.choose("add someone").answer("Lurker: Knife d8");
    gm.choose("write a note").key(Tab).choose("make it public").answer("Drizzle");
    gm.choose("add someone").choose("make it public").answer("Porter: Carry d6");
    let [gms, players] = [Audience::Gm, Audience::Players].map(|audience| {
        let view = gm.driver.session.view(audience);
        let log: Vec<&str> = view.log.iter().map(|line| &*line.text).collect();
        view.json().to_string() + &log.join("\n")
    });
    for secret in ["Butler", "Tripwire", "Ambush", "Lurker"] {
        assert!(gms.contains(secret) && !players.contains(secret), "{secret} in {players}");
    }
    assert!(players.contains("Drizzle") && players.contains("Porter"), "{players}");
}

#[test]
fn a_die_after_a_name_answers_the_question_that_would_come_next() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Teo"]).answer("Bad Knee d10");
    gm.has("/characters/1/complications", json!({"Bad Knee": 10}));
    gm.go(&["scenes", "Add a scene trait"]).answer("Fog D8").has("/scene/traits/Fog", 8);
    gm.open_sheet("Teo").go(&["add to it", "A signature asset"]).answer("Lamp d6");
    gm.has("/characters/1/signature_assets/Lamp", 6);
    let (_table, mut gm) = sample(Xx24);
    gm.open_sheet("Oru").go(&["add to it", "Add a skill"]).answer("Juggling d10");
    gm.has("/characters/2/skills/Juggling", 10);
}

#[test]
fn tab_completes_a_files_name_as_far_as_it_can_and_lists_the_rest() {
    let (table, mut gm) = sample(Firefly);
    let folder = table.scratch.path().join("my prep");
    fs::create_dir(&folder).unwrap();
    for name in ["Omens of Land.txt", "Omens of Sea.txt"] {
        fs::write(folder.join(name), "1-3 Crows\n4-6 Smoke\n").unwrap();
    }
    gm.under_space("Import").paste(table.scratch.path().join("my").to_str().unwrap());
    gm.key(Tab).key(Tab).sees("Omens of Land.txt Omens of Sea.txt");
    gm.press('S').key(Tab).enter().sees("Import, as a roll table").sees("Omens of Sea");
}
