//! Mending the past from a line of the log.

use stakes::table::{
    Name,
    RuleSet::{self, Firefly, Xx24},
};

use super::Gm;
use crate::support::Table;

fn seated(rules: RuleSet, script: &str) -> (Table, Gm) {
    let table = Table::from_script(Name::fixed("Test"), rules, script);
    let gm = Gm::at(&table);
    (table, gm)
}

#[test]
fn a_line_is_taken_back_in_three_keys_after_a_look_at_what_would_change() {
    let (_table, mut gm) = seated(Firefly, "pc Ivo\nscene Quay");
    gm.command("pp ivo: +2").command("complication ivo: Sprain").command("note Fog");
    gm.click("gains 2 points").enter().choose("Take back just this");
    gm.sees("Ivo's plot points will be 1, not 3").has("/characters/0/plot_points", 3);
    gm.enter().has("/characters/0/plot_points", 1).has("/characters/0/complications/Sprain", 6);
    gm.sees("Taken back: Ivo gains 2 points").sees("Fog");
}

#[test]
fn a_typed_preview_is_laid_out_like_any_other() {
    let (_table, mut gm) = seated(Firefly, "pc Ivo");
    gm.command("pp ivo: +2").command("preview revert 2").sees("Take this back?");
    gm.has("/characters/0/plot_points", 3).enter().has("/characters/0/plot_points", 1);
}

#[test]
fn a_line_that_is_in_the_way_is_shown_with_no_number_and_can_be_taken_back_first() {
    let (_table, mut gm) = seated(Firefly, "pc Ivo\nscene Quay");
    gm.command("pp ivo: +2").command("pp ivo: 7").command("note Fog");
    gm.click("gains 2 points").enter().choose("Take back just this");
    gm.sees("Something is in the way").sees("has since reset").lacks("Entry").lacks("`");
    gm.go(&["take that back first", "take it back"]).has("/characters/0/plot_points", 3);
    gm.click("Taken back").enter().choose("Take back just this").sees("Put this back?");
    gm.enter().sees("Put back: Ivo gains 4 points").has("/characters/0/plot_points", 7);
}

#[test]
fn a_roll_is_opened_again_in_three_keys_and_is_still_one_line() {
    let (_table, mut gm) = seated(Xx24, "pc Kit\nadd kit: item Helmet\nscene Hangar");
    gm.command("risk kit: risking injury = 2").command("settle").command("note Onward");
    gm.click("Kit risks injury").enter().choose("Open this roll again");
    gm.sees("Kit's Injury will go").enter().has("/roll/outcome", "disaster");
    gm.command("break kit: helmet").command("settle");
    let rolls = gm.driver.app.view.log.iter().filter(|line| line.is_roll);
    assert_eq!(
        rolls.map(|line| line.text.as_str()).collect::<Vec<_>>(),
        ["Reopened: Kit risks injury: 2, disaster; breaks Helmet; is Shaken"]
    );
}

#[test]
fn a_rewind_shows_what_would_go_and_offers_to_keep_prep() {
    for (choice, plans) in [("rewind, keeping prep", 1), ("rewind all", 0)] {
        let (_table, mut gm) = seated(Xx24, "pc Kit\nscene Hangar");
        gm.command("note Before").command("plan Vault").command("credits kit: +3");
        gm.click("Before").enter().choose("Rewind").sees("Kit's credits will be 2, not 5");
        gm.sees("Vault will go").choose(choice).has("/characters/0/credits", 2);
        assert_eq!(gm.driver.app.view.gm_only.plans.len(), plans);
    }
}
