//! A file's name and text.

use std::{fs::File, io::Read, path::Path};

use super::{Error, Result, text::NOT_TEXT};
use crate::table::limits;

pub fn text_in(file: &Path) -> Result<String> {
    text_of(File::open(file).map_err(Error::new)?)
}

/// A pipe has no length, so the limit holds for the reading.
pub fn text_of(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(limits::FILE + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    if bytes.len() as u64 > limits::FILE {
        return Err(Error::past_limit(limits::FILE >> 20, "MiB"));
    }
    let refusal = match bytes.contains(&0) || bytes.starts_with(b"%PDF") {
        true => Error::unread(NOT_TEXT),
        _ => Error::new("This is not UTF-8; save it again as UTF-8, in Excel as \"CSV UTF-8\""),
    };
    crate::campaign::store::decode(&bytes).or(Err(refusal))
}

/// How a campaign remembers where a file is, wherever the program is next started.
pub fn path_of(file: &Path) -> Option<String> {
    let whole = std::path::absolute(file).ok().filter(|it| it.is_file())?;
    whole.to_str().map(str::to_owned)
}

/// `dock_rumours.md` is "dock rumours".
pub fn name_of(file: &Path) -> String {
    file.file_prefix().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ")
}
