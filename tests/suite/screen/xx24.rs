//! Risks. In the sample, characters 0 to 3 are Ines, Bastion, Oru and Doc, and 5 is the drone.

use serde_json::{Value::Null, json};
use stakes::rules::RuleSet::Xx24;

use super::sample;

#[test]
fn a_risk_is_named_before_it_is_rolled_and_the_player_can_back_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.snapshot("at_rest")
        .press("r1D")
        .sees("dies 33%")
        .press("h")
        .sees("dies 20%")
        .sees("succeeds 60%");
    gm.press("-").sees("Success is impossible").press("t").snapshot("builder").lacks("impossible");
    gm.press("\n")
        .sees("Ines Kovac is risking death")
        .has("/roll/outcome", Null)
        .snapshot("announced");
    gm.press("w").has("/roll", Null).press("r1\n\n").sees("Enter settle");
}

#[test]
fn each_who_shares_a_disaster_has_their_own_way_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("r1Sb").sees("Bastion helps").press("shoot\no").press("1d1").sees("Oru: Climbing d8");
    gm.press("1 2 1 2\n").has("/roll/outcome", "disaster").snapshot("disaster");
    gm.press("b2").sees("1 Vest").press("\n").press("h1Burnt Hands\n").press("soru\n\n");
    gm.has("/characters/0/hindrances", json!(["Burnt Hands"]))
        .has("/characters/1/hindrances", json!(["Shaken"]));
    gm.has("/characters/1/items/Vest", "broken").has("/characters/2/hindrances", json!([]));
    gm.has("/characters/3/hindrances", json!(["Serious injury"]));
}

#[test]
fn the_builder_points_out_hindrances_and_a_load() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("c3Dazzled\n\n")
        .press("r3")
        .sees("Dazzled")
        .sees("bulky items")
        .press("d")
        .sees("hindered d4");
}

#[test]
fn a_success_breaks_a_defence_or_takes_the_opponent_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("r2sWa ricochet\n")
        .sees("a ricochet 20%")
        .press("c\nf6\n")
        .press("x1")
        .sees("Armoured shell");
    gm.lacks("take Caretaker Drone out")
        .press("\nr2sc6\no")
        .has("/characters/5/status", "taken_out");
}

#[test]
fn a_risk_against_someone_offstage_brings_them_on() {
    let (_table, mut gm) = sample(Xx24);
    gm.press(":scene The Spine\nr2O")
        .sees("Against whom?")
        .press("care\n6\n")
        .sees("take Caretaker Drone out");
    gm.has("/characters/5/presence", "here");
}

#[test]
fn a_maiming_asks_what_was_lost_and_a_death_offers_the_next_character() {
    let (_table, mut gm) = sample(Xx24);
    gm.press(":player ines: Sam\nr1D3\n\n").sees("What was lost?").press("left eye\n");
    gm.has("/characters/0/hindrances", json!(["Maimed: left eye"]));
    gm.press("r1D1\n\n")
        .sees("Ines Kovac is dead")
        .press("r")
        .has("/characters/7/status", "active");
    assert_eq!(gm.driver.app.selected().unwrap().profile.player.as_deref(), Some("Sam"));
}

#[test]
fn a_job_from_finding_it_to_advancing() {
    let (_table, mut gm) = sample(Xx24);
    let entry = gm.entry();
    assert_eq!(gm.press("J").entry(), entry + 1);
    gm.press("Sg").press("Bring the surveyor home\n").sees("Goal Bring the surveyor home");
    gm.press("b1rifle\n\n").has("/characters/0/credits", 1).has("/characters/0/items/Rifle", "ok");
    gm.press("Sa").has("/characters/0/advances", 1).sees("1 advance ₡1");
    gm.press("2ishack\n").has("/characters/0/skills/Hacking", 12).has("/characters/0/advances", 0);
}
