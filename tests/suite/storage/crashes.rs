//! A kill or a failure at each step of each kind of save, and real kills of the binary.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::Mutex,
    thread,
    time::Duration,
};

use stakes::{
    campaign::{history::Actor, store::read_players},
    table::Name,
};

use super::{
    disks::{Step, failing_each_step, moments, stepped},
    *,
};

/// The next entry is appended to a file, or begins one.
const PLACES: [u64; 2] = [6, FILE];

/// The campaign opens without a word, and has its derived files mended.
#[track_caller]
fn recovered(table: &Table) -> Session {
    assert_sound(&table.folder);
    let mut session = open_on(table, Arc::new(disks::Unsynced));
    assert_eq!(session.take_warnings(), [""; 0]);
    assert_eq!(read_players(&table.folder.players()).unwrap(), session.public());
    assert_has(&read(table.folder.working_copy()), &format!("entry: {},", session.entry()));
    session
}

fn create(table: &Table, disk: Arc<dyn Disk>) -> Result<Session, session::Error> {
    Session::create(
        table.folder.clone(),
        Name::fixed("New"),
        RuleSet::Firefly,
        "pc Bao",
        Env { disk, ..table.env() },
    )
}

#[test]
fn an_action_is_synced_before_anything_else_and_a_file_before_its_rename() {
    let steps_of = |table: Table| {
        let steps = Arc::new(Mutex::new(Vec::new()));
        let record = steps.clone();
        let disk = stepped(move |step| {
            record
                .lock()
                .unwrap()
                .extend((!matches!(step, Step::MidWrite | Step::LastByte)).then_some(step));
            Ok(())
        });
        act(&mut open_on(&table, disk), "pp gm: 500");
        format!("{:?}", steps.lock().unwrap())
    };
    let derived = "Write, Rename, Write, Sync, Rename";
    assert_eq!(steps_of(small_table()), format!("[Write, Sync, {derived}]"));
    assert_eq!(steps_of(table_at(FILE)), format!("[Write, Sync, Rename, Sync, {derived}]"));
}

#[test]
fn a_kill_at_any_step_leaves_the_whole_action_or_none() {
    for entry in PLACES {
        let table = table_at(entry);
        let before = table.open().campaign().clone();
        let moments =
            moments(table.folder.path(), |disk| act(&mut open_on(&table, disk), "pc Wen"));
        let after = table.open().campaign().clone();
        let has_action = moments.iter().map(|files| {
            let left = left_with(files);
            let mut session = recovered(&left);
            let has_action = session.entry() == entry + 1;
            assert_eq!(session.campaign(), if has_action { &after } else { &before });
            act(&mut session, "note Later");
            assert_sound(&left.folder);
            has_action
        });
        let has_action: Vec<bool> = has_action.collect();
        assert!(
            has_action.is_sorted() && !has_action[0] && has_action[has_action.len() - 1],
            "{has_action:?}"
        );
    }
}

#[test]
fn a_failure_at_any_step_is_reported_and_changes_nothing_or_else_is_a_warning() {
    for entry in PLACES {
        let original = table_at(entry);
        let (mut refused, mut warned) = (0, 0);
        let steps = failing_each_step(|disk| {
            let table = copy_of(original.folder.path());
            let mut session = open_on(&table, disk);
            let is_done = session.run("pp gm: 500", Actor::Gm).is_ok();
            if !is_done {
                refused += 1;
                assert_eq!(files(table.folder.path()), files(original.folder.path()));
            }
            warned += session.take_warnings().len();
            assert_eq!(bank(&session), if is_done { 500 } else { entry as u32 });
            assert_eq!(recovered(&table).campaign(), session.campaign());
        });
        assert_eq!((refused, refused + warned), (if entry == FILE { 6 } else { 4 }, steps));
    }
}

#[test]
fn a_screen_loses_nothing_to_a_failure_at_any_step() {
    let original = table_at(FILE - 1);
    let steps = failing_each_step(|disk| {
        let table = copy_of(original.folder.path());
        let mut session = screen_on(&table, disk);
        ["pp gm: 500", "pp gm: +1"].iter().for_each(|command| act(&mut session, command));
        session.refresh().unwrap();
        assert_eq!(session.trouble(), None);
        assert!(table.folder.players_are_shown(&session.public()));
        assert_has(&read(table.folder.working_copy()), "bank: 501");
        assert_sound(&table.folder);
        assert_eq!(table.open().entry(), FILE + 1);
    });
    assert!(steps > 20);
}

#[test]
fn a_kill_while_an_edit_is_taken_up_keeps_the_edit_once() {
    let table = small_table();
    let mut session = table.open();
    edit(&table, "bank: 1", "bank: 9");
    for files in moments(table.folder.path(), |disk| drop(open_on(&table, disk))) {
        let session = recovered(&left_with(&files));
        assert_eq!((session.entry(), bank(&session)), (6, 9));
    }
    act(&mut session, "undo");
    assert_eq!(bank(&session), 1);
}

#[test]
fn a_kill_while_a_lone_file_gets_its_journal_loses_nothing() {
    let table = small_table();
    let campaign = table.open().campaign().clone();
    fs::remove_dir_all(table.folder.journal()).unwrap();
    for files in moments(table.folder.path(), |disk| drop(open_on(&table, disk))) {
        let session = recovered(&left_with(&files));
        assert_eq!((session.entry(), session.campaign()), (1, &campaign));
    }
}

#[test]
fn a_kill_during_new_leaves_a_campaign_or_room_for_one() {
    let table = Table::vacant();
    let mut made = Vec::new();
    for files in moments(table.folder.path(), |disk| drop(create(&table, disk).unwrap())) {
        let left = left_with(&files);
        made.push(left.folder.holds_campaign());
        if !left.folder.holds_campaign() {
            create(&left, Arc::new(disks::Unsynced)).unwrap();
        }
        assert_eq!(recovered(&left).campaign(), table.open().campaign());
    }
    assert!(made.contains(&true) && made.contains(&false));
}

#[test]
fn a_failed_new_leaves_no_campaign_and_can_be_run_again() {
    let mut failures = 0;
    failing_each_step(|disk| {
        let table = Table::vacant();
        if create(&table, disk).is_err() {
            failures += 1;
            assert!(!table.folder.holds_campaign());
            create(&table, Arc::new(disks::Unsynced)).unwrap();
        }
        assert_eq!(recovered(&table).campaign().characters.len(), 1);
    });
    assert!(failures > 10);
}

#[test]
fn a_kill_or_a_failure_during_restore_keeps_the_damaged_file() {
    let original = table_at(6);
    fs::write(original.folder.working_copy(), "garbled").unwrap();
    let restore =
        |table: &Table, disk| session::restore(table.folder.clone(), Env { disk, ..table.env() });
    let finish = |table: &Table| {
        restore(table, Arc::new(disks::Unsynced)).unwrap();
        assert_eq!(read(table.folder.path().join("campaign.ron.damaged")), "garbled");
        assert_eq!(bank(&recovered(table)), 6);
    };
    let mut failures = 0;
    let steps = failing_each_step(|disk| {
        let table = copy_of(original.folder.path());
        failures += usize::from(restore(&table, disk).is_err());
        finish(&table);
    });
    assert_eq!((steps, failures), (6, 6));
    moments(original.folder.path(), |disk| drop(restore(&original, disk)))
        .iter()
        .for_each(|it| finish(&left_with(it)));
}

#[test]
fn a_torn_line_is_ignored_by_readers_and_cut_off_by_the_next_writer() {
    for torn in [
        &b"(n:6,at:\"2025-"[..],
        b"\0\0\0\0",
        b"(n:6,text:\"\xC3",
        b"\0\0\0\n",
        b"\0\0])\n\0",
        b"(n:6,\xC3\0\0])\n",
    ] {
        let table = small_table();
        let whole = fs::read(journal_file(&table, 1)).unwrap();
        fs::write(journal_file(&table, 1), [&whole, torn].concat()).unwrap();
        let before = files(table.folder.path());
        assert_eq!(recovered(&table).entry(), 5);
        assert_eq!(files(table.folder.path()), before);
        table.run(&["note Next"]);
        assert_eq!(read(journal_file(&table, 1)).lines().count(), 2 + 6);
    }
}

#[test]
fn real_kills_lose_no_line_that_was_printed() {
    let table = table_at(FILE - 20);
    let mut before = bank(&table.open());
    for round in 0..12 {
        let mut command = table.binary();
        command.arg("do").arg(table.folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        input.write_all("pp gm: +1\n".repeat(60).as_bytes()).unwrap();
        let mut lines = BufReader::new(output).lines();
        let mut printed = lines.by_ref().take(3).count() as u32;
        // So that the kills land on different steps.
        thread::sleep(Duration::from_micros(round * 450));
        child.kill().unwrap();
        child.wait().unwrap();
        printed += lines.count() as u32;
        let session = recovered(&table);
        assert!(
            printed >= 3 && (printed..=printed + 1).contains(&(bank(&session) - before)),
            "round {round}"
        );
        before = bank(&session);
        assert_eq!(u64::from(before), session.entry());
    }
}
