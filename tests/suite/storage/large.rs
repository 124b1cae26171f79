//! A large campaign, whose journal leaves the copy of it out of most files.

use stakes::table::{Event, Id, Mark, Text};

use super::*;

/// A small table with 20 long pages, so that every eighth file of the journal has a copy.
fn large_table() -> Table {
    let (table, prose) = (small_table(), "The tide is out. ".repeat(580));
    let mut session = screen(&table);
    (1..=20).for_each(|page| act(&mut session, &format!("page Place {page}: {prose}")));
    table
}

fn add_notes(table: &Table, last: u64) {
    extend(table, last, |_, next, _| {
        let (mark, text) = (Mark { id: Id(next.next_id), secret: false }, Text::new("A line"));
        let events = vec![Event::Note { mark, text: text.unwrap() }];
        Entry { next_id: next.next_id + 1, events, ..next }
    });
}

fn has_copy(table: &Table, file: u64) -> bool {
    read(journal_file(table, file * FILE + 1)).contains("Place 20")
}

/// The large table in its fourth file, with the bank set to 7 in its second.
fn played_table() -> Table {
    let table = large_table();
    add_notes(&table, FILE + 10);
    table.run(&["pp gm: 7"]);
    add_notes(&table, 3 * FILE + 10);
    table
}

#[test]
fn long_pages_do_not_make_the_journal_grow_three_times_as_fast() {
    let growth = |table: &Table| {
        let size = || files(&table.folder.journal()).values().map(Vec::len).sum::<usize>();
        add_notes(table, FILE);
        let before = size();
        add_notes(table, 9 * FILE);
        size() - before
    };
    let (large, small) = (large_table(), small_table());
    assert!(growth(&large) < 3 * growth(&small));
    assert_eq!((1..9).filter(|&file| has_copy(&large, file)).collect::<Vec<_>>(), [8]);
    assert_sound(&large.folder);
}

#[test]
fn the_journal_alone_still_gives_the_whole_campaign() {
    let table = played_table();
    let campaign = table.open().campaign().clone();
    fs::remove_file(table.folder.working_copy()).unwrap();
    session::restore(table.folder.clone(), table.env()).unwrap();
    assert_eq!(*table.open().campaign(), campaign);
    assert_sound(&table.folder);
}

#[test]
fn a_hand_edit_a_revert_and_a_rewind_reach_across_files_with_no_copy() {
    let table = played_table();
    edit(&table, "Place 3\"", "The Pier\"");
    assert_has(&log(&table.open()).pop().unwrap(), "by hand");
    assert_eq!(bank(&table.run(&[&format!("revert {}", FILE + 11)])), 1);
    assert_eq!(bank(&table.run(&["undo", &format!("rewind {}", 3 * FILE)])), 7);
    assert_eq!(bank(&table.run(&[&format!("rewind {}", FILE + 5)])), 1);
    assert_sound(&table.folder);
}

#[test]
fn damage_in_an_older_file_costs_the_table_nothing_and_the_next_file_has_a_copy() {
    let change_a_line =
        |table: &Table| replace_in(journal_file(table, FILE + 1), "Bank(7)", "Bank(9)");
    let lose_a_file = |table: &Table| fs::remove_file(journal_file(table, FILE + 1)).unwrap();
    let lose_the_copy = |table: &Table| fs::remove_file(journal_file(table, 1)).unwrap();
    for damage in [&change_a_line as &dyn Fn(&Table), &lose_a_file, &lose_the_copy] {
        let table = played_table();
        damage(&table);
        assert_eq!(bank(&table.open()), 7);
        assert!(!session::check(&table.folder).unwrap().is_empty());
        assert_eq!(bank(&table.run(&[&format!("rewind {}", 2 * FILE + 5)])), 7);
        table.run(&["undo"]);

        edit(&table, "Place 3\"", "The Pier\"");
        let mut session = screen(&table);
        while session.entry() <= 4 * FILE {
            session.run("note On we go", Actor::Gm).unwrap();
        }
        let campaign = session.campaign().clone();
        assert_eq!((bank(&session), campaign.pages.len()), (7, 20));
        assert!(campaign.pages.iter().any(|page| page.title.is("The Pier")));
        drop(session);
        fs::remove_file(table.folder.working_copy()).unwrap();
        session::restore(table.folder.clone(), table.env()).unwrap();
        assert_eq!(*table.open().campaign(), campaign);
    }
}

/// A table in whose first file the boss is hidden again, and a copy of it from before that, which
/// has received only the second file.
fn half_synced(table: Table) -> (Table, Table) {
    table.run(&["reveal boss"]);
    add_notes(&table, 100);
    let copy = copy_of(table.folder.path());
    table.run(&["hide boss", "pp gm: 7"]);
    add_notes(&table, FILE + 10);
    fs::copy(journal_file(&table, FILE + 1), journal_file(&copy, FILE + 1)).unwrap();
    (table, copy)
}

#[test]
fn a_new_file_that_arrives_before_the_end_of_the_last_gives_the_table_from_its_copy() {
    let (table, copy) = half_synced(small_table());
    assert_eq!(copy.open().campaign(), table.open().campaign());
    assert!(!read(copy.folder.players()).contains("Boss"));
}

#[test]
fn one_with_no_copy_waits_for_the_rest_unless_that_is_given_up() {
    let (table, copy) = half_synced(large_table());
    let (before, given_up) = (files(copy.folder.path()), copy_of(copy.folder.path()));
    let watched = copy_of(copy.folder.path());
    assert_has(&open_error(&copy), "a part of the journal that is lost");
    assert!(files(copy.folder.path()) == before);
    fs::copy(journal_file(&table, 1), journal_file(&copy, 1)).unwrap();
    assert_eq!(copy.open().campaign(), table.open().campaign());

    let mut screen = screen(&watched);
    assert_eq!(screen.trouble(), Some(session::SaveProblem::OtherCopy));
    fs::copy(journal_file(&table, 1), journal_file(&watched, 1)).unwrap();
    screen.refresh().unwrap();
    fs::copy(table.folder.working_copy(), watched.folder.working_copy()).unwrap();
    screen.refresh().unwrap();
    assert_eq!((screen.campaign(), screen.trouble()), (table.open().campaign(), None));

    session::restore(given_up.folder.clone(), given_up.env()).unwrap();
    assert_eq!(bank(&given_up.run(&["pp gm: +1"])), 2);
}

#[test]
fn undoing_a_hand_edit_that_made_up_for_damage_shows_nobody() {
    for files_later in [0, 2] {
        let table = large_table();
        add_notes(&table, FILE + 10);
        table.run(&["reveal boss", "hide boss"]);
        add_notes(&table, (1 + files_later) * FILE + 20);
        replace_in(journal_file(&table, FILE + 1), &format!("(n:{},at", FILE + 12), "(n:?,at");
        edit(&table, "Place 3\"", "The Pier\"");
        let session = table.run(&["undo"]);
        assert!(session.campaign().pages.iter().any(|page| page.title.is("Place 3")));
        assert!(!session.view(Audience::Players).text().contains("Boss"), "{files_later}");
    }
}
