//! One campaign's folder: where its files are, who may read them, and the lock that writers take.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    Disk, Error, Result,
    disk::{self, Access},
    format,
};
use crate::{rules::limits, view::Public};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

/// The right to write to a campaign, until this is dropped or the process ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Folder {
    pub const WORKING_COPY: &str = "campaign.ron";
    pub const PLAYERS: &str = "players.ron";

    /// The folder at `path`, or the one that holds `path` if that is one of a campaign's two files.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let mut path = path.into();
        if (path.ends_with(Self::WORKING_COPY) || path.ends_with(Self::PLAYERS)) && !path.is_dir() {
            path.pop();
        }
        Self(if path.as_os_str().is_empty() { ".".into() } else { path })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn working_copy(&self) -> PathBuf {
        self.0.join(Self::WORKING_COPY)
    }

    pub fn journal(&self) -> PathBuf {
        self.0.join("journal")
    }

    pub fn players(&self) -> PathBuf {
        self.0.join(Self::PLAYERS)
    }

    pub fn holds_campaign(&self) -> bool {
        self.working_copy().exists() || self.journal().is_dir()
    }

    /// Makes the folder, and locks it for a campaign that is about to be put there.
    pub fn claim(&self) -> Result<Lock> {
        let taken = || Err(Error::Exists(self.0.clone()));
        if self.holds_campaign() {
            return taken();
        }
        if !self.0.is_dir() {
            fs::create_dir_all(&self.0)
                .and_then(|()| disk::restrict(&self.0, Access::Passage))
                .map_err(Error::at(&self.0))?;
        }
        let lock = self.lock(Duration::from_secs(2))?;
        if self.holds_campaign() { taken() } else { Ok(lock) }
    }

    /// The lock is on a file of its own, as one on a file that gets replaced would protect nothing.
    pub fn lock(&self, patience: Duration) -> Result<Lock> {
        let path = self.0.join(".lock");
        // On a read-only disk the file can still be locked, if it is there.
        let file =
            disk::private().write(true).create(true).open(&path).or_else(|cause| File::open(&path).map_err(|_| cause));
        let file = file.map_err(Error::at(&path))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::Error(cause)) => return Err(Error::at(&path)(cause)),
                Err(TryLockError::WouldBlock) if start.elapsed() >= patience => {
                    return Err(Error::Busy(self.0.clone()));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    pub fn read_working_copy(&self) -> Result<String> {
        let invalid = |cause: &str| Error::Invalid { path: self.working_copy(), line: None, cause: cause.to_owned() };
        disk::read_text(&self.working_copy(), limits::FILE).map_err(|error| match error {
            Error::Io { cause, .. } if cause.kind() == ErrorKind::NotFound => invalid("the file is missing"),
            Error::Io { cause, .. } if cause.kind() == ErrorKind::InvalidData => invalid("the file is not UTF-8 text"),
            Error::TooLarge { most, .. } => invalid(&format!("the file is past the limit of {} MB", most >> 20)),
            other => other,
        })
    }

    pub fn write_working_copy(&self, disk: &dyn Disk, text: &str) -> Result<()> {
        disk::replace(disk, &self.working_copy(), text.as_bytes(), Access::Private)
    }

    /// Moves `campaign.ron` out of the way, if there is one, and says where to.
    pub fn set_working_copy_aside(&self, disk: &dyn Disk) -> Result<Option<PathBuf>> {
        set_aside(disk, &self.working_copy())
    }

    /// Fails closed: a players' file that cannot be brought up to date is removed, or failing that emptied.
    pub fn write_players(&self, disk: &dyn Disk, view: &Public) -> Result<()> {
        let path = self.players();
        disk::replace(disk, &path, format::one_line(view).as_bytes(), Access::Public).inspect_err(|_| {
            let emptied = |_| File::options().write(true).open(&path).and_then(|file| disk.truncate(&file, 0));
            drop(disk.remove(&path).or_else(emptied));
        })
    }

    pub fn players_are_shown(&self, view: &Public) -> bool {
        fs::read(self.players()).is_ok_and(|bytes| bytes == format::one_line(view).as_bytes())
    }

    /// Copying a folder or checking it out of git loses its permissions, so they are set at every open.
    pub fn keep_private(&self) {
        let wanted = [
            (self.working_copy(), Access::Private),
            (self.journal(), Access::PrivateFolder),
            (self.0.join(".lock"), Access::Private),
            (self.players(), Access::Public),
        ];
        // On someone else's or a read-only disk this fails, and reading should work all the same.
        wanted.iter().for_each(|(path, access)| drop(disk::restrict(path, *access)));
    }
}

/// The players' view from its file, which is the only one that this opens.
pub fn read_players(path: &Path) -> Result<Public> {
    let text = disk::read_text(path, limits::FILE)?;
    format::parse(&text).map_err(|error| Error::Io { path: path.to_owned(), cause: std::io::Error::other(error.code) })
}

/// Renames a damaged file to the first free name of the form `NAME.damaged`, `NAME.damaged-2`…
pub(super) fn set_aside(disk: &dyn Disk, path: &Path) -> Result<Option<PathBuf>> {
    if !path.exists() {
        return Ok(None);
    }
    let mut aside = path.with_added_extension("damaged");
    let mut copies = 1;
    while aside.exists() {
        copies += 1;
        aside = path.with_added_extension(format!("damaged-{copies}"));
    }
    disk.rename(path, &aside).and_then(|()| disk::restrict(&aside, Access::Private)).map_err(Error::at(path))?;
    Ok(Some(aside))
}
