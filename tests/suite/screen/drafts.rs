//! What is being typed outlasts every way of leaving.

use std::fs;

use crossterm::event::KeyCode::{Right, Tab};
use stakes::{
    cli::runtime::driver::Leave,
    table::RuleSet::{Firefly, Xx24},
};

use super::{Gm, sample};

#[test]
fn a_draft_comes_back_only_where_it_was_typed_and_is_gone_once_it_is_saved() {
    let (table, mut gm) = sample(Firefly);
    gm.go(&["give a complication", "Teo"]).types("Limp").back_out();
    gm.choose("write a note").types("Half a thou").control('c');
    assert_eq!(gm.left, Some(Leave::Quit));
    let mut gm = Gm::at(&table);
    gm.go(&["give a complication", "Wen"]).lacks("Limp").back_out();
    gm.go(&["give a complication", "Teo"]).sees(": Limp").enter().enter();
    gm.choose("write a note").key(Right).answer("ght").sees("Half a thought").choose("quit");
    assert!(!table.folder.drafts().exists());
}

#[test]
fn in_one_line_it_is_selected_so_that_typing_replaces_it() {
    let (_table, mut gm) = sample(Xx24);
    gm.go(&["gear", "Buy", "Ines"]).types("o-wrestling").back_out();
    gm.go(&["gear", "Buy", "Ines"]).sees("o-wrestling").answer("vest");
    gm.has("/characters/0/items/Vest", "ok").lacks("wrestling");
}

#[test]
fn a_risk_in_the_gms_own_words_is_kept() {
    let (table, mut gm) = sample(Xx24);
    gm.roll_for("Ines").says("risking").types("a long fall").control('c');
    Gm::at(&table).roll_for("Ines").types("risking ").enter().holds(1, "a long fall + no harm");
}

#[test]
fn a_secret_draft_comes_back_secret_and_never_on_a_shared_screen() {
    let (table, mut gm) = sample(Firefly);
    gm.choose("write a note").key(Tab).types("The butler").back_out();
    gm.choose("type a command").types("secret note The cook").back_out();
    gm.choose("shared mode").choose("write a note").lacks("butler").types("Rain").back_out();
    gm.choose("type a command").lacks("cook").back_out().choose("quit");
    let mut gm = Gm::at(&table);
    gm.choose("write a note").enter().sees("(GM) The butler");
    gm.choose("shared mode").choose("write a note").sees("Rain");
}

#[test]
fn a_file_of_drafts_that_cannot_be_read_is_kept_aside() {
    let (table, _) = sample(Firefly);
    fs::write(table.folder.drafts(), "(oops").unwrap();
    Gm::at(&table).sees("drafts.ron").choose("write a note").types("New").control('c');
    let kept = table.folder.drafts().with_added_extension("damaged");
    assert_eq!(fs::read_to_string(kept).unwrap(), "(oops");
}

#[test]
fn a_draft_outlasts_a_later_change_that_was_cut_short_and_its_file_stays_small() {
    let (table, _) = sample(Firefly);
    let read = || table.folder.read_drafts::<String>().unwrap();
    for number in 0..200 {
        let draft = format!("{number}\n{}", "я".repeat(5000));
        table.folder.write_drafts(Some(&draft)).unwrap();
    }
    assert!(read().starts_with("199\nя"));
    let bytes = fs::read(table.folder.drafts()).unwrap();
    assert!(bytes.len() < 300_000);
    fs::write(table.folder.drafts(), &bytes[..bytes.len() - 2]).unwrap();
    assert!(read().starts_with("198\nя"));
    table.folder.write_drafts(Some(&"Next")).unwrap();
    assert_eq!(read(), "Next");
}
