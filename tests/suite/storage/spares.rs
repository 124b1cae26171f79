//! What is played under NOT SAVED outlives the program.

use super::*;

/// The first place cannot be written, as its parent is a file.
fn with_spares(table: &Table, env: Env) -> Env {
    let scratch = table.scratch.path();
    fs::write(scratch.join("file"), "").unwrap();
    Env { spare_places: vec![scratch.join("file/spares"), scratch.join("spares")], ..env }
}

fn reopened(table: &Table) -> Session {
    Session::open(table.folder.clone(), with_spares(table, table.env())).unwrap()
}

/// Pulls the disk out under a screen, and plays on. Gives the screen and its spare.
fn played_unsaved(table: &Table) -> (Session, Folder) {
    let env = with_spares(table, Env { clock: table.env().clock, ..Env::screen(None) });
    let mut screen = Session::open(table.folder.clone(), env).unwrap();
    fs::rename(table.folder.path(), table.scratch.path().join("away")).unwrap();
    for command in ["pp gm: 500", "note Unsaved", "pp gm: 2", "undo"] {
        act(&mut screen, command);
    }
    let spare = Folder::new(screen.spare().unwrap());
    (screen, spare)
}

fn put_back(table: &Table) {
    fs::rename(table.scratch.path().join("away"), table.folder.path()).unwrap();
}

#[test]
fn unsaved_play_comes_back_when_the_campaign_is_next_opened() {
    for entry in [6, FILE - 1, FILE] {
        let table = table_at(entry);
        let (screen, spare) = played_unsaved(&table);
        let played = (screen.entry(), screen.campaign().clone());
        // As a signal would end it.
        std::mem::forget(screen);
        let missing = Session::open(table.folder.clone(), with_spares(&table, table.env()));
        assert_has(&missing.err().unwrap().to_string(), spare.path().to_str().unwrap());

        put_back(&table);
        assert_has(&reopened(&table).take_warnings().concat(), "is back");
        let saved = table.open();
        assert_eq!((saved.entry(), saved.campaign().clone()), played);
        assert_eq!(log(&saved).last().unwrap(), "Unsaved");
        assert!(!spare.path().exists());
        assert_sound(&table.folder);
    }
}

#[test]
fn a_spare_goes_once_its_play_is_saved() {
    for comes_back in [true, false] {
        let (table, elsewhere) = (small_table(), Table::vacant());
        let (mut screen, spare) = played_unsaved(&table);
        if comes_back {
            put_back(&table);
            screen.refresh().unwrap();
        } else {
            screen.save_as(elsewhere.folder.clone()).unwrap();
        }
        assert!(screen.trouble().is_none() && !spare.path().exists());
    }
}

#[test]
fn a_spare_of_a_campaign_that_has_gone_another_way_is_named_and_opens_by_itself() {
    let table = table_at(FILE + 2);
    let (_, spare) = played_unsaved(&table);
    put_back(&table);
    table.run(&["pp gm: 7"]);
    let mut session = reopened(&table);
    act(&mut session, "note On");
    assert_has(&session.take_warnings().concat(), spare.path().to_str().unwrap());
    assert_eq!((bank(&session), bank(&Session::open(spare, table.env()).unwrap())), (7, 500));
}
