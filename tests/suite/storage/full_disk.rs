//! A disk that is full, read-only or gone.

use std::time::Duration;

use stakes::{
    campaign::store::{self, read_players},
    session::SaveProblem,
};

use super::{
    disks::{FULL, Space, Step, Stuck, fail_if, failing_each_step, stepped},
    *,
};

fn is_locked(table: &Table) -> bool {
    matches!(table.folder.lock(Duration::ZERO), Err(store::Error::Busy(_)))
}

/// A screen with three unsaved actions, which leave the bank at 501.
fn unsaved_screen(table: &Table) -> (Session, Space) {
    let space = Space::default();
    let mut screen = screen_on(table, space.disk());
    space.set_full(true);
    ["pp gm: 500", "pp gm: +1", "note Unsaved"]
        .iter()
        .for_each(|command| act(&mut screen, command));
    assert_eq!(screen.trouble(), Some(SaveProblem::NotSaved(FULL.into())));
    (screen, space)
}

/// As on a read-only disk, even for root.
fn forbid_locking(table: &Table) {
    let path = table.folder.path().join(".lock");
    fs::remove_file(&path).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere/at/all", path).unwrap();
    #[cfg(not(unix))]
    fs::create_dir(path).unwrap();
}

#[test]
fn a_command_fails_changes_nothing_and_works_once_there_is_room() {
    let (table, space) = (small_table(), Space::default());
    let (mut session, before) = (open_on(&table, space.disk()), files(table.folder.path()));
    space.set_full(true);
    assert_has(&refusal(&mut session, "pp gm: +5"), FULL);
    assert_eq!((files(table.folder.path()), bank(&session), is_locked(&table)), (before, 1, false));
    space.set_full(false);
    act(&mut session, "pp gm: +1");
    assert_eq!((bank(&table.open()), session.entry()), (2, 6));
}

#[test]
fn a_screen_plays_on_keeps_the_lock_and_saves_when_it_can() {
    let table = table_at(FILE - 1);
    let (mut screen, space) = unsaved_screen(&table);
    act(&mut screen, "undo");
    act(&mut screen, "redo");
    assert!(!screen.refresh().unwrap());
    assert!(is_locked(&table));
    assert_eq!(log(&screen).last().unwrap(), "Unsaved");
    assert_has(&read(table.folder.working_copy()), "bank: 127");

    space.set_full(false);
    assert!(screen.refresh().unwrap());
    assert_eq!((screen.trouble(), is_locked(&table)), (None, false));
    assert_eq!(read_players(&table.folder.players()).unwrap(), screen.public());
    assert_eq!((table.open().entry(), log(&table.open())), (FILE + 4, log(&screen)));
    assert_sound(&table.folder);
}

#[test]
fn a_torn_line_that_could_not_be_cut_off_is_cut_off_on_the_retry() {
    let table = small_table();
    let steps = std::sync::atomic::AtomicUsize::new(0);
    let disk = stepped(move |step| {
        let is_early = steps.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3;
        fail_if(is_early && step != Step::Write)
    });
    let mut screen = screen_on(&table, disk);
    act(&mut screen, "pp gm: 5");
    assert!(!read(journal_file(&table, 1)).ends_with('\n'));
    screen.refresh().unwrap();
    assert_eq!((bank(&table.open()), table.open().entry()), (5, 6));
    assert_sound(&table.folder);
}

#[test]
fn unsaved_play_can_go_on_in_another_folder() {
    let (table, elsewhere) = (table_at(2 * FILE - 1), Table::vacant());
    let (mut screen, space) = unsaved_screen(&table);
    assert!(screen.save_as(elsewhere.folder.clone()).is_err());
    assert!(screen.trouble().is_some() && is_locked(&table));

    space.set_full(false);
    screen.save_as(elsewhere.folder.clone()).unwrap();
    act(&mut screen, "pp gm: +1");
    assert_eq!((screen.trouble(), is_locked(&table), is_locked(&elsewhere)), (None, false, false));
    assert_eq!((bank(&elsewhere.open()), log(&elsewhere.open())), (502, log(&screen)));
    assert!(!table.folder.players().exists());
    assert_eq!(bank(&table.open()), 255);
    assert_sound(&elsewhere.folder);
    assert_sound(&table.folder);
}

#[test]
fn saving_elsewhere_never_overwrites_and_never_leaves_half_a_campaign() {
    let (table, other) = (table_at(FILE + 1), small_table());
    let before = files(other.folder.path());
    assert!(matches!(screen(&table).save_as(other.folder.clone()), Err(store::Error::Exists(_))));
    assert_eq!(files(other.folder.path()), before);

    let steps = failing_each_step(|disk| {
        let (table, elsewhere) = (copy_of(table.folder.path()), Table::vacant());
        let mut screen = screen_on(&table, disk);
        if screen.save_as(elsewhere.folder.clone()).is_err() {
            assert!(!elsewhere.folder.holds_campaign() && *screen.folder() == table.folder);
            screen.save_as(elsewhere.folder.clone()).unwrap();
        }
        assert_eq!(files(&elsewhere.folder.journal()), files(&table.folder.journal()));
    });
    assert!(steps > 15);
}

#[test]
fn play_outlives_a_disk_that_is_pulled_out() {
    for comes_back in [true, false] {
        let (table, elsewhere) = (table_at(FILE + 2), Table::vacant());
        let (mut screen, away) = (screen(&table), table.scratch.path().join("away"));
        fs::rename(table.folder.path(), &away).unwrap();
        screen.refresh().unwrap();
        act(&mut screen, "pp gm: 500");
        assert!(matches!(screen.trouble(), Some(SaveProblem::NotSaved(_))));
        if comes_back {
            fs::rename(away, table.folder.path()).unwrap();
            screen.refresh().unwrap();
        } else {
            screen.save_as(elsewhere.folder.clone()).unwrap();
        }
        assert_eq!(screen.trouble(), None);
        let saved = if comes_back { &table } else { &elsewhere };
        assert_eq!(bank(&saved.open()), 500);
        assert_eq!(bank(&saved.run(&["undo", "undo"])), 129);
    }
}

#[test]
fn a_read_only_campaign_can_be_read_and_played_but_a_command_fails() {
    let table = small_table();
    forbid_locking(&table);
    edit(&table, "bank: 1", "bank: 9");
    let saved = || (files(&table.folder.journal()), read(table.folder.working_copy()));
    let before = saved();
    assert_has(&ended(table.stakes("show", &["--json"]), 0).0, "\"bank\": 9");
    assert_has(
        &ended(table.stakes("do", &["pp gm: +1"]), 1).1,
        "could not be saved, so it was not done",
    );

    let mut screen = screen(&table);
    act(&mut screen, "pp gm: +1");
    assert!(matches!(screen.trouble(), Some(SaveProblem::NotSaved(_))));
    assert_eq!((bank(&screen), saved()), (10, before));
}

#[test]
fn play_that_was_unsaved_without_the_lock_is_never_merged_with_anothers() {
    let (table, elsewhere) = (small_table(), Table::vacant());
    forbid_locking(&table);
    let mut screen = screen(&table);
    act(&mut screen, "note Mine");
    let lock = table.folder.path().join(".lock");
    fs::remove_file(&lock).or_else(|_| fs::remove_dir(&lock)).unwrap();
    table.run(&["note Theirs"]);
    screen.refresh().unwrap();
    assert_has(&format!("{:?}", screen.trouble()), "save to another folder");
    screen.save_as(elsewhere.folder.clone()).unwrap();
    assert_eq!([&table, &elsewhere].map(|it| log(&it.open()).split_off(5)), [["Theirs"], ["Mine"]]);
}

#[test]
fn restore_does_not_cost_unsaved_play() {
    for garbled in [false, true] {
        let table = small_table();
        let (mut screen, space) = unsaved_screen(&table);
        if garbled {
            fs::write(table.folder.working_copy(), "garbled").unwrap();
        }
        assert_has(&screen.restore().unwrap_err().to_string(), FULL);
        screen.refresh().unwrap();
        assert_eq!(
            (bank(&screen), screen.trouble()),
            (501, Some(SaveProblem::NotSaved(FULL.into())))
        );
        space.set_full(false);
        screen.restore().unwrap();
        assert_eq!((bank(&table.open()), screen.trouble()), (501, None));
    }
}

#[test]
fn a_players_file_that_cannot_be_written_is_removed_and_mended_at_the_next_open() {
    let table = small_table();
    table.run(&["reveal boss"]);
    let mut session = open_on(&table, Arc::new(Stuck("players.ron")));
    act(&mut session, "hide boss");
    assert_has(&session.take_warnings()[0], "the players' screen is waiting");
    assert!(!table.folder.players().exists());
    session.refresh().unwrap();
    assert_eq!(session.take_warnings(), [""; 0]);
    table.open();
    assert_eq!(read_players(&table.folder.players()).unwrap(), session.public());
}

#[test]
fn a_working_copy_that_stays_behind_never_undoes_later_play() {
    let table = small_table();
    edit(&table, "bank: 1", "bank: 9");
    for expected in [10, 11] {
        let mut session = open_on(&table, Arc::new(Stuck("campaign.ron")));
        act(&mut session, "pp gm: +1");
        assert_eq!(bank(&session), expected);
        assert_has(&session.take_warnings()[0], "campaign.ron is behind");
    }
    assert_eq!(bank(&table.open()), 11);

    // A lone file would pass for another copy's, so nothing is done until it is restamped.
    fs::remove_dir_all(table.folder.journal()).unwrap();
    assert_has(&refusal(&mut open_on(&table, Arc::new(Stuck("campaign.ron"))), "pp gm: +1"), FULL);
}
