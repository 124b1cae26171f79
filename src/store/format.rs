//! The save format's RON dialect and version, and `campaign.ron` itself.

use std::path::Path;

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Error, Result};
use crate::rules::{Campaign, Problem, clean, limits};

/// The version of the save format that this program writes.
pub const FORMAT: u64 = 1;

const HEADING: &str = "// The table as it stands. Edit it freely: your edit becomes an action that can be undone.\n";

/// `campaign.ron`: the campaign as it was after one entry of the journal.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkingCopy<C = Campaign> {
    format: u64,
    #[serde(default)]
    pub entry: u64,
    pub campaign: C,
}

impl WorkingCopy {
    pub fn write(campaign: &Campaign, entry: u64) -> String {
        // At this depth each trait, item or complication gets one line.
        let pretty = PrettyConfig::new().indentor("  ").new_line("\n").depth_limit(7);
        let body = dialect().to_string_pretty(&WorkingCopy { format: FORMAT, entry, campaign }, pretty);
        format!("{HEADING}{}\n", body.expect("a campaign is plain data"))
    }

    pub fn read(text: &str, path: &Path) -> Result<Self> {
        let invalid = |line, cause: String| Error::Invalid {
            path: path.to_owned(),
            line,
            cause: clean(&cause).replace('\n', " "),
        };
        check_version(text, path)?;
        if text.trim().is_empty() {
            return Err(invalid(None, "the file is empty".into()));
        }
        let copy: Self = parse(text).map_err(|error| invalid(Some(error.span.start.line), error.code.to_string()))?;
        if copy.format > FORMAT {
            return Err(Error::Newer { path: path.to_owned(), format: copy.format });
        }
        copy.campaign.validate().map_err(|problem| invalid(line_of(&problem, text), problem.cause))?;
        Ok(copy)
    }
}

/// Reads the version alone, so that a newer save is not mistaken for a typo.
pub(super) fn check_version(text: &str, path: &Path) -> Result<()> {
    let stated = text.lines().find_map(|line| line.trim_start_matches(['(', ' ', '\t']).strip_prefix("format:"));
    let digits = stated.and_then(|rest| rest.trim_start().split(|c: char| !c.is_ascii_digit()).next());
    match digits.and_then(|digits| digits.parse().ok()) {
        Some(format) if format > FORMAT => Err(Error::Newer { path: path.to_owned(), format }),
        _ => Ok(()),
    }
}

pub(super) fn one_line(value: &impl Serialize) -> String {
    dialect().to_string(value).expect("what is saved is plain data")
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> ron::error::SpannedResult<T> {
    dialect().from_str(text)
}

fn dialect() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(limits::NESTING)
}

/// Follows a problem's trail through the text, as far as it leads.
fn line_of(problem: &Problem, text: &str) -> Option<usize> {
    let mut found = None;
    for piece in &problem.trail {
        let from = found.unwrap_or(0);
        found = text[from..].find(piece).map(|at| from + at + piece.len()).or(found);
    }
    found.map(|end| text[..end].lines().count())
}
