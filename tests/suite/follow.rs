//! Following a folder, whatever is done to it.

#[cfg(unix)] // It needs a pseudo-terminal.
mod screens;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use stakes::{campaign::store::Folder, cli::runtime::follow::Follower};
use tempfile::TempDir;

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
    insist(|| fs::rename(folder.join("players.tmp"), folder.join("players.ron")));
}

/// Windows refuses to move or remove what the follower happens to be reading.
fn insist(step: impl Fn() -> io::Result<()>) {
    for _ in 0..1000 {
        if step().is_ok() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    step().unwrap();
}

#[test]
fn a_folder_is_followed_as_it_appears_and_is_replaced() {
    let scratch = TempDir::new().unwrap();
    let (folder, other) = (scratch.path().join("a/b/campaign"), scratch.path().join("other"));
    let reports = Reports::of(&folder);
    reports.reach(None);
    publish(&folder, "first");
    reports.reach(Some("first"));

    publish(&other, "swapped in");
    insist(|| fs::rename(&folder, scratch.path().join("old")));
    fs::rename(&other, &folder).unwrap();
    reports.reach(Some("swapped in"));
    publish(&folder, "changed there");
    reports.reach(Some("changed there"));
}

#[test]
#[cfg_attr(
    all(windows, target_env = "gnu"),
    ignore = "Wine, unlike Windows, keeps a deleted folder for as long as it is watched"
)]
fn a_folder_is_followed_as_it_vanishes_and_returns() {
    let scratch = TempDir::new().unwrap();
    let folder = scratch.path().join("a/b/campaign");
    publish(&folder, "first");
    let reports = Reports::of(&folder);
    reports.reach(Some("first"));
    insist(|| fs::remove_dir_all(scratch.path().join("a")));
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
