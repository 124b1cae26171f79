//! Why a request was refused, for a screen that can offer a way forward.

use super::{Exposure, LogLine};
use crate::{campaign::history::Mending, table::Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Rule(Refusal),
    /// It goes through if it is sent again as a public request.
    NamesHidden(Exposure),
    InTheWay(InTheWay),
}

/// A later entry that keeps an earlier one from being reverted or reopened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InTheWay {
    /// Its line of the log, which has its number.
    pub line: Box<LogLine>,
    /// What it did, to follow "A later line": "has since changed Ada's Limp".
    pub reason: String,
    /// What would take it back, if anything could.
    pub take_back: Option<Mending>,
}
