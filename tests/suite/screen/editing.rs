//! Everything in every pane can be added, edited and removed without knowing a command.

use crossterm::event::KeyCode::{BackTab, Backspace, Right, Up};
use serde_json::{Value::Null, json};
use stakes::{
    app::Display,
    command,
    rules::RuleSet::{self, Firefly},
};

use super::sample;

#[test]
fn characters() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["add a character", "An extra or a mob, hidden"])
        .answer("Drifter")
        .choose("d8")
        .answer("2");
    assert!(!gm.sees("Drifter d8 ×2").driver.session.public().text().contains("Drifter"));
    gm.choose("remove it").has("/characters/12", Null).choose("undo");
    gm.size = (140, 40);
    gm.open_sheet("Marit").choose("step up").has("/characters/0/attributes/Mental", 10);
    gm.go(&["Fight", "Remove it"]).has("/characters/0/skills/Fight", Null);
    gm.go(&["Fly", "Rename it"]).rewrite("Glide").has("/characters/0/skills/Glide", 6);
    gm.choose("name:").rewrite("Marit Ode").has("/characters/0/name", "Marit Ode");
    gm.go(&["more", "Take out"]).has("/characters/0/status", "taken_out");
    gm.go(&["more", "Remove"]).lacks("Esc back").has("/characters/0/name", "Teo Vance");
}

#[test]
fn points() {
    let (_table, mut gm) = sample(Firefly);
    gm.select("Teo").go(&["one more", "one more", "one less"]).has("/characters/1/plot_points", 2);
    gm.go(&["open", "more"]).press('p').answer("0").has("/characters/1/plot_points", 0);
    gm.choose("more").press('h').choose("d10").back_out().sees("hero d10");
    gm.choose("one less").sees("Teo Vance has 0 plot points");
    gm.select("Factor")
        .choose("one more")
        .has("/bank", 5)
        .command("grant greaves: d8")
        .sees("●●●●● hero d8");
}

#[test]
fn complications_assets_and_scene_traits() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Teo"]).answer("Limp").enter().sees("Limp d6");
    gm.select("Teo").key(Right).choose("one more").has("/characters/1/complications/Limp", 8);
    gm.go(&["open", "Rename it"])
        .rewrite("Sprain")
        .has("/characters/1/complications", json!({"Sprain": 8}));
    gm.choose("remove it").has("/characters/1/complications", json!({}));
    gm.go(&["buy an asset", "Marit"]).answer("Cover").has("/characters/0/assets/Cover", 6);
    gm.go(&["scenes", "Add a scene trait"])
        .answer("Fog")
        .choose("d10")
        .has("/scene/traits/Fog", 10);
    gm.click("Q Fog d10").choose("one less").has("/scene/traits/Fog", 8).choose("hide");
    assert!(!gm.driver.session.public().text().contains("Fog"));
    gm.choose("remove it").has("/scene/traits/Fog", Null);
}

#[test]
fn the_log() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("Two").control('j').answer("lines").sees("Two lines");
    gm.key(BackTab).go(&["open", "Reword"]).rewrite("One line").sees("One line").lacks("Two lines");
    gm.click("One line").back_out().key(BackTab).key(Up);
    gm.choose("hide").sees("(GM) One line").choose("remove it").lacks("One line");
    gm.back_out().go(&["one more", "one more", "one more"]).key(BackTab).key(Up).key(Up);
    gm.go(&["open", "Rewind"]).enter().has("/characters/0/plot_points", 2);
}

#[test]
fn search_reaches_the_whole_log() {
    let (table, mut gm) = sample(Firefly);
    table.run(&[&["note The Zoë incident"][..], &["luck"; 200]].concat());
    gm.driver.catch_up();
    gm.lacks("incident").choose("search the whole log").types("inci ZOE");
    gm.sees("1 line").sees("The Zoë incident").enter().choose("Hide it");
    gm.choose("search the whole log").types("incident").sees("(GM) The Zoë incident");
    gm.types("xyz").sees("0 lines");
}

#[test]
fn a_form_goes_back_a_question_with_its_answer() {
    let (_table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Marit"]).answer("Lmp").choose("last question").sees(": Lmp");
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
    gm.go(&["add a character", "Major"]).answer(name).back_out().has("/characters/12/name", name);
    gm.choose("give a complication").enter().answer(name).enter();
    gm.has("/characters/12/complications", json!({name: 6}));
}

#[test]
fn the_list_of_actions_starts_with_what_can_be_done_now_and_has_every_command() {
    for rules in RuleSet::ALL {
        let (_table, mut gm) = sample(rules);
        gm.choose("list every action").sees("r Make a roll").lacks("ettle the roll").back_out();
        for name in command::available(rules).map(|it| it.about.name) {
            gm.choose("list every action").types(name);
            let Some(Display::List(list)) = gm.driver.app.displays().pop() else {
                panic!("no list")
            };
            assert_eq!(list.items[0].label.to_lowercase(), name);
            gm.back_out();
        }
        gm.choose("list every action").answer("progress").answer("Alarm").enter();
        gm.has("/clocks/Alarm", json!([0, 4]));
    }
}
