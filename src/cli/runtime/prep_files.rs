//! Noticing that a file of prep has changed since it was taken in.
//!
//! The files may be anywhere, on a slow disk too, and editors replace them in many ways. So a
//! thread of its own looks at them now and then, and no key waits for it.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use crate::{
    campaign::view::ChangedFile,
    exchange::import,
    table::{Source, clean},
};

const INTERVAL: Duration = Duration::from_secs(2);

/// The digest of each file as it now is, by its path.
type Digests = HashMap<String, String>;

#[derive(Default)]
pub struct PrepFiles {
    /// The channel to the watching thread, and the paths last sent on it. The thread ends when this
    /// is dropped.
    paths: Option<(Sender<Vec<String>>, Vec<String>)>,
    wake: Option<Arc<dyn Fn() + Send + Sync>>,
    digests: Arc<Mutex<Digests>>,
    /// The digests of those whose changes the GM has looked at.
    seen: HashSet<String>,
}

impl PrepFiles {
    /// Nothing is looked at until this is called. `wake` is called when a file has changed.
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake = Some(Arc::new(wake));
    }

    /// The GM has just had this text of a file in front of them.
    pub fn note_read(&mut self, path: &str, text: &str) {
        if let Some(digest) = import::digest_of(text) {
            self.seen.insert(digest.clone());
            self.digests
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(path.to_owned(), digest);
        }
    }

    /// The newest first. From now on it follows these.
    pub fn changed(&mut self, sources: &[Source]) -> Vec<ChangedFile> {
        self.follow(sources.iter().filter_map(|source| source.path.clone()).collect());
        let digests = self.digests.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = sources.iter().rev().filter_map(|source| {
            let path = source.path.clone()?;
            let digest = digests.get(&path).filter(|&digest| *digest != source.digest)?;
            let name = clean(&Path::new(&path).file_name()?.to_string_lossy());
            Some(ChangedFile { name, is_seen: self.seen.contains(digest), path })
        });
        changed.collect()
    }

    fn follow(&mut self, paths: Vec<String>) {
        match (&mut self.paths, self.wake.clone()) {
            (Some((sender, followed)), _) if *followed != paths => {
                followed.clone_from(&paths);
                drop(sender.send(paths));
            }
            (None, Some(wake)) if !paths.is_empty() => {
                let ((sender, receiver), digests) = (mpsc::channel(), self.digests.clone());
                self.paths = Some((sender, paths.clone()));
                thread::spawn(move || look(paths, &receiver, &digests, &*wake));
            }
            _ => {}
        }
    }
}

fn look(
    mut paths: Vec<String>,
    orders: &mpsc::Receiver<Vec<String>>,
    digests: &Mutex<Digests>,
    wake: &dyn Fn(),
) {
    let mut stamps = HashMap::new();
    loop {
        for path in &paths {
            let file = fs::metadata(path).ok().filter(fs::Metadata::is_file);
            let stamp = file.map(|file| (file.modified().ok(), file.len()));
            if stamps.insert(path.clone(), stamp) != Some(stamp) {
                let text = stamp.and_then(|_| import::text_in(path.as_ref()).ok());
                let digest = text.and_then(|text| import::digest_of(&text));
                let mut digests = digests.lock().unwrap_or_else(PoisonError::into_inner);
                digests.remove(path);
                digests.extend(digest.map(|digest| (path.clone(), digest)));
                wake();
            }
        }
        match orders.recv_timeout(INTERVAL) {
            Ok(new) => paths = new,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
