//! Putting notes in a folder that has other people's files in it.
//!
//! Invariant: a file is replaced or removed only if it is a note of ours, just as it was written.

use std::{
    collections::HashSet,
    fmt,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{CHARACTERS, Note, PAGES, SESSIONS};
use crate::{store::digest, view::plural};

/// What an export did.
#[derive(Debug)]
pub struct Written {
    pub folder: PathBuf,
    pub notes: usize,
    /// Files that were in a note's place, and are not ours to replace.
    pub left_alone: Vec<PathBuf>,
}

pub(super) fn write(folder: &Path, notes: &[Note]) -> io::Result<Written> {
    let path_of = |note: &Note| {
        note.shelf.map_or(folder.to_owned(), |it| folder.join(it)).join(format!("{}.md", note.name))
    };
    // First, as on some disks a note whose name has only changed case is the same file.
    remove_outdated(folder, &notes.iter().map(path_of).collect())?;
    let mut left_alone = Vec::new();
    for note in notes {
        let (path, text) = (path_of(note), sealed(&note.name, &note.text));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match File::create_new(&path) {
            Ok(mut file) => file.write_all(text.as_bytes())?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) => match ours(&path) {
                Some(old) if old == text => {}
                Some(_) => fs::write(&path, text)?,
                None => left_alone.push(path),
            },
        }
    }
    Ok(Written { folder: folder.to_owned(), notes: notes.len() - left_alone.len(), left_alone })
}

/// A note of someone who has since been hidden or renamed would still tell of them.
fn remove_outdated(folder: &Path, current: &HashSet<PathBuf>) -> io::Result<()> {
    let shelves = [SESSIONS, CHARACTERS, PAGES].map(|it| folder.join(it));
    for shelf in shelves.iter().map(PathBuf::as_path).chain([folder]).filter(|it| it.is_dir()) {
        for file in fs::read_dir(shelf)? {
            let path = file?.path();
            let is_note = path.extension().is_some_and(|it| it == "md");
            if is_note && !current.contains(&path) && ours(&path).is_some() {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(())
}

/// The note under a property that proves it untouched. A copy under another name is the GM's own.
fn sealed(name: &str, text: &str) -> String {
    format!("---\nstakes: \"{:016x}\"\n---\n{text}", digest(&[name, text].concat()))
}

/// What the file holds, if it is a note of ours that nobody has changed.
fn ours(path: &Path) -> Option<String> {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let whole = fs::read_to_string(path).ok()?;
    let (_, text) = whole.split_once("\n---\n")?;
    (sealed(path.file_stem()?.to_str()?, text) == whole).then_some(whole)
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {} in {}", plural(self.notes, "note", "notes"), self.folder.display())?;
        let names = self.left_alone.iter().filter_map(|it| it.file_name()?.to_str());
        match names.collect::<Vec<_>>().join(", ").as_str() {
            "" => Ok(()),
            names => write!(f, "; left as they are, since someone else wrote in them: {names}"),
        }
    }
}
