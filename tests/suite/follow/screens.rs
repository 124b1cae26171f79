//! The players' screen following a folder, in a process of its own.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use stakes::table::RuleSet;

use super::publish;
use crate::{pty::Pty, support::Table};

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
