//! `stakes table` against real tmux, on sockets in a scratch folder.

use std::{fs, mem, path::PathBuf, process::Command};

use rustix::process::{Pid, Signal, kill_process};
use stakes::{campaign::store::Folder, table::RuleSet};
use tempfile::TempDir;

use crate::{
    pty::{Pty, eventually},
    support::{self, Table},
};

const SCENE: &str = "The Weighhouse at Brine Flats";

/// A table whose tmux servers end with the test.
struct Room {
    table: Table,
    sockets: TempDir,
}

impl Room {
    fn new(test: &str) -> Option<Self> {
        if Command::new("tmux").arg("-V").output().is_err() {
            support::skip(test, "tmux");
            return None;
        }
        Some(Self { table: Table::sample(RuleSet::Firefly), sockets: TempDir::new().unwrap() })
    }

    fn command(&self, program: impl Into<PathBuf>) -> Command {
        let (stakes, mut command) = (self.table.binary(), Command::new(program.into()));
        command.envs(stakes.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.env("TMUX_TMPDIR", self.sockets.path()).env_remove("TMUX").env("LC_ALL", "C.UTF-8");
        command.env("HOME", self.table.scratch.path()).current_dir(self.table.scratch.path());
        command
    }

    fn stakes_table(&self, args: &[&str]) -> Command {
        let mut command = self.command(self.table.binary().get_program());
        command.arg("table").arg(self.table.folder.path()).args(args);
        command
    }

    /// Starts the table, and gives the attach command that it printed.
    fn start(&self) -> Vec<String> {
        let printed = succeed(&mut self.stakes_table(&[]));
        let command = printed.lines().find(|line| line.trim().starts_with("tmux ")).unwrap();
        command.split_whitespace().map(str::to_owned).collect()
    }

    fn client(&self, attach: &[String], columns: u16, rows: u16) -> Pty {
        let mut pty = Pty::spawn(self.command(&attach[0]).args(&attach[1..]), columns, rows);
        pty.wait_for(SCENE);
        pty
    }

    fn ask(&self, attach: &[String], args: &[&str]) -> String {
        succeed(self.command("tmux").args(&attach[1..3]).args(args)).trim().to_owned()
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let folders = fs::read_dir(self.sockets.path()).into_iter().flatten().flatten();
        for socket in
            folders.flat_map(|folder| fs::read_dir(folder.path()).into_iter().flatten().flatten())
        {
            drop(self.command("tmux").arg("-S").arg(socket.path()).arg("kill-server").output());
        }
    }
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_gm_acts_in_one_pane_and_the_players_pane_shows_it() {
    let Some(room) = Room::new("the players' pane follows the GM's") else { return };
    let gm = |args: &[&str]| {
        let mut tmux = room.command("tmux");
        tmux.env("STAKES", room.table.binary().get_program()).args(["-L", "gm", "-f", "/dev/null"]);
        succeed(tmux.args(args))
    };
    let type_in = |line| gm(&["send-keys", line, "Enter"]);
    gm(&["new-session", "-d", "sh", "-i"]);
    type_in(r#""$STAKES" table ./campaign"#);
    assert!(eventually(|| gm(&["capture-pane", "-p"]).contains("attach -r")));

    let mut players = room.client(&room.start(), 100, 30);
    type_in(r#""$STAKES" play ./campaign"#);
    assert!(eventually(|| gm(&["capture-pane", "-p"]).contains("Deputy Lark")));
    gm(&["send-keys", "n", "Tab"]);
    type_in("A trapdoor");
    type_in(":set lark: crack shot, d6 = 7 4");
    players.wait_for("The Watcher on the Gantry sets 11");
    let seen = players.screen().contents();
    assert!(
        ["trapdoor", "Lark", "Crack Shot"].iter().all(|secret| !seen.contains(secret)),
        "{seen}"
    );
}

#[test]
fn no_key_and_no_crash_reaches_a_shell() {
    let Some(room) = Room::new("the table's server is locked down") else { return };
    let own_config = "bind -n c new-window\nset -g status on\nnew-session -d -s mine\n";
    fs::write(room.table.scratch.path().join(".tmux.conf"), own_config).unwrap();
    let attach = room.start();
    let panes = || {
        room.ask(
            &attach,
            &["list-panes", "-a", "-F", "#{pane_pid} #{pane_dead} #{pane_in_mode} #{status}"],
        )
    };
    let before = panes();
    let (pid, state) = before.split_once(' ').unwrap();
    assert_eq!(state, "0 0 off");
    let keys = room.command("tmux").args(&attach[1..3]).arg("list-keys").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&keys.stdout), "");

    let mut writable = room.client(&attach[..attach.len() - 1], 80, 24);
    writable.send("q\x03\x1a\x1cc\x02c\x02:\x02[\x02d");
    // tmux reads a client's keys no later than the resize that follows them.
    writable.resize(70, 20);
    assert!(eventually(|| room.ask(&attach, &["display", "-p", "#{window_width}"]) == "70"));
    room.table.run(&["note After the keys"]);
    writable.wait_for("After the keys");
    assert_eq!(panes(), before);

    kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    assert!(eventually(|| panes() == format!("{pid} 1 0 off")));
    room.start();
    room.table.run(&["note After the crash"]);
    writable.wait_for("After the crash");
}

#[test]
fn a_key_pauses_only_where_the_gm_allows_it_and_no_other_does_anything() {
    let Some(room) = Room::new("the pause key") else { return };
    let attach = room.start();
    let entry = room.table.open().entry();
    let mut writable = room.client(&attach[..attach.len() - 1], 80, 24);
    writable.send("p");
    writable.resize(70, 20);
    assert!(eventually(|| room.ask(&attach, &["display", "-p", "#{window_width}"]) == "70"));

    assert!(succeed(&mut room.stakes_table(&["--pause-key"])).contains("Only p"));
    let mut players = room.client(&room.start(), 80, 24);
    players.wait_for("p pauses");
    assert_eq!(room.table.open().entry(), entry);
    players.send("q\x03\x1a\x1c\t\x02c\x02:u\rpp");
    players.wait_for("Take all the time");
    let session = room.table.run(&["resume"]);
    players.wait_for(SCENE);
    assert_eq!(session.entry(), entry + 2);
    assert_eq!(room.ask(&attach, &["list-panes", "-a", "-F", "#{pane_dead}#{pane_in_mode}"]), "00");
}

#[test]
fn one_server_is_reused_fits_its_smallest_client_and_stops() {
    let Some(room) = Room::new("starting, attaching and stopping") else { return };
    let attach = room.start();
    let mut small = room.client(&attach, 60, 20);
    let mut large = Pty::spawn(&room.stakes_table(&["--attach"]), 140, 40);
    large.wait_for(SCENE);
    let clients = room.ask(
        &attach,
        &["list-clients", "-F", "#{client_readonly} #{window_width}x#{window_height}"],
    );
    assert_eq!(clients, "1 60x20\n1 60x20");

    assert_eq!(succeed(&mut room.stakes_table(&["--stop"])), "The table is stopped\n");
    assert!(large.wait_for_exit().success());
    small.wait_for_exit();
    assert!(eventually(
        || succeed(&mut room.stakes_table(&["--stop"])) == "The table was not running\n"
    ));
}

#[test]
fn a_client_that_is_not_read_only_sets_the_size_for_all() {
    let Some(room) = Room::new("whose size counts") else { return };
    let attach = room.start();
    let _clients =
        [room.client(&attach, 60, 20), room.client(&attach[..attach.len() - 1], 100, 30)];
    assert_eq!(room.ask(&attach, &["display", "-p", "#{window_width}x#{window_height}"]), "100x30");
}

#[test]
fn a_client_whose_locale_is_not_utf_8_sees_every_character() {
    let Some(room) = Room::new("a plain locale") else { return };
    room.table.run(&["note Привет"]);
    let attach = room.start();
    let mut printed = room.command(&attach[0]);
    printed.args(&attach[1..]);
    for mut client in [printed, room.stakes_table(&["--attach"])] {
        Pty::spawn(client.env("LC_ALL", "C"), 100, 30).wait_for("Привет");
    }
}

/// tmux gives several of these graphemes another width than ratatui does.
#[test]
fn no_script_moves_a_border_or_leaves_a_cell_behind() {
    let Some(room) = Room::new("graphemes of uncertain width") else { return };
    let tmux = |args: &[&str]| {
        succeed(room.command("tmux").args(["-L", "gm", "-f", "/dev/null", "-u"]).args(args))
    };
    let (stakes, campaign) = (room.table.binary(), room.table.folder.path().to_str().unwrap());
    let program = stakes.get_program().to_str().unwrap();
    tmux(&["new-session", "-d", "-x", "140", "-y", "40", program, "watch", campaign]);
    let picture_with = |note: &str| {
        let mut picture = String::new();
        let has_come = eventually(|| {
            let last = mem::replace(&mut picture, tmux(&["capture-pane", "-p"]));
            picture.contains(note) && picture == last
        });
        assert!(has_come, "{picture}");
        picture
    };
    room.table.run(&["note Plain words"]);
    let before = picture_with("Plain words");
    for text in ["किताब क्षत्रिय हिन्दी", "ｶﾞﾝﾀﾞﾑ ﾊﾟｲﾛｯﾄ", "🇯🇵🇧🇷 🇮🇳", "👨‍👩‍👧 ❤️ 👍🏽"]
    {
        room.table.run(&[&format!("note {text} finis")]);
        let picture = picture_with("finis");
        let edges = |picture: &str| picture.matches(['│', '╮', '╯']).count();
        assert_eq!(edges(&picture), edges(&before), "{picture}");
        room.table.run(&["undo"]);
        let is_as_before = eventually(|| tmux(&["capture-pane", "-p"]) == before);
        assert!(is_as_before, "{}", tmux(&["capture-pane", "-p"]));
    }
}

#[test]
fn a_title_or_path_is_never_syntax() {
    let Some(mut room) = Room::new("titles and paths stay text") else { return };
    let nasty = "a; b '$(touch ran)' \"#{pid}\" #(touch ran) `touch ran` \\;";
    room.table.run(&["episode #{pid} $(touch ran);"]);
    let moved = room.table.scratch.path().join(nasty);
    fs::rename(room.table.folder.path(), &moved).unwrap();
    room.table.folder = Folder::new(moved);
    room.client(&room.start(), 100, 30).wait_for("#{pid} $(touch ran);");
    assert!(!room.table.scratch.path().join("ran").exists());
}

#[test]
fn without_tmux_it_says_how_to_get_it_and_how_to_do_without() {
    let table = Table::empty(RuleSet::Firefly);
    let output = table
        .binary()
        .env("PATH", table.scratch.path())
        .arg("table")
        .arg(table.folder.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("install tmux") && said.contains("`stakes watch`"), "{said}");
}
