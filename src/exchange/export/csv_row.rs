//! One roll as a row of CSV.

use jiff::Timestamp;

use crate::{campaign::view::LogLine, table::Luck};

#[derive(Default)]
pub struct CsvRow {
    pub entry: u64,
    pub at: Timestamp,
    pub who: String,
    pub roll: &'static str,
    pub traits: Vec<String>,
    /// The sides of each die.
    pub dice: Vec<u16>,
    /// None are known for a total that was called out.
    pub faces: Vec<u16>,
    pub total: i64,
    pub against: Option<u16>,
    pub result: String,
    /// The sides of each effect die.
    pub effect: Vec<u16>,
    pub secret: bool,
}

impl CsvRow {
    pub fn new(line: &LogLine, roll: &'static str) -> Self {
        Self { entry: line.entry, at: line.at, secret: line.secret, roll, ..Self::default() }
    }

    /// For a d6 that is read in the three bands of a luck roll.
    pub fn banded(self, face: u16, bands: [&str; 3]) -> Self {
        Self { dice: vec![6], ..self.showing(face, bands[Luck::of(face) as usize]) }
    }

    pub(super) fn showing(self, face: u16, result: &str) -> Self {
        Self { faces: vec![face], total: face.into(), result: result.to_owned(), ..self }
    }
}
