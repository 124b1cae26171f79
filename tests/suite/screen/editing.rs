//! Everything in every pane can be added, edited and removed without knowing a command.

use serde_json::{Value::Null, json};
use stakes::{
    command,
    rules::RuleSet::{self, Firefly},
};

use super::sample;

#[test]
fn characters() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("aeDrifter\n8\n2\n")
        .sees("Drifter 2 joins")
        .press("d")
        .sees("Drifter is removed")
        .press("u");
    gm.press("1kkkkkkkkkkkkkkk")
        .press("i+")
        .has("/characters/0/attributes/Mental", 10)
        .press("jjjd");
    gm.has("/characters/0/skills/Fight", Null)
        .press("\nr^uGlide\n")
        .has("/characters/0/skills/Glide", 6);
    gm.press("⇥↑↑↑\n^uMarit Ode\n")
        .has("/characters/0/name", "Marit Ode")
        .press("mo")
        .has("/characters/0/status", "taken_out");
    gm.press("md").lacks("Esc back").has("/characters/0/name", "Teo Vance");
}

#[test]
fn points() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("2j++-")
        .has("/characters/1/plot_points", 2)
        .press("ip5\n")
        .has("/characters/1/plot_points", 5);
    gm.press("ih10\n")
        .sees("hero d10")
        .press("id\n")
        .lacks("hero d10 ●")
        .press("d")
        .has("/characters/1/plot_points", 0);
    gm.press("-").sees("Teo Vance has 0 plot points").press("⇥+i+2\n").has("/bank", 7);
}

#[test]
fn complications_assets_and_scene_traits() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("c2Limp\n\n3kkk")
        .sees("Teo Limp d6")
        .press("+")
        .has("/characters/1/complications/Limp", 8);
    gm.press("ir^uSprain\n").has("/characters/1/complications", json!({"Sprain": 8}));
    gm.press("iR\n4 2\n")
        .has("/roll/stakes", 6)
        .press("zs")
        .press("d")
        .has("/characters/1/complications", json!({}));
    gm.press("aa1Cover\n")
        .has("/characters/0/assets/Cover", 6)
        .press("atFog\n10\n")
        .has("/scene/traits/Fog", 10);
    gm.press("⇥-v").sees("secret Fog d8").press("d").has("/scene/traits/Fog", Null);
}

#[test]
fn the_log() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("nTwo^jlines\n")
        .sees("Two lines")
        .press("4ie^uOne line\n")
        .sees("One line")
        .lacks("Two lines");
    gm.press("kv").sees("(GM) One line").press("d").lacks("One line");
    gm.press("⎋+++4kkiw").has("/characters/0/plot_points", 2);
}

#[test]
fn search_reaches_the_whole_log() {
    let (table, mut gm) = sample(Firefly);
    table.run(&[&["note The Zoë incident"][..], &["luck"; 200]].concat());
    gm.driver.catch_up();
    gm.lacks("incident").press("/inci ZOE").sees("1 line").sees("The Zoë incident").press("\nv");
    gm.press("/incident").sees("(GM) The Zoë incident").press("xyz").sees("0 lines");
}

#[test]
fn a_form_goes_back_a_question_with_its_answer() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("c1Lmp\n⌫")
        .sees("Name: Lmp")
        .press("⌫⌫imp\n8\n")
        .has("/characters/0/complications/Limp", 8);
}

#[test]
fn awkward_names_pass_through_forms_whole() {
    let (_table, mut gm) = sample(Firefly);
    let name = r#"O'Dell, "{the} [Elder]": (Ret.) = 宁"#;
    gm.press(&format!("an{name}\n⎋c\n{name}\n\n")).has("/characters/12/name", name);
    gm.has("/characters/12/complications", json!({name: 6}));
}

#[test]
fn every_command_is_in_the_list_of_actions() {
    for rules in [Firefly, RuleSet::Xx24] {
        let (_table, mut gm) = sample(rules);
        for command in command::available(&gm.driver.app.view) {
            gm.press(&format!(" {}", command.name)).sees(&format!("▸{} ", command.name)).press("⎋");
        }
        gm.press(" progress\nAlarm\n\n").has("/clocks/Alarm", json!([0, 4]));
    }
}
