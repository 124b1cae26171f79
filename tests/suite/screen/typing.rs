//! Nothing that is typed is lost, and no key lands on the wrong thing.

use crossterm::event::{
    Event,
    KeyCode::{Char, Enter, Left, Right},
    KeyEvent, KeyModifiers,
};
use serde_json::Value::Null;
use stakes::table::RuleSet::Firefly;

use super::sample;

#[test]
fn alt_keys_edit_the_text_and_never_act_as_esc_there() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("one two three").alt(Left).alt(Char('b')).alt(Char('d'));
    gm.types("2")
        .alt(Enter)
        .sees("new line")
        .answer("and")
        .sees("one 2 and three")
        .has("/characters/0/name", "Marit Oyelaran");
    let before = gm.screen();
    assert_eq!(gm.alt(Char('u')).screen(), before);
    gm.choose("type a command").types("note a b").alt(Left).answer("x").sees("a xb");
}

/// With Option as Meta, a German Mac's `@` is Alt-L.
#[test]
fn an_unknown_chord_does_nothing() {
    let (_table, mut gm) = sample(Firefly);
    let (alt, control) = (KeyModifiers::ALT, KeyModifiers::CONTROL);
    let chords = [(alt, "acelnqrsux1"), (control, "gnqrx"), (control | alt, "acelnpqrsuxz")];
    for keys in ["", " ", "r", "1\n", "n"] {
        let before = (gm.back_out().types(keys).screen(), gm.entry());
        for (modifiers, letters) in chords {
            for letter in letters.chars() {
                gm.input(Event::Key(KeyEvent::new(Char(letter), modifiers)));
                assert_eq!(
                    (gm.screen(), gm.entry()),
                    before,
                    "{modifiers} {letter} after {keys:?}"
                );
            }
        }
    }
}

/// VS Code's terminal keeps Ctrl-P for itself, and Windows Terminal Alt-Enter.
#[test]
fn a_pause_and_a_new_line_have_keys_that_no_terminal_takes() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("One").control('j').answer("two").sees("One two");
    gm.press('p').has("/paused", true);
}

#[test]
fn a_draft_is_there_when_its_form_is_next_opened() {
    let (_table, mut gm) = sample(Firefly);
    gm.choose("write a note").types("Half a thou").back_out().lacks("Half a");
    gm.go(&["scenes", "A new scene"]).lacks("Half a").back_out();
    gm.choose("write a note")
        .sees("Your draft is back")
        .key(Right)
        .answer("ght")
        .sees("Half a thought");
    gm.choose("write a note").lacks("draft is back").back_out();
    gm.go(&["give a complication", "Teo"]).answer("Limp").back_out();
    gm.go(&["give a complication", "Teo"]).sees("Your draft is back").enter().enter();
    gm.has("/characters/1/complications/Limp", 6);
}

#[test]
fn a_key_meant_for_someone_whom_another_program_removed_does_nothing() {
    for is_on_sheet in [true, false] {
        let (table, mut gm) = sample(Firefly);
        if is_on_sheet {
            gm.open_sheet("Teo")
        } else {
            gm.select("Teo")
        };
        table.run(&["remove teo"]);
        gm.driver.catch_up();
        let entry = gm.sees("is gone from here").entry();
        assert_eq!(gm.press('+').sees("is gone from here").entry(), entry);
    }
}

#[test]
fn a_letter_of_another_alphabet_says_why_it_does_nothing() {
    let (_table, mut gm) = sample(Firefly);
    gm.press('к').sees("switch the keyboard's layout");
    gm.select("Teo").enter().press('ф').sees("switch the keyboard's layout");
}

#[test]
fn search_puts_a_whole_word_before_a_part_of_one() {
    let (table, mut gm) = sample(Firefly);
    table.run(&["note Cal opens the door", "set teo: physical = 4"]);
    gm.driver.catch_up();
    gm.choose("search the log").answer("cal").sees("In the log Cal opens the door");
}

#[test]
fn removing_what_took_someone_out_says_that_they_are_still_out() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("complication teo: Gored d12").command("complication teo: Gored");
    gm.has("/characters/1/status", "taken_out").command("remove teo: Gored").sees("still");
}

#[test]
fn keys_typed_ahead_for_a_roll_do_nothing_while_the_last_one_needs_a_word() {
    let (_table, mut gm) = sample(Firefly);
    let entry = gm
        .command("set marit: physical = 2")
        .command("raise greaves: shoot = 6")
        .command("high")
        .entry();
    gm.choose("make a roll").types("2physical fight hard").sees("needs your word first").enter();
    assert_eq!(gm.entry(), entry);
    gm.settle().choose("make a roll").has("/characters/0/status", "taken_out").sees("Who acts?");
}

#[test]
fn the_cursor_does_not_slip_from_a_complication_to_the_next_character() {
    let (_table, mut gm) = sample(Firefly);
    gm.command("complication teo: Cut")
        .select("Teo")
        .key(Right)
        .key(Right)
        .enter()
        .choose("Remove it");
    gm.has("/characters/1/complications/Cut", Null)
        .sees("▸2 Teo")
        .key(Right)
        .key(Left)
        .sees("▸2 Teo");
}
