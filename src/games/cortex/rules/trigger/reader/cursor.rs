//! A place in a sentence, and what its pronouns stand for.
//!
//! A pattern that does not match leaves the cursor where it was. A longer reading that fails does
//! so only inside [`Cursor::attempt`].

use super::{
    nouns::Noun,
    words::{QUOTED, Word},
};
use crate::{
    games::cortex::rules::{Rulebook, Sheet, Slot, Target, Timing},
    table::{Name, lexer::Syntax},
};

#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    pub words: &'a [Word],
    pub at: usize,
    pub sheet: &'a Sheet,
    pub book: &'a Rulebook,
    pub referents: Referents,
    /// No sentence before this one has done anything.
    pub is_first: bool,
    /// Who is told to act.
    pub subject: Target,
    /// What is being read follows "to", and so is what was paid for.
    pub is_paid_for: bool,
}

/// What has been spoken of so far.
#[derive(Clone, Default)]
pub struct Referents {
    /// The latest last.
    pub nouns: Vec<Noun>,
    /// Those that a cost was paid in.
    pub prices: Vec<Noun>,
    pub person: Option<Target>,
    pub timing: Option<Timing>,
    /// Each can be asked for once.
    pub slots: Vec<Slot>,
    /// A sentence was not understood, so "the complication" may be one that it spoke of.
    pub is_lost: bool,
}

impl Referents {
    pub fn lost() -> Self {
        let slots = vec![Slot::Taken, Slot::Eased, Slot::Held, Slot::Made, Slot::Hero];
        Self { is_lost: true, slots, ..Self::default() }
    }
}

impl<'a> Cursor<'a> {
    pub fn new(
        text: &'a str,
        words: &'a [Word],
        sheet: &'a Sheet,
        book: &'a Rulebook,
        referents: Referents,
        is_first: bool,
    ) -> Self {
        let (subject, is_paid_for) = (Target::Own, false);
        Self { text, words, at: 0, sheet, book, referents, is_first, subject, is_paid_for }
    }

    pub fn rest(&self) -> &'a [Word] {
        &self.words[self.at..]
    }

    pub fn peek(&self) -> Option<&'a Word> {
        self.rest().first()
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Takes the words of a pattern, such as `for the|a next? roll`: `|` is "or", and `?` marks one
    /// that may be missing. Several patterns are set apart by `; `, and the first that fits wins.
    pub fn eat(&mut self, patterns: &str) -> bool {
        let length = self.length_of(patterns);
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    pub fn expect(&mut self, patterns: &str) -> Option<()> {
        self.eat(patterns).then_some(())
    }

    pub fn sees(&self, patterns: &str) -> bool {
        self.length_of(patterns).is_some()
    }

    /// The value of the first patterns that fit.
    pub fn pick<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(patterns, _)| self.eat(patterns)).map(|(_, value)| value.clone())
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn could<T>(&self, read: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        read(&mut self.clone()).is_some()
    }

    /// A cursor on some of these words alone.
    pub fn within(&self, words: &'a [Word]) -> Self {
        Self { words, at: 0, ..self.clone() }
    }

    /// These words as they were written.
    pub fn name(&self, words: &[Word]) -> Option<Name> {
        let source = &self.text[words.first()?.span.start..words.last()?.span.end];
        match words {
            [only] if only.is(QUOTED) => Name::new(&Syntax::Command.literal(source)).ok(),
            _ => Name::new(&source.replace(['*', '_'], "")).ok(),
        }
    }

    fn length_of(&self, patterns: &str) -> Option<usize> {
        // Nearly every pattern is ruled out by the next word alone.
        if !patterns.contains('?') && !patterns.contains(&self.peek()?.text) {
            return None;
        }
        patterns.split("; ").find_map(|pattern| {
            pattern.split_whitespace().try_fold(0, |length, wanted| {
                let optional = wanted.strip_suffix('?');
                match self.rest().get(length) {
                    Some(word) if word.is(optional.unwrap_or(wanted)) => Some(length + 1),
                    _ => optional.map(|_| length),
                }
            })
        })
    }
}
