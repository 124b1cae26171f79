//! The pictures that the notes embed.
//!
//! Invariant: a file is removed only if it is named by its own content, as only ours are.

use std::{collections::HashSet, fs, io, path::Path};

use crate::{exchange::export::Source, table::Picture};

const SHELF: &str = "Pictures";

/// `folder` is the name of the campaign's own.
pub(super) fn embed(folder: &str, picture: Picture) -> String {
    format!("![[{folder}/{SHELF}/{picture}]]")
}

/// Leaves just these, so that one that has since been hidden is not kept.
pub(super) fn write(
    source: &Source<'_>,
    folder: &Path,
    wanted: &HashSet<Picture>,
) -> io::Result<()> {
    let shelf = folder.join(SHELF);
    for path in fs::read_dir(&shelf).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Ok(picture) = Picture::try_from(name)
            && !wanted.contains(&picture)
            && fs::read(&path).is_ok_and(|bytes| picture.is_of(&bytes))
        {
            fs::remove_file(path)?;
        }
    }
    for &picture in wanted {
        let path = shelf.join(picture.to_string());
        if !path.exists()
            && let Some(bytes) = source.picture(picture)
        {
            fs::create_dir_all(&shelf)?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
