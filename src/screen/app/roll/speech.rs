//! Reading a roll a word at a time, as it is said at the table.
//!
//! Invariant: a word is taken only for the one thing that it can mean, and none is dropped.

use super::{
    board::{Board, Meaning, Progress, Said},
    builder::Builder,
};
use crate::{
    campaign::view::View,
    command::{Fit, Words},
};

/// More than any roll needs, so that a held key cannot make replaying it slow.
const MOST_SAID: usize = 200;

pub(super) struct Speech<B: Builder> {
    start: Progress<B>,
    said: Vec<Said<B::Op>>,
    pub board: Board<B>,
    /// The board on which the last words were said, as the next may go on from them.
    earlier: Option<Board<B>>,
}

/// One thing that a word could mean.
#[derive(Clone)]
pub(super) struct Match<Op> {
    pub name: String,
    /// Its tile on the board, if it has one there.
    pub place: Option<usize>,
    /// It makes a longer name of the last words, and takes their place.
    goes_on: bool,
    /// It is what the word means, whatever else fits.
    is_exact: bool,
    meaning: Meaning<Op>,
}

impl<B: Builder> Speech<B> {
    pub fn new(start: Progress<B>, view: &View) -> Self {
        Self { board: Board::new(start.clone(), &[], view), start, said: Vec::new(), earlier: None }
    }

    /// Makes the boards again. Whatever can no longer be said becomes an unknown word.
    pub fn replay(&mut self, view: &View) {
        let (mut progress, mut before, mut unknown) = (self.start.clone(), None, Vec::new());
        for said in &mut self.said {
            let after = progress.after(&said.meaning, view).unwrap_or_else(|_| {
                said.meaning = Meaning::Unknown;
                progress.clone()
            });
            let is_unknown = matches!(said.meaning, Meaning::Unknown);
            if is_unknown && !said.words.is_empty() {
                unknown.push((progress.focus(), said.words.clone()));
            }
            before = Some(progress).filter(|_| !is_unknown && !said.words.is_empty());
            progress = after;
        }
        self.said.retain(|it| !it.words.is_empty() || !matches!(it.meaning, Meaning::Unknown));
        self.earlier = before.map(|progress| Board::new(progress, &[], view));
        self.board = Board::new(progress, &unknown, view);
    }

    /// Everything that `word` could mean, in the order of the cards.
    pub fn matches(&self, word: &str) -> Vec<Match<B::Op>> {
        let last = self.said.last().map_or("", |it| &it.words);
        let longer = self.earlier.iter().flat_map(|earlier| {
            let found = fitting(earlier, &Words::of(&format!("{last} {word}")));
            found.into_iter().map(|(place, fit, mut found)| {
                let here = self.board.names.iter().position(|it| {
                    (it.side, &it.words) == (earlier.names[place].side, &earlier.names[place].words)
                });
                (found.place, found.goes_on, found.is_exact) = (here, true, fit < Fit::Start);
                (fit, found)
            })
        });
        let longer: Vec<_> = longer.filter(|_| Words::of(word) != Words::default()).collect();
        let is_whole = longer.iter().any(|(fit, _)| *fit == Fit::Whole);
        let mut all: Vec<_> = longer
            .into_iter()
            .filter(|(fit, _)| !is_whole || *fit == Fit::Whole)
            .map(|(_, found)| found)
            .collect();
        if all.iter().any(|it| it.is_exact) {
            all.retain(|it| it.is_exact);
            return all;
        }
        if self.board.progress.takes_text() {
            return Vec::new();
        }
        let alone = fitting(&self.board, &Words::of(word));
        let has_name = alone.iter().any(|(_, fit, _)| *fit == Fit::Whole);
        if let Some(op) = self.keyword(word).filter(|_| !has_name) {
            let (name, meaning) = (word.to_owned(), Meaning::Op(op));
            return vec![Match { name, place: None, goes_on: false, is_exact: true, meaning }];
        }
        for (place, _, found) in alone {
            match all.iter_mut().find(|it| it.place == Some(place)) {
                Some(twin) => twin.is_exact = found.is_exact,
                None => all.push(found),
            }
        }
        all.sort_by_key(|it| it.place);
        completion(&all).map(|whole| self.matches(whole)).unwrap_or(all)
    }

    /// Takes `word` for one of its matches.
    pub fn take(&mut self, word: &str, found: Match<B::Op>, view: &View) -> Result<(), String> {
        let board = self.earlier.as_ref().filter(|_| found.goes_on).unwrap_or(&self.board);
        // The opponent has no such trait. Without this refusal, the actor's would seem to have been
        // taken for them.
        let is_actors = |&place: &usize| {
            self.board.names[place].side < self.board.progress.focus()
                && self.board.tile(place).is_some_and(|tile| tile.is_ticked)
        };
        if found.place.filter(is_actors).is_some() && !found.goes_on {
            return Err(format!("Only the other side has {}, and it is taken already", found.name));
        }
        board.progress.after(&found.meaning, view)?;
        let last = self.said.pop_if(|_| found.goes_on);
        let words = last.map_or(word.to_owned(), |last| format!("{} {word}", last.words));
        self.push(words, found.meaning, view)
    }

    /// How the roll would stand with this match taken.
    pub fn after(&self, found: &Match<B::Op>, view: &View) -> Option<Progress<B>> {
        let board = self.earlier.as_ref().filter(|_| found.goes_on).unwrap_or(&self.board);
        board.progress.after(&found.meaning, view).ok()
    }

    pub fn say(&mut self, words: &str, meaning: Meaning<B::Op>, view: &View) -> Result<(), String> {
        self.board.progress.after(&meaning, view)?;
        self.push(words.to_owned(), meaning, view)
    }

    /// Takes the last thing off, and gives it. Moves to the other card are skipped.
    pub fn unsay(&mut self, view: &View) -> Option<Said<B::Op>> {
        let place = self.said.iter().rposition(|it| !matches!(it.meaning, Meaning::Side(_)))?;
        Some(self.remove(place, view))
    }

    /// Takes out the first word that fits nothing, for it to be retyped.
    pub fn take_unknown(&mut self, view: &View) -> Option<String> {
        let place = self.said.iter().position(|it| matches!(it.meaning, Meaning::Unknown))?;
        Some(self.remove(place, view).words)
    }

    /// Takes off all but who acts.
    pub fn start_again(&mut self, view: &View) {
        let who = self.said.iter().position(|it| matches!(it.meaning, Meaning::Choice(_)));
        self.said.truncate(who.filter(|_| self.start.builder.is_none()).map_or(0, |it| it + 1));
        self.replay(view);
    }

    /// What the GM has put in their own words.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.said.iter().filter_map(|it| match &it.meaning {
            Meaning::Text(text) => Some(&**text),
            _ => None,
        })
    }

    fn keyword(&self, word: &str) -> Option<B::Op> {
        let Progress { builder, question } = &self.board.progress;
        builder.as_ref().filter(|_| question.is_none())?.keyword(&word.trim().to_lowercase())
    }

    fn push(&mut self, words: String, meaning: Meaning<B::Op>, view: &View) -> Result<(), String> {
        if self.said.len() >= MOST_SAID {
            return Err("That is more than a roll can hold; Backspace takes some off".into());
        }
        self.said.push(Said { words, meaning });
        self.replay(view);
        Ok(())
    }

    fn remove(&mut self, place: usize, view: &View) -> Said<B::Op> {
        let said = self.said.remove(place);
        if self.start.builder.is_none() && place == 0 && !matches!(said.meaning, Meaning::Unknown) {
            self.said.clear();
        }
        self.replay(view);
        said
    }
}

/// The one of these that is meant, if that is beyond doubt.
pub(super) fn certain<Op>(matches: &[Match<Op>]) -> Option<usize> {
    let mut exact = (0..matches.len()).filter(|&place| matches[place].is_exact);
    match (exact.next(), exact.next()) {
        _ if matches.len() == 1 => Some(0),
        (only, None) => only,
        _ => None,
    }
}

/// The one-word name by which all the other matches fit too. So "inj" means what "injury" does,
/// though "serious injury" fits it.
fn completion<Op>(matches: &[Match<Op>]) -> Option<&str> {
    if matches.len() < 2 || matches.iter().any(|it| it.is_exact) {
        return None;
    }
    matches.iter().map(|it| &*it.name).find(|name| {
        let word = Words::of(name);
        let fits =
            |it: &Match<Op>| word.fit(&Words::of(&it.name)).is_some_and(|fit| fit < Fit::Start);
        word.is_one_word() && matches.iter().all(fits)
    })
}

/// The names on a board that fit, each with its place. Of several with one name, only those that
/// are nearest to hand do.
fn fitting<B: Builder>(board: &Board<B>, typed: &Words) -> Vec<(usize, Fit, Match<B::Op>)> {
    let tiles = board.cards.iter().flat_map(|card| &card.tiles);
    let found = board.names.iter().zip(tiles).enumerate().filter_map(|(place, (name, tile))| {
        let (fit, meaning) = (typed.fit(&name.words)?, name.take.clone()?);
        let (name, is_exact) = (tile.name.clone(), fit == Fit::Whole);
        Some((place, fit, Match { name, place: Some(place), goes_on: false, is_exact, meaning }))
    });
    let mut found: Vec<_> = found.collect();
    let places: Vec<usize> = found.iter().map(|(place, ..)| *place).collect();
    found.retain(|(place, ..)| {
        let name = &board.names[*place];
        let mut others = places.iter().map(|&other| &board.names[other]);
        !others.any(|other| other.precedence < name.precedence && other.words == name.words)
    });
    found
}
