//! Putting notes in a folder that has other people's files in it.
//!
//! Invariant: a file is replaced or removed only if it is a note of ours, just as it was written.
//! Every other note in the folder is reported.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{CHARACTERS, Note, PAGES, SESSIONS, report::Written};
use crate::campaign::{store::digest, view::Audience};

const SEAL: &str = "stakes:";
/// A note of ours without this property may hold secrets.
const FOR_PLAYERS: &str = "audience: players";

/// A Markdown file that is in the folder already.
struct Existing {
    text: String,
    /// Whom an export wrote it for, if one did.
    audience: Option<Audience>,
    is_untouched: bool,
}

pub(super) fn write(folder: &Path, notes: &[Note], audience: Audience) -> io::Result<Written> {
    let path_of = |note: &Note| {
        note.shelf.map_or(folder.to_owned(), |it| folder.join(it)).join(format!("{}.md", note.name))
    };
    let mut written = Written::new(folder, audience);
    // First, as on some disks a note whose name has only changed case is the same file.
    remove_outdated(&notes.iter().map(path_of).collect(), &mut written)?;
    for note in notes {
        let (path, text) = (path_of(note), sealed(&note.name, &note.text, audience));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match File::create_new(&path) {
            Ok(mut file) => file.write_all(text.as_bytes())?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) => {
                let old = Existing::read(&path);
                if !old.is_untouched {
                    written.secret.extend(old.may_be_secret().then(|| path.clone()));
                    written.left_alone.push(path);
                    continue;
                }
                written.changed_audience += usize::from(old.audience != Some(audience));
                if old.text != text {
                    fs::write(&path, text)?;
                }
            }
        }
        written.notes += 1;
    }
    Ok(written)
}

/// Whether a folder holds a note that was written for the GM.
pub(super) fn holds_secrets(folder: &Path) -> io::Result<bool> {
    Ok(notes_under(folder)?.iter().any(|path| Existing::read(path).may_be_secret()))
}

/// A note of someone who has since been hidden or renamed would still tell of them.
fn remove_outdated(current: &HashSet<PathBuf>, written: &mut Written) -> io::Result<()> {
    let folder = written.folder.clone();
    let shelves = [SESSIONS, CHARACTERS, PAGES].map(|shelf| folder.join(shelf));
    // A note that is anywhere else has been moved there, and is the GM's own.
    let is_shelf = |parent: &Path| parent == folder || shelves.iter().any(|shelf| shelf == parent);
    for path in notes_under(&folder)?.into_iter().filter(|path| !current.contains(path)) {
        let old = Existing::read(&path);
        if old.is_untouched && path.parent().is_some_and(is_shelf) {
            fs::remove_file(&path)?;
            written.removed.push(path);
        } else {
            written.secret.extend(old.may_be_secret().then(|| path.clone()));
            written.strays.push(path);
        }
    }
    Ok(())
}

/// Every Markdown file, in order and at any depth.
fn notes_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut notes = Vec::new();
    if !folder.is_dir() {
        return Ok(notes);
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            notes.extend(notes_under(&entry.path())?);
        } else if entry.path().extension().is_some_and(|extension| extension == "md") {
            notes.push(entry.path());
        }
    }
    notes.sort_unstable();
    Ok(notes)
}

/// The note under a property that proves it untouched. A copy under another name is the GM's own.
fn sealed(name: &str, text: &str, audience: Audience) -> String {
    let checksum = digest(name.bytes().chain(text.bytes()));
    match audience {
        Audience::Gm => format!("---\n{SEAL} \"{checksum:016x}\"\n---\n{text}"),
        Audience::Players => format!("---\n{SEAL} \"{checksum:016x}\"\n{FOR_PLAYERS}\n---\n{text}"),
    }
}

impl Existing {
    /// A link, or a file that is not text, is someone else's.
    fn read(path: &Path) -> Self {
        let is_file = fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file());
        let text = is_file.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
        let has = |property| text.lines().any(|line| line.starts_with(property));
        let audience =
            has(SEAL).then(|| if has(FOR_PLAYERS) { Audience::Players } else { Audience::Gm });
        let resealed = || {
            let (_, body) = text.split_once("\n---\n")?;
            Some(sealed(path.file_stem()?.to_str()?, body, audience?))
        };
        let is_untouched = resealed().is_some_and(|resealed| resealed == text);
        Self { text, audience, is_untouched }
    }

    fn may_be_secret(&self) -> bool {
        self.audience == Some(Audience::Gm)
    }
}
