//! How a file is remembered without a copy of its text.

use std::{collections::HashSet, fmt::Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// In the file's order, so that moving a paragraph is a change. Saved as eight hexadecimal digits
/// each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fingerprints(pub(super) Vec<u32>);

impl Fingerprints {
    pub fn all<'a>(each: impl Iterator<Item = &'a Self>) -> HashSet<u32> {
        each.flat_map(|prints| &prints.0).copied().collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        other.0.iter().filter(|&&print| self.has(print)).count()
    }

    pub(super) fn has(&self, print: u32) -> bool {
        self.0.contains(&print)
    }
}

/// Tells one state of a file from another.
pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn fingerprint(field: &str, value: &impl Serialize) -> u32 {
    let hash = Sha256::digest(serde_json::to_vec(&(field, value)).unwrap_or_default());
    u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
}

impl From<Fingerprints> for String {
    fn from(prints: Fingerprints) -> Self {
        prints.0.iter().fold(Self::new(), |mut text, print| {
            _ = write!(text, "{print:08x}");
            text
        })
    }
}

impl TryFrom<String> for Fingerprints {
    type Error = &'static str;
    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        let starts = (0..text.len()).step_by(8);
        let prints = starts.map(|at| u32::from_str_radix(text.get(at..at + 8)?, 16).ok());
        prints.collect::<Option<_>>().map(Self).ok_or("leave `prints` as the program wrote it")
    }
}
