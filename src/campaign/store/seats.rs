//! The file of the players' seats, and the right to serve them.
//!
//! Invariant: it is apart from the journal, so no undo or rewind brings back a revoked seat. Only
//! its owner can read it.

use std::{path::PathBuf, time::Duration};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Disk, Error, Folder, Lock, Result,
    disk::{self, Access},
    format,
};
use crate::table::limits;

impl Folder {
    pub fn seats(&self) -> PathBuf {
        self.path().join("seats.ron")
    }

    /// Two screens that served one campaign could each bring back what the other had revoked.
    pub fn lock_seats(&self) -> Result<Lock> {
        let path = self.path().join(".seats.lock");
        let lock = Lock::take(&path, Duration::ZERO).map_err(Error::at(&path))?;
        lock.ok_or_else(|| Error::other(self.path(), "another screen has its seats open"))
    }

    /// `None` if there is no such file.
    pub fn read_seats<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let path = self.seats();
        if !path.try_exists().map_err(Error::at(&path))? {
            return Ok(None);
        }
        let seats = format::parse(&disk::read_text(&path, limits::FILE)?).map_err(|error| {
            let line = error.span.start.line;
            let advice = "mend it, or move it away and let the players join again";
            Error::other(&path, format!("line {line}: {}; {advice}", error.code))
        });
        seats.map(Some)
    }

    pub fn write_seats(&self, disk: &dyn Disk, seats: &impl Serialize) -> Result<()> {
        let (path, text) = (self.seats(), format::compact(seats));
        if text.len() as u64 > limits::FILE {
            return Err(Error::TooLarge { path, most: limits::FILE });
        }
        disk::replace(disk, &path, text.as_bytes(), Access::Private)?;
        disk::sync_folder(disk, self.path())
    }
}
