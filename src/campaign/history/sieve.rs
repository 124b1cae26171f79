//! Which entries bear on a question, told from their saved lines, so that the rest need no parsing.
//!
//! Invariant: a sieve may catch too much, and never too little. It goes by how records and events
//! are spelt in every format.

use memchr::memmem::Finder;

use crate::table::Id;

/// The default catches nothing.
#[derive(Clone, Default)]
pub struct Sieve {
    words: Vec<Finder<'static>>,
    /// The end of a record's name, and its id.
    records: Vec<Finder<'static>>,
}

impl Sieve {
    /// Catches the whole of an entry whose line has one of these.
    pub fn with_words(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        words.into_iter().for_each(|word| add(&mut self.words, word.as_ref()));
        self
    }

    /// Catches the changes to one thing's record, and no more of their entries.
    pub(super) fn with_record(mut self, name: &str, id: Id) -> Self {
        // Quotes in people's text are escaped, so this cannot be found there.
        add(&mut self.records, &format!("{name}(\"{id}\","));
        self
    }

    /// Catches every change to a character.
    pub(super) fn with_character(self, id: Id) -> Self {
        let records = ["Character", "Profile", "Sheet", "Standing"];
        records.into_iter().fold(self, |sieve, name| sieve.with_record(name, id))
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.records.is_empty()
    }

    pub fn catches_whole(&self, line: &str) -> bool {
        self.words.iter().any(|word| word.find(line.as_bytes()).is_some())
    }

    /// The line from the start of each change that is caught.
    pub fn changes_in<'a>(&'a self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let records = self.records.iter().filter_map(|record| record.find(line.as_bytes()));
        records.map(|record| &line[line[..record].rfind('(').unwrap_or(0)..])
    }
}

fn add(finders: &mut Vec<Finder<'static>>, needle: &str) {
    if finders.iter().all(|finder| finder.needle() != needle.as_bytes()) {
        finders.push(Finder::new(needle).into_owned());
    }
}
