//! The ways in which a trigger can be used: its pieces, with every choice made.
//!
//! Invariant: each piece of a way names one trait at most, and a way's place in the list depends
//! only on the trigger and its owner's traits.

use super::{Clause, Operation, Piece, Reading, Reroll, Target, Timing, Traits, Trigger};
use crate::{
    games::cortex::rules::{Rulebook, Sheet, TraitSet},
    table::{Name, Text, fold, lexer::bare_words, limits},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Way {
    pub pieces: Vec<Piece>,
    /// The places of the pieces that come of a choice.
    chosen: Vec<usize>,
    /// It pays to have both sides of an "or".
    pub is_both: bool,
    /// It takes up something that could have been left.
    pub takes_more: bool,
}

impl Way {
    /// With their traits still to be picked.
    pub(super) fn of_clauses(clauses: &[Clause]) -> Vec<Self> {
        clauses.iter().fold(vec![Self::default()], |ways, clause| {
            ways.iter().flat_map(|way| way.followed_by(clause)).take(limits::LIST).collect()
        })
    }

    pub(super) fn all(clauses: &[Clause], sheet: &Sheet, book: &Rulebook) -> Vec<Self> {
        let (mut open, mut ways) = (Self::of_clauses(clauses), Vec::new());
        open.reverse();
        while let Some(way) = open.pop().filter(|_| ways.len() < limits::LIST) {
            match way.pieces.iter().filter_map(Piece::traits).find(|it| it.only().is_none()) {
                Some(traits) => {
                    let names = traits.candidates(sheet, book).into_iter().rev();
                    open.extend(names.map(|name| way.picking(traits, &name)));
                }
                None => ways.push(way),
            }
        }
        ways
    }

    /// What tells it from the other ways.
    pub fn chosen(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().enumerate().filter(|(at, _)| self.chosen.contains(at)).map(|it| it.1)
    }

    /// What has to be in the purse.
    pub fn points(&self) -> u32 {
        let spent = self.now().map(|it| if let Operation::Spend(n) = it.does { n } else { 0 });
        spent.fold(0, u32::saturating_add)
    }

    /// What it will cost if all of it waits for the verdict.
    pub(super) fn points_to_come(&self) -> u32 {
        let waits = self.pieces.iter().filter(|_| self.now().next().is_none());
        let spent = waits.map(|it| if let Operation::Spend(n) = it.does { n } else { 0 });
        spent.fold(0, u32::saturating_add)
    }

    pub fn reroll(&self) -> Option<(Reroll, Target)> {
        let rerolls = self.now().filter_map(|it| match it.does {
            Operation::Reroll(what) => Some((what, it.whose)),
            _ => None,
        });
        rerolls.min_by_key(|&(what, _)| what)
    }

    /// Whether it is any use once the dice are down; one that only changes dice is for before.
    pub fn suits_open_roll(&self) -> bool {
        self.now().next().is_none() && !self.pieces.is_empty()
            || self.now().any(|it| !it.is_cost() && !it.changes_pool())
    }

    /// Whether it is a point for playing to type.
    pub fn earns(&self) -> bool {
        let is_gain = |it: &Piece| matches!(it.does, Operation::Gain(_)) && it.whose == Target::Own;
        self.points() == 0 && self.now().any(is_gain)
    }

    /// Whether this piece must run out before the trigger is used again: the change that it buys,
    /// or else one that earns a point.
    pub(super) fn bars_reuse(&self, piece: &Piece) -> bool {
        let is_benefit =
            |it: &Piece| it.changes_pool() && !it.is_cost() && it.does != Operation::Twos;
        let earns = self.pieces.iter().any(|it| matches!(it.does, Operation::Gain(_)));
        piece.when == Timing::Now
            && match self.now().any(is_benefit) {
                true => is_benefit(piece),
                false => earns && piece.changes_pool(),
            }
    }

    pub(super) fn now(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|it| it.when == Timing::Now)
    }

    fn followed_by(&self, clause: &Clause) -> Vec<Self> {
        let with = |pieces: &[Piece]| {
            let mut way = self.clone();
            way.chosen.extend((self.pieces.len()..).take(pieces.len()));
            way.pieces.extend_from_slice(pieces);
            way
        };
        match clause {
            Clause::Always(piece) => {
                vec![Self { chosen: self.chosen.clone(), ..with(std::slice::from_ref(piece)) }]
            }
            Clause::Either { options, both } => {
                let both = both.iter().map(|price| Self {
                    is_both: true,
                    ..with(&[price.clone(), options.concat()].concat())
                });
                options.iter().map(|it| with(it)).chain(both).collect()
            }
            Clause::Optional(options) => {
                let taken = options.iter().map(|it| Self { takes_more: true, ..with(it) });
                [self.clone()].into_iter().chain(taken).collect()
            }
        }
    }

    fn picking(&self, among: &Traits, name: &Name) -> Self {
        let mut way = self.clone();
        for (place, piece) in way.pieces.iter_mut().enumerate() {
            if let Some(traits) = piece.traits_mut().filter(|it| *it == among) {
                *traits = Traits::one(name.clone());
                way.chosen.push(place);
            }
        }
        way
    }
}

impl Traits {
    /// Those that everyone has and could roll, and then the sheet's own.
    pub(super) fn candidates(&self, sheet: &Sheet, book: &Rulebook) -> Vec<Name> {
        let set = match self {
            Traits::OneOf(names) => return names.clone(),
            Traits::AnyOf(set) => set,
        };
        let is_rolled =
            |it: &&TraitSet| it.untrained.is_some() || sheet.in_set(set).next().is_none();
        let common = book.set(set).filter(is_rolled).map_or(&[][..], |it| &it.traits);
        let own = sheet.in_set(set).map(|it| &it.name).filter(|name| !common.contains(name));
        common.iter().chain(own).cloned().collect()
    }
}

impl Trigger {
    /// What its text says, on this sheet.
    pub fn as_written(&self, sheet: &Sheet, book: &Rulebook) -> Reading {
        Reading::of(self.text.as_deref().unwrap_or_default(), sheet, book)
    }

    /// New words are read, unless the GM has said what the trigger does.
    pub fn reworded(&self, text: Option<Text>, sheet: &Sheet, book: &Rulebook) -> Self {
        let new = Self { text, ..self.clone() };
        if self.does.is_corrected { new } else { Self { does: new.as_written(sheet, book), ..new } }
    }

    pub fn ways(&self, sheet: &Sheet, book: &Rulebook) -> Vec<Way> {
        Way::all(&self.does.clauses, sheet, book)
    }

    /// Whether some way of using it is a point for playing to type.
    pub fn earns(&self) -> bool {
        let gains = self.does.pieces().any(|it| matches!(it.does, Operation::Gain(_)));
        gains && Way::of_clauses(&self.does.clauses).iter().any(Way::earns)
    }

    /// Whether it only pays for a distinction's d4, which the pool does by itself.
    pub(crate) fn is_hinder(&self) -> bool {
        let text = fold(self.text.as_deref().unwrap_or_default());
        self.earns() && self.does.pieces().count() == 1 && {
            ["d4", "d8"].iter().all(|die| bare_words(&text).any(|word| word == *die))
        }
    }
}
