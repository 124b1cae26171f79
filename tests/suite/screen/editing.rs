//! Everything in every pane can be added, edited and removed without knowing a command.

use crossterm::event::KeyCode::{BackTab, Backspace, Right, Up};
use serde_json::{Value::Null, json};
use stakes::table::RuleSet::Firefly;

use super::sample;

#[test]
fn characters() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("add someone").answer("Drifter d8 x2");
    assert!(!gm.sees("Drifter d8 ×2").driver.session.public().text().contains("Drifter"));
    gm.enter().go(&["More", "Remove"]).has("/characters/12", Null).choose("undo");
    gm.size = (140, 40);
    gm.open_sheet("Marit").choose("step up").has("/characters/0/attributes/Mental", 10);
    gm.go(&["Fight", "Remove it"]).has("/characters/0/skills/Fight", Null);
    gm.go(&["Fly", "Rename it"]).rewrite("Glide").has("/characters/0/skills/Glide", 6);
    gm.choose("name:").rewrite("Marit Ode").has("/characters/0/name", "Marit Ode").back_out();
    gm.enter().choose("Take them out").has("/characters/0/status", "taken_out");
    gm.enter().go(&["More", "Remove"]).lacks("Esc back").has("/characters/0/name", "Teo Vance");
}

#[test]
fn points() {
    let (_table, mut gm) = sample(Firefly);
    gm.select("Teo").types("++-").has("/characters/1/plot_points", 2);
    gm.enter().choose("Give, take or set").answer("0").has("/characters/1/plot_points", 0);
    gm.enter().go(&["Give a hero die", "d10"]).sees("hero d10");
    gm.press('-').sees("Teo Vance has 0 plot points");
    gm.select("Factor").press('+').has("/bank", 5).command("grant greaves: d8").sees("hero d8");
    gm.click("The GM").enter().choose("One less").has("/bank", 4);
}

#[test]
fn complications_assets_and_scene_traits() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Teo"]).answer("Limp").enter().sees("Limp d6");
    gm.select("Teo").key(Right).press('+').has("/characters/1/complications/Limp", 8);
    gm.enter()
        .choose("Rename it")
        .rewrite("Sprain")
        .has("/characters/1/complications", json!({"Sprain": 8}));
    gm.key(Right).enter().choose("Remove it").has("/characters/1/complications", json!({}));
    gm.select("Marit")
        .enter()
        .choose("Spend a point on an asset")
        .answer("Cover")
        .has("/characters/0/assets/Cover", 6);
    gm.go(&["scenes", "Add a scene trait"])
        .answer("Fog")
        .choose("d10")
        .has("/scene/traits/Fog", 10);
    gm.click("Rigged Scales")
        .key(Right)
        .press('-')
        .has("/scene/traits/Fog", 8)
        .enter()
        .choose("Hide it");
    assert!(!gm.driver.session.public().text().contains("Fog"));
    gm.enter().choose("Remove it").has("/scene/traits/Fog", Null);
}

#[test]
fn the_log() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("Two").control('j').answer("lines").sees("Two lines");
    gm.key(BackTab)
        .enter()
        .choose("Reword")
        .rewrite("One line")
        .sees("One line")
        .lacks("Two lines");
    gm.click("One line").back_out().key(BackTab).key(Up);
    gm.enter()
        .choose("Hide it")
        .sees("(GM) One line")
        .enter()
        .choose("Strike it")
        .lacks("One line");
    gm.back_out().types("+++").key(BackTab).key(Up).key(Up);
    gm.enter().choose("Rewind").enter().has("/characters/0/plot_points", 2);
}

#[test]
fn search_reaches_the_whole_log() {
    let (table, mut gm) = sample(Firefly);
    table.run(&[&["note The Zoë incident"][..], &["luck"; 200]].concat());
    gm.driver.catch_up();
    gm.lacks("incident").choose("search the log").types("inci ZOE");
    gm.sees("1 line").sees("The Zoë incident").enter().choose("Hide it");
    gm.choose("search the log").types("incident").sees("(GM) The Zoë incident");
    gm.types("xyz").sees("0 lines");
}

#[test]
fn search_sums_up_a_roll_by_how_it_ended_however_long_it_was_open() {
    let (table, mut gm) = sample(Firefly);
    let losing = ["set d8 d8 = 5 4", "raise wen: mental, fix, d6 = 4 4 3"];
    table.run(&[&losing[..], &["luck"; 300], &["keep wen", "settle"]].concat());
    gm.driver.catch_up();
    gm.choose("search the log").types("Wen").sees("Wen succeeds with Fix, 11 to 9").lacks("fails");
}

#[test]
fn a_form_goes_back_a_question_with_its_answer() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Marit"]).answer("Lmp").key(Backspace).sees(": Lmp");
    gm.key(Backspace)
        .key(Backspace)
        .answer("imp")
        .choose("d8")
        .has("/characters/0/complications/Limp", 8);
}

#[test]
fn awkward_names_pass_through_forms_whole() {
    let (_table, mut gm) = sample(Firefly);
    let name = r#"O'Dell, "{the} [Elder]": (Ret.) = 宁"#;
    gm.choose("add someone").answer("Odell").choose("one of the GM's").back_out();
    gm.open_sheet("Odell")
        .choose("name:")
        .rewrite(name)
        .back_out()
        .has("/characters/12/name", name);
    gm.choose("give a complication").enter().answer(name).enter();
    gm.has("/characters/12/complications", json!({name: 6}));
}
