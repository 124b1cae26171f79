//! The table tools, help, and coming back after a break.

use serde_json::{Value::Null, json};
use stakes::rules::RuleSet::{Firefly, Xx24};

use super::{Gm, sample};

const MINUTE: i64 = 60;

#[test]
fn pause_is_one_key_away_in_every_mode_and_loses_nothing() {
    let (_table, mut gm) = sample(Firefly);
    for mode in ["", "r", "r13\nsi", "nHalf a no", ":pp ma", "?", "/salt", "i", "#", " "] {
        gm.press(mode)
            .press("^p")
            .has("/paused", true)
            .sees("p Resume")
            .press("p")
            .has("/paused", false);
        let typed = mode.strip_prefix(['n', ':']).unwrap_or_default();
        gm.lacks("p Resume").sees(typed).press("⎋");
    }
}

#[test]
fn a_pause_offers_fast_forward_rewind_the_lists_and_the_rulings() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("TrVacuum takes two rolls\n++p")
        .sees("1 Review: Vacuum takes two rolls")
        .press("1e twice\n");
    gm.press("bSpiders\nvSurgery\n")
        .sees("Out of bounds Spiders")
        .sees("Off-screen Surgery")
        .snapshot("paused");
    gm.press("W")
        .has("/characters/0/credits", 2)
        .sees("Spiders")
        .press("fthe morning\n")
        .has("/paused", false)
        .sees("the morning");
}

#[test]
fn rulings_come_up_at_the_end_of_an_episode() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("TrDust is a d8\nSeNext\n")
        .sees("Rulings to look at again")
        .press("1y")
        .lacks("Rulings to look")
        .sees("Ruled Dust is a d8");
}

#[test]
fn the_spotlight_counts_play_and_not_pauses_or_breaks() {
    let (table, mut gm) = sample(Xx24);
    gm.press("m1");
    table.wait(5 * MINUTE);
    gm.press("m1m2m3").sees("Spotlight Doc 5 min").press("p");
    table.wait(30 * MINUTE);
    gm.press("p");
    table.wait(2 * MINUTE);
    gm.driver.tick();
    assert_eq!(gm.driver.patience().unwrap().as_secs(), 60);
    gm.sees("Spotlight Doc 7 min").press("Tso⎋").sees("Spotlight Ines 2 min");
}

#[test]
fn clocks_dice_tables_and_opponents_have_keys() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("TcAlarm\n6\n5jjjj++")
        .sees("Alarm ■■□□□□")
        .press("is8\n")
        .has("/clocks/Alarm", json!([2, 8]));
    gm.press("d")
        .has("/clocks/Alarm", Null)
        .press("D2d6 d20\n")
        .sees("d20")
        .press("L")
        .sees("Luck");
    gm.press("TnOmens\nCrows^jCrows\nTWomens\n").sees("(GM) Omens").sees("Crows");
    gm.press("1O").sees("opponent hidden").sees("Behaviour:").press("v").lacks("opponent hidden ■");
    assert!(!gm.driver.app.selected().unwrap().profile.hidden);
}

#[test]
fn a_scene_is_prepared_without_disturbing_play_and_started_with_one_key() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("SpThe Chase\ntLoose Scree\n8\neRider\n6\n2\nwThey want the book\n")
        .sees("Loose Scree d8")
        .sees("Rider 2");
    gm.press("⎋").has("/scene/title", "The Weighhouse at Brine Flats").press("5⇥>");
    gm.has("/scene", json!({"title": "The Chase", "traits": {"Loose Scree": 8}}))
        .sees("(GM) They want the book");
}

#[test]
fn previously_opens_after_a_break_and_asks_who_is_here() {
    let (table, mut gm) = sample(Firefly);
    gm.press("c2Cracked Ribs\n8\nSxStart with the storm\nTrDust is a d8\nnGreaves fled\n-");
    Gm::at(&table).lacks("Previously");
    table.wait(7 * 24 * 60 * MINUTE);
    let mut gm = Gm::at(&table);
    gm.snapshot("previously")
        .sees("(GM) Start with the storm")
        .sees("(GM) Deputy Lark is")
        .sees("(GM) Lark makes")
        .sees("Greaves fled")
        .sees("Teo Vance: Cracked Ribs d8");
    gm.has("/characters/0/plot_points", 0).press("n").sees("Who is here?").press("3\n");
    gm.has("/characters/0/plot_points", 1).sees("Wen Ashgrove away").lacks("Esc back");
}

#[test]
fn help_is_searchable_and_changes_house_rules() {
    let (_table, mut gm) = sample(Xx24);
    gm.press("?")
        .sees("r build a roll")
        .press("\t")
        .sees("five answers")
        .press("/fan")
        .sees("fan of the characters");
    gm.press("⎋\t1").sees("advance-pays: yes").press("\t").sees("warn WHO");
    assert_eq!(gm.driver.app.view.house.len(), 1);
}

#[test]
fn statistics_chart_the_spotlight_and_the_points() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("m1m1m1m2++-#").sees("75% (3)").sees("+2 -1").snapshot("statistics");
}
