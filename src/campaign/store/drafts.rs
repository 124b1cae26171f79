//! The file of words that have been typed and not yet saved, and the one that an editor is given.
//!
//! Invariant: only their owner can read either. Neither is synced, as a key must not wait for that.

use std::{fs, io::Write, path::PathBuf};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

use super::{Error, Folder, Result, disk, format};
use crate::table::limits;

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
        let text = disk::read_text(&path, limits::FILE).ok();
        text.and_then(|text| format::parse(&text).ok()).ok_or_else(|| {
            drop(fs::rename(&path, path.with_added_extension("damaged")));
            Error::other(&path, "it could not be read, and is kept as drafts.ron.damaged")
        })
    }

    /// With `None` the file is removed.
    pub fn write_drafts(&self, drafts: Option<&impl Serialize>) -> Result<()> {
        let path = self.drafts();
        match drafts {
            Some(drafts) => write_private(&path, &format::compact(drafts)),
            None if path.exists() => fs::remove_file(&path).map_err(Error::at(&path)),
            None => Ok(()),
        }
    }

    pub fn write_editing(&self, text: &str) -> Result<()> {
        write_private(&self.editing(), &format!("{text}\n"))
    }
}

fn write_private(path: &PathBuf, text: &str) -> Result<()> {
    let write = || {
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(text.as_bytes())?;
        Ok(file.persist(path).map(drop)?)
    };
    write().map_err(Error::at(path))
}
