//! What only Windows does: its paths, and files that another program has open.

use std::{
    fs::{self, File},
    io,
    os::windows::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use stakes::{
    campaign::{
        history::Actor,
        store::{Disk, dropped_path},
    },
    session::{Env, Session},
    table::RuleSet::Firefly,
};

use crate::support::{Table, chart};

/// What a program that has a file open lets others do with it.
const NOTHING: u32 = 0;
const READ_AND_WRITE: u32 = 3;

fn hold(path: &Path, shared: u32) -> File {
    File::options().read(true).share_mode(shared).open(path).unwrap()
}

fn hold_for_a_moment(path: &Path, shared: u32) {
    let held = hold(path, shared);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        drop(held);
    });
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap()
}

/// Runs a command that must be accepted, and gives its warnings.
fn warnings(session: &mut Session, command: &str) -> String {
    session.run(command, Actor::Gm).unwrap();
    session.finish_saving();
    session.take_warnings().concat()
}

#[test]
fn a_file_that_another_program_has_for_a_moment_is_waited_for() {
    let table = Table::empty(Firefly);
    let mut session = table.open();
    let (copy, players) = (table.folder.working_copy(), table.folder.players());
    let journal = table.folder.journal().join("0000000001.ron");
    for (number, path) in [&copy, &players, &journal].into_iter().enumerate() {
        for shared in [NOTHING, READ_AND_WRITE] {
            let name = format!("Wen{number}{shared}");
            hold_for_a_moment(path, shared);
            assert_eq!(warnings(&mut session, &format!("pc {name}")), "");
            assert!(read(copy.clone()).contains(&name) && read(players.clone()).contains(&name));
        }
    }
}

#[test]
fn drafts_wait_for_a_file_too() {
    let table = Table::empty(Firefly);
    let folder = &table.folder;
    folder.write_drafts(Some(&"The tide")).unwrap();
    hold_for_a_moment(&folder.drafts(), NOTHING);
    folder.write_drafts(Some(&"The tide turns")).unwrap();
    assert_eq!(folder.read_drafts::<String>().unwrap(), "The tide turns");

    hold_for_a_moment(&folder.drafts(), NOTHING);
    folder.write_drafts(None::<&String>).unwrap();
    assert!(!folder.drafts().exists());

    folder.write_editing("The tide").unwrap();
    hold_for_a_moment(&folder.editing(), NOTHING);
    folder.write_editing("The tide turns").unwrap();
    assert_eq!(read(folder.editing()), "The tide turns\n");
}

#[test]
fn files_that_another_program_keeps_open_cost_no_action_and_leak_no_secret() {
    let table = Table::empty(Firefly);
    let mut session = table.run(&["npc Boss", "reveal boss"]);
    let held = [table.folder.working_copy(), table.folder.players()];
    let held = held.map(|path| hold(&path, READ_AND_WRITE));
    assert!(warnings(&mut session, "hide boss").contains("campaign.ron is behind"));
    assert_eq!(read(table.folder.players()), "");
    drop(held);
    assert_eq!(table.open().campaign(), session.campaign());
}

/// Saves an edit of `campaign.ron`, and closes it, once it has been in the way of a replacement.
struct SlowEditor(Mutex<Option<File>>);

impl Disk for SlowEditor {
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).inspect_err(|_| {
            fs::write(to, read(to.to_owned()) + "// An edit\n").unwrap();
            self.0.lock().unwrap().take();
        })
    }
}

#[test]
fn an_edit_that_is_saved_during_the_wait_is_not_overwritten() {
    let table = Table::empty(Firefly);
    let held = hold(&table.folder.working_copy(), READ_AND_WRITE);
    let env = Env { disk: Arc::new(SlowEditor(Mutex::new(Some(held)))), ..table.env() };
    warnings(&mut Session::open(table.folder.clone(), env).unwrap(), "pc Wen");
    assert!(read(table.folder.working_copy()).ends_with("// An edit\n"));
}

#[test]
fn a_path_may_start_with_a_drive_a_backslash_or_a_tilde() {
    let table = Table::vacant();
    let with_drive = table.folder.path().to_str().unwrap();
    let mut new = table.binary();
    new.current_dir(table.scratch.path()).args(["new", &with_drive[2..], "--rules", "2400"]);
    assert!(new.output().unwrap().status.success() && table.folder.holds_campaign());

    let picture = table.scratch.path().join("the chart (1).png");
    fs::copy(chart("png"), &picture).unwrap();
    table.run(&["page Chart: The coast", &format!("picture chart: {}", picture.display())]);

    assert_eq!(dropped_path(r"~\Games\crew.md"), dropped_path("~").join("Games").join("crew.md"));
}

#[test]
fn a_name_that_windows_would_mangle_is_refused_and_nothing_is_made() {
    let table = Table::sample(Firefly);
    let (campaign, here) = (table.folder.path().to_str().unwrap(), table.scratch.path());
    for (name, cause) in [
        (r".\Part 1: Dust.md", "allows no :"),
        (r".\And then...", "drops a dot"),
        (r".\AUX.md", "keeps AUX.md for a device"),
        (r".\con\notes", "keeps con for a device"),
    ] {
        for args in [
            &["new", name, "--rules", "2400"][..],
            &["export", campaign, "--output", name],
            &["export", campaign, "--format", "obsidian", "--into", name],
        ] {
            let output = table.binary().current_dir(here).args(args).output().unwrap();
            let error = String::from_utf8(output.stderr).unwrap();
            assert!(!output.status.success() && error.contains(cause), "{args:?}: {error}");
        }
    }
    assert_eq!(fs::read_dir(here).unwrap().count(), 1);
}
