//! Why an import was refused, each in one line with a way forward.

use std::fmt;

use crate::rules::{RuleSet, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Empty,
    NotText,
    TooMany { what: &'static str, most: usize },
    NoSheet(RuleSet),
    OtherGame { whose: String, sheet: RuleSet, campaign: RuleSet },
    NotesTooLong { whose: String },
    BadName { line: usize },
    Json(String),
    NotToolkit,
    NoNameColumn,
    NoNamedRow,
    OpenQuote { line: usize },
    NoTable,
    NoRange { line: usize, found: String },
    NoResult { line: usize },
    LongResult { line: usize },
    OutOfStep { line: usize, found: u32, due: u32 },
    WrongDie { line: usize, sides: u32, last: u32 },
    SeveralDice { line: usize, dice: String },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "There is nothing in it; give a sheet or a roll table"),
            Self::NotText => write!(f, "That is not text; save it as plain text, Markdown or CSV"),
            Self::TooMany { what, most } => {
                write!(f, "That is past the limit of {most} {what}; import less of it")
            }
            Self::NoSheet(rules) => {
                let example = if *rules == RuleSet::Firefly {
                    "Mental d8, Fly d10"
                } else {
                    "Skills: Hacking d8"
                };
                write!(f, "Found no sheet: one has a name, then lines like \"{example}\". ")?;
                write!(f, "If this is a roll table, import it as a table")
            }
            Self::OtherGame { whose, sheet, campaign } => {
                let (sheet, campaign) = (sheet.title(), campaign.title());
                write!(
                    f,
                    "{whose} is for {sheet}, and this campaign plays {campaign}; import it into a {sheet} one"
                )
            }
            Self::NotesTooLong { whose } => write!(
                f,
                "{whose} has more than the {} characters that notes can hold; cut what is not the sheet",
                limits::TEXT
            ),
            Self::BadName { line } => {
                write!(
                    f,
                    "Line {line}: a name has 1 to {} characters, and is not GM; change it",
                    limits::NAME
                )
            }
            Self::Json(cause) => {
                write!(f, "The JSON is broken ({cause}); mend it, or export it again")
            }
            Self::NotToolkit => {
                write!(
                    f,
                    "This JSON has no \"traitSets\"; give a Cortex Toolkit export, a CSV or a stat block"
                )
            }
            Self::NoNameColumn => {
                write!(f, "The header has no Name column; call the characters' column Name")
            }
            Self::NoNamedRow => {
                write!(f, "No row has a name in the Name column; give each character one")
            }
            Self::OpenQuote { line } => {
                write!(f, "Line {line}: a quote is never closed; close it or take it out")
            }
            Self::NoTable => {
                write!(f, "Found no roll table; give two or more results, one to a line")
            }
            Self::NoRange { line, found } => write!(
                f,
                "Line {line}: \"{found}\" is no roll; write one like 3 or 4-6, as text if a spreadsheet makes it a date"
            ),
            Self::NoResult { line } => {
                write!(f, "Line {line}: the roll has no result; write one beside it")
            }
            Self::LongResult { line } => {
                write!(
                    f,
                    "Line {line}: a result has at most {} characters; shorten it",
                    limits::TEXT
                )
            }
            Self::OutOfStep { line, found, due } => write!(
                f,
                "Line {line}: the row starts at {found} where {due} is due; a table takes one die, so number its \
                 rows from 1 with no gap or overlap"
            ),
            Self::SeveralDice { line, dice } => {
                write!(
                    f,
                    "Line {line}: the table is for {dice}, and a table takes one die; number its rows for one"
                )
            }
            Self::WrongDie { line, sides, last } => {
                write!(
                    f,
                    "Line {line}: the header says d{sides} and the rows end at {last}; make the two agree"
                )
            }
        }
    }
}

impl std::error::Error for Error {}
