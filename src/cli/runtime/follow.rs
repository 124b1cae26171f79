//! Notices changes in a campaign's folder.
//!
//! Invariant: the watches are renewed before each report, so whoever reads the folder after a
//! report misses nothing, even if the folder or its files were replaced. Reading is never a change.

use std::{
    fs::{self, File, Metadata, Permissions},
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, SystemTime},
};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::campaign::store::Folder;

/// How often to look while there is nothing that this account can watch.
const RETRY: Duration = Duration::from_millis(250);
/// How often to look otherwise, as watches on NFS, FUSE and WSL's drives succeed and stay silent.
const DOUBLE_CHECK: Duration = Duration::from_secs(2);

/// Follows a folder until it is dropped. Setting up and tearing down are slow, and happen on its
/// own thread.
pub struct Follower(Sender<Message>);

#[derive(PartialEq)]
enum Message {
    Touched,
    Stop,
}

impl Follower {
    /// Calls `changed` once the watches are in place, and after every change from then on.
    pub fn start(folder: PathBuf, changed: impl Fn() + Send + 'static) -> Self {
        let (sender, messages) = mpsc::channel();
        let touches = sender.clone();
        thread::spawn(move || {
            let folder = Folder::new(path::absolute(&folder).unwrap_or(folder));
            follow(&folder, Watchers::new(folder.path(), &touches).ok(), &messages, changed);
        });
        Self(sender)
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        drop(self.0.send(Message::Stop));
    }
}

fn follow(
    folder: &Folder,
    mut watchers: Option<Watchers>,
    messages: &Receiver<Message>,
    changed: impl Fn(),
) {
    loop {
        let before = stamps(folder);
        let watched = watchers.as_mut().is_some_and(|watchers| watchers.renew(folder));
        changed();
        let first = loop {
            match messages.recv_timeout(if watched { DOUBLE_CHECK } else { RETRY }) {
                Err(RecvTimeoutError::Timeout) if stamps(folder) == before => {}
                Err(RecvTimeoutError::Timeout) => break Message::Touched,
                message => break message.unwrap_or(Message::Stop),
            }
        };
        if first == Message::Stop || messages.try_iter().any(|message| message == Message::Stop) {
            return;
        }
    }
}

struct Watchers {
    within: RecommendedWatcher,
    /// Sees the folder appear or be replaced. It watches only for files being made, removed or
    /// renamed, or writes to a neighbouring file would keep waking it.
    above: RecommendedWatcher,
}

impl Watchers {
    fn new(folder: &Path, touches: &Sender<Message>) -> notify::Result<Self> {
        let hearing = |kinds| watcher(folder.to_owned(), kinds, touches.clone());
        let names = EventKindMask::CREATE | EventKindMask::REMOVE | EventKindMask::MODIFY_NAME;
        Ok(Self { within: hearing(EventKindMask::CORE)?, above: hearing(names)? })
    }

    /// Watches whatever is at the folder's path now, and says whether that will tell of every
    /// change.
    fn renew(&mut self, folder: &Folder) -> bool {
        let above = || folder.path().ancestors().skip(1).find(|path| path.is_dir());
        let sees_arrival = above()
            .is_some_and(|nearest| aim(&mut self.above, nearest) && above() == Some(nearest));
        // Another account may not watch the folder, but it may watch the one file that it can read.
        let sees_within =
            aim(&mut self.within, folder.path()) || aim(&mut self.within, &folder.players());
        sees_within || (sees_arrival && !folder.path().exists())
    }
}

/// Watches `path` in place of anything else.
fn aim(watcher: &mut RecommendedWatcher, path: &Path) -> bool {
    for old in watcher.watched_paths().unwrap_or_default() {
        drop(watcher.unwatch(&old.path));
    }
    watcher.watch(path, RecursiveMode::NonRecursive).is_ok()
}

fn watcher(
    folder: PathBuf,
    kinds: EventKindMask,
    touches: Sender<Message>,
) -> notify::Result<RecommendedWatcher> {
    // A temporary file matters only once it is renamed, and a save that fails must not wake its own
    // retry. The drafts change at every key, and no screen follows them.
    let drafts = Folder::new(&folder).drafts();
    let matters = move |path: &PathBuf| {
        let is_scratch = path.extension().is_some_and(|it| it == "tmp") || *path == drafts;
        folder.starts_with(path) || (path.starts_with(&folder) && !is_scratch)
    };
    let handler = move |event: notify::Result<notify::Event>| {
        if event.ok().is_none_or(|event| event.need_rescan() || event.paths.iter().any(&matters)) {
            drop(touches.send(Message::Touched));
        }
    };
    RecommendedWatcher::new(handler, notify::Config::default().with_event_kinds(kinds))
}

/// What tells one version of a file from the next without reading it.
#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    permissions: Permissions,
    /// A save replaces the file, which shows here even on a disk that keeps whole seconds.
    #[cfg(unix)]
    inode: u64,
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Self {
        Self {
            modified: file.modified().ok(),
            length: file.len(),
            permissions: file.permissions(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&file),
        }
    }
}

fn stamps(folder: &Folder) -> [Option<Stamp>; 2] {
    // NFS answers from its cache for up to a minute unless a file is opened. The players' screen
    // may open only this one.
    if folder.players().is_file() {
        drop(File::open(folder.players()));
    }
    [folder.players(), folder.working_copy()].map(|path| fs::metadata(path).ok().map(Stamp::from))
}
