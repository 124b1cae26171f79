//! Making characters, and bringing them in.

use std::fs;

use serde_json::json;
use stakes::{
    rules::{
        RuleSet::{Firefly, Xx24},
        firefly,
    },
    session::{self, Session},
    store::Folder,
};

use super::{Gm, sample};
use crate::support::Table;

#[test]
fn every_empty_pane_says_how_to_fill_it() {
    for rules in [Firefly, Xx24] {
        let table = Table::empty(rules);
        Gm::at(&table)
            .sees("Press a to make")
            .sees("c gives one")
            .press("r")
            .sees("a in Characters adds");
    }
}

#[test]
fn a_crew_member_is_made_with_the_budget_shown_and_never_enforced() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    gm.press("acJuno\n")
        .sees("6 of 6 attribute steps left")
        .press("a2")
        .sees("all 6 attribute steps used");
    gm.press("dcrop\n")
        .sees("2 of 3 distinctions left")
        .sees("6 of 9 highlights left")
        .sees("Under the Wires (locked)");
    gm.press("dRunaway Heir\nfly\nknow\nsneak\n")
        .has("/characters/0/skills/Fly", 8)
        .sees("3 of 9 highlights left");
    gm.press("shhhffftttn")
        .sees("1 over the 9 skill steps")
        .press("⎋pRifles\nshoot\ngOld Rifle\n8\n");
    gm.sees("2 of 5 points to buy with left")
        .press("nSam\n")
        .snapshot("making")
        .press("⎋")
        .sees("Juno Sam");
    gm.has("/characters/0/signature_assets", json!({"Old Rifle": 8}))
        .has("/characters/0/attributes/Mental", 10);
    gm.press("asSparrow\na1dLeaky\n⎋")
        .has("/characters/1/attributes/Hull", 8)
        .has("/characters/1/distinctions/Leaky", 8);
}

#[test]
fn a_trigger_is_built_in_a_form_and_saved_as_one_action() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm.entry();
    gm.press("iatSteady\npsshoot\n1l2ocaptain\nwBreathe out.\nc⎋")
        .sees("cost 1, up Shoot, lasts scene")
        .press("\n");
    assert_eq!(gm.entry(), entry + 1);
    let trigger = firefly::sheet(&gm.driver.app.view.cast[0]).trigger("Steady").unwrap().clone();
    assert_eq!(
        (trigger.on.as_deref(), trigger.text.as_deref()),
        (Some("Captain on Credit"), Some("Breathe out."))
    );
    gm.press("⎋⎋y\nsteady\nr13\n").sees("Shoot d10");
}

#[test]
fn finished_episodes_buy_advancement_and_a_callback() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("SeTwo\nSeThree\nime1").has("/characters/0/plot_points", 2);
    gm.press("mts")
        .sees("skill Craft 2 episodes")
        .press("↓skill craft\n")
        .has("/characters/0/skills/Craft", 6);
}

#[test]
fn a_2400_character_is_made_by_specialty_origin_and_gear() {
    let table = Table::empty(Xx24);
    let mut gm = Gm::at(&table);
    gm.press("acVex\nmuscle\nhuman\n")
        .lacks("Wings")
        .press("2\n")
        .has("/characters/0/items/Firearm", "ok");
    gm.sees("3 increases left")
        .press("spilot\nbvest\n")
        .has("/characters/0/skills/Piloting", 8)
        .sees("₡1 left");
    gm.press("⎋acIx\nsneak\nalien\nwings\nHums\n\n").sees("Sneak, Alien, Wings, Hums");
    gm.press("⎋asMoth\nu1\n\n").sees("Upgrades");
}

#[test]
fn characters_are_rolled_up_copied_and_brought_from_another_campaign() {
    let table = Table::empty(Firefly);
    let (title, script) = session::sample(Firefly);
    Session::create(
        Folder::new(table.scratch.path().join("other")),
        title,
        Firefly,
        script,
        table.env(),
    )
    .unwrap();
    let mut gm = Gm::at(&table);
    gm.press("ar")
        .has("/characters/0/plot_points", 1)
        .press("ab")
        .sees("The Salt Road")
        .press("\nteo\n");
    gm.has("/characters/1/skills/Fight", 10)
        .press("ay\n\n")
        .has("/characters/2/name", "Teo Vance 2");
}

#[test]
fn a_pasted_sheet_is_previewed_and_never_runs_as_keys() {
    let table = Table::empty(Firefly);
    let mut gm = Gm::at(&table);
    let (sheet, entry) = (
        "# Quill\nMental d10, Physical d6, Social d8\nShoot d8\nqq likes \x1b[31mtea\n",
        gm.entry(),
    );
    gm.paste(sheet)
        .sees("Import, as players' characters")
        .sees("Shoot d8")
        .sees("kept in the notes");
    assert_eq!((gm.entry(), gm.left), (entry, None));
    gm.press("n")
        .sees("Import, as GM characters")
        .press("\n")
        .sees("Quill major hidden")
        .press("u")
        .has("/characters", json!([]));

    let file = table.scratch.path().join("Omens.txt");
    fs::write(&file, "1-3 Crows\n4-6 Smoke\n").unwrap();
    gm.press("ai")
        .paste("nowhere.txt")
        .press("\n")
        .sees("nowhere.txt")
        .press("^u")
        .paste(file.to_str().unwrap());
    gm.press("\nt\n").sees("Table Omens d6");
}
