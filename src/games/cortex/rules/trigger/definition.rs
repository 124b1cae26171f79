//! A trigger as someone writes it: its words, and any tags for its costs and effects.
//!
//! Invariant: a tag stands for the very piece that words would give, and what both give is done
//! once.

use std::mem::discriminant;

use super::{
    Clause, Holding, HoldingKind, Operation, Piece, Reading, Size, Slot, Traits, Trigger, Which,
};
use crate::{
    games::cortex::rules::{DieChange, Duration, Rulebook, Sheet},
    table::{Die, Name, Text, fold, lexer::bare_words},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: Name,
    pub on: Option<Name>,
    pub text: Option<Text>,
    pub locked: bool,
    /// The costs and effects that tags give.
    pub tags: Vec<Operation>,
    /// For whatever lasts, in place of its usual span.
    pub lasts: Option<Duration>,
    /// Its words are read even beside tags.
    pub is_as_written: bool,
}

impl Definition {
    pub fn new(name: Name, text: Option<Text>) -> Self {
        let (on, tags, lasts) = Default::default();
        Self { name, on, text, locked: false, tags, lasts, is_as_written: false }
    }

    /// `sheet` has the traits that its words may name.
    pub fn read(&self, sheet: &Sheet, book: &Rulebook) -> Trigger {
        let mut does = match self.tags.is_empty() || self.is_as_written {
            true => Reading::of(self.text.as_deref().unwrap_or_default(), sheet, book),
            false => self.beside_tags(sheet, book),
        };
        if let Some(span) = self.lasts {
            let is_usual = |it: &&mut Piece| it.lasts.is_some() && it.lasts == it.usual_duration();
            does.pieces_mut().filter(is_usual).for_each(|it| it.lasts = Some(span));
        }
        self.doing(does)
    }

    /// The trigger that does this, and what its tags add.
    pub fn doing(&self, mut does: Reading) -> Trigger {
        let piece = |tag: &Operation| {
            let piece = Piece::from(tag.clone());
            Piece {
                lasts: piece.usual_duration().map(|usual| self.lasts.unwrap_or(usual)),
                ..piece
            }
        };
        let is_tagged = |piece: &Piece| {
            self.tags.iter().any(|tag| {
                *tag == piece.does
                    || matches!((tag, &piece.does), (Operation::Spend(_), Operation::Spend(_)))
            })
        };
        does.clauses.retain(|it| !matches!(it, Clause::Always(piece) if is_tagged(piece)));
        let (costs, effects): (Vec<_>, Vec<_>) =
            self.tags.iter().map(piece).partition(Piece::is_cost);
        does.clauses.splice(..0, costs.into_iter().map(Clause::Always));
        does.clauses.extend(effects.into_iter().map(Clause::Always));
        does.is_corrected |= !self.tags.is_empty();
        let Self { name, on, text, locked, .. } = self.clone();
        Trigger { name, on, text, does, locked }
    }

    /// Words that tags speak for keep their limit, and their price in points if no tag is a cost.
    /// They are the GM's to apply if no tag is an effect, or if they ask for more than that.
    fn beside_tags(&self, sheet: &Sheet, book: &Rulebook) -> Reading {
        let text = self.text.as_deref().unwrap_or_default();
        let written = Reading::of(text, sheet, book);
        let mut costs: Vec<Piece> =
            self.tags.iter().cloned().map(Piece::from).filter(Piece::is_cost).collect();
        let has_effect = costs.len() < self.tags.len();
        let points = Some(points_in(text)).filter(|&points| points > 0 && costs.is_empty());
        let price = points.map(|points| Piece::from(Operation::Spend(points)));
        costs.extend(price.clone());
        let is_whole = has_effect && !self.asks_for_more(&written, &costs);
        Reading {
            clauses: Vec::from_iter(price.map(Clause::Always)),
            once_per: written.once_per,
            unread: Vec::from_iter(self.text.clone().filter(|_| !is_whole)),
            ..Reading::default()
        }
    }

    /// Whether the words have a kind of price that is not among `costs`, or a limit that is not read.
    fn asks_for_more(&self, written: &Reading, costs: &[Piece]) -> bool {
        let is_paid =
            |cost: &Operation| costs.iter().any(|it| discriminant(&it.does) == discriminant(cost));
        let unread: Vec<String> = written.unread.iter().flat_map(|it| words_of(it)).collect();
        let says = |list: &[&str]| unread.iter().any(|word| list.contains(&word.as_str()));
        let has_other_cost = costs.iter().any(|it| !matches!(it.does, Operation::Spend(_)));
        let speaks_of_harm = says(&["complication", "back", "sacrifice", "lose"]);
        written.pieces().any(|piece| piece.is_cost() && !is_paid(&piece.does))
            || points_in(&unread.join(" ")) > 0 && !is_paid(&Operation::Spend(0))
            || speaks_of_harm && !has_other_cost && !self.tags.contains(&Operation::EASE)
            || says(&["once", "twice", "times", "per"]) && written.once_per.is_none()
    }
}

/// The tags that name something.
impl Operation {
    /// "Limp" is taken at d6 or stepped up, and "Limp d8" at that size.
    pub fn take(complication: &Name) -> Self {
        let (name, die) = complication.without_die();
        let taken = Holding(HoldingKind::Complication, Which::Named(name));
        Self::Make(taken, die.map_or(Size::Usual, Size::Die))
    }

    pub fn change(name: Name, change: DieChange) -> Self {
        Self::Change(Traits::one(name), change)
    }

    pub fn asset(name: Name, die: Die) -> Self {
        Self::Make(Holding(HoldingKind::Asset, Which::Named(name)), Size::Die(die))
    }

    /// Steps back a complication that is chosen at the time.
    pub const EASE: Self =
        Self::Shift(Holding(HoldingKind::Complication, Which::Asked(Slot::Eased)), DieChange::Back);
}

/// What a text says that it costs: "Spend 1 PP to…".
fn points_in(text: &str) -> u32 {
    let words = words_of(text);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_point = |word: &str| matches!(word, "pp" | "plot" | "point" | "points");
    let said = |at: &[&str]| match *at {
        ["spend" | "pay" | "costs", count, ..] if count.ends_with("pp") => {
            count.trim_end_matches("pp").parse().ok()
        }
        ["spend" | "pay" | "costs", "a" | "one", unit, ..] if is_point(unit) => Some(1),
        ["spend" | "pay" | "costs", "two", unit, ..] if is_point(unit) => Some(2),
        ["spend" | "pay" | "costs", count, unit, ..] if is_point(unit) => count.parse().ok(),
        _ => None,
    };
    (0..words.len()).find_map(|start| said(&words[start..])).unwrap_or(0)
}

fn words_of(text: &str) -> Vec<String> {
    let text = fold(text);
    bare_words(&text).map(str::to_owned).collect()
}
