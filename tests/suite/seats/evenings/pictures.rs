//! Pictures, and handouts that are fetched when they are opened.

use stakes::table::RuleSet;

use super::{Evening, PHONE, TELEVISION};
use crate::support::chart;

#[test]
fn a_picture_is_shown_large_and_taken_back() {
    let Some(mut evening) = Evening::begin(RuleSet::Firefly) else { return };
    let (teo, television) = (evening.seat("Teo", PHONE), evening.seat("Just watch", TELEVISION));
    let run = |commands: &[&str]| evening.runs("do", commands);
    let picture = |owner: &str, extension| format!("picture {owner}: {}", chart(extension));

    run(&["page Chart: The way to the wreck.", &picture("chart", "png"), "handout chart"]);
    teo.taps(&["Handout: Chart"]).draws((120, 80), 300).picture("picture-handout");
    television.draws((120, 80), 600).sees("the wreck").picture("television-picture");
    run(&["set greaves: d8, d8 = 3 4"]);
    television.sees("Greaves sets").draws((120, 80), 450).picture("television-picture-roll");
    run(&["undo"]);
    for extension in ["gif", "webp"] {
        run(&[
            &format!("page Chart: As {extension}."),
            &picture("chart", extension),
            "handout chart",
        ]);
        teo.sees(&format!("As {extension}.")).draws((120, 80), 300);
    }

    run(&["handout"]);
    teo.loses("As webp").draws_nothing().taps(&["Chart"]).sees("As webp").draws((120, 80), 300);
    teo.scrolls_to(".earlier").picture("earlier-handout");
    run(&["hide chart"]);
    teo.loses("As webp").draws_nothing().taps(&["Play"]);

    // This photograph says that it was taken on its side.
    run(&[
        "scene The Wreck",
        "jot aloud Ribs of iron.",
        &picture("wreck", "jpg"),
        "jot reveal picture",
    ]);
    teo.taps(&["A picture of the scene"]).draws((80, 120), 300).picture("picture-scene");
    television.sees("Ribs of iron").draws((80, 120), 250).picture("television-picture-scene");
    run(&["jot hide picture"]);
    television.draws_nothing();
}
