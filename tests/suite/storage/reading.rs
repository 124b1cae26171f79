//! Reading never writes, whatever state the folder is in.

use super::*;

/// Every name, byte, time and permission in the campaign's folder.
fn footprint(table: &Table) -> impl PartialEq + std::fmt::Debug + use<> {
    let (folder, files) = (table.folder.path(), files(table.folder.path()));
    let paths = files.keys().map(|path| folder.join(path));
    let stamps: Vec<_> = paths
        .chain([folder.to_owned(), table.folder.journal()])
        .map(|path| fs::metadata(path).ok().map(|it| (it.modified().unwrap(), it.permissions())))
        .collect();
    (files, stamps)
}

fn read_in_every_way(table: &Table) -> Vec<(String, String)> {
    let sheet = table.scratch.path().join("sheet.txt");
    fs::write(&sheet, "Name: Wen\nSkills: Fly d8\n").unwrap();
    let before = footprint(table);
    let readers: [(&str, &[&str]); 5] = [
        ("show", &["--json"]),
        ("show", &["--players"]),
        ("log", &[]),
        ("export", &["--gm"]),
        ("import", &[sheet.to_str().unwrap(), "--as", "pc", "--dry-run"]),
    ];
    let printed = readers.map(|(verb, args)| ended(table.stakes(verb, args), 0));
    table.stakes("check", &[]);
    assert_eq!(footprint(table), before);
    printed.into()
}

#[test]
fn no_reader_changes_the_folder_and_each_shows_a_hand_edit() {
    let states: [fn() -> Table; 4] = [
        small_table,
        // A copy has lost its permissions.
        || copy_of(small_table().folder.path()),
        || copy_of(&in_project("tests/fixtures/format-2/firefly")),
        || {
            let table = small_table();
            fs::remove_dir_all(table.folder.journal()).unwrap();
            fs::remove_file(table.folder.players()).unwrap();
            fs::remove_file(table.folder.path().join(".lock")).unwrap();
            table
        },
    ];
    for state in states {
        let table = state();
        read_in_every_way(&table);
        edit(&table, "bank: ", "bank: 7");
        let edited = bank(&copy_of(table.folder.path()).open());
        let printed = read_in_every_way(&table);
        assert!(edited >= 70);
        assert_has(&printed[0].0, &format!("\"bank\": {edited},"));
        assert!(printed.iter().all(|(_, warnings)| warnings.is_empty()), "{printed:?}");
        assert_eq!(bank(&table.run(&["note On"])), edited);
        assert_sound(&table.folder);
    }
}

#[test]
fn a_file_from_another_copy_is_reported_and_left_alone_until_it_is_taken() {
    let plays: [(&[&str], &[&str], u32); 5] = [
        (&[], &["pp gm: 7"], 7),
        (&[], &["note Theirs"], 1),
        (&["note Ours"], &["note Theirs"], 1),
        (&["note Ours"], &["pp gm: 7"], 7),
        (&["note Ours", "note Again"], &["pp gm: 7"], 7),
    ];
    for (ours, theirs, their_bank) in plays {
        let table = small_table();
        let other = copy_of(table.folder.path());
        drop((table.run(ours), other.run(theirs)));
        fs::copy(other.folder.working_copy(), table.folder.working_copy()).unwrap();
        let (file, printed) = (read(table.folder.working_copy()), read_in_every_way(&table));
        assert_has(&printed[0].0, "\"bank\": 1");
        printed.iter().for_each(|(_, warnings)| assert_has(warnings, "restore --take-file"));
        assert_has(&ended(table.stakes("do", &["note No"]), 1).1, "restore --take-file");
        assert_has(&ended(table.stakes("check", &[]), 1).1, "restore --take-file");

        let mut screen = screen(&table);
        act(&mut screen, "pp gm: 3");
        assert_eq!(screen.trouble(), Some(session::SaveProblem::OtherCopy));
        assert_eq!(read(table.folder.working_copy()), file);
        assert_has(&ended(table.stakes("restore", &["--take-file"]), 0).0, "`undo` takes back");
        screen.refresh().unwrap();
        assert_eq!((screen.trouble(), bank(&screen)), (None, their_bank));
        assert_eq!(bank(&table.run(&["undo"])), 3);
        assert_sound(&table.folder);
    }
}

#[test]
fn a_conflict_copy_is_announced_by_every_command_and_once_on_a_screen() {
    for name in ["campaign.ron.orig", "seats-LAPTOP.ron", "journal/0000000001 2.ron"] {
        let table = table_at(20);
        let mut open = screen(&table);
        fs::write(table.folder.path().join(name), "").unwrap();
        read_in_every_way(&table).iter().for_each(|(_, warnings)| assert_has(warnings, name));
        assert_has(&ended(table.stakes("restore", &[]), 0).1, name);
        assert!(open.refresh().unwrap() && !open.refresh().unwrap());
        assert_has(&open.take_warnings().concat(), name);
        assert_has(&screen(&table).take_warnings().concat(), name);
        assert_eq!(ended(table.stakes("do", &["note On"]), 0).1.matches(name).count(), 1);
    }
}

#[test]
fn check_reads_the_seats() {
    let table = small_table();
    fs::write(table.folder.seats(), "(table:\"a\",socket:None,seats:[],notes:[])").unwrap();
    ended(table.stakes("check", &[]), 0);
    replace_in(table.folder.seats(), "notes:[]", "notes:[");
    assert_has(&ended(table.stakes("check", &[]), 1).1, "seats.ron: line 1");
}
