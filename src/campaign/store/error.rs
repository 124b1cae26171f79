//! What can go wrong with a campaign's files, each with a way forward.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use super::FORMAT;
use crate::table::clean;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Io {
        path: PathBuf,
        cause: io::Error,
    },
    NoCampaign(String),
    /// The folders of the campaigns that share a title.
    Ambiguous(Vec<PathBuf>),
    Exists(PathBuf),
    Busy(PathBuf),
    Newer {
        path: PathBuf,
        format: u64,
    },
    /// `campaign.ron` is missing, or is not a valid campaign. It has been left as it is.
    Invalid {
        path: PathBuf,
        line: Option<usize>,
        cause: String,
    },
    /// `campaign.ron` does not follow from the journal beside it. It has been left as it is.
    Foreign,
    TooLarge {
        path: PathBuf,
        most: u64,
    },
    /// Another program wrote to the journal while this one held unsaved entries without the lock.
    Diverged,
    /// An entry that could not be saved for sure could not be taken out again either.
    Uncertain {
        path: PathBuf,
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + use<'_> {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn other(path: impl Into<PathBuf>, cause: impl Into<String>) -> Self {
        Self::Io { path: path.into(), cause: io::Error::other(cause.into()) }
    }

    /// Whether this is a fault of `campaign.ron` alone, so that the journal can be played on.
    pub fn is_of_working_copy(&self) -> bool {
        matches!(self, Self::Invalid { .. } | Self::Foreign)
    }

    /// The cause alone, for a banner that has no room for a path.
    pub fn brief(&self) -> String {
        clean(&match self {
            Self::Io { cause, .. } | Self::Uncertain { cause, .. } => cause.to_string(),
            Self::Invalid { line: Some(line), cause, .. } => {
                format!("campaign.ron:{line}: {cause}")
            }
            Self::Invalid { cause, .. } => format!("campaign.ron: {cause}"),
            other => other.to_string(),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { path, cause } => write!(f, "{}: {cause}", path.display()),
            Self::NoCampaign(name) => {
                write!(
                    f,
                    "there is no campaign at {name}; `stakes new` makes one, and `stakes` lists \
                     them"
                )
            }
            Self::Ambiguous(paths) => {
                let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
                write!(
                    f,
                    "several campaigns have that title; name one by its folder: {}",
                    paths.join(", ")
                )
            }
            Self::Exists(path) => {
                write!(
                    f,
                    "a campaign is already at {}; `stakes play` opens it, or pick another name",
                    path.display()
                )
            }
            Self::Busy(path) => {
                write!(
                    f,
                    "another program has held the lock on {} too long; if a screen says NOT \
                     SAVED, see to that first",
                    path.display()
                )
            }
            Self::Newer { path, format } => {
                write!(
                    f,
                    "{} is in format {format}, and this program reads up to {FORMAT}; get a newer \
                     stakes",
                    path.display()
                )
            }
            Self::Invalid { path, line, cause } => {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                write!(
                    f,
                    "{}{line}: {cause}; mend the file, or rebuild it with `stakes restore`",
                    path.display()
                )
            }
            Self::Foreign => f.write_str(
                "campaign.ron is from another copy of the campaign, or from a part of the journal \
                 that is lost, so it is left alone; `stakes restore --take-file` takes it, and \
                 `stakes restore` sets it aside",
            ),
            Self::TooLarge { path, most } => {
                write!(f, "{} is past the limit of {} MB", path.display(), most >> 20)
            }
            Self::Uncertain { path, cause } => write!(
                f,
                "{}: {cause}; the action may or may not have been saved, so see `stakes log`",
                path.display()
            ),
            Self::Diverged => f.write_str(
                "another program has changed the campaign meanwhile; save to another folder",
            ),
        }
    }
}

impl std::error::Error for Error {}
