//! Disks that fail, fill up, or let a test in between the steps of a save.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use stakes::campaign::store::Disk;

use super::{Files, files};

/// For building long histories quickly.
pub struct Unsynced;

impl Disk for Unsynced {
    fn sync(&self, _: &File) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Write,
    /// Half of the bytes are written.
    MidWrite,
    /// All but the last byte are.
    LastByte,
    Sync,
    Rename,
    Truncate,
}

/// Calls its function before each step, which fails if the function does.
struct Stepped<F>(F);

pub fn stepped(before: impl Fn(Step) -> io::Result<()> + Send + Sync + 'static) -> Arc<dyn Disk> {
    Arc::new(Stepped(before))
}

impl<F: Fn(Step) -> io::Result<()> + Send + Sync> Disk for Stepped<F> {
    fn write(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        let (half, last) = (bytes.len() / 2, bytes.len() - 1);
        [
            (Step::Write, &bytes[..half]),
            (Step::MidWrite, &bytes[half..last]),
            (Step::LastByte, &bytes[last..]),
        ]
        .into_iter()
        .try_for_each(|(step, part)| self.0(step).and_then(|()| file.write_all(part)))
    }

    fn sync(&self, _: &File) -> io::Result<()> {
        self.0(Step::Sync)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.0(Step::Rename).and_then(|()| fs::rename(from, to))
    }

    fn truncate(&self, file: &File, length: u64) -> io::Result<()> {
        self.0(Step::Truncate).and_then(|()| file.set_len(length))
    }
}

pub const FULL: &str = "the disk is full";

pub fn fail_if(fails: bool) -> io::Result<()> {
    if fails { Err(io::Error::new(ErrorKind::StorageFull, FULL)) } else { Ok(()) }
}

/// Runs `attempt` on a disk that fails its first step, then on one that fails its second, and so
/// on, and returns how many steps there were. The last attempt meets no failure.
pub fn failing_each_step(mut attempt: impl FnMut(Arc<dyn Disk>)) -> usize {
    let mut failing = 0;
    loop {
        let taken = Arc::new(AtomicUsize::new(0));
        let counter = taken.clone();
        attempt(stepped(move |_| fail_if(counter.fetch_add(1, Relaxed) == failing)));
        if taken.load(Relaxed) <= failing {
            return failing;
        }
        failing += 1;
    }
}

/// What a kill would leave in `folder` at each step of `work`, and after it.
pub fn moments(folder: &Path, work: impl FnOnce(Arc<dyn Disk>)) -> Vec<Files> {
    let (seen, path) = (Arc::new(Mutex::new(Vec::new())), PathBuf::from(folder));
    let album = seen.clone();
    work(stepped(move |_| {
        album.lock().unwrap().push(files(&path));
        Ok(())
    }));
    let mut all = seen.lock().unwrap().clone();
    all.push(files(folder));
    all.dedup();
    all
}

/// A disk that cuts every write short while it is full.
#[derive(Clone, Default)]
pub struct Space(Arc<AtomicBool>);

impl Space {
    pub fn disk(&self) -> Arc<dyn Disk> {
        let is_full = self.0.clone();
        stepped(move |step| fail_if(step == Step::MidWrite && is_full.load(Relaxed)))
    }

    pub fn set_full(&self, is_full: bool) {
        self.0.store(is_full, Relaxed);
    }
}

/// A disk on which the journal can be written, and the file of this name cannot be replaced.
pub struct Stuck(pub &'static str);

impl Disk for Stuck {
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fail_if(to.ends_with(self.0)).and_then(|()| fs::rename(from, to))
    }
}
