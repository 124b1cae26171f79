//! The real program on a terminal.

use std::{fs, os::unix::fs::MetadataExt};

use rustix::process::Signal;
use stakes::table::RuleSet::Firefly;

use super::Gm;
use crate::{pty::Pty, support::Table};

fn play(table: &Table) -> Pty {
    let mut pty = Pty::spawn(table.binary().arg("play").arg(table.folder.path()), 80, 24);
    pty.wait_for("Marit Oyelaran");
    pty
}

#[test]
fn a_first_run_goes_from_the_picker_to_a_roll_and_the_next_finds_it_open() {
    let table = Table::vacant();
    for (keys, first) in [("s1r1social influence hard\r", "Welcome"), ("\r", "last played")] {
        let mut pty = Pty::spawn(&table.binary(), 80, 24);
        pty.wait_for(first);
        pty.send(keys);
        pty.wait_for("Enter settle");
        pty.send("q");
        assert!(pty.wait_for_exit().success());
        pty.wait_until_restored();
    }
}

#[test]
fn what_was_shown_is_saved_however_the_program_ends() {
    let table = Table::sample(Firefly);
    for (round, signal) in
        [None, Some(Signal::TERM), Some(Signal::HUP), Some(Signal::KILL)].into_iter().enumerate()
    {
        let mut pty = play(&table);
        pty.send(&format!("nRound {round}\r"));
        pty.wait_until("the note in the log", |screen| {
            // The form that it was typed in is the only box with round corners.
            screen.contents().contains(&format!("Round {round}"))
                && !screen.contents().contains(['╭', '╰'])
        });
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.send("\x03"),
        }
        pty.wait_for_exit();
        if signal != Some(Signal::KILL) {
            pty.wait_until_restored();
        }
        assert!(
            String::from_utf8_lossy(&table.stakes("log", &[]).stdout)
                .contains(&format!("Round {round}"))
        );
    }
    assert!(!play(&table).hang_up().wait_for_exit().success());
}

#[test]
fn the_screen_shows_what_a_command_does_and_takes_a_paste_as_text() {
    let table = Table::sample(Firefly);
    let mut pty = play(&table);
    assert!(table.stakes("do", &["note From outside"]).status.success());
    pty.wait_for("From outside");
    pty.send("\x1b[200~qqq\x1b[201~");
    pty.wait_for("Import it as what?");
}

#[test]
fn the_terminals_cursor_rests_on_the_selected_row_for_a_screen_reader() {
    let table = Table::sample(Firefly);
    // A row in this script is drawn by itself, after the cursor has been placed.
    assert!(table.stakes("do", &["note किताब on the table"]).status.success());
    let mut pty = play(&table);
    let steps = [
        ("", "1 Marit"),
        ("\x1b[B", "2 Teo"),
        ("\t", "The storm closes"),
        ("\t", "on the table"),
        ("g", "Character:"),
    ];
    for (keys, row) in steps {
        pty.send(keys);
        pty.wait_until(row, |screen| {
            let at_cursor = screen.rows(0, 80).nth(screen.cursor_position().0.into());
            !screen.hide_cursor() && at_cursor.is_some_and(|it| it.contains(row))
        });
    }
}

#[test]
fn a_long_text_goes_to_the_gms_own_editor_which_gets_every_key() {
    let table = Table::sample(Firefly);
    let script = table.scratch.path().join("an editor");
    fs::write(
        &script,
        r#"echo "Editing $(cat "$1")"; read line; echo "$line" >> "$1"; [ "$line" != fail ]"#,
    )
    .unwrap();
    let mut command = table.binary();
    command
        // In the command itself, the path's length would decide where a message wraps.
        .env("SCRIPT", script)
        .env("VISUAL", r#"sh "$SCRIPT""#)
        .arg("play")
        .arg(table.folder.path());
    let mut pty = Pty::spawn(&command, 80, 24);
    pty.wait_for("Marit Oyelaran");
    pty.send("bTide Tables\r\r");
    pty.wait_for("Editing");
    pty.send("fail\r");
    pty.wait_for("go on here");
    pty.send("High water\x0f");
    // The first editor's words are back on the screen before the second has started.
    pty.wait_for("Editing High water");
    pty.send("at noon\r");
    pty.wait_for("High water at noon");
    assert!(pty.is_raw());
}

#[test]
fn a_note_or_a_page_that_is_being_written_is_kept_privately_however_the_program_ends() {
    let endings: [fn(Pty); 4] = [
        |mut pty| {
            pty.send("\x03");
            pty.wait_for_exit();
        },
        |mut pty| {
            // An Esc that is followed at once by another key reads as Alt.
            let is_page = pty.screen().contents().contains("Tide Tables");
            for open in ["Half a thou", "Esc back"].into_iter().take(1 + usize::from(is_page)) {
                pty.send("\x1b");
                pty.wait_until("it closed", |screen| !screen.contents().contains(open));
            }
            pty.send("q");
            pty.wait_for_exit();
        },
        |pty| _ = pty.hang_up().wait_for_exit(),
        |mut pty| {
            pty.signal(Signal::TERM);
            pty.wait_for_exit();
        },
    ];
    for place in ["n", "bTide Tables\r\r"] {
        for end in endings {
            let table = Table::sample(Firefly);
            let mut pty = play(&table);
            pty.send(&format!("{place}Half a thou"));
            pty.wait_for("Half a thou");
            end(pty);
            assert_eq!(fs::metadata(table.folder.drafts()).unwrap().mode() & 0o077, 0);
            Gm::at(&table).types(&place.replace('\r', "\n")).sees("Half a thou");
        }
    }
}
