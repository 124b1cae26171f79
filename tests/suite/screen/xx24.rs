//! Risks. In the sample, characters 0 to 3 are Ines, Bastion, Oru and Doc, and 5 is the drone.

use serde_json::{Value::Null, json};
use stakes::table::RuleSet::Xx24;

use super::sample;

#[test]
fn a_risk_is_rolled_at_once_or_announced_so_that_the_player_can_back_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.snapshot("at_rest").roll_for("Ines").says("death").sees("dies 33%");
    gm.says("hacking").sees("dies 20%").sees("succeeds 60%");
    gm.says("hindered").sees("Success is impossible");
    gm.says("signal tracer").snapshot("builder").lacks("impossible");
    gm.says("announce")
        .enter()
        .sees("risking death")
        .has("/roll/outcome", Null)
        .snapshot("announced");
    gm.choose("Back out").has("/roll", Null).roll_for("Ines").enter().sees("Enter settle");
}

#[test]
fn each_who_shares_a_disaster_has_their_own_way_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.roll_for("Ines").says("serious injury");
    for (ally, skill) in [("Bastion", "Shooting"), ("Oru", "Climbing"), ("Doc", "unskilled")] {
        gm.says(ally).says(skill);
    }
    gm.answer("1 2 1 2").has("/roll/outcome", "disaster").snapshot("disaster");
    gm.go(&["Break an item", "Bastion", "Vest"]);
    gm.go(&["Put the hindrance in", "Ines"]).rewrite("Burnt Hands");
    gm.go(&["Spare", "Oru"]).settle();
    gm.has("/characters/0/hindrances", json!(["Burnt Hands"]));
    gm.has("/characters/1/hindrances", json!(["Shaken"])).has("/characters/1/items/Vest", "broken");
    gm.has("/characters/2/hindrances", json!([]));
    gm.has("/characters/3/hindrances", json!(["Serious injury"]));
}

#[test]
fn the_roll_screen_points_out_hindrances_and_a_load() {
    let (_table, mut gm) = sample(Xx24);
    gm.command("hindrance oru: Dazzled").roll_for("Oru").sees("May hinder: Dazzled").sees("bulky");
    gm.says("hindered").holds(0, "hindered d4");
}

#[test]
fn a_success_breaks_a_defence_or_takes_the_opponent_out() {
    let (_table, mut gm) = sample(Xx24);
    gm.roll_for("Bastion").says("shooting risking").answer("a ricochet").sees("a ricochet 20%");
    gm.says("caretaker").answer("6").go(&["Break", "Armoured"]);
    gm.lacks("Take Caretaker Drone out").roll_for("Bastion").says("shooting caretaker").answer("6");
    gm.choose("Take Caretaker Drone out").has("/characters/5/status", "taken_out");
}

#[test]
fn a_risk_against_someone_offstage_brings_them_on() {
    let (_table, mut gm) = sample(Xx24);
    gm.command("scene The Spine").roll_for("Bastion").says("against caretaker").answer("6");
    gm.sees("Take Caretaker Drone out").has("/characters/5/presence", "here");
}

#[test]
fn a_hidden_opponents_risk_is_masked_for_players() {
    let (_table, mut gm) = sample(Xx24);
    gm.roll_for("Ines")
        .says("ibsen death by open airlock")
        .sees("players see the harm, from Someone")
        .answer("6");
    for _ in ["open", "settled"] {
        let players = gm.driver.session.public().text()
            + &crate::reading::text(&gm.driver.session, stakes::campaign::view::Audience::Players);
        assert!(
            players.contains("death") && !players.contains("airlock") && !players.contains("Ibsen"),
            "{players}"
        );
        gm.enter();
    }
}

#[test]
fn a_maiming_asks_what_was_lost_and_a_death_offers_the_next_character() {
    let (_table, mut gm) = sample(Xx24);
    gm.command("player ines: Sam").roll_for("Ines").says("death").answer("3").settle();
    gm.sees("What was lost?")
        .answer("left eye")
        .has("/characters/0/hindrances", json!(["Maimed: left eye"]));
    gm.roll_for("Ines").says("death").answer("1").settle().sees("Ines Kovac is dead");
    gm.choose("Roll me one")
        .has("/characters/7/status", "active")
        .has("/characters/7/player", "Sam");
}

#[test]
fn a_job_from_its_goal_to_advancing() {
    let (_table, mut gm) = sample(Xx24);
    gm.go(&["jobs", "Change the goal"])
        .rewrite("Bring the surveyor home")
        .sees("Bring the surveyor home");
    gm.go(&["gear", "Buy something", "Ines"]).answer("rifle");
    gm.has("/characters/0/credits", 1).has("/characters/0/items/Rifle", "ok");
    gm.go(&["jobs", "The job is done"]).has("/characters/0/advances", 1);
    gm.choose("Leave it unpaid").sees("₡1 1 increase");
    gm.go(&["jobs", "Raise a skill of Ines", "Hacking"]);
    gm.has("/characters/0/skills/Hacking", 12).has("/characters/0/advances", 0);
}
