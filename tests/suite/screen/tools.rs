//! The table tools, help, and coming back after a break.

use crossterm::event::KeyCode::{End, Tab, Up};
use serde_json::{Value::Null, json};
use stakes::table::RuleSet::{Firefly, Xx24};

use super::{Gm, sample};

const MINUTE: i64 = 60;

#[test]
fn pause_is_one_key_away_in_every_mode_and_loses_nothing() {
    let (_table, mut gm) = sample(Firefly);
    for (keys, typed) in [
        ("", ""),
        ("r", ""),
        ("r1social ", "7"),
        ("n", "Half a no"),
        (":", "pp ma"),
        ("?", ""),
        ("/", "salt"),
        ("\n", ""),
        (" statistics\n", ""),
        (" ", ""),
    ] {
        gm.types(keys).types(typed).control('p').has("/paused", true).choose("Resume");
        gm.has("/paused", false).lacks("p Resume").sees(typed).back_out();
    }
}

#[test]
fn a_pause_offers_fast_forward_rewind_the_lists_and_the_rulings() {
    let (_table, mut gm) = sample(Xx24);
    gm.command("ruling Vacuum takes two rolls").types("++").choose("pause");
    gm.go(&["Review: Vacuum", "Reword"]).answer(" twice");
    gm.press('b').answer("Spiders").press('v').answer("Surgery");
    gm.sees("Out of bounds Spiders").sees("Off-screen Surgery").snapshot("paused");
    gm.choose("Rewind").enter().enter().has("/characters/0/credits", 2).sees("Spiders");
    gm.choose("Fast-forward").answer("the morning").has("/paused", false).sees("the morning");
}

#[test]
fn a_subject_leaves_the_safety_lists_only_on_purpose() {
    let (_table, mut gm) = sample(Xx24);
    gm.press('+').choose("pause").press('b').answer("Spiders").choose("Resume");
    for _ in 0..4 {
        gm.choose("undo").back_out();
    }
    gm.has("/characters/0/credits", 2);
    assert_eq!(gm.driver.app.view.safety.out_of_bounds.len(), 1);
    gm.under_space("Take a subject off").choose("Spiders");
    assert!(gm.driver.app.view.safety.out_of_bounds.is_empty());
}

#[test]
fn rulings_come_up_at_the_end_of_an_episode() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("ruling Dust is a d8").command("episode Next").sees("Rulings to look at again");
    gm.go(&["Review: Dust", "Keep it"]).lacks("Rulings to look").sees("Dust is a d8");
}

#[test]
fn the_spotlight_counts_play_and_not_pauses_or_breaks() {
    let (table, mut gm) = sample(Xx24);
    gm.under_space("Mark a moment").choose("Ines");
    table.wait(20 * MINUTE);
    for who in ["Ines", "Bastion", "Oru"] {
        gm.under_space("Mark a moment").choose(who);
    }
    gm.size = (140, 40);
    gm.sees("Spotlight: Doc has waited 20 min").choose("pause");
    table.wait(30 * MINUTE);
    gm.choose("Resume");
    table.wait(2 * MINUTE);
    gm.driver.tick();
    assert_eq!(gm.driver.patience().unwrap().as_secs(), 60);
    gm.click("Spotlight: Doc has waited 22 min")
        .enter()
        .choose("opt out")
        .sees("Ines Kovac has waited 2 min");
    gm.back_out().lacks("Spotlight:");
}

#[test]
fn clocks_dice_tables_and_opponents_need_no_command() {
    let (_table, mut gm) = sample(Xx24);
    gm.size = (140, 40);
    gm.go(&["scenes", "Add a clock"]).answer("Alarm").answer("6");
    gm.click("□ Alarm").enter().choose("Tick it").press('+').sees("■■□□□□ Alarm");
    gm.enter().choose("Resize").answer("8").has("/clocks/Alarm", json!([2, 8]));
    gm.enter().choose("Remove it").has("/clocks/Alarm", Null);
    gm.under_space("Roll plain dice").answer("2d6 d20").sees("d20");
    gm.under_space("Roll for luck").enter().sees("Luck");
    gm.under_space("Write a roll table")
        .answer("Omens")
        .types("Crows")
        .control('j')
        .answer("Crows");
    gm.under_space("Roll on a table").key(Tab).answer("omens").sees("(GM) Omens").sees("Crows");
    gm.back_out().go(&["add someone", "a random opponent"]).has("/characters/7/hidden", true);
    gm.enter().choose("Show them").has("/characters/7/hidden", Null);
}

#[test]
fn a_scene_is_prepared_without_disturbing_play_and_started_from_its_page() {
    let (_table, mut gm) = sample(Firefly);
    gm.under_space("Prepare a scene").answer("The Chase");
    gm.press('t')
        .answer("Loose Scree")
        .choose("d8")
        .press('e')
        .answer("Rider")
        .choose("d6")
        .answer("2");
    gm.choose("Your own notes")
        .types("They want the book")
        .control('s')
        .sees("Loose Scree d8")
        .sees("Rider 2");
    gm.has("/scene/title", "The Weighhouse at Brine Flats").go(&["start it", "start it"]);
    gm.has("/scene/title", "The Chase").has("/scene/traits", json!({"Loose Scree": 8}));
    gm.sees("(GM) They want the book");
}

#[test]
fn previously_opens_after_a_break_and_asks_who_is_here() {
    let (table, mut gm) = sample(Firefly);
    for command in [
        "complication teo: Cracked Ribs d8",
        "next Start with the storm",
        "ruling Dust is a d8",
        "note Greaves fled",
        "pp marit: 0",
    ] {
        gm.command(command);
    }
    Gm::at(&table).lacks("Previously");
    table.wait(7 * 24 * 60 * MINUTE);
    let mut gm = Gm::at(&table);
    gm.snapshot("previously").sees("(GM) Start with the storm").sees("(GM) Deputy Lark is");
    gm.sees("Greaves fled").key(End).sees("Teo Vance: Cracked Ribs d8").sees("(GM) Lark makes");
    gm.choose("new session").sees("Who is here?").go(&["Wen", "that is everyone"]);
    gm.has("/characters/0/plot_points", 1).has("/characters/2/presence", "away").lacks("Esc back");
}

#[test]
fn help_is_searchable_stops_at_its_end_and_changes_house_rules() {
    let (_table, mut gm) = sample(Xx24);
    let end = gm.choose("help").sees("make a roll").key(End).sees("announce").screen();
    assert_ne!(gm.key(Up).screen(), end);
    gm.choose("next page")
        .sees("five answers")
        .choose("search")
        .types("fan")
        .sees("fan of the characters");
    gm.back_out()
        .choose("next page")
        .press('1')
        .sees("advance-pays: yes")
        .choose("next page")
        .sees("warn WHO");
    assert_eq!(gm.driver.app.view.house.len(), 1);
}

#[test]
fn statistics_chart_the_spotlight_and_the_points() {
    let (_table, mut gm) = sample(Firefly);
    for who in ["Marit", "Marit", "Marit", "Teo"] {
        gm.under_space("Mark a moment").choose(who);
    }
    gm.types("++-").under_space("Statistics");
    gm.sees("75% (3)").sees("+2 -1").snapshot("statistics");
}

#[test]
fn notes_are_exported_for_obsidian() {
    let (table, mut gm) = sample(Xx24);
    let vault = table.scratch.path().join("vault");
    gm.under_space("Export")
        .choose("notes for Obsidian")
        .answer(vault.to_str().unwrap())
        .sees("Wrote");
    assert!(crate::recap::all_text(&vault).contains("the GM's copy, with secrets"));
}
