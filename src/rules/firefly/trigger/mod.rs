//! Triggers: the table's own text, with costs that are paid and effects that are applied in one
//! action.
//!
//! Invariant: whether it was tagged or read from its words, a trigger runs only as its
//! [`Trigger::workings`].

mod blanks;
mod consequence;
mod firing;
mod idleness;
mod inquiry;
mod phrases;
mod piece;
mod reader;
mod tags;
mod ways;

use serde::{Deserialize, Serialize};

pub use consequence::Consequence;
pub use inquiry::{Answers, Inquiry, Question, TriggerUse};
pub use phrases::phrase;
pub use piece::{
    Clause, Holding, HoldingKind, Mention, Operation, Piece, Reading, Reroll, Size, Slot, Target,
    Timing, Traits, Which,
};
pub use tags::{Cost, Effect};
pub use ways::Way;

use super::{Duration, Sheet};
use crate::rules::{Cast, Character, Id, Name, Role, Text, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub name: Name,
    /// The distinction or signature asset that it belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: Vec<Cost>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// How long `costs` and `effects` last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
    /// What its words were taken to mean, if they have been read. It is kept, and not worked out
    /// again, so that a better reader cannot change a trigger that is in play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reading: Option<Reading>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

impl Trigger {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            on: None,
            text: None,
            costs: Vec::new(),
            effects: Vec::new(),
            lasts: Duration::Roll,
            reading: None,
            locked: false,
        }
    }

    pub fn is_only_words(&self) -> bool {
        self.text.is_some()
            && self.reading.is_none()
            && self.costs.is_empty()
            && self.effects.is_empty()
    }

    /// What its text says, on this sheet.
    pub fn as_written(&self, sheet: &Sheet) -> Reading {
        Reading::of(self.text.as_deref().unwrap_or_default(), sheet)
    }

    /// The same trigger, doing this and nothing else.
    pub fn doing(self, reading: Reading) -> Self {
        let Self { name, on, text, locked, .. } = self;
        Self { on, text, locked, reading: Some(reading), ..Self::new(name) }
    }

    /// Its tags and its reading as one.
    pub fn workings(&self) -> Reading {
        let mut reading = self.reading.clone().unwrap_or_default();
        let costs = self.costs.iter().map(|it| Clause::Always(it.piece(self.lasts)));
        reading.clauses.splice(..0, costs);
        reading.clauses.extend(self.effects.iter().map(|it| Clause::Always(it.piece(self.lasts))));
        reading
    }

    /// Text that has not been read, and has no cost written down, costs what it says.
    pub fn ways(&self, sheet: &Sheet) -> Vec<Way> {
        let mut clauses = self.workings().clauses;
        let text = self.text.as_ref().filter(|_| self.reading.is_none() && self.costs.is_empty());
        let points = text.map(|it| tags::points_in(it)).filter(|&points| points > 0);
        clauses.splice(..0, points.map(|it| Clause::Always(Operation::Spend(it).into())));
        Way::all(&clauses, sheet)
    }

    /// Whether some way of using it is a point for playing to type.
    pub fn earns(&self, sheet: &Sheet) -> bool {
        let gains = self.effects.contains(&Effect::GainPoint)
            || self
                .reading
                .iter()
                .flat_map(Reading::pieces)
                .any(|it| matches!(it.does, Operation::Gain(_)));
        gains && self.ways(sheet).iter().any(Way::earns)
    }
}

impl Sheet {
    /// Reads every trigger that is only words.
    pub fn read_triggers(&mut self) {
        for place in 0..self.triggers.len() {
            if self.triggers[place].is_only_words() {
                self.triggers[place].reading = Some(self.triggers[place].as_written(self));
            }
        }
    }
}

/// The triggers that `user` can call on, each with its owner: their own, then for crew those of the
/// crew's ships.
pub fn triggers<'a>(
    user: &'a Character,
    cast: &'a Cast,
) -> impl Iterator<Item = (Id, &'a Trigger)> {
    let ships =
        cast.iter().filter(|it| user.is_player() && it.role() == Role::Ship && it.is_active());
    [user]
        .into_iter()
        .chain(ships)
        .filter_map(|owner| owner.firefly().ok())
        .flat_map(|owner| owner.sheet.triggers.iter().map(move |it| (owner.id, it)))
}
