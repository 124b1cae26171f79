//! What the highest face means, and the odds of each meaning.

use serde::{Deserialize, Serialize};

use crate::table::{
    Die,
    odds::{Chance, Distribution},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Disaster,
    Setback,
    Success,
}

/// The lowest face of a setback and of a success. If they are equal there are no setbacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bands {
    pub setback: u16,
    pub success: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub disaster: Chance,
    pub setback: Chance,
    pub success: Chance,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Disaster => "disaster",
            Self::Setback => "setback",
            Self::Success => "success",
        }
    }
}

impl Odds {
    pub fn of(dice: &[Die], bands: Bands) -> Self {
        let highest = Distribution::highest(dice, 1, 1);
        let chance = |outcome| highest.chance(|face| bands.outcome(face) == outcome);
        Self {
            disaster: chance(Outcome::Disaster),
            setback: chance(Outcome::Setback),
            success: chance(Outcome::Success),
        }
    }
}

impl Bands {
    pub fn outcome(self, highest: u16) -> Outcome {
        if highest >= self.success {
            Outcome::Success
        } else if highest >= self.setback {
            Outcome::Setback
        } else {
            Outcome::Disaster
        }
    }

    /// The lowest and the highest face of an outcome, unless no face has it. A success has no top.
    pub fn faces(self, outcome: Outcome) -> Option<(u16, u16)> {
        let (lowest, past) = match outcome {
            Outcome::Disaster => (1, self.setback),
            Outcome::Setback => (self.setback, self.success),
            Outcome::Success => (self.success, u16::MAX),
        };
        (lowest < past).then(|| (lowest, past - 1))
    }
}

impl Default for Bands {
    fn default() -> Self {
        Self { setback: 3, success: 5 }
    }
}
