//! Following a folder, whatever is done to it.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use stakes::{campaign::store::Folder, cli::runtime::follow::Follower, table::RuleSet};
use tempfile::TempDir;

use crate::{pty::Pty, support::Table};

/// What the players' file held at each report.
struct Reports(
    Receiver<Option<String>>,
    #[expect(dead_code, reason = "follows until dropped")] Follower,
);

impl Reports {
    fn of(folder: &Path) -> Self {
        let ((sender, reports), file) = (mpsc::channel(), folder.join("players.ron"));
        Self(
            reports,
            Follower::start(PathBuf::from(folder), move || {
                drop(sender.send(fs::read_to_string(&file).ok()))
            }),
        )
    }

    #[track_caller]
    fn reach(&self, wanted: Option<&str>) {
        while self.0.recv_timeout(Duration::from_secs(30)).expect("no report came").as_deref()
            != wanted
        {}
    }
}

fn publish(folder: &Path, text: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("players.tmp"), text).unwrap();
    fs::rename(folder.join("players.tmp"), folder.join("players.ron")).unwrap();
}

#[test]
fn a_folder_is_followed_as_it_appears_is_replaced_and_vanishes() {
    let scratch = TempDir::new().unwrap();
    let (folder, other) = (scratch.path().join("a/b/campaign"), scratch.path().join("other"));
    let reports = Reports::of(&folder);
    reports.reach(None);
    publish(&folder, "first");
    reports.reach(Some("first"));

    publish(&other, "swapped in");
    fs::rename(&folder, scratch.path().join("old")).unwrap();
    fs::rename(&other, &folder).unwrap();
    reports.reach(Some("swapped in"));
    publish(&folder, "changed there");
    reports.reach(Some("changed there"));

    fs::remove_dir_all(scratch.path().join("a")).unwrap();
    reports.reach(None);
    publish(&folder, "back");
    reports.reach(Some("back"));
}

#[test]
fn reading_a_temporary_file_a_draft_and_a_neighbour_are_not_changes() {
    let scratch = TempDir::new().unwrap();
    let folder = scratch.path().join("campaign");
    publish(&folder, "first");
    let reports = Reports::of(&folder);
    reports.reach(Some("first"));
    fs::read(folder.join("players.ron")).unwrap();
    fs::write(folder.join("campaign.tmp"), "half a save").unwrap();
    Folder::new(&folder).write_drafts(Some(&"half a word")).unwrap();
    fs::write(scratch.path().join("neighbour"), "").unwrap();
    assert!(reports.0.recv_timeout(Duration::from_millis(100)).is_err());
}

/// A write through a link in another folder reaches no watch on this one, just as on a network
/// disk.
#[test]
fn a_change_that_no_watch_hears_of_is_noticed() {
    let scratch = TempDir::new().unwrap();
    let (folder, elsewhere) = (scratch.path().join("campaign"), scratch.path().join("elsewhere"));
    publish(&folder, "playing");
    fs::write(folder.join("campaign.ron"), "").unwrap();
    fs::create_dir(&elsewhere).unwrap();
    for name in ["players.ron", "campaign.ron"] {
        fs::hard_link(folder.join(name), elsewhere.join(name)).unwrap();
    }
    let reports = Reports::of(&folder);
    reports.reach(Some("playing"));
    fs::write(elsewhere.join("campaign.ron"), "a secret").unwrap();
    reports.reach(Some("playing"));
    fs::write(elsewhere.join("players.ron"), "paused").unwrap();
    reports.reach(Some("paused"));
}

/// Permissions do not bind root, which lends the test to `nobody`; anyone else shuts themselves out
/// of the folder.
#[test]
fn an_account_that_cannot_list_the_folder_follows_it() {
    let table = Table::sample(RuleSet::Xx24);
    let allow =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let text_after = |command| {
        table.run(&[command]);
        fs::read_to_string(table.folder.players()).unwrap()
    };
    let versions =
        ["note One", "note Two", "note Three"].map(|command| (&command[5..], text_after(command)));
    let folder = table.scratch.path().join("shut");
    publish(&folder, "");
    allow(&folder, 0o311);
    allow(table.scratch.path(), 0o711);

    let mut pty =
        Pty::spawn(unprivileged(&table).arg("watch").arg(folder.join("players.ron")), 80, 24);
    for (note, text) in &versions {
        publish(&folder, text);
        allow(&folder.join("players.ron"), 0o644);
        pty.wait_for(&format!("› {note}"));
    }
    fs::remove_file(folder.join("players.ron")).unwrap();
    pty.wait_for("Waiting for the GM");
    publish(&folder, &versions[0].1);
    allow(&folder.join("players.ron"), 0o644);
    pty.wait_for("› One");
    allow(&folder, 0o700);
}

#[test]
fn the_players_keys_change_nothing_and_a_pause_covers_the_sheet_they_are_reading() {
    let table = Table::sample(RuleSet::Firefly);
    let saved =
        || [table.folder.players(), table.folder.working_copy()].map(|it| fs::read(it).unwrap());
    let before = saved();
    let mut pty = Pty::spawn(table.binary().arg("watch").arg(table.folder.players()), 80, 24);
    pty.wait_for("←→ sheets");
    pty.send("ugr\x1b[C");
    pty.wait_for("Attributes");
    assert_eq!(saved(), before);
    table.run(&["pause"]);
    pty.wait_until("only the pause", |screen| {
        screen.contents().contains("Paused") && !screen.contents().contains("Attributes")
    });
}

fn unprivileged(table: &Table) -> Command {
    let stakes = table.binary();
    if !rustix::process::geteuid().is_root() {
        return stakes;
    }
    // The build folder may be closed to other accounts.
    let copy = table.scratch.path().join("stakes");
    assert!(Command::new("cp").arg(stakes.get_program()).arg(&copy).status().unwrap().success());
    let mut command = Command::new("setpriv");
    command.args(["--reuid=65534", "--regid=65534", "--clear-groups"]).arg(copy);
    command.envs(stakes.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command
}
