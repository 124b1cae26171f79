//! Making characters, and bringing them in.

use std::fs;

use serde_json::json;
use stakes::{
    campaign::store::Folder,
    session::{self, Session},
    table::RuleSet::{Firefly, Xx24},
};

use super::{Gm, sample};
use crate::support::Table;

#[test]
fn an_empty_table_says_how_to_fill_it() {
    for rules in [Firefly, Xx24] {
        let table = Table::empty(rules);
        Gm::at(&table).sees("Press a to add").choose("make a roll").sees("a adds someone");
    }
}

#[test]
fn a_crew_member_is_made_with_the_budget_shown_and_never_enforced() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    gm.go(&["add someone", "a player's character"])
        .answer("Juno")
        .choose("nobody yet")
        .sees("attribute steps left: 6");
    gm.go(&["Attributes", "Mental d10"]).sees("Attributes done");
    gm.choose("A distinction").answer("crop").sees("distinctions left: 2");
    gm.sees("highlights left: 6").sees("Under the Wires (locked)");
    gm.choose("A distinction").answer("Runaway Heir").go(&["Fly", "Know", "Sneak"]);
    gm.has("/characters/0/skills/Fly", 8).sees("highlights left: 3");
    gm.choose("Step skills").go(&["Shoot"; 3]).go(&["Fight"; 3]).go(&["Treat"; 3]).choose("Notice");
    gm.sees("skill steps: 1 too many").back_out();
    gm.choose("A specialty").answer("Rifles").choose("Shoot");
    gm.choose("A signature").answer("Old Rifle").choose("d8").sees("points left: 2");
    gm.choose("Say who plays").answer("Sam").snapshot("making").back_out().sees("Sam");
    gm.has("/characters/0/signature_assets", json!({"Old Rifle": 8}))
        .has("/characters/0/attributes/Mental", 10);
    gm.choose("add someone").answer("Sparrow").choose("the players' ship");
    gm.go(&["Attributes", "Engines d8", "A distinction"]).answer("Leaky");
    gm.has("/characters/1/attributes/Hull", 8).has("/characters/1/distinctions/Leaky", 8);
}

#[test]
fn a_trigger_is_named_and_then_told_what_it_does() {
    let (_table, mut gm) = sample(Firefly);
    gm.open_sheet("Marit").go(&["add", "Write a trigger"]).answer("Steady");
    gm.choose("Say what it does").answer("spend 1 PP to step up Shoot for the scene");
    gm.go(&["What it belongs to", "Captain", "Its words"])
        .answer("Breathe out.")
        .sees("step up Shoot");
    let trigger = gm.driver.app.view.cast[0].cortex().unwrap().sheet.trigger("Steady").unwrap();
    assert_eq!(
        (trigger.on.as_deref(), trigger.text.as_deref()),
        (Some("Captain on Credit"), Some("Breathe out."))
    );
    gm.back_out().back_out().back_out().command("trigger marit: steady");
    gm.roll_for("Marit").sees("Shoot d10");
}

#[test]
fn finished_episodes_buy_advancement_and_a_callback() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("episode Two").command("episode Three").select("Marit");
    gm.enter().choose("Call back").enter().has("/characters/0/plot_points", 2);
    gm.enter()
        .choose("Spend episodes")
        .sees("2 episodes")
        .answer("skill craft")
        .has("/characters/0/skills/Craft", 6);
}

#[test]
fn a_2400_character_is_made_by_specialty_origin_and_gear() {
    let table = Table::empty(Xx24);
    let mut gm = Gm::at(&table);
    gm.go(&["add someone", "a player's character"]).answer("Vex").answer("muscle").answer("human");
    gm.lacks("Wings").go(&["Firearm", "nobody yet"]).has("/characters/0/items/Firearm", "ok");
    gm.sees("3 increases left")
        .choose("Spend a skill")
        .answer("pilot")
        .choose("Buy gear")
        .answer("vest");
    gm.has("/characters/0/skills/Piloting", 8).sees("₡1 left").back_out();
    gm.go(&["add someone", "a player's character"]).answer("Ix").answer("sneak").answer("alien");
    gm.answer("wings").answer("Hums").enter().enter().sees("Sneak, Alien, Wings, Hums");
}

#[test]
fn characters_are_rolled_up_copied_and_brought_from_another_campaign() {
    let table = Table::empty(Firefly);
    let (title, script) = session::sample(Firefly);
    let other = Folder::new(table.scratch.path().join("other"));
    Session::create(other, title, Firefly, script, table.env()).unwrap();
    let mut gm = Gm::at(&table);
    gm.go(&["add someone", "a random player's", "nobody yet"]).has("/characters/0/plot_points", 1);
    gm.go(&["add someone", "from another campaign", "The Salt Road", "Teo"])
        .has("/characters/1/skills/Fight", 10);
    gm.select("Teo").enter().go(&["More", "Copy"]).enter().has("/characters/2/name", "Teo Vance 2");
}

#[test]
fn a_pasted_sheet_is_previewed_and_never_runs_as_keys() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    let entry = gm.entry();
    gm.paste("# Quill\nMental d10, Physical d6, Social d8\nShoot d8\nqq likes \x1b[31mtea\n");
    gm.sees("Import it as what?").choose("as players' characters");
    gm.sees("Import, as players' characters").sees("Shoot d8").sees("kept in the notes");
    assert_eq!((gm.entry(), gm.left), (entry, None));
    gm.choose("as GM characters").sees("Import, as GM characters").choose("take it");
    gm.sees("Quill hidden").choose("undo").has("/characters", json!([]));

    let file = table.scratch.path().join("Omens.txt");
    fs::write(&file, "1-3 Crows\n4-6 Smoke\n").unwrap();
    gm.go(&["add someone", "from a file"]).paste("nowhere.txt").enter().sees("nowhere.txt");
    gm.control('u')
        .paste(file.to_str().unwrap())
        .enter()
        .sees("Import, as a roll table")
        .choose("take it")
        .sees("The roll table Omens has 2 rows");
}
