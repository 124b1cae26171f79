//! The one write path, which the screen, `do` and `import` all take: lock, catch up, take up any
//! hand edit, apply, append and sync, then bring the derived files up to date.
//!
//! Invariant: what is reported as done is in the journal on disk, or else [`Session::trouble`] says
//! that it is not.

mod aside;
mod authority;
mod commit;
mod creation;
mod derived;
pub(crate) mod game;
mod hand_edits;
mod load;
mod mending;
mod past;
mod pictures;
mod repair;
mod requests;
mod seats;
mod snapshot;
mod spare;
mod views;

use std::{
    cell::{Cell, RefCell},
    fmt,
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use rand::{SeedableRng, rngs::ChaCha12Rng};

pub use aside::Meanwhile;
pub use creation::sample;
pub use repair::{check, restore, take_file};
pub use requests::Done;
pub use snapshot::Snapshot;
pub use views::Archive;

use crate::{
    campaign::{
        history::Entry,
        store::{self, ConflictCopies, Disk, Folder, Journal, Library, Lock, RealDisk},
        view::{Cause, Explanation, PublicCast, because},
    },
    table::{Campaign, Dice, clean},
};

/// One program's hold on a campaign.
pub struct Session {
    folder: Folder,
    env: Env,
    journal: Journal,
    campaign: Campaign,
    head: Arc<Entry>,
    copy: KnownCopy,
    /// No less than the length of `campaign.ron`, were it written now.
    size: Cell<usize>,
    /// Writing `campaign.ron` and `players.ron` has been put off since the last action.
    is_unfinished: bool,
    /// `players.ron` may not be what this program would write, which it has yet to check.
    doubts_players: bool,
    rewriter: Option<derived::Rewriter>,
    players: derived::SharedPlayers,
    /// A derived file could not be written.
    is_behind: bool,
    /// The journal has been taken away, and may come back.
    journal_missing: bool,
    /// Kept between actions only while entries are unsaved, so that nothing ever has to be merged.
    lock: Option<Arc<Lock>>,
    unsaved: Option<store::Error>,
    /// Why `campaign.ron` is being left alone.
    invalid: Option<store::Error>,
    spare: Option<spare::Spare>,
    conflict_copies: ConflictCopies,
    warnings: Vec<String>,
    /// The address of the seats, while the players' screen shows it.
    invitation: Option<String>,
    asks_to_rewind: bool,
    public_cast: RefCell<PublicCast>,
    withheld: Option<requests::Withheld>,
}

/// What this program knows of `campaign.ron`.
#[derive(Default)]
struct KnownCopy {
    /// As this program last wrote it or took it up.
    text: Option<String>,
    /// A file that came without a journal, stamped for the new one. It is written before any entry,
    /// or it would pass for another copy's.
    restamped: Option<String>,
    /// It is in an older format, which it keeps until there is something new to save.
    is_older: bool,
    /// What rewriting the file would lose. If there is anything, a copy of the file is kept.
    losses: Vec<String>,
}

/// Everything that a session takes from the world, so that tests can pin it.
pub struct Env {
    pub dice: Box<dyn Dice>,
    pub clock: Box<dyn Fn() -> Timestamp>,
    pub disk: Arc<dyn Disk>,
    /// A screen plays on through a full disk or a garbled file; a command stops.
    pub plays_on: bool,
    /// An action returns once it is in the journal, and leaves the rest to
    /// [`Session::save_in_background`] or [`Session::finish_saving`].
    pub defers: bool,
    /// How long to wait for another program's lock.
    pub patience: Duration,
    /// Where to keep play that the campaign's own folder will not take, best first.
    pub spare_places: Vec<PathBuf>,
}

#[derive(Debug)]
pub enum Error {
    /// A mistyped command or an illegal move, in one line for its audience. Nothing has changed.
    Refused {
        message: Explanation,
        cause: Option<Cause>,
    },
    Store(store::Error),
}

/// What the screen has to keep a banner up for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveProblem {
    NotSaved(String),
    Invalid(String),
    /// `campaign.ron` does not follow from the journal beside it.
    OtherCopy,
}

impl Env {
    pub fn command(seed: Option<u64>) -> Self {
        Self {
            dice: Box::new(seed.map_or_else(
                || ChaCha12Rng::from_rng(&mut rand::rng()),
                ChaCha12Rng::seed_from_u64,
            )),
            clock: Box::new(Timestamp::now),
            disk: Arc::new(RealDisk),
            plays_on: false,
            defers: false,
            patience: Duration::from_secs(8),
            spare_places: Vec::new(),
        }
    }

    pub fn screen(seed: Option<u64>) -> Self {
        Self {
            plays_on: true,
            defers: true,
            patience: Duration::from_secs(2),
            ..Self::command(seed)
        }
    }

    pub fn with_spares(self) -> Self {
        Self { spare_places: Library::spare_places(), ..self }
    }

    /// Whole seconds, which is all that a log needs.
    fn now(&self) -> Timestamp {
        let now = (self.clock)();
        Timestamp::from_second(now.as_second()).unwrap_or(now)
    }
}

impl Session {
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The number of the newest entry.
    pub fn entry(&self) -> u64 {
        self.head.number
    }

    pub fn now(&self) -> Timestamp {
        self.env.now()
    }

    pub fn trouble(&self) -> Option<SaveProblem> {
        let kept = if self.spare().is_some() { "; play is kept in a spare copy" } else { "" };
        let not_saved = |cause: &str| SaveProblem::NotSaved(format!("{cause}{kept}"));
        let unsaved = self.unsaved.as_ref().map(|cause| not_saved(&cause.brief()));
        let missing = self.journal_missing.then(|| not_saved(Journal::MISSING));
        missing.or(unsaved).or_else(|| match self.invalid.as_ref()? {
            store::Error::Foreign => Some(SaveProblem::OtherCopy),
            cause => Some(SaveProblem::Invalid(cause.brief())),
        })
    }

    /// What to say of a sync tool's conflict copy, for as long as one is there.
    pub fn conflict_copy(&self) -> Option<String> {
        self.conflict_copies.any()
    }

    /// What went wrong without costing anything, since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn new(
        folder: Folder,
        env: Env,
        journal: Journal,
        head: Arc<Entry>,
        campaign: Campaign,
    ) -> Self {
        Self {
            folder,
            env,
            journal,
            campaign,
            head,
            copy: KnownCopy::default(),
            size: Cell::new(usize::MAX),
            is_unfinished: false,
            doubts_players: false,
            rewriter: None,
            players: Default::default(),
            is_behind: false,
            journal_missing: false,
            lock: None,
            unsaved: None,
            invalid: None,
            spare: None,
            conflict_copies: ConflictCopies::default(),
            warnings: Vec::new(),
            invitation: None,
            asks_to_rewind: false,
            public_cast: RefCell::default(),
            withheld: None,
        }
    }

    fn warn(&mut self, warning: &str) {
        let warning = clean(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

impl KnownCopy {
    fn of(text: String) -> Self {
        Self { text: Some(text), ..Self::default() }
    }
}

impl Error {
    fn refused(message: impl Into<String>) -> Self {
        because(message).into()
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Store(error)
    }
}

impl From<Explanation> for Error {
    fn from(message: Explanation) -> Self {
        Self::Refused { message, cause: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { message, .. } => message.fmt(f),
            Self::Store(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
