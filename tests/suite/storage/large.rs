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
