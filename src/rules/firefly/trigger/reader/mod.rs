//! Reading a trigger's pieces from its words.
//!
//! ```text
//! sentence = [lead ","]… action [aside]… (joint action [aside]…)…
//! action   = verb… noun…         "step up or double your Fight", "spend 1 PP"
//! joint    = "to" | "and" | "or" | "but" | "then" | ","
//! aside    = duration | timing | condition | fiction
//! ```
//!
//! Invariant: a sentence is read whole or not at all. A word of the rules may be passed over only
//! inside a condition, which is the GM's to judge.

mod actions;
mod alterations;
mod asides;
mod cursor;
mod draft;
mod holdings;
mod nouns;
mod sentence;

mod words;

pub(super) use words::spell;

use super::{Clause, Holding, HoldingKind, Operation, Piece, Reading, Target, Timing, Traits};
use crate::rules::{
    Text,
    firefly::{DieChange, Duration, Sheet},
    limits,
};
use {
    cursor::{Cursor, Referents},
    draft::Sentence,
};

/// Far longer than anyone writes, and short enough to try every way of reading.
const LONGEST_SENTENCE: usize = 80;
const MOST_PIECES: usize = 40;

impl Reading {
    /// `sheet` has the traits that the text may name besides the standard ones.
    pub fn of(text: &str, sheet: &Sheet) -> Self {
        let (mut reading, mut referents, mut is_first) =
            (Self::default(), Referents::default(), true);
        let all = words::split(text);
        for (source, whole) in words::sentences(text, &all) {
            let (once_per, words) = asides::without_limit(whole);
            let mut cursor = Cursor::new(text, &words, sheet, referents.clone(), is_first);
            let is_only_a_limit = once_per.is_some() && asides::is_about_use(&words);
            // Later on, a limit may be on that sentence alone.
            let is_readable = words.len() <= LONGEST_SENTENCE && (is_first || once_per.is_none());
            if is_only_a_limit || (is_first && asides::starts_with_limit(whole)) {
                reading.once_per = reading.once_per.or(once_per);
            }
            if is_only_a_limit {
                continue;
            }
            let sentence = is_readable.then(|| cursor.sentence()).flatten();
            let buys_fiction = sentence.as_ref().is_some_and(|it| it.buys_fiction);
            match sentence.and_then(|it| reading.with(it)) {
                Some(longer) => {
                    reading = Self { once_per: longer.once_per.or(once_per), ..longer };
                    (referents, is_first) = (cursor.referents, false);
                    if buys_fiction {
                        reading.leave(source);
                    }
                }
                None => {
                    // Like a trigger that is only words, it costs what it says.
                    let mut cursor = Cursor::new(text, &words, sheet, Referents::default(), true);
                    let price = (is_first && is_readable).then(|| cursor.opening_price()).flatten();
                    reading
                        .clauses
                        .extend(price.map(|it| Clause::Always(Operation::Spend(it).into())));
                    reading.leave(source);
                    if asides::has_rule(&words) {
                        (referents, is_first) = (Referents::lost(), false);
                    }
                }
            }
        }
        reading
    }

    /// A die that is stepped up for a roll and back for longer is not meant to stay as it was.
    fn defer_repayments(&mut self) {
        let mut borrowed = Vec::new();
        for piece in self
            .clauses
            .iter_mut()
            .filter_map(|it| if let Clause::Always(piece) = it { Some(piece) } else { None })
        {
            let Operation::Change(traits, change) = &piece.does else { continue };
            let (die, lasts) = ((piece.whose, traits.clone()), piece.lasts.unwrap_or_default());
            match change {
                _ if piece.when != Timing::Now || lasts == Duration::NextScene => {}
                DieChange::Up if lasts.is_one_roll() => borrowed.push(die),
                DieChange::Back if borrowed.contains(&die) => piece.when = Timing::Afterward,
                _ => {}
            }
        }
    }

    fn leave(&mut self, sentence: &str) {
        // The trigger's own text has whatever is past the limit.
        self.unread.extend(Text::new(sentence).ok().filter(|_| self.unread.len() < limits::LIST));
    }

    fn with(&self, Sentence { clauses, price_of_both, .. }: Sentence) -> Option<Self> {
        let mut longer = self.clone();
        longer.clauses.extend(clauses);
        if let Some(price) = price_of_both {
            let last = longer.clauses.iter_mut().rfind(|it| has_two_sides(it))?;
            *last = Clause::Either { options: sides(last)?, both: Some(price) };
        }
        longer.defer_repayments();
        // There is one answer to "for whom?".
        let mut people = longer.pieces().flat_map(Piece::targets).filter(|it| it.is_asked());
        let first: Option<Target> = people.next();
        let is_sound = people.all(|it| Some(it) == first) && longer.pieces().count() <= MOST_PIECES;
        drop(people);
        (is_sound && longer.pieces().all(suits_hero_dice)).then_some(longer)
    }
}

/// A banked hero die can be spent, stepped or measured, and no more.
fn suits_hero_dice(piece: &Piece) -> bool {
    let is_hero = |it: &Holding| it.0 == HoldingKind::Hero;
    match &piece.does {
        Operation::Shift(it, change) if is_hero(it) => {
            *change != DieChange::Double && piece.lasts.is_none()
        }
        Operation::Make(it, _) => !is_hero(it),
        Operation::Remove(_) | Operation::Hero(_) | Operation::Add(_) => true,
        _ => !piece.mentions().iter().any(|it| is_hero(it.holding)),
    }
}

fn has_two_sides(clause: &Clause) -> bool {
    sides(clause).is_some() && !clause.pieces().iter().all(|it| it.is_cost())
}

/// The two things that "both" would mean.
fn sides(clause: &Clause) -> Option<Vec<Vec<Piece>>> {
    match clause {
        Clause::Either { options, both: None } if options.len() == 2 => Some(options.clone()),
        Clause::Always(piece) => {
            let Traits::OneOf(names) = piece.traits()? else { return None };
            let side = |name| {
                let mut piece = piece.clone();
                *piece.traits_mut()? = Traits::one(name);
                Some(vec![piece])
            };
            names.iter().cloned().map(side).collect::<Option<Vec<_>>>().filter(|it| it.len() == 2)
        }
        _ => None,
    }
}
