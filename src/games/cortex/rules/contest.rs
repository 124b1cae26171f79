//! The open roll: its two sides, and what is at stake.
//!
//! Invariant: totals and the verdict are derived from the faces every time, so a spend or a
//! correction in any order gives the right answer.

use serde::{Deserialize, Serialize};

use super::{EXTRAORDINARY, Effects, Score, Side, Stance, Who};
use crate::table::{
    Cast, HouseRules, Id, Name, is_default, known, limits,
    validate::{Check, at_most},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub stakes: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raise: Option<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "peril")]
    pub high_stakes: HighStakes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recovery: Option<Recovery>,
    /// The loser has paid to stay in, or tried to, so the totals are final.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stayed: bool,
    /// It is to win a timed action's beats back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub buys_time: bool,
    /// It was first settled before the timed action began, and so costs it nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_untimed: bool,
    /// Another has raised against these stakes already, so their total stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_restaked: bool,
    /// Whom the GM set the stakes for, until they are raised.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserved_for: Option<Id>,
    /// The house rules that it was rolled under, if it has been reopened under others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rules: Option<HouseRules>,
    /// As the rulebook had it when the stakes were set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Effects,
    /// How many times whoever was behind has rolled again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: usize,
    /// The last roll of whoever is about to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answering: Option<Box<Side>>,
    /// Whoever was behind has given in, and comes to no harm.
    #[serde(skip)]
    pub is_yielded: bool,
}

/// For whom the stakes are high.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HighStakes {
    /// The GM has not said, so a fight decides.
    #[default]
    Unsaid,
    Nobody,
    Both,
    Only(Vec<Who>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub who: Id,
    pub complication: Name,
}

impl Contest {
    pub(crate) fn new(stakes: Side, effects: Effects) -> Self {
        Self {
            stakes,
            raise: None,
            high_stakes: HighStakes::Unsaid,
            recovery: None,
            stayed: false,
            buys_time: false,
            is_untimed: false,
            is_restaked: false,
            reserved_for: None,
            house_rules: None,
            effects,
            answers: 0,
            answering: None,
            is_yielded: false,
        }
    }

    /// The same stakes for another to raise. What could be bought or was owed went with the first.
    pub(super) fn again(&self) -> Self {
        let mut stakes = Side {
            jinxes_bought: true,
            opportunities_taken: self.stakes.jinxes(),
            spent: 0,
            falls: None,
            fell_later: Vec::new(),
            waiting: Vec::new(),
            ..self.stakes.clone()
        };
        stakes.effect.aims.clear();
        Self { high_stakes: self.high_stakes.clone(), ..Self::new(stakes, self.effects) }
    }

    pub fn tally(&self, house: &HouseRules) -> Score {
        let score = Score::new(self.stakes.total(), self.raise.as_ref().map(Side::total), house);
        if self.effects == Effects::None {
            return score;
        }
        let effect = self.leaders_effects(score, house).first().copied();
        Score { extraordinary: score.margin() >= EXTRAORDINARY, effect, ..score }
    }

    pub fn side(&self, end: Stance) -> Option<&Side> {
        match end {
            Stance::Stakes => Some(&self.stakes),
            Stance::Raise => self.raise.as_ref(),
        }
    }

    pub(super) fn side_mut(&mut self, end: Stance) -> Option<&mut Side> {
        match end {
            Stance::Stakes => Some(&mut self.stakes),
            Stance::Raise => self.raise.as_mut(),
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = (Stance, &Side)> {
        [Stance::Stakes, Stance::Raise].into_iter().filter_map(|end| Some((end, self.side(end)?)))
    }

    pub fn is_high_for_anyone(&self) -> bool {
        !matches!(self.high_stakes, HighStakes::Unsaid | HighStakes::Nobody)
    }

    pub fn is_high(&self, end: Stance, cast: &Cast) -> bool {
        let Some(side) = self.side(end) else { return false };
        match &self.high_stakes {
            HighStakes::Unsaid | HighStakes::Nobody => false,
            HighStakes::Both => true,
            HighStakes::Only(named) => {
                named.iter().any(|who| who.map_or(side.is_gm(cast), |id| side.rolls_for(id)))
            }
        }
    }

    /// Every character that the roll cannot be settled without.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        let sides = self.all_sides().flat_map(|side| {
            let aimed_at = side.effect.aims.iter().filter_map(|aim| aim.character());
            side.who.into_iter().chain(side.falls).chain(aimed_at)
        });
        sides.chain(self.recovery.as_ref().map(|recovery| recovery.who))
    }

    pub(super) fn validate(&self, cast: &Cast) -> Check {
        known(cast, self.ids())?;
        at_most(self.answers, limits::POINTS as usize, "answers")?;
        self.all_sides().try_for_each(Side::validate)
    }

    fn all_sides(&self) -> impl Iterator<Item = &Side> {
        self.sides().map(|(_, side)| side).chain(self.answering.as_deref())
    }
}
