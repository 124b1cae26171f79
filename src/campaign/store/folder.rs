//! One campaign's folder: where its files are, and who may read them.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    Disk, Error, Lock, Result, check_file_names,
    disk::{self, Access},
    format,
};
use crate::table::limits;

const LOCK: &str = ".lock";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    pub const WORKING_COPY: &str = "campaign.ron";
    pub const PLAYERS: &str = "players.ron";
    /// What the names of its files, and of any copy of one, start with.
    pub(super) const STEMS: [&str; 4] = ["campaign", "players", "seats", "drafts"];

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

    /// Whether there is nothing here, but perhaps for what a failed attempt at a campaign left.
    pub(super) fn is_vacant(&self) -> bool {
        let is_leftover =
            |it: fs::DirEntry| it.file_name() == LOCK || it.file_name() == "campaign.tmp";
        !self.0.exists() || fs::read_dir(&self.0).is_ok_and(|all| all.flatten().all(is_leftover))
    }

    /// Puts a campaign here, or fails and leaves none. It never overwrites one.
    pub fn found(
        &self,
        disk: &dyn Disk,
        working_copy: &str,
        journal: impl FnOnce() -> Result<()>,
    ) -> Result<Lock> {
        let lock = self.claim()?;
        // First the file that is a campaign by itself, so that a crash in between leaves one that
        // opens.
        let written =
            disk::replace(disk, &self.working_copy(), working_copy.as_bytes(), Access::Private)
                .and_then(|()| journal())
                .and_then(|()| {
                    disk::sync_folder(disk, &self.0.join("..")).or_else(unless_forbidden)
                });
        if written.is_err() {
            drop((fs::remove_dir_all(self.journal()), fs::remove_file(self.working_copy())));
        }
        written.map(|()| lock)
    }

    fn claim(&self) -> Result<Lock> {
        check_file_names(&self.0).map_err(Error::at(&self.0))?;
        let taken = || Err(Error::Exists(self.0.clone()));
        // If the folder cannot be read, fail: it may hold a campaign.
        let is_taken = || {
            let exists = |path: PathBuf| path.try_exists().map_err(Error::at(&self.0));
            Ok(exists(self.working_copy())? || exists(self.journal())?)
        };
        if is_taken()? {
            return taken();
        }
        if !self.0.is_dir() {
            fs::create_dir_all(&self.0).map_err(Error::at(&self.0))?;
            disk::restrict(&self.0, Access::Passage);
        }
        let lock = self.lock(Duration::from_secs(2))?;
        if is_taken()? { taken() } else { Ok(lock) }
    }

    /// The lock is on a file of its own, as one on a file that gets replaced would protect nothing.
    pub fn lock(&self, patience: Duration) -> Result<Lock> {
        let path = self.0.join(LOCK);
        Lock::take(&path, patience)
            .map_err(Error::at(&path))?
            .ok_or_else(|| Error::Busy(self.0.clone()))
    }

    /// Every failure is [`Error::Invalid`], as a file that cannot be read must not be overwritten.
    pub fn read_working_copy(&self, disk: &dyn Disk) -> Result<String> {
        let path = self.working_copy();
        let invalid = |line, cause| Error::Invalid { path: path.clone(), line, cause };
        let bytes = disk::read_bytes(disk, &path, limits::FILE).map_err(|error| match error {
            Error::Io { cause, .. } if cause.kind() == ErrorKind::NotFound => {
                invalid(None, "the file is missing".into())
            }
            Error::TooLarge { .. } => invalid(None, format::too_large()),
            other => invalid(None, other.brief()),
        })?;
        disk::decode(&bytes).map_err(|_| {
            let line =
                bytes.split(|&byte| byte == b'\n').position(|line| str::from_utf8(line).is_err());
            invalid(line.map(|index| index + 1), "this is not UTF-8 text".into())
        })
    }

    /// The same, but `None` if the file still holds what is `known`, which is quick to see.
    pub fn reread_working_copy(
        &self,
        disk: &dyn Disk,
        known: Option<&str>,
    ) -> Result<Option<String>> {
        if known.is_some_and(|known| disk::holds(disk, &self.working_copy(), known.as_bytes())) {
            return Ok(None);
        }
        self.read_working_copy(disk).map(|text| Some(text).filter(|it| Some(&**it) != known))
    }

    /// Replaces `campaign.ron`, unless an editor, which takes no lock, has changed it from `known`
    /// meanwhile.
    pub fn update_working_copy(&self, disk: &dyn Disk, known: &str, text: &str) -> Result<()> {
        disk::replace_after(disk, &self.working_copy(), text.as_bytes(), Access::Private, || {
            let is_known = matches!(self.reread_working_copy(disk, Some(known)), Ok(None));
            if is_known { Ok(()) } else { Err(io::Error::other("it has just been edited")) }
        })
    }

    /// Replaces a damaged `campaign.ron`, and says where that is kept, if there was one.
    pub fn rebuild_working_copy(&self, disk: &dyn Disk, text: &str) -> Result<Option<PathBuf>> {
        let (path, mut kept) = (self.working_copy(), None);
        disk::replace_after(disk, &path, text.as_bytes(), Access::Private, || {
            kept = set_aside(disk, &path)?.or(kept.take());
            Ok(())
        })?;
        Ok(kept)
    }

    /// Keeps the text of a hand edit that `campaign.ron` is about to lose part of, and says where.
    pub fn keep_edit(&self, disk: &dyn Disk, text: &str) -> Result<PathBuf> {
        let path = free_name(&self.working_copy(), "edited").map_err(Error::at(&self.0))?;
        disk::replace(disk, &path, text.as_bytes(), Access::Private).map(|()| path)
    }

    /// Makes the last replacement of `campaign.ron` survive a power cut.
    pub fn sync(&self, disk: &dyn Disk) -> Result<()> {
        disk::sync_folder(disk, &disk::followed(&self.working_copy()).with_file_name("."))
    }

    /// Copying a folder or checking it out of git loses its permissions, so every writer sets
    /// them.
    pub fn keep_private(&self) {
        let files_in = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        // Damaged copies, editors' backups and a sync tool's conflict copies are as secret.
        let is_ours = |name: &str| {
            name == LOCK
                || name == "campaign.tmp"
                || (name.contains(".ron")
                    && !name.starts_with("players")
                    && Self::STEMS.iter().any(|stem| name.starts_with(stem)))
        };
        let mut private: Vec<_> =
            files_in(&self.0).filter(|it| it.file_name().to_str().is_some_and(is_ours)).collect();
        if disk::restrict(&self.journal(), Access::PrivateFolder) {
            private.extend(files_in(&self.journal()));
        }
        disk::restrict(&self.pictures(), Access::PrivateFolder);
        for file in private {
            disk::restrict(&file.path(), Access::Private);
        }
        disk::restrict(&self.players(), Access::Public);
    }
}

/// A folder may be writable inside one that cannot be opened.
fn unless_forbidden(error: Error) -> Result<()> {
    match error {
        Error::Io { cause, .. } if cause.kind() == ErrorKind::PermissionDenied => Ok(()),
        other => Err(other),
    }
}

/// Renames a damaged file to `NAME.damaged`.
pub(super) fn set_aside(disk: &dyn Disk, path: &Path) -> io::Result<Option<PathBuf>> {
    let path = &disk::followed(path);
    if !path.try_exists()? {
        return Ok(None);
    }
    let aside = free_name(path, "damaged")?;
    disk.rename(path, &aside)?;
    disk::restrict(&aside, Access::Private);
    Ok(Some(aside))
}

/// The first of `NAME.suffix`, `NAME.suffix-2`… that is not taken.
fn free_name(path: &Path, suffix: &str) -> io::Result<PathBuf> {
    let (mut free, mut copies) = (path.with_added_extension(suffix), 1);
    while free.try_exists()? {
        copies += 1;
        free = path.with_added_extension(format!("{suffix}-{copies}"));
    }
    Ok(free)
}
