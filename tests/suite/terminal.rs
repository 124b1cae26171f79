//! The terminal is taken, followed and given back, by a real process.

use std::{env, fs, process::Command, thread};

use crossterm::event::{Event as Input, KeyCode};
use ratatui::{buffer::Buffer, layout::Rect, widgets::Paragraph};
use rustix::process::Signal;
use stakes::{
    cli::runtime::{
        config::Config,
        events::{Event, Events},
        terminal::Screen,
    },
    screen::ui::theme::PLAIN,
    table::RuleSet,
};
use vt100::{Color, MouseProtocolMode};

use crate::{
    pty::{Pty, eventually},
    support::Table,
};

const SCENE: &str = "The Docking Spine";

fn watching(table: &Table, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Pty {
    let mut pty =
        Pty::spawn(prepare(table.binary().arg("watch").arg(table.folder.players())), 80, 24);
    pty.wait_for(SCENE);
    assert!(pty.is_raw() && pty.screen().alternate_screen());
    pty
}

/// `sh ARGS…`, in which `"$STAKES" watch "$CAMPAIGN"` shows this table.
fn shell(table: &Table, args: &[&str]) -> Pty {
    let (stakes, mut sh) = (table.binary(), Command::new("sh"));
    sh.envs(stakes.get_envs().filter_map(|(name, value)| Some((name, value?))));
    sh.env("STAKES", stakes.get_program())
        .env("CAMPAIGN", table.folder.path())
        .env("PS1", "ready> ")
        .env_remove("ENV");
    Pty::spawn(sh.args(args), 80, 24)
}

#[test]
fn quitting_restores_the_terminal() {
    let table = Table::sample(RuleSet::Xx24);
    for key in ["q", "\x03"] {
        let mut pty = watching(&table, |it| it);
        pty.send(key);
        assert!(pty.wait_for_exit().success());
        pty.wait_until_restored();
    }
}

#[test]
fn a_signal_restores_the_terminal_and_is_the_cause_of_death() {
    let table = Table::sample(RuleSet::Xx24);
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut pty = watching(&table, |it| it);
        pty.signal(signal);
        assert!(pty.wait_for_exit().signal().is_some(), "{signal:?}");
        pty.wait_until_restored();
    }
}

#[test]
fn losing_the_terminal_ends_the_process_even_if_no_signal_reaches_it() {
    let table = Table::sample(RuleSet::Xx24);
    assert!(!watching(&table, |it| it).hang_up().wait_for_exit().success());

    let mut pty = shell(&table, &["-c", r#"trap : HUP; "$STAKES" watch "$CAMPAIGN"; exit 7"#]);
    pty.wait_for(SCENE);
    assert_eq!(pty.hang_up().wait_for_exit().exit_code(), 7);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let table = Table::sample(RuleSet::Xx24);
    let mut pty = shell(&table, &["-i"]);
    pty.send("\"$STAKES\" watch \"$CAMPAIGN\"\r");
    pty.wait_for(SCENE);
    pty.send("\x1a");
    pty.wait_for("Stopped");
    assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());

    table.run(&["note Written meanwhile"]);
    pty.send("fg\r");
    pty.wait_for("Written meanwhile");
    pty.wait_for("Ines Kovac");
    assert!(pty.is_raw() && pty.screen().alternate_screen());
    pty.send("q");
    pty.wait_until("the shell", |screen| !screen.alternate_screen());
    pty.send("exit\r");
    assert!(pty.wait_for_exit().success());
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_plays_on() {
    let table = Table::sample(RuleSet::Xx24);
    let mut pty = watching(&table, |it| it);
    pty.send("\x1a");
    table.run(&["note Still here"]);
    pty.wait_for("Still here");
}

#[test]
fn the_screen_follows_changes_resizes_and_a_file_that_comes_and_goes() {
    let table = Table::sample(RuleSet::Xx24);
    let mut pty = watching(&table, |it| it);
    table.run(&["pause"]);
    pty.wait_for("Paused");
    table.run(&["resume"]);
    pty.wait_for(SCENE);
    fs::remove_file(table.folder.players()).unwrap();
    pty.wait_for("Waiting for the GM");
    table.open();
    pty.wait_for(SCENE);
    fs::write(table.folder.players(), "(torn").unwrap();
    pty.wait_for("Waiting for the GM");
    table.open();
    pty.resize(140, 40);
    pty.wait_for("╭ Ines Kovac");
}

#[test]
fn colour_and_box_drawing_can_be_turned_off() {
    let table = Table::sample(RuleSet::Xx24);
    let look = |mut pty: Pty| {
        pty.wait_for("cutting arm");
        let screen = pty.screen();
        let mut cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        (cells.any(|cell| cell.fgcolor() != Color::Default), screen.contents().is_ascii())
    };
    assert_eq!(look(watching(&table, |it| it)), (true, false));
    assert_eq!(look(watching(&table, |it| it.env("NO_COLOR", "1"))), (false, false));
    assert_eq!(look(watching(&table, |it| it.arg("--ascii"))), (true, true));
    fs::write(table.scratch.path().join("config.ron"), "(colour: false, ascii: true)").unwrap();
    assert_eq!(look(watching(&table, |it| it)), (false, true));
}

#[test]
fn without_a_terminal_it_says_what_works_instead() {
    let output = Table::sample(RuleSet::Xx24).stakes("watch", &[]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`stakes show`"));
}

#[test]
fn a_limit_on_file_size_fails_a_command_like_any_other_error() {
    let table = Table::sample(RuleSet::Xx24);
    let entry = table.open().entry();
    let mut pty =
        shell(&table, &["-c", r#"ulimit -f 1; "$STAKES" do "$CAMPAIGN" "note Too much""#]);
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    pty.wait_for("too large");
    assert_eq!(table.open().entry(), entry);
}

#[test]
fn a_limit_on_file_size_leaves_the_screen_playing_and_saying_why() {
    let table = Table::sample(RuleSet::Xx24);
    let mut pty = shell(&table, &["-c", r#"ulimit -f 1; exec "$STAKES" play "$CAMPAIGN""#]);
    pty.wait_for(SCENE);
    pty.send(":note Too much\r");
    pty.wait_for("too large");
    pty.signal(Signal::TERM);
    pty.wait_for_exit();
    pty.wait_until_restored();
}

#[test]
fn what_follows_a_grapheme_of_uncertain_width_is_in_its_own_column() {
    let table = Table::sample(RuleSet::Xx24);
    let mut pty = watching(&table, |it| it);
    for text in ["किताब हिन्दी", "ｶﾞﾝﾀﾞﾑ", "🇯🇵🇧🇷", "👨‍👩‍👧👍🏽", "❤️❤️"]
    {
        let note = format!("{text} @");
        table.run(&[&format!("note {note}")]);
        let (width, _) = Buffer::empty(Rect::new(0, 0, 80, 1)).set_stringn(0, 0, &note, 80, PLAIN);
        pty.wait_until(&note, |screen| {
            let holds = |row, column: u16, symbol| {
                screen.cell(row, column).is_some_and(|it| it.contents() == symbol)
            };
            let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            cells
                .any(|(row, column)| holds(row, column, "›") && holds(row, column + 1 + width, "@"))
        });
        table.run(&["undo"]);
        pty.wait_until("the note gone", |screen| !screen.contents().contains('@'));
    }
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_is_readable() {
    for key in ["p", "b"] {
        let mut pty = key_counter();
        pty.send(key);
        assert_eq!(pty.wait_for_exit().exit_code(), 101);
        pty.wait_until_restored();
        pty.wait_for("as asked");
    }
}

#[test]
fn clicks_and_pastes_are_asked_for_and_a_burst_of_keys_arrives_whole() {
    let mut pty = key_counter();
    assert_eq!(pty.screen().mouse_protocol_mode(), MouseProtocolMode::PressRelease);
    assert!(eventually(|| pty.screen().bracketed_paste()));
    pty.send(&"x".repeat(3000));
    pty.wait_for("3000 keys");
}

/// Runs [`count_keys`] in a process of its own.
fn key_counter() -> Pty {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "--nocapture", "terminal::count_keys"]);
    let mut pty =
        Pty::spawn(command.env("STAKES_TEST_CHILD", "1").env("RUST_BACKTRACE", "0"), 80, 24);
    pty.wait_for("0 keys");
    pty
}

#[test]
#[ignore = "a program for other tests to run, which panics when told to"]
fn count_keys() {
    if env::var_os("STAKES_TEST_CHILD").is_none() {
        return;
    }
    let mut screen = Screen::open(&Config::default()).unwrap();
    let (events, mut keys) = (Events::start(), 0);
    loop {
        let waiting = events.try_next().or_else(|| {
            screen
                .draw(|frame| {
                    frame.render_widget(Paragraph::new(format!("{keys} keys")), frame.area())
                })
                .unwrap();
            events.next(None)
        });
        match waiting {
            Some(Event::Input(Input::Key(key))) if key.code == KeyCode::Char('p') => {
                panic!("as asked")
            }
            Some(Event::Input(Input::Key(key))) if key.code == KeyCode::Char('b') => {
                thread::spawn(|| panic!("as asked"));
            }
            Some(Event::Input(Input::Key(_))) => keys += 1,
            _ => {}
        }
    }
}
