//! The file of words that have been typed and not yet saved, and the one that an editor is given.
//!
//! Invariant: only their owner can read either. Neither is synced, as a key must not wait for that.
//! Replacing a file waits for the disk too, so each change to the drafts is a line added to theirs,
//! and the last whole line stands.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

use super::{Error, Folder, RealDisk, Result, disk, format};
use crate::table::limits;

/// Bytes at which the file of drafts is started again.
const LONGEST: u64 = 256 << 10;

impl Folder {
    pub fn drafts(&self) -> PathBuf {
        self.path().join("drafts.ron")
    }

    /// What the GM's own editor has open. It is there afterwards only if this program has died.
    pub fn editing(&self) -> PathBuf {
        self.path().join("editing.md")
    }

    /// A file that cannot be read is moved aside, so that new drafts do not replace it.
    pub fn read_drafts<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let path = self.drafts();
        if !path.try_exists().map_err(Error::at(&path))? {
            return Ok(T::default());
        }
        let bytes = disk::read_bytes(&RealDisk, &path, limits::FILE).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        text.lines().rev().find_map(|line| format::parse(line).ok()).ok_or_else(|| {
            drop(fs::rename(&path, path.with_added_extension("damaged")));
            Error::other(&path, "it could not be read, and is kept as drafts.ron.damaged")
        })
    }

    /// With `None` the file is removed.
    pub fn write_drafts(&self, drafts: Option<&impl Serialize>) -> Result<()> {
        let path = self.drafts();
        match drafts {
            Some(drafts) => add_line(&path, &format::one_line(drafts)),
            None if path.exists() => {
                disk::patiently(|| fs::remove_file(&path)).map_err(Error::at(&path))
            }
            None => Ok(()),
        }
    }

    pub fn write_editing(&self, text: &str) -> Result<()> {
        write_private(&self.editing(), &format!("{text}\n"))
    }
}

fn add_line(path: &Path, line: &str) -> Result<()> {
    if !fs::symlink_metadata(path).is_ok_and(|it| it.is_file() && it.len() < LONGEST) {
        return write_private(path, line);
    }
    // The break comes first, to end a line that a full disk has cut short.
    let file = disk::patiently(|| File::options().append(true).open(path));
    file.and_then(|mut file| file.write_all(format!("\n{line}").as_bytes()))
        .map_err(Error::at(path))
}

fn write_private(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let mut file = NamedTempFile::with_suffix_in(".tmp", path.parent().unwrap_or(path))?;
        file.write_all(text.as_bytes())?;
        Ok(file.persist(path).map(drop)?)
    };
    disk::patiently(write).map_err(Error::at(path))
}
