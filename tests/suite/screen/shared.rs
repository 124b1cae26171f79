//! Shared mode: the same panes and keys, on the public view.

use std::fs;

use crossterm::event::KeyCode::{Tab, Up};
use stakes::table::RuleSet::Firefly;

use super::sample;

#[test]
fn one_key_takes_every_secret_off_the_screen_and_out_of_the_history() {
    let (_table, mut gm) = sample(Firefly);
    gm.size = (140, 40);
    gm.command("pp lark: +1").sees("Deputy Lark").sees("Rigged Scales");
    gm.choose("shared mode").sees("SHARED").lacks("Lark").lacks("Rigged");
    gm.choose("type a command")
        .key(Up)
        .lacks("lark")
        .types("out dep")
        .key(Tab)
        .lacks("Lark")
        .back_out();
    for action in ["search the log", "make a roll", "scenes", "search everything"] {
        gm.choose(action).lacks("Lark").lacks("Lifting").back_out();
    }
    gm.choose("shared mode").lacks("Lark").enter().sees("SHARED");
    gm.go(&["shared mode", "Show the GM's screen"]).sees("Deputy Lark").lacks("SHARED");
}

#[test]
fn secrets_are_refused_before_they_are_typed() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm.choose("shared mode").entry();
    gm.choose("write a note").lacks("make it secret").back_out();
    gm.choose("the notebook").sees("leave shared mode");
    gm.under_space("Start a prepared scene").sees("leave shared mode").back_out();
    for command in ["secret note Butler", "out lark"] {
        gm.command(command).sees("leave shared mode").lacks("Butler").back_out();
    }
    gm.paste("Butler\nShoot d8").sees("leave shared mode").lacks("Butler");
    assert_eq!(gm.entry(), entry);
}

#[test]
fn a_rename_is_refused_alike_whether_or_not_the_name_is_a_hidden_one() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("shared mode");
    let [hidden, free] = ["Deputy Lark", "Deputy Dove"].map(|name| {
        let screen = gm.command(&format!("rename teo: {name}")).screen().replace(name, "");
        gm.back_out();
        screen
    });
    assert_eq!(hidden, free);
}

#[test]
fn undoing_a_rewind_and_redoing_a_start_are_for_the_gms_eyes() {
    let (table, _) = sample(Firefly);
    let before = table.open().entry();
    for (commands, step) in [
        (&["reveal lark", &format!("rewind {before}")][..], "undo"),
        (&["prep lifting: cast lark", "start lifting", "undo"], "redo"),
    ] {
        table.run(commands);
        let mut gm = super::Gm::at(&table);
        let entry = gm.choose("shared mode").entry();
        assert_eq!(gm.choose(step).sees("leave shared mode").lacks("Lark").entry(), entry);
    }
}

#[test]
fn a_revealed_character_rolls_without_showing_its_sheet_or_its_odds() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("shared mode").roll_for("Factor").lacks("Owns the Scales");
    gm.says("social influence teo physical").lacks("Influence d10").lacks("wins");
    gm.real_dice("9 8", "5").has("/roll/total", 17);
}

#[test]
fn a_pause_covers_it_and_a_damaged_file_is_not_quoted() {
    let (table, mut gm) = sample(Firefly);
    gm.go(&["shared mode", "pause"]).lacks("Marit").choose("Resume").sees("Marit");
    let text = fs::read_to_string(table.folder.working_copy()).unwrap();
    fs::write(table.folder.working_copy(), text.replace("alias:", "lark_is_a_spy:")).unwrap();
    gm.press('+').sees("trouble with the files").press('W').sees("Rebuild").lacks("lark_is");
}
