//! The lock that writers take.
//!
//! Invariant: the system holds it, so it ends with its process and a crash never leaves a campaign
//! locked.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    sync::mpsc,
    thread,
    time::Duration,
};

use super::disk;

/// The right to write to a campaign, until this is dropped.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// `None` if someone else still holds it when `patience` runs out.
    pub(super) fn take(path: &Path, patience: Duration) -> io::Result<Option<Self>> {
        // On a read-only disk the file can still be locked, if it is there.
        let file = disk::private().write(true).create(true).open(path);
        let file = file.or_else(|cause| File::open(path).map_err(|_| cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::Error(cause)) => Err(cause),
            Err(TryLockError::WouldBlock) if patience.is_zero() => Ok(None),
            Err(TryLockError::WouldBlock) => {
                // Polling would miss the short gaps in a long script, so a thread waits in the
                // system's queue. If it gets the lock too late, nobody receives it and it is
                // dropped.
                let (sender, receiver) = mpsc::channel();
                thread::Builder::new()
                    .spawn(move || drop(sender.send(file.lock().map(|()| Self(file)))))?;
                receiver.recv_timeout(patience).ok().transpose()
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the file.
        drop(self.0.unlock());
    }
}
