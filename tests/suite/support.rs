//! What every test needs: a campaign in a scratch folder, with the dice and the clock pinned.

use std::{
    cell::Cell,
    env,
    process::{Command, Output, Stdio},
    rc::Rc,
};

use jiff::Timestamp;
use stakes::{
    campaign::{
        history::Actor,
        store::{Folder, PictureFile},
    },
    session::{self, Env, Session},
    table::{Name, Picture, RuleSet},
};
use tempfile::TempDir;

/// 2025-01-01 19:00 UTC.
const START: i64 = 1_735_758_000;

/// Says that a test cannot run without this program, or fails it if `STAKES_TEST_NO_SKIPS` is set.
#[cfg(unix)]
pub fn skip(test: &str, program: &str) {
    use std::io::Write;

    assert!(env::var_os("STAKES_TEST_NO_SKIPS").is_none(), "{program} is not installed: {test}");
    // Not `eprintln!`, which the harness would swallow.
    drop(writeln!(std::io::stderr(), "skipped, as {program} is not installed: {test}"));
}

/// Each is one chart, with "PRIVATE" wherever its format has room for a remark.
pub fn chart(extension: &str) -> String {
    format!("{}/tests/fixtures/pictures/chart.{extension}", env!("CARGO_MANIFEST_DIR"))
}

pub fn picture_of(extension: &str) -> Picture {
    PictureFile::read(chart(extension).as_ref()).unwrap().attachment.picture
}

pub struct Table {
    pub scratch: TempDir,
    pub folder: Folder,
    seconds: Rc<Cell<i64>>,
}

impl Table {
    pub fn empty(rules: RuleSet) -> Self {
        Self::from_script(Name::fixed("Test"), rules, "")
    }

    pub fn sample(rules: RuleSet) -> Self {
        let (title, script) = session::sample(rules);
        Self::from_script(title, rules, script)
    }

    pub fn from_script(title: Name, rules: RuleSet, script: &str) -> Self {
        let table = Self::vacant();
        Session::create(table.folder.clone(), title, rules, script, table.env()).unwrap();
        table
    }

    /// A table whose folder has yet to be made.
    pub fn vacant() -> Self {
        let scratch = TempDir::new().unwrap();
        Self {
            folder: Folder::new(scratch.path().join("campaign")),
            scratch,
            seconds: Rc::new(Cell::new(START)),
        }
    }

    /// A command's environment, on this table's clock.
    pub fn env(&self) -> Env {
        let seconds = self.seconds.clone();
        Env {
            clock: Box::new(move || Timestamp::from_second(seconds.get()).unwrap()),
            ..Env::command(Some(7))
        }
    }

    pub fn open(&self) -> Session {
        Session::open(self.folder.clone(), self.env()).unwrap()
    }

    pub fn wait(&self, seconds: i64) {
        self.seconds.set(self.seconds.get() + seconds);
    }

    /// Opens the campaign and runs commands that must be accepted.
    pub fn run(&self, commands: &[&str]) -> Session {
        let mut session = self.open();
        for command in commands {
            session.run(command, Actor::Gm).unwrap_or_else(|error| panic!("{command}: {error}"));
        }
        session
    }

    /// The real binary, with a data directory of its own.
    pub fn binary(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stakes"));
        command
            .env("STAKES_HOME", self.scratch.path().join("home"))
            .env("TZ", "UTC")
            .stdin(Stdio::null());
        command.env("STAKES_CONFIG", self.scratch.path().join("config.ron"));
        command
    }

    /// `stakes VERB CAMPAIGN ARGS…` on this table.
    pub fn stakes(&self, verb: &str, args: &[&str]) -> Output {
        self.binary().arg(verb).arg(self.folder.path()).args(args).output().unwrap()
    }
}
