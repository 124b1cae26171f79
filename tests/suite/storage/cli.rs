//! What scripts rely on from `new`, `do`, `show` and `log`.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::Value;

use super::*;

fn piped(table: &Table, script: impl AsRef<[u8]>) -> Output {
    let path = table.scratch.path().join("script");
    fs::write(&path, script).unwrap();
    table
        .binary()
        .arg("do")
        .arg(table.folder.path())
        .stdin(fs::File::open(path).unwrap())
        .output()
        .unwrap()
}

#[test]
fn new_takes_a_title_or_a_folder_and_never_overwrites() {
    let table = Table::vacant();
    let stakes = |args: &[&str], code| {
        ended(table.binary().current_dir(&table.scratch).args(args).output().unwrap(), code)
    };
    assert_has(&stakes(&["new", "Mal/Zoë (S1)", "--rules", "firefly"], 0).0, "mal-zoe-s1");
    stakes(&["do", "mal/zoe (s1)", "pc Bao"], 0);
    assert_has(&stakes(&["new", "Mal/Zoë (S1)", "--rules", "2400"], 1).1, "already");
    assert_has(&stakes(&["show", "Mal/Zoë (S1)"], 0).0, "Bao");

    stakes(&["new", "./deep/Cold Cargo", "--rules", "2400"], 0);
    assert_has(&stakes(&["new", "deep/Cold Cargo", "--rules", "2400", "--sample"], 1).1, "already");
    let shown: Value =
        serde_json::from_str(&stakes(&["show", "deep/Cold Cargo", "--json"], 0).0).unwrap();
    assert_eq!([&shown["title"], &shown["rules"]], ["Cold Cargo", "2400"]);
    for title in [" ", &"x".repeat(121)] {
        assert_has(&stakes(&["new", title, "--rules", "2400"], 1).1, "that title will not do");
    }
}

#[test]
fn wrong_usage_is_2_and_a_missing_campaign_is_1_and_neither_makes_anything() {
    let table = Table::vacant();
    let stakes = |args: &[&str], code| {
        ended(table.binary().current_dir(&table.scratch).args(args).output().unwrap(), code)
    };
    for args in [
        &["new", "X"][..],
        &["new", "X", "--rules", "d20"],
        &["do"],
        &["show", "X", "--jsno"],
        &["lgo"],
    ] {
        assert_eq!(stakes(args, 2).0, "");
    }
    for verb in ["do", "show", "log", "check", "restore"] {
        for campaign in ["Nowhere", "./nowhere", "."] {
            assert_has(&stakes(&[verb, campaign], 1).1, "there is no campaign");
        }
    }
    assert_eq!(fs::read_dir(&table.scratch).unwrap().count(), 0);
}

#[test]
fn do_stops_at_the_first_refusal_and_keeps_what_came_before() {
    let table = small_table();
    let (out, error) = ended(table.stakes("do", &["note One", "pp nobody: 1", "note Two"]), 1);
    assert_eq!(out, "One\n");
    assert_has(&error, "nobody");
    let (out, error) = ended(
        piped(&table, "\u{FEFF}# a remark\r\n\r\n  note Three\r\nfrobnicate\r\nnote Four"),
        1,
    );
    assert_eq!(out, "Three\n");
    assert_has(&error, "line 4");
    assert_has(&ended(piped(&table, b"note Five\nnote In\xE9s\n"), 1).1, "line 2 is not UTF-8");
    assert_eq!(log(&table.open())[5..], ["One", "Three", "Five"]);
}

#[test]
fn no_part_of_an_endless_line_is_run() {
    let table = small_table();
    for start in ["#", "note Start", "note é"] {
        let line = format!(
            "{start}{}note Smuggled\n",
            if start == "note é" { "é" } else { " " }.repeat(200_000)
        );
        assert_has(&ended(piped(&table, line), 1).1, "at most 20000 characters");
    }
    assert_eq!(table.open().entry(), 5);
}

#[test]
fn do_answers_each_line_as_it_comes_holds_no_lock_between_and_outlives_its_reader() {
    let table = small_table();
    let mut command = table.binary();
    let mut child = command
        .arg("do")
        .arg(table.folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "note One").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "One"
    );
    table.run(&["note Two"]);
    writeln!(input, "note Three\nnote Four").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(log(&table.open())[5..], ["One", "Two", "Three", "Four"]);
}

#[test]
fn a_seed_repeats_the_dice_and_redo_brings_back_the_same_faces() {
    let table = small_table();
    let run = |args: &[&str]| ended(table.stakes("do", args), 0).0;
    let seeded = run(&["--seed", "3", "roll 20d20"]);
    assert_eq!(run(&["--seed", "3", "roll 20d20"]), seeded);
    assert_has(&run(&["undo", "redo"]), &format!("Redid: {seeded}"));
    assert_ne!(run(&["undo", "roll 20d20"]), run(&["undo", "roll 20d20"]));
}

#[test]
fn show_and_log_change_nothing_and_leave_out_what_they_should() {
    let table = small_table();
    table.run(&["note Kept", "note Undone", "undo"]);
    let before = files(table.folder.path());
    for args in [&[][..], &["--json"], &["--players"], &["--json", "--players"]] {
        let [shown, logged] = ["show", "log"].map(|verb| ended(table.stakes(verb, args), 0).0);
        let is_gm = !args.contains(&"--players");
        assert_eq!(
            [shown.contains("Boss"), logged.contains("Boss"), logged.contains("vault")],
            [is_gm; 3]
        );
        assert!(logged.contains("Kept") && !logged.contains("Undone"));
        assert_eq!(
            [shown, logged].map(|it| serde_json::from_str::<Value>(&it).is_ok()),
            [args.contains(&"--json"); 2]
        );
    }
    assert_eq!(files(table.folder.path()), before);
}
