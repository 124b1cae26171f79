//! The formats of an export, and writing one.

use std::{fmt, io};

use super::{Scope, Source, html, markdown, recap, rolls, sheets};
use crate::campaign::history::TimelineItem;

impl Source<'_> {
    /// `item` is what stands, newest first. It is read a scene at a time, and no further back than
    /// the scope.
    pub fn write(
        &self,
        out: &mut impl io::Write,
        format: Format,
        scope: Scope,
        item: impl Iterator<Item = TimelineItem>,
    ) -> Result<(), Error> {
        let latest = self.view.episode.as_ref().map(|episode| episode.number);
        if let Scope::Episode(asked) = scope
            && !(1..=latest.unwrap_or(0)).contains(&asked)
        {
            return Err(Error::NoSuchEpisode { asked, latest });
        }
        match format {
            Format::Markdown => markdown::write(out, &recap::of(self, scope, item)),
            Format::Html => html::write(out, self, &recap::of(self, scope, item)),
            Format::Csv => rolls::write(out, self, scope, item),
            Format::Sheets => sheets::write(out, &self.view, self.packs, self.sheets()),
        }
        .map_err(Error::Write)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Csv,
    Sheets,
}

#[derive(Debug)]
pub enum Error {
    NoSuchEpisode {
        asked: u32,
        latest: Option<u32>,
    },
    /// The file is there already, and is no earlier export of this kind.
    OtherFile,
    Write(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchEpisode { latest: None, .. } => {
                f.write_str("no episode has begun; export the whole campaign")
            }
            Self::NoSuchEpisode { asked, latest: Some(latest) } => {
                write!(f, "there is no episode {asked}; the first is 1 and the latest is {latest}")
            }
            Self::OtherFile => f.write_str(
                "that file is there already, and is no export of this kind; give another name",
            ),
            Self::Write(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
