//! Putting an export in a file.
//!
//! Invariant: only an earlier export of the same kind is replaced, as a slip in the name could cost
//! the GM their prep.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{Error, Format, Scope, Source, html, markdown, rolls};
use crate::campaign::{history::TimelineItem, store::check_file_names};

/// Enough of a file to tell whether it is an export.
const OPENING: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    New,
    Replaced,
}

impl Source<'_> {
    /// A refused export leaves the file as it was.
    pub fn write_file(
        &self,
        path: &Path,
        format: Format,
        scope: Scope,
        items: impl Iterator<Item = TimelineItem>,
    ) -> Result<Saved, Error> {
        check_file_names(path).map_err(Error::Write)?;
        let saved = match opening_of(path).map_err(Error::Write)? {
            old if old.is_empty() => Saved::New,
            old if self.opens_an_export(&old, format) => Saved::Replaced,
            _ => return Err(Error::OtherFile),
        };
        let mut bytes = Vec::new();
        self.write(&mut bytes, format, scope, items)?;
        fs::write(path, bytes).map_err(Error::Write)?;
        Ok(saved)
    }

    fn opens_an_export(&self, text: &str, format: Format) -> bool {
        let (title, game) = (&self.view.title, self.view.rules.title());
        match format {
            Format::Markdown => {
                text.starts_with(&format!("# {}\n\n*{game}", markdown::escaped(title)))
            }
            Format::Html => html::is_page_of(text, title),
            Format::Csv => {
                let [usual @ .., _effect, _secret] = rolls::HEADER;
                text.starts_with(&format!("\u{FEFF}{}", usual.join(",")))
            }
            Format::Sheets => {
                let (name, rest) = text.split_once('\n').unwrap_or_default();
                name.starts_with("Name: ") && rest.starts_with(&format!("Game: {game}\nKind: "))
            }
        }
    }
}

/// Empty if there is no such file.
fn opening_of(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(OPENING).read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Saved {
    pub fn words(self, path: &Path) -> String {
        match self {
            Self::New => format!("Written to {}", path.display()),
            Self::Replaced => format!("Replaced the earlier export in {}", path.display()),
        }
    }
}
