//! Reading a trigger's pieces from its words.
//!
//! ```text
//! sentence = [lead ","]… action [aside]… (joint action [aside]…)…
//! action   = verb… noun…         "step up or double your Fight", "spend 1 PP"
//! joint    = "to" | "and" | "or" | "but" | "then" | ","
//! aside    = duration | timing | condition | fiction
//! ```
//!
//! Invariant: a sentence is read whole or not at all, but for a price in points that it opens with.
//! A word of the rules may be passed over only inside a condition, which is the GM's to judge.

mod actions;
mod alterations;
mod asides;
mod cursor;
mod draft;
mod holdings;
mod nouns;
mod prime;
mod sentence;
mod words;

pub(super) use words::spell;

use super::{Clause, Holding, HoldingKind, Operation, Piece, Reading, Target, Timing, Traits};
use crate::{
    games::cortex::rules::{DieChange, Duration, Rulebook, Sheet},
    table::{Text, limits},
};
use {
    cursor::{Cursor, Referents},
    draft::Sentence,
    words::Word,
};

/// Far longer than anyone writes, and short enough to try every way of reading.
const LONGEST_SENTENCE: usize = 80;
const MOST_PIECES: usize = 40;

impl Reading {
    /// `sheet` has the traits that the text may name besides those that `book` lists.
    pub fn of(text: &str, sheet: &Sheet, book: &Rulebook) -> Self {
        let (mut reading, mut referents, mut is_first) =
            (Self::default(), Referents::default(), true);
        // The first sentence is for one case alone, and nothing is paid in it.
        let mut is_one_case = false;
        let all = words::split(text);
        let sentences = words::sentences(text, &all);
        for (place, &(source, whole)) in sentences.iter().enumerate() {
            let (once_per, words) = asides::without_limit(whole);
            let mut cursor = Cursor::new(text, &words, sheet, book, referents.clone(), is_first);
            let is_only_a_limit = once_per.is_some() && asides::is_about_use(&words);
            // Later on, a limit may be on that sentence alone.
            let is_readable = words.len() <= LONGEST_SENTENCE && (is_first || once_per.is_none());
            if is_only_a_limit || (is_first && asides::starts_with_limit(whole)) {
                reading.once_per = reading.once_per.or(once_per);
            }
            if is_only_a_limit {
                continue;
            }
            let is_another_case = cursor.starts_another_case() && asides::has_rule(&words);
            let sentence = is_readable.then(|| cursor.sentence()).flatten();
            if is_first && sets_up(whole, &sentences[place + 1..]) {
                referents = if sentence.is_some() { cursor.referents } else { Referents::lost() };
                referents.prices.clear();
                reading.leave(source);
                continue;
            }
            let sentence = sentence.filter(|it| !(it.is_bought && is_set_up_too(&words, it)));
            let (buys_fiction, is_for_a_case) = sentence
                .as_ref()
                .map_or((false, false), |it| (it.buys_fiction, it.is_judged && !it.is_bought));
            match sentence.and_then(|it| reading.with(it, &words)) {
                Some(longer) => {
                    reading = Self { once_per: longer.once_per.or(once_per), ..longer };
                    is_one_case |= is_first && is_for_a_case;
                    (referents, is_first) = (cursor.referents, false);
                    if buys_fiction {
                        reading.leave(source);
                    }
                }
                // Which case holds is the GM's to say, so neither is run.
                None if is_one_case && is_another_case => {
                    let mut left = Self { once_per: reading.once_per, ..Self::default() };
                    sentences.iter().for_each(|(source, _)| left.leave(source));
                    return left;
                }
                // What it gives is not to be had while its price is left as words.
                None if !is_first && asides::is_a_price(&words) && reading.gives_something() => {
                    let is_points = |it: &Clause| {
                        matches!(it, Clause::Always(Piece { does: Operation::Spend(_), .. }))
                    };
                    let clauses = reading.clauses.into_iter().take_while(is_points).collect();
                    let mut left = Self { clauses, once_per: reading.once_per, ..Self::default() };
                    sentences.iter().for_each(|(source, _)| left.leave(source));
                    return left;
                }
                None => {
                    // A price that it opens with is paid all the same.
                    let mut cursor =
                        Cursor::new(text, &words, sheet, book, Referents::default(), true);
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

    fn gives_something(&self) -> bool {
        self.pieces().any(|piece| !piece.is_cost())
    }

    fn leave(&mut self, sentence: &str) {
        // The trigger's own text has whatever is past the limit.
        self.unread.extend(Text::new(sentence).ok().filter(|_| self.unread.len() < limits::LIST));
    }

    /// Whether a further offer is used in place of what went before, and not on top of it.
    fn is_replaced_by(&self, offer: &Sentence, words: &[Word]) -> bool {
        let has = |among| words.iter().any(|it| it.is(among));
        let rerolls = |it: &Piece| matches!(it.does, Operation::Reroll(_));
        let both_reroll = self.pieces().any(rerolls)
            && offer.clauses.iter().flat_map(Clause::pieces).any(rerolls);
        let has_own_case = offer.is_judged && offer.is_bought && !has("it|that|this");
        !self.clauses.is_empty()
            && !has("also|too|well|additional|another|again|further|both|more|second")
            && (both_reroll || has_own_case)
    }

    fn with(&self, sentence: Sentence, words: &[Word]) -> Option<Self> {
        let mut longer = self.clone();
        match &sentence.clauses[..] {
            [Clause::Optional(offers)] if self.is_replaced_by(&sentence, words) => {
                let options = [draft::options_of(&self.clauses)?, offers.clone()].concat();
                longer.clauses = vec![Clause::Either { options, both: None }];
            }
            clauses => longer.clauses.extend_from_slice(clauses),
        }
        if let Some(price) = sentence.price_of_both {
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

/// Whether a sentence says what someone starts with, which a later one trades on. It is no part of
/// using the trigger.
fn sets_up(words: &[Word], later: &[(&str, &[Word])]) -> bool {
    let trades = |words: &[Word]| asides::has_rule(words) && words.iter().any(|it| it.is("to"));
    asides::is_about_starting(words)
        && words.iter().any(|it| it.is("complication|asset"))
        && !words.iter().any(|it| it.is("spend|pay"))
        && later.iter().any(|(_, words)| trades(words))
}

/// The same in one sentence: what is started with is taken, and then stepped up as a price.
fn is_set_up_too(words: &[Word], sentence: &Sentence) -> bool {
    let pieces = sentence.clauses.iter().flat_map(Clause::pieces);
    asides::is_about_starting(words) && pieces.filter(|it| it.is_cost()).count() > 1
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
