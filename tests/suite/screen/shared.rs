//! Shared mode: the same panes and keys, on the public view.

use std::fs;

use stakes::rules::RuleSet::Firefly;

use super::sample;

#[test]
fn one_key_takes_every_secret_off_the_screen_and_out_of_the_history() {
    let (_table, mut gm) = sample(Firefly);
    gm.size = (140, 40);
    gm.press(":pp lark: +1\n").sees("Deputy Lark").sees("Rigged Scales").press("P").sees("SHARED");
    for (keys, secret) in [
        ("", "Lark"),
        ("", "Rigged"),
        (":↑", "lark"),
        (":out dep\t", "Lark"),
        ("/", "Lark"),
        ("r", "Lark"),
        ("S", "Lifting"),
    ] {
        gm.press(keys).lacks(secret).press("⎋");
    }
    gm.press("P")
        .lacks("Lark")
        .press("\n")
        .sees("SHARED")
        .press("Py")
        .sees("Deputy Lark")
        .lacks("SHARED");
}

#[test]
fn secrets_are_refused_before_they_are_typed() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm.press("P").entry();
    for keys in ["N", "O", ">", ":secret note Butler\n", ":out lark\n"] {
        gm.press(keys).sees("leave shared mode").lacks("Butler").press("⎋");
    }
    gm.paste("Butler\nShoot d8").sees("leave shared mode").lacks("Butler");
    assert_eq!(gm.entry(), entry);
}

#[test]
fn a_revealed_character_rolls_without_showing_its_sheet_or_its_odds() {
    let (_table, mut gm) = sample(Firefly);
    gm.press("Pr16").lacks("Social d10").lacks("Owns the Scales").press("si").lacks("%");
    gm.press("9 8\n").sees("set 17: d10[9] d10[8]");
}

#[test]
fn a_pause_covers_it_and_a_damaged_file_is_not_quoted() {
    let (table, mut gm) = sample(Firefly);
    gm.press("Pp").lacks("Marit").press("p").sees("Marit");
    let text = fs::read_to_string(table.folder.working_copy()).unwrap();
    fs::write(table.folder.working_copy(), text.replace("alias:", "lark_is_a_spy:")).unwrap();
    gm.press("+").sees("trouble with the files").press("W").lacks("lark_is");
}
