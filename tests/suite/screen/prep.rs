//! Bringing prep in, and looking at it before the players do.

use std::{fs, sync::mpsc};

use serde_json::json;
use stakes::table::RuleSet::Firefly;

use super::Gm;
use crate::support::Table;

#[test]
fn a_heading_is_made_a_scene_in_the_outline_and_stays_one_when_its_file_changes() {
    let table = Table::empty(Firefly);
    let file = table.scratch.path().join("week.md");
    fs::write(&file, "# Week\n## Mill\nDusty.\n## Inn\nWarm.\n").unwrap();
    let (mut gm, (wake, woken)) = (Gm::at(&table), mpsc::channel());
    gm.driver.wake_with(move || _ = wake.send(()));
    gm.sees("bring in your prep").types("si").paste(file.to_str().unwrap()).enter();
    gm.sees("Found no scene").sees("2 new").choose("Mill").sees("Dusty.").press('s');
    gm.sees("scene Mill new").lacks("Found no scene").press('y');
    gm.has("/prepared_scenes", json!(["Mill"])).lacks("Import, as prep").lacks("changed on disk");

    fs::write(&file, "# Week\n## Mill\nDusty, and on fire.\n").unwrap();
    while gm.driver.app.view.gm_only.changed_files.is_empty() {
        woken.recv().unwrap();
        gm.driver.collect(false);
    }
    gm.sees("week.md has changed on disk").types("su");
    gm.sees("scene Mill changed").sees("page Inn removed").enter();
    gm.has("/pages", json!({})).press('s').lacks("has changed");
}

#[test]
fn a_part_that_is_kept_back_is_let_through_by_its_number_before_anything_is_shown() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    gm.paste("## Scene: Weir\n> Fog (thick) rolls in. ||Oke||\n- [ ] A hat (wet) [Oke's]\n")
        .enter();
    gm.types("s1").sees("Fog [1 (thick)] rolls in. [2 Oke]").press('1');
    gm.sees("Fog (thick) rolls in. [1 Oke]").has("/scene/title", json!(null)).enter();
    gm.types("v1").sees("A hat [1 (wet)]").press('1').sees("A hat (wet) [1 [Oke's]]");
    assert_eq!(gm.driver.session.public().json()["scene"]["clues"], json!({}));
    gm.press('y');
    let seen = &gm.driver.session.public().json()["scene"];
    assert_eq!(seen["aloud"], "Fog (thick) rolls in.");
    assert_eq!(seen["clues"], json!({"A hat (wet)": true}));
}
