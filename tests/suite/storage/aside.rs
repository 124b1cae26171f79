//! Reading far into the past keeps nobody waiting.

use std::{
    fs::File,
    io,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use stakes::session::{Done, Error, Meanwhile};

use super::*;

/// Keeps every thread but the test's own from reading, until it is let go.
struct Slow {
    test: ThreadId,
    is_held: AtomicBool,
}

impl Disk for Slow {
    fn read(&self, file: &File, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        let start = Instant::now();
        while self.is_held.load(SeqCst) && thread::current().id() != self.test {
            assert!(start.elapsed().as_secs() < 60, "nothing went on meanwhile");
            thread::sleep(Duration::from_millis(1));
        }
        disks::Unsynced.read(file, most, bytes)
    }
}

/// Runs a command that reads the whole journal, and `interrupt` while it does.
fn interrupted(
    table: &Table,
    command: &str,
    interrupt: impl Fn(&mut Session),
) -> Result<Done, Error> {
    let disk = Arc::new(Slow { test: thread::current().id(), is_held: true.into() });
    let mut session = open_on(table, disk.clone());
    let mut attend = |session: &mut Session| {
        if disk.is_held.load(SeqCst) {
            interrupt(session);
            disk.is_held.store(false, SeqCst);
        }
    };
    let result = session.run_while(command, Actor::Gm, &mut Meanwhile::new(&mut attend));
    assert!(!disk.is_held.load(SeqCst), "{command} kept the table waiting");
    result
}

#[test]
fn a_pause_does_not_wait_for_a_revert_a_rewind_or_a_reveal() {
    for (command, ending) in
        [("revert 3", "Shoot"), ("rewind 20", "rewound"), ("reveal boss", "Boss")]
    {
        let table = table_at(8 * FILE);
        let pause = |session: &mut Session| drop(session.run("pause", Actor::Anonymous).unwrap());
        interrupted(&table, command, pause).unwrap();
        let session = table.open();
        assert!(session.campaign().safety.paused && session.entry() == 8 * FILE + 2, "{command}");
        assert_has(&log(&session).pop().unwrap(), ending);
    }
}

#[test]
fn another_program_can_act_meanwhile_and_what_it_did_is_heeded() {
    let table = table_at(8 * FILE);
    let step_up = |_: &mut Session| drop(table.run(&["add bao: Shoot d10"]));
    let refusal = interrupted(&table, "revert 3", step_up).unwrap_err().to_string();
    assert_has(&refusal, &format!("Entry {} has since changed", 8 * FILE + 1));
}
