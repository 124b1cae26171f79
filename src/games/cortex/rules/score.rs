//! Where a roll stands: the totals, who leads, and in Prime with what effect.

use serde::{Deserialize, Serialize};

use super::house;
use crate::table::{Die, HouseRules, is_default};

/// A win by this much is extraordinary, and steps an effect up.
pub const EXTRAORDINARY: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Stakes,
    Raise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub stakes: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub total: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raised: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extraordinary: bool,
    /// The leader's first, after every step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub die: Die,
    /// It was stepped past d12, so the GM may have it take the loser out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_past_d12: bool,
}

impl Stance {
    pub fn other(self) -> Self {
        match self {
            Self::Stakes => Self::Raise,
            Self::Raise => Self::Stakes,
        }
    }
}

impl Score {
    /// With no effect, which only the dice can tell.
    pub fn new(stakes: u16, total: Option<u16>, house: &HouseRules) -> Self {
        let open = Self { stakes, total, raised: false, extraordinary: false, effect: None };
        let Some(actor) = total else { return open };
        // Only a botch totals 0, and a botch raises nothing, whoever gets the ties.
        let raised = actor > stakes
            || (actor == stakes && actor > 0 && house.contains(&house::TIES_TO_ACTOR));
        let rewarded = raised || house.contains(&house::HERO_DICE_FOR_WINNER);
        Self { raised, extraordinary: rewarded && open.margin() >= EXTRAORDINARY, ..open }
    }

    pub fn winner(self) -> Option<Stance> {
        self.total.map(|_| if self.raised { Stance::Raise } else { Stance::Stakes })
    }

    pub fn margin(self) -> u16 {
        self.total.map_or(0, |total| total.abs_diff(self.stakes))
    }

    /// One side's total. A raise that has yet to come is 0.
    pub fn of(self, end: Stance) -> u16 {
        if end == Stance::Stakes { self.stakes } else { self.total.unwrap_or(0) }
    }

    /// The score if one side's total were higher by `more`.
    pub fn plus(self, end: Stance, more: u16, house: &HouseRules) -> Self {
        match end {
            Stance::Stakes => Self::new(self.stakes + more, self.total, house),
            Stance::Raise => Self::new(self.stakes, self.total.map(|total| total + more), house),
        }
    }
}

impl From<Die> for Effect {
    fn from(die: Die) -> Self {
        Self { die, is_past_d12: false }
    }
}

impl Effect {
    /// Up, or with fewer than none down. It stops at d4 and d12.
    pub fn stepped(self, steps: i8) -> Self {
        let place =
            (self.die as usize + usize::from(self.is_past_d12)).saturating_add_signed(steps.into());
        let die = Die::ALL.get(place).copied();
        Self { die: die.unwrap_or(Die::D12), is_past_d12: die.is_none() }
    }

    pub fn won_by(self, margin: u16) -> Self {
        self.stepped((margin / EXTRAORDINARY).min(Die::ALL.len() as u16) as i8)
    }

    /// The loser's effect die steps it down, if that is the larger.
    pub fn against(self, losers: Option<Die>, house: &HouseRules) -> Self {
        let is_outdone = losers.is_some_and(|losers| {
            losers > self.die
                || (losers == self.die && house.contains(&house::EFFECT_TIE_STEPS_DOWN))
        });
        if is_outdone { Self::from(self.die).stepped(-1) } else { self }
    }
}
