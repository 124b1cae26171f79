//! The campaigns that are measured. The long ones are played once through the real session, and
//! kept.
//!
//! Invariant: a benchmark gets a copy, so every run starts from the same entries.

use std::{
    cell::Cell,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use stakes::{
    campaign::{
        history::{Actor, SITTING_GAP},
        store::{self, Disk, Folder, Journal, RealDisk},
        view::Audience,
    },
    command::{self, Request, script_lines},
    session::{self, Env, Session},
    table::{Action, Name, RuleSet},
};
use tempfile::TempDir;

use crate::{pty::Pty, timing::printing};

/// On the disk that builds the project, as the system's temporary folder may be in memory, where a
/// sync is free.
const WORKSPACE: &str = env!("CARGO_TARGET_TMPDIR");
const SCENE: &str = include_str!("scene.txt");
/// The long campaigns begin with these, and nothing that follows is in the way of reverting one.
const OPENING: &str = "note An early note
    pp wen: +1
    about greaves: He limps.
    complication teo: Old Wound
    tick storm
    set hard, d8 = 5 4
    raise wen: mental, fix = 8 5
    settle";
/// What each is, and the command that reverts it.
pub const EARLY: [(&str, &str); 6] = [
    ("a note", "revert 2"),
    ("a point", "revert 3"),
    ("a character's notes", "revert 4"),
    ("a complication", "revert 5"),
    ("a tick", "revert 6"),
    ("a roll", "revert roll 8"),
];
const ENTRIES_IN_A_SITTING: i64 = 400;
const CHARACTERS: usize = 200;

/// How far the sample has been played.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    Hundred = 100,
    TenThousand = 10_000,
    HundredThousand = 100_000,
    /// With 200 characters, who have been there for longer than play keeps in memory.
    Crowded = 101_000,
}

/// A data directory that is removed when dropped.
pub struct Library(TempDir);

pub struct Campaign {
    pub folder: Folder,
    home: PathBuf,
    title: String,
}

impl Library {
    pub fn new() -> Result<Self> {
        fs::create_dir_all(WORKSPACE)?;
        Ok(Self(TempDir::new_in(WORKSPACE)?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The Firefly sample, as `stakes new` makes it.
    pub fn sample(&self) -> Result<Campaign> {
        self.after(&session::sample(RuleSet::Firefly).0, RuleSet::Firefly, &[])
    }

    pub fn empty(&self) -> Result<Campaign> {
        let (home, title) = (self.path().to_owned(), "Empty".to_owned());
        let campaign = Campaign { folder: Folder::new(home.join("empty")), home, title };
        printing(campaign.command("new").args(["--rules", "firefly"]), "Made").map(|_| campaign)
    }

    /// A game's sample after these steps. The commands of one step make one action, which is
    /// quicker.
    pub fn after(&self, title: &str, rules: RuleSet, steps: &[Vec<String>]) -> Result<Campaign> {
        let (name, script) = (Name::new(title)?, session::sample(rules).1);
        let folder = store::Library::new(self.path().to_owned()).place(&name)?;
        let env = Env { defers: true, ..Env::command(Some(1)) };
        let mut session = Session::create(folder.clone(), name, rules, script, env)?;
        for commands in steps {
            let view = session.view(Audience::Gm);
            let action = |line: &String| match command::parse(line, &view) {
                Ok(Request::Act(action)) => Ok(*action),
                _ => bail!("this is no action: {line:.60}"),
            };
            let all = Action::All(commands.iter().map(action).collect::<Result<_>>()?);
            session.submit(Request::Act(Box::new(all)), Actor::Gm)?;
        }
        session.finish_saving();
        Ok(Campaign { folder, home: self.path().to_owned(), title: title.to_owned() })
    }

    pub fn played(&self, length: Length) -> Result<Campaign> {
        let title = format!("{length:?}");
        let folder = Folder::new(self.path().join(&title));
        copy(&kept()?.join(&title), folder.path())?;
        Ok(Campaign { folder, home: self.path().to_owned(), title })
    }
}

impl Campaign {
    /// `stakes VERB TITLE`, with none of the user's own preferences.
    pub fn command(&self, verb: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stakes"));
        command.env("STAKES_HOME", &self.home).env("STAKES_CONFIG", self.home.join("config.ron"));
        command.args([verb, &self.title, "--seed", "1"]);
        command
    }

    /// How many entries the journal on disk holds.
    pub fn entries(&self) -> Result<u64> {
        let journal = Journal::open(&self.folder, Arc::new(RealDisk))?;
        Ok(journal.head().context("the journal is empty")?.number)
    }

    /// Does `play`, and checks that it has saved this many entries.
    pub fn saving<T>(&self, entries: usize, play: impl FnOnce() -> Result<T>) -> Result<T> {
        let (before, result) = (self.entries()?, play()?);
        let saved = self.entries()? - before;
        ensure!(saved == entries as u64, "{saved} entries were saved, and not {entries}");
        Ok(result)
    }

    /// The GM's screen at its first frame, which ends with one of these keys.
    pub fn open(&self) -> Result<Pty> {
        Pty::open(&self.command("play"), |screen| {
            screen.contains("? help") || screen.contains("Esc back")
        })
    }

    /// The GM's screen, past any reminder of the last sitting.
    pub fn play(&self) -> Result<Pty> {
        let mut pty = self.open()?;
        if pty.screen().contains("Previously") {
            pty.answer("\x1b", |screen| {
                !screen.contains("Previously") && screen.contains("? help")
            })?;
        }
        // An open roll has the cursor, which the benchmarks want on a character.
        if pty.screen().contains("↑↓ choose") {
            pty.answer("1", |screen| !screen.contains("↑↓ choose"))?;
        }
        Ok(pty)
    }

    pub fn watch(&self) -> Result<Pty> {
        Pty::open(&self.command("watch"), |screen| screen.contains("Marit"))
    }
}

/// The folder that holds a campaign of each length.
fn kept() -> Result<PathBuf> {
    let ((title, sample), mut recipe) = (session::sample(RuleSet::Firefly), DefaultHasher::new());
    (store::FORMAT, sample, OPENING, SCENE).hash(&mut recipe);
    let kept = Path::new(WORKSPACE).join(format!("campaigns-{:x}", recipe.finish()));
    if kept.exists() {
        return Ok(kept);
    }
    eprintln!(
        "Playing the long campaigns, which takes a few minutes and is kept in {}",
        kept.display()
    );
    let (making, finished) = (TempDir::new_in(WORKSPACE)?, TempDir::new_in(WORKSPACE)?);
    let env =
        Env { clock: weekly_clock(), disk: Arc::new(Hasty), defers: true, ..Env::command(Some(1)) };
    let mut session =
        Session::create(Folder::new(making.path()), title, RuleSet::Firefly, sample, env)?;
    let scene: Vec<_> = script_lines(SCENE).collect();
    let mut scenes = script_lines(OPENING).chain(scene.into_iter().cycle());
    for length in [Length::Hundred, Length::TenThousand, Length::HundredThousand, Length::Crowded] {
        while session.entry() < length as u64 {
            let cast = session.campaign().characters.iter().count();
            let line = match length {
                Length::Crowded if cast < CHARACTERS => format!("copy greaves: Clerk {cast}"),
                _ => scenes.next().context("the scene is empty")?.to_owned(),
            };
            session.run(&line, Actor::Gm).context(line)?;
        }
        session.finish_saving();
        copy(making.path(), &finished.path().join(format!("{length:?}")))?;
    }
    fs::rename(finished.keep(), &kept)?;
    Ok(kept)
}

/// Sittings of a few hours, all long past, so that opening includes the reminder of the last one.
fn weekly_clock() -> Box<dyn Fn() -> Timestamp> {
    // The session reads the clock twice for each command.
    let (readings, in_a_sitting) = (Cell::new(0), 2 * ENTRIES_IN_A_SITTING);
    Box::new(move || {
        let reading = readings.replace(readings.get() + 1);
        let (week, moment) =
            (reading / in_a_sitting, reading % in_a_sitting * SITTING_GAP / in_a_sitting);
        Timestamp::from_second(1_500_000_000 + week * 7 * 24 * 3600 + moment)
            .expect("a recent year")
    })
}

/// Synced, so that writing it out cannot slow the syncs that are measured.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        fs::copy(from, to)?;
        return File::options().append(true).open(to)?.sync_all();
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|it| copy(&it.path(), &to.join(it.file_name()))))
}

/// Never waits for the disk.
struct Hasty;

impl Disk for Hasty {
    fn sync(&self, _: &File) -> io::Result<()> {
        Ok(())
    }

    /// ext4 writes a file out when it is renamed over another.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        drop(fs::remove_file(to));
        fs::rename(from, to)
    }
}
