//! A campaign is never lost: crashes, other writers, full disks, hand edits, damage, versions and
//! limits.

mod aside;
mod background;
mod cli;
mod crashes;
mod damage;
mod deferral;
mod depth;
pub mod disks;
mod edits;
mod faults;
mod fixtures;
mod full_disk;
mod garbage;
mod large;
mod limits;
#[cfg(unix)] // It follows files by their inodes.
mod power_cuts;
mod reading;
mod removal;
mod spares;
mod stale_files;
mod travel;
mod versions;
mod writers;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Output,
    sync::Arc,
};

use stakes::{
    campaign::{
        history::{Actor, Entry, diff},
        store::{Disk, Folder, Journal},
        view::Audience,
    },
    games::cortex,
    session::{self, Env, Session},
    table::{Campaign, GameState, RuleSet},
};

use crate::support::Table;

/// Entries in one file of the journal.
const FILE: u64 = 128;

/// Bao (#1), a hidden Boss (#2) and a secret note (#3), at entry 5.
fn small_table() -> Table {
    let table = Table::empty(RuleSet::Firefly);
    table.run(&["pc Bao", "add bao: Shoot d8", "npc Boss", "secret note The vault is empty"]);
    table
}

/// A small table played up to `entry`. Each entry after the fifth sets the bank to its own number.
fn table_at(entry: u64) -> Table {
    let table = small_table();
    extend(&table, entry, |_, next, campaign| {
        let before = campaign.clone();
        let GameState::Cortex(firefly) = &mut campaign.game else { unreachable!() };
        firefly.bank = next.number as u32;
        let points = cortex::Event::Points {
            who: None,
            change: 1,
            now: firefly.bank,
            cause: cortex::Cause::Gm,
        };
        Entry { events: vec![points.into()], changes: diff(&before, campaign), ..next }
    });
    table
}

/// Writes entries up to `last` straight into the journal, which is far quicker than playing them.
fn extend(table: &Table, last: u64, fill: impl Fn(&Journal, Entry, &mut Campaign) -> Entry) {
    let (mut campaign, mut journal) = (
        table.open().campaign().clone(),
        Journal::open(&table.folder, Arc::new(disks::Unsynced)).unwrap(),
    );
    while let Some(head) = journal.head().filter(|head| head.number < last) {
        let before = campaign.clone();
        journal.stage(fill(&journal, head.next(head.at, false), &mut campaign).into(), &before);
        journal.flush().unwrap();
    }
    table.open();
}

/// Another table, with a copy of this folder.
fn copy_of(folder: &Path) -> Table {
    left_with(&files(folder))
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn open_on(table: &Table, disk: Arc<dyn Disk>) -> Session {
    Session::open(table.folder.clone(), Env { disk, ..table.env() }).unwrap()
}

fn screen(table: &Table) -> Session {
    screen_on(table, Arc::new(disks::Unsynced))
}

fn screen_on(table: &Table, disk: Arc<dyn Disk>) -> Session {
    Session::open(
        table.folder.clone(),
        Env { disk, clock: table.env().clock, ..Env::screen(Some(7)) },
    )
    .unwrap()
}

#[track_caller]
fn act(session: &mut Session, command: &str) {
    session.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
    session.finish_saving();
}

#[track_caller]
fn refusal(session: &mut Session, command: &str) -> String {
    session.run(command, Actor::Gm).expect_err(command).to_string()
}

#[track_caller]
fn open_error(table: &Table) -> String {
    Session::open(table.folder.clone(), table.env()).err().expect("it opened").to_string()
}

fn bank(session: &Session) -> u32 {
    let GameState::Cortex(table) = &session.campaign().game else {
        panic!("not a Firefly campaign")
    };
    table.bank
}

/// The GM's whole log.
fn log(session: &Session) -> Vec<String> {
    let archive = session.archive();
    archive
        .oldest_first()
        .flat_map(|it| archive.presenter(Audience::Gm).lines(&it))
        .map(|line| line.text)
        .collect()
}

#[track_caller]
fn assert_sound(folder: &Folder) {
    assert_eq!(session::check(folder).unwrap(), [""; 0]);
}

#[track_caller]
fn assert_has(text: &str, piece: &str) {
    assert!(text.contains(piece), "{piece:?} is not in {text:?}");
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[track_caller]
fn replace_in(path: impl AsRef<Path>, old: &str, new: &str) {
    let text = read(&path);
    assert_has(&text, old);
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

#[track_caller]
fn edit(table: &Table, old: &str, new: &str) {
    replace_in(table.folder.working_copy(), old, new);
}

fn journal_file(table: &Table, first: u64) -> PathBuf {
    table.folder.journal().join(format!("{first:010}.ron"))
}

/// Makes a change that no checksum gives away, as in a file of an older format.
fn forge(table: &Table, first: u64, old: &str, new: &str) {
    let path = journal_file(table, first);
    let line = |line: &str| match line.rsplit_once(" // ") {
        Some((text, _)) => stakes::campaign::store::sealed(text.replace(old, new)),
        None => format!("{line}\n"),
    };
    fs::write(&path, read(&path).lines().map(line).collect::<String>()).unwrap();
}

/// A table in a new folder that holds these files.
fn left_with(files: &Files) -> Table {
    let table = Table::vacant();
    write_files(table.folder.path(), files);
    table
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Every file under a folder, by its path from there.
fn files(folder: &Path) -> Files {
    let mut all = Files::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            all.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else if entry.metadata().unwrap().len() == 0 && name.ends_with(".lock") {
            // Windows lets nobody read a file that is locked.
            all.insert(name, Vec::new());
        } else {
            all.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    all
}

fn write_files(folder: &Path, files: &Files) {
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

/// Standard output and standard error, of a run that must have ended with `code`.
#[track_caller]
fn ended(output: Output, code: i32) -> (String, String) {
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}{err}");
    (out, err)
}
