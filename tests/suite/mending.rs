//! What reverts and reopened rolls leave in the log, the statistics and the exports, and what holds
//! of them in random play.

use rand::seq::IndexedRandom;
use serde_json::json;
use stakes::{
    campaign::{
        history::{Actor, Mending},
        view::Audience::{Gm, Players},
    },
    exchange::export::Format,
    session::Session,
    table::{Name, RuleSet},
};

use crate::{
    export::export,
    random_play::{self, RandomPlay},
    reading,
    support::Table,
};

fn play(rules: RuleSet, setting: &str, commands: &[&str]) -> (Table, Session) {
    let table = Table::from_script(Name::fixed("Test"), rules, setting);
    let session = table.run(commands);
    (table, session)
}

#[test]
fn a_roll_that_is_settled_twice_counts_once() {
    let setting = "pc Ivo\nadd ivo: Fight d8, distinction Hothead\nscene Quay";
    let roll = ["set d6 = 5", "raise ivo: fight, hothead d4 = 2 2", "settle", "scene Street"];
    let figures = |session: &Session| {
        let archive = session.archive();
        let statistics = archive.presenter(Gm).statistics(archive.timeline());
        (statistics, export(session, Format::Csv, Gm).lines().count())
    };
    let (table, session) = play(RuleSet::Firefly, setting, &roll);
    let before = figures(&session);
    assert_eq!((before.0.0[0].moments, before.0.0[0].earned, before.1), (1, 1, 3));
    drop(session);
    let session = table.run(&["reopen 2", "retype ivo = 4 4", "settle", "reopen 3", "settle"]);
    assert_eq!(figures(&session), before);
    assert!(export(&session, Format::Csv, Players).contains(",d8 d4,4 4,8,5,won"));
    let log = String::from_utf8(table.stakes("log", &["--players"]).stdout).unwrap();
    assert_eq!((log.matches("Ivo succeeds").count(), log.matches("Ivo fails").count()), (1, 0));
}

#[test]
fn a_preview_says_what_would_change_and_changes_nothing() {
    let commands = ["complication ivo: Sprain d8", "step ivo: sprain up", "clock Tide: 4"];
    let (_table, session) = play(RuleSet::Firefly, "pc Ivo", &commands);
    let preview = |entry| session.preview(Mending::Revert(entry), Actor::Gm).unwrap().lines();
    assert_eq!(
        preview(3),
        [
            "What changes:",
            "  Ivo's Sprain will be d8, not d10",
            "Leaves the log:",
            "  Ivo has the complication Sprain d10"
        ]
    );
    assert_eq!(preview(4)[1], "  The clock Tide (0 of 4) will go");
}

#[test]
fn a_reopened_roll_gives_back_its_stress_trauma_and_dice_until_it_is_settled_again() {
    let setting = "pc Ivo\nstress ivo: Hurt d12\npool Flood: d8 d6\nscene Quay";
    let worn = ["set flood = 2 2", "raise ivo: d8 d8 d8 = 3 3 2", "wear flood", "settle"];
    let hurt = ["set ivo: d6 d6 = 2 2", "raise gm: d8 d8 = 3 3", "inflict ivo: hurt", "settle"];
    let (_table, mut session) = play(RuleSet::Cortex, setting, &[worn, hurt].concat());
    let mut after = |command: &str| {
        session.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
        let state = session.view(Gm).json();
        let ivo = &state["characters"][0];
        json!([state["pools"]["Flood"], ivo["trauma"], ivo["status"]])
    };
    assert_eq!(after("reopen 7"), json!([[8], {}, "active"]));
    assert_eq!(after("settle"), json!([[8], {"Hurt": 6}, "taken_out"]));
    assert_eq!(after("revert roll 7"), json!([[8], {}, "active"]));
    assert_eq!(after("reopen 3"), json!([[8, 6], {}, "active"]));
    after("retype ivo = 8 8 2");
    assert_eq!(after("settle"), json!([[6], {}, "active"]));
}

#[test]
fn whatever_is_mended_in_random_play_is_undone_exactly_and_reveals_nothing() {
    for (rules, seed) in random_play::games() {
        let ((table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
        let mut mended = [0; 3];
        // Each step reads the whole log, so several short games cost less than one long one.
        for step in 0.. {
            if mended.iter().all(|&count| count >= 3) {
                break;
            }
            assert!(step < 300, "{rules:?}, seed {seed}: only {mended:?} were mended");
            drop(gm.step(&session.view(Gm)).take(&mut session, Actor::Gm));
            let (kind, log) = (step % 3, session.view(Gm).log);
            let recent = log.iter().rev().filter(|line| line.is_roll == (kind > 0)).take(4);
            let Some(entry) =
                recent.map(|it| it.entry).collect::<Vec<_>>().choose(&mut gm.rng).copied()
            else {
                continue;
            };
            let command = format!("{} {entry}", ["revert", "revert roll", "reopen"][kind]);
            let at = format!("seed {seed}, step {step}: {command}");
            let told = |session: &Session| reading::text(session, Gm);
            let (before, log) = (session.campaign().clone(), told(&session));
            if session.run(&command, Actor::Gm).is_err() {
                assert_eq!(session.campaign(), &before, "{at}");
                continue;
            }
            mended[kind] += 1;
            let after = session.campaign().clone();
            assert_eq!(after.validate(), Ok(()), "{at}");
            let shown = reading::text(&session, Players);
            assert!(!random_play::is_marked(&shown), "{at}: {shown}");
            assert!(after.safety.clone().keep_subjects_of(&before.safety).is_empty(), "{at}");
            assert!(kind < 2 || session.view(Gm).roll.is_some(), "{at}");
            session.run("undo", Actor::Gm).unwrap();
            assert_eq!((session.campaign(), told(&session)), (&before, log), "undo; {at}");
            if gm.chance(0.3) {
                session.run("redo", Actor::Gm).unwrap();
                assert_eq!(session.campaign(), &after, "redo; {at}");
            }
        }
        assert!(!random_play::is_marked(&reading::text(&session, Players)));
        assert_eq!(reading::json(&table.open(), Gm), reading::json(&session, Gm));
    }
}
