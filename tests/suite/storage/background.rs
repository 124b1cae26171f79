//! A screen goes on playing while another thread writes the derived files.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use super::{
    disks::{Step, stepped},
    *,
};

/// A screen whose last action is being saved in the background, on a disk that is slow to sync
/// `campaign.ron`.
struct HeldUp {
    /// First, so that a test which fails lets the thread go before the screen waits for it.
    gate: Sender<()>,
    screen: Session,
    done: Receiver<()>,
}

impl HeldUp {
    fn after(table: &Table, command: &str) -> Self {
        let ((gate, opened), (arrive, arrived)) = (mpsc::channel(), mpsc::channel());
        let (own, opened) = (thread::current().id(), Mutex::new(opened));
        let disk = stepped(move |step| {
            if step == Step::Sync && thread::current().id() != own {
                _ = (arrive.send(()), opened.lock().unwrap().recv());
            }
            Ok(())
        });
        let (mut screen, (finish, done)) = (screen_on(table, disk), mpsc::channel());
        screen.run(command, Actor::Gm).unwrap();
        screen.save_in_background(move || _ = finish.send(()));
        arrived.recv().unwrap();
        Self { gate, screen, done }
    }

    fn run(&mut self, command: &str) {
        self.screen.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
        self.screen.save_in_background(|| panic!("two threads are writing at once"));
        assert!(!self.screen.refresh().unwrap());
    }

    fn let_go(self) -> Session {
        drop(self.gate);
        self.done.recv().unwrap();
        self.screen
    }
}

#[test]
fn actions_do_not_wait_for_it_and_the_files_catch_up_with_them() {
    let table = small_table();
    let mut held = HeldUp::after(&table, "pp gm: 5");
    ["pp gm: 6", "pp gm: 7"].iter().for_each(|command| held.run(command));
    assert_eq!(bank(&copy_of(table.folder.path()).open()), 7);

    let (mut screen, (finish, done)) = (held.let_go(), mpsc::channel());
    assert_has(&read(table.folder.working_copy()), "bank: 5");
    screen.save_in_background(move || _ = finish.send(()));
    done.recv().unwrap();
    assert_has(&read(table.folder.working_copy()), "bank: 7");
    assert!(table.folder.players_are_shown(&screen.public()));
    act(&mut screen, "pp gm: 8");
    assert_eq!((screen.entry(), screen.take_warnings()), (9, Vec::new()));
    assert_sound(&table.folder);
}

#[test]
fn nor_does_hiding() {
    let table = small_table();
    let mut held = HeldUp::after(&table, "reveal boss");
    assert_has(&read(table.folder.players()), "Boss");
    held.run("hide boss");
    assert!(!read(table.folder.players()).contains("Boss"));
    let _screen = held.let_go();
    assert!(!read(table.folder.players()).contains("Boss"));
}

#[test]
fn other_programs_wait_for_it_and_no_longer() {
    let table = small_table();
    let mut held = HeldUp::after(&table, "pp gm: 5");
    held.run("pp gm: 6");
    assert!(table.folder.lock(Duration::ZERO).is_err());
    let mut screen = held.let_go();
    table.run(&["pp gm: +10"]);
    act(&mut screen, "pp gm: +1");
    assert_eq!((bank(&screen), screen.take_warnings()), (17, Vec::new()));
    assert_sound(&table.folder);
}

#[test]
fn a_hand_edit_that_is_saved_meanwhile_is_kept() {
    let table = small_table();
    let mut held = HeldUp::after(&table, "pp gm: 5");
    edit(&table, "\"Bao\"", "\"Bao Lin\"");
    held.run("pp gm: 6");
    let mut screen = held.let_go();
    screen.save_in_background(|| ());
    assert!(screen.refresh().unwrap());
    let saved = read(table.folder.working_copy());
    ["Bao Lin", "bank: 6"].iter().for_each(|piece| assert_has(&saved, piece));
    assert_sound(&table.folder);
}

#[test]
fn a_journal_that_is_moved_away_meanwhile_is_missed() {
    let table = small_table();
    let HeldUp { gate, mut screen, .. } = HeldUp::after(&table, "pp gm: 5");
    fs::rename(table.folder.journal(), table.scratch.path().join("away")).unwrap();
    drop(gate);
    act(&mut screen, "pp gm: 6");
    assert!(screen.trouble().is_some() && !table.folder.journal().exists());
}

#[test]
fn closing_waits_for_it() {
    let table = small_table();
    let mut held = HeldUp::after(&table, "pp gm: 5");
    held.run("pp gm: 6");
    drop(held);
    assert_has(&read(table.folder.working_copy()), "bank: 6");
}

#[test]
fn the_next_file_of_the_journal_is_the_same_if_it_is_made_ahead() {
    let (table, other) = (table_at(FILE - 1), table_at(FILE - 1));
    let mut ahead = HeldUp::after(&table, "pp gm: 5").let_go();
    act(&mut ahead, "pp gm: +1");
    let mut hurried = screen(&other);
    ["pp gm: 5", "pp gm: +1"].iter().for_each(|it| drop(hurried.run(it, Actor::Gm).unwrap()));
    let opening = |table| read(journal_file(table, FILE + 1)).lines().nth(1).map(str::to_owned);
    assert_has(&opening(&table).unwrap(), "bank:5");
    assert_eq!(opening(&table), opening(&other));
    assert_sound(&table.folder);
}
