//! Why an import, or one table of it, was refused.
//!
//! Invariant: each fault of a refusal is one line, with its cause and a way forward.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// JSON has no lines to speak of, and gives 0.
    pub(super) fn at(line: usize, message: impl Display) -> Self {
        if line == 0 { Self::new(message) } else { Self(format!("Line {line}: {message}")) }
    }

    pub(super) fn past_limit(most: impl Display, what: &str) -> Self {
        Self(format!("That is past the limit of {most} {what}; import less of it"))
    }

    pub(crate) fn unread(format: &str) -> Self {
        Self(format!("{format} is not read; copy out the words, or save it as text or CSV"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;
