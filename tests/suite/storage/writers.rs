//! Several programs on one campaign.

use std::{process::Stdio, time::Duration};

use super::*;

#[test]
fn many_commands_and_a_screen_at_once_lose_nothing() {
    let table = table_at(FILE - 28);
    let mut screen =
        Session::open(table.folder.clone(), Env { plays_on: true, ..table.env() }).unwrap();
    let note = |writer, number| format!("Writer {writer} line {number}");
    let start = |writer| {
        let commands = (0..4)
            .flat_map(|number| [format!("note {}", note(writer, number)), "pp gm: +1".into()]);
        table
            .binary()
            .arg("do")
            .arg(table.folder.path())
            .args(commands)
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..12).map(start).collect();
    for _ in 0..10 {
        act(&mut screen, "pp gm: +1");
        screen.refresh().unwrap();
        assert_eq!(screen.trouble(), None);
        assert_sound(&table.folder);
    }
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    screen.refresh().unwrap();
    assert_eq!((screen.entry(), bank(&screen)), (100 + 12 * 8 + 10, 100 + 12 * 4 + 10));
    for writer in 0..12 {
        let theirs: Vec<_> = log(&screen)
            .into_iter()
            .filter(|it| it.starts_with(&format!("Writer {writer} ")))
            .collect();
        assert_eq!(theirs, [0, 1, 2, 3].map(|number| note(writer, number)));
    }
    assert_eq!(screen.take_warnings(), [""; 0]);
    assert_sound(&table.folder);
}

/// Windows will not replace a file while one of the others is reading it.
#[test]
fn three_writers_at_once_have_nothing_to_warn_of() {
    let table = small_table();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            let mut writer = table.binary();
            writer.arg("do").arg(table.folder.path()).args(["pp gm: +1"; 20]);
            scope.spawn(move || assert_eq!(ended(writer.output().unwrap(), 0).1, ""));
        }
    });
    assert_has(&read(table.folder.working_copy()), "bank: 61");
}

#[test]
fn a_screen_sees_what_others_did_and_acts_on_top_of_it() {
    let table = table_at(FILE);
    let mut screen = screen(&table);
    assert!(!screen.refresh().unwrap());
    table.run(&["pp gm: 7"]);
    assert!(screen.refresh().unwrap());
    assert_eq!(bank(&screen), 7);
    assert!(!screen.refresh().unwrap());

    table.run(&["pc Wen"]);
    act(&mut screen, "pp wen: 4");
    assert_eq!(table.run(&["undo", "redo"]).campaign(), screen.campaign());
}

#[test]
fn a_lock_held_too_long_gets_a_message_and_reading_goes_on() {
    let table = small_table();
    let env = |plays_on| Env { plays_on, patience: Duration::from_millis(20), ..table.env() };
    for plays_on in [false, true] {
        let lock = table.folder.lock(Duration::ZERO).unwrap();
        let before = files(table.folder.path());
        let mut session = Session::open(table.folder.clone(), env(plays_on)).unwrap();
        assert_has(&refusal(&mut session, "note Blocked"), "another program has held the lock");
        assert_eq!((files(table.folder.path()), session.trouble()), (before, None));
        drop(lock);
        table.run(&["note Through"]);
    }
}

#[test]
fn a_screen_that_meets_a_busy_writer_is_not_left_unsaved() {
    let table = small_table();
    let lock = table.folder.lock(Duration::ZERO).unwrap();
    edit(&table, "bank: 1", "bank: 9");
    let env = Env { plays_on: true, patience: Duration::ZERO, ..table.env() };
    let mut screen = Session::open(table.folder.clone(), env).unwrap();
    screen.refresh().unwrap();
    assert_eq!((bank(&screen), screen.trouble()), (9, None));
    drop(lock);
    table.run(&["pp gm: +1"]);
    act(&mut screen, "pp gm: +1");
    assert_eq!((bank(&table.open()), screen.entry(), screen.trouble()), (11, 8, None));
}

#[test]
fn of_several_makers_of_one_campaign_only_one_succeeds() {
    let table = Table::vacant();
    let start = |_| {
        let mut command = table.binary();
        command.arg("new").arg(table.folder.path()).args(["--rules", "2400"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let mut codes = [(); 6].map(start).map(|mut child| child.wait().unwrap().code().unwrap());
    codes.sort_unstable();
    assert_eq!(codes, [0, 1, 1, 1, 1, 1]);
    assert_sound(&table.folder);
}

#[test]
fn the_invitation_goes_back_up_after_another_programs_action_with_no_warning() {
    let table = table_at(3);
    let (mut screen, address) = (screen(&table), Some("http://127.0.0.1:1".to_owned()));
    screen.invite(address.clone());
    screen.finish_saving();
    let file = table.folder.working_copy();
    let before = fs::read(&file).unwrap();
    drop(table.run(&["pause"]));
    let after = fs::read(&file).unwrap();

    // The screen looks while the other has written its entry, and has yet to write the file.
    let lock = table.folder.lock(Duration::ZERO).unwrap();
    fs::write(&file, before).unwrap();
    assert!(screen.refresh().unwrap());
    fs::write(&file, after).unwrap();
    drop(lock);

    screen.invite(address);
    screen.finish_saving();
    assert_eq!(screen.take_warnings(), [""; 0]);
    assert!(fs::read_to_string(table.folder.players()).unwrap().contains("127.0.0.1:1"));
}
