//! Die sizes, and where faces come from.

use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Die {
    #[serde(alias = "D4")]
    D4,
    #[serde(alias = "D6")]
    D6,
    #[serde(alias = "D8")]
    D8,
    #[serde(alias = "D10")]
    D10,
    #[serde(alias = "D12")]
    D12,
    /// Only a pack's die is this large, so only [`AnyDie`] reads it and no step leads to it.
    #[serde(skip_deserializing)]
    D20,
}

/// Reads a die that may be a d20: `#[serde(deserialize_with = "AnyDie::deserialize")]`.
#[derive(Deserialize)]
#[serde(remote = "Die", rename = "Die", rename_all = "lowercase")]
pub enum AnyDie {
    #[serde(alias = "D4")]
    D4,
    #[serde(alias = "D6")]
    D6,
    #[serde(alias = "D8")]
    D8,
    #[serde(alias = "D10")]
    D10,
    #[serde(alias = "D12")]
    D12,
    #[serde(alias = "D20")]
    D20,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Up,
    Back,
}

/// The faces of real dice, or `None` to have the program roll.
pub type Faces = Option<Vec<u16>>;

/// A source of fair faces.
pub trait Dice {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u16) -> u16;
}

impl Dice for rand::rngs::ChaCha12Rng {
    fn roll(&mut self, sides: u16) -> u16 {
        self.random_range(1..=sides.max(1))
    }
}

impl Die {
    pub const ALL: [Self; 5] = [Self::D4, Self::D6, Self::D8, Self::D10, Self::D12];

    pub fn sides(self) -> u16 {
        match self {
            Self::D4 => 4,
            Self::D6 => 6,
            Self::D8 => 8,
            Self::D10 => 10,
            Self::D12 => 12,
            Self::D20 => 20,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::D4 => "d4",
            Self::D6 => "d6",
            Self::D8 => "d8",
            Self::D10 => "d10",
            Self::D12 => "d12",
            Self::D20 => "d20",
        }
    }

    pub fn with_sides(sides: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|die| die.sides() == sides)
    }

    /// `None` past d12.
    pub fn up(self) -> Option<Self> {
        self.up_by(1)
    }

    pub fn up_by(self, steps: usize) -> Option<Self> {
        Self::ALL.get((self as usize).saturating_add(steps)).copied()
    }

    /// `None` below d4.
    pub fn back(self) -> Option<Self> {
        (self as usize).checked_sub(1).map(|index| Self::ALL[index])
    }

    pub fn stepped(self, step: Step) -> Option<Self> {
        match step {
            Step::Up => self.up(),
            Step::Back => self.back(),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
