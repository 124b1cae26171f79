//! The open roll and its arithmetic: which dice count, the totals, the verdict and the highest die.
//!
//! Invariant: totals and the verdict are derived from the faces every time, so a spend or a
//! correction in any order gives the right answer.

use serde::{Deserialize, Serialize};

use super::{Consequence, DieLabel, FaceUse, PoolDie, Refusal, Who, house};
use crate::table::{
    Cast, Die, HouseRules, Id, Name, Result, ValidationError,
    die::check_faces,
    is_default, limits,
    validate::{Check, at_most, known},
};

/// A win by this much is extraordinary.
pub(super) const EXTRAORDINARY: u16 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub stakes: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raise: Option<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub peril: HighStakes,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Stakes,
    Raise,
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub who: Who,
    pub pool: Vec<PoolDie>,
    pub shown: Shown,
    /// The dice are real ones, so the screen asks for any further face.
    #[serde(default, skip_serializing_if = "is_default")]
    pub real: bool,
    /// Dice bought beyond the two that count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heroes: Vec<(Die, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jinxes_bought: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opportunities_taken: usize,
    /// Points that the GM has spent on this side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u32,
    /// The extra or ship that is Taken Out in the roller's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: Option<Id>,
    /// Lenders who fell only after this roll was first settled, and so not in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fell_later: Vec<Id>,
    /// What this side's triggers do when the roll is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting: Vec<Consequence>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shown {
    Faces(Vec<u16>),
    Called(Call),
}

/// What a player calls out in place of the faces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    pub total: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub jinxes: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub highest: Option<Die>,
    /// The faces of the dice kept since.
    #[serde(skip_serializing_if = "is_default")]
    pub kept: Vec<u16>,
}

/// Where a roll stands.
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
}

impl Score {
    pub fn new(stakes: u16, total: Option<u16>, house: &HouseRules) -> Self {
        let Some(actor) = total else {
            return Self { stakes, total, raised: false, extraordinary: false };
        };
        // Only a botch totals 0, and a botch raises nothing, whoever gets the ties.
        let raised = actor > stakes
            || (actor == stakes && actor > 0 && house.contains(&house::TIES_TO_ACTOR));
        let rewarded = raised || house.contains(&house::HERO_DICE_FOR_WINNER);
        Self {
            stakes,
            total,
            raised,
            extraordinary: rewarded && actor.abs_diff(stakes) >= EXTRAORDINARY,
        }
    }

    pub fn winner(self) -> Option<Stance> {
        self.total.map(|_| if self.raised { Stance::Raise } else { Stance::Stakes })
    }

    /// The tally if one side's total were higher by `more`.
    pub fn plus(self, end: Stance, more: u16, house: &HouseRules) -> Self {
        match end {
            Stance::Stakes => Self::new(self.stakes + more, self.total, house),
            Stance::Raise => Self::new(self.stakes, self.total.map(|total| total + more), house),
        }
    }
}

impl Call {
    /// The most that the next die to be kept can show: the lower of the two that counted, or the
    /// last one kept.
    pub(super) fn highest_unkept(&self) -> u16 {
        self.kept.last().copied().unwrap_or(self.total / 2)
    }
}

impl Stance {
    pub fn other(self) -> Self {
        match self {
            Self::Stakes => Self::Raise,
            Self::Raise => Self::Stakes,
        }
    }
}

impl Contest {
    pub(super) fn new(stakes: Side) -> Self {
        Self {
            stakes,
            raise: None,
            peril: HighStakes::Unsaid,
            recovery: None,
            stayed: false,
            buys_time: false,
            is_untimed: false,
            is_restaked: false,
            reserved_for: None,
            house_rules: None,
        }
    }

    /// The same stakes for another to raise. What could be bought or was owed went with the first.
    pub(super) fn again(&self) -> Self {
        let stakes = Side {
            jinxes_bought: true,
            opportunities_taken: self.stakes.jinxes(),
            spent: 0,
            falls: None,
            fell_later: Vec::new(),
            waiting: Vec::new(),
            ..self.stakes.clone()
        };
        Self { peril: self.peril.clone(), ..Self::new(stakes) }
    }

    pub fn tally(&self, house: &HouseRules) -> Score {
        Score::new(self.stakes.total(), self.raise.as_ref().map(Side::total), house)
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
        !matches!(self.peril, HighStakes::Unsaid | HighStakes::Nobody)
    }

    pub fn is_high(&self, end: Stance, cast: &Cast) -> bool {
        let Some(side) = self.side(end) else { return false };
        match &self.peril {
            HighStakes::Unsaid | HighStakes::Nobody => false,
            HighStakes::Both => true,
            HighStakes::Only(named) => {
                named.iter().any(|who| who.map_or(side.is_gm(cast), |id| side.rolls_for(id)))
            }
        }
    }

    /// Every character that the roll cannot be settled without.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        let sides = self.sides().flat_map(|(_, side)| side.who.into_iter().chain(side.falls));
        sides.chain(self.recovery.as_ref().map(|recovery| recovery.who))
    }

    pub(super) fn validate(&self, cast: &Cast) -> Check {
        known(cast, self.ids())?;
        self.sides().try_for_each(|(_, side)| side.validate())
    }
}

impl Side {
    pub fn new(who: Who, pool: Vec<PoolDie>, shown: Shown, real: bool) -> Self {
        let (kept, heroes, jinxes_bought, opportunities_taken, spent, falls) = Default::default();
        Self {
            who,
            pool,
            shown,
            real,
            kept,
            heroes,
            jinxes_bought,
            opportunities_taken,
            spent,
            falls,
            fell_later: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// The lowest face that is no jinx.
    pub fn lowest_face(&self) -> u16 {
        PoolDie::lowest_face(&self.pool)
    }

    pub fn total(&self) -> u16 {
        let pool: u16 = match &self.shown {
            Shown::Faces(faces) => self.counting().map(|place| faces[place]).sum(),
            Shown::Called(call) => call.total + call.kept.iter().sum::<u16>(),
        };
        if pool == 0 {
            0
        } else {
            pool + self.heroes.iter().map(|&(_, face)| face).filter(|&face| face > 1).sum::<u16>()
        }
    }

    pub fn is_botch(&self) -> bool {
        self.total() == 0
    }

    /// The 1s in the pool and on hero dice, and the pool's 2s if a trigger says so.
    pub fn jinxes(&self) -> usize {
        let in_pool = match &self.shown {
            Shown::Faces(faces) => faces.iter().filter(|&&face| face < self.lowest_face()).count(),
            Shown::Called(call) => call.jinxes,
        };
        in_pool + self.heroes.iter().filter(|&&(_, face)| face == 1).count()
    }

    /// Each die's face and what it is worth; empty if only a total was called.
    pub fn faces(&self) -> Vec<(u16, FaceUse)> {
        let Shown::Faces(faces) = &self.shown else { return Vec::new() };
        let mut worths: Vec<_> = faces
            .iter()
            .map(|&face| {
                (face, if face < self.lowest_face() { FaceUse::Jinx } else { FaceUse::Spare })
            })
            .collect();
        self.counting().for_each(|place| worths[place].1 = FaceUse::Counts);
        worths
    }

    /// The face that one more point would keep: `Ok(None)` if there may be one, but only the player
    /// knows it.
    pub fn next_face(&self) -> Result<Option<u16>, Refusal> {
        let nothing = Refusal::NothingToKeep { who: self.who };
        match &self.shown {
            Shown::Faces(faces) => {
                self.ranked().get(2 + self.kept).map(|&place| Some(faces[place])).ok_or(nothing)
            }
            Shown::Called(call) => {
                let dice = if self.pool.is_empty() { limits::POOL } else { self.pool.len() };
                if call.total >= 4 && dice > 2 + call.jinxes + call.kept.len() {
                    Ok(None)
                } else {
                    Err(nothing)
                }
            }
        }
    }

    /// The size of the die with the highest face, the larger die between equals.
    pub(super) fn highest_die(&self, house: &HouseRules) -> Result<Die> {
        let sizes = || self.pool.iter().map(|it| it.die);
        let highest = match &self.shown {
            _ if house.contains(&house::LARGEST_DIE_IS_HIGHEST) && !self.pool.is_empty() => {
                sizes().max()
            }
            Shown::Faces(faces) => faces.iter().zip(sizes()).max().map(|(_, die)| die),
            Shown::Called(call) => call.highest.or(sizes().max().filter(|&max| {
                // No need to ask when no smaller die could have shown the higher half of the total.
                call.total == 0
                    || sizes().all(|die| die == max || die.sides() < call.total.div_ceil(2))
            })),
        };
        highest.ok_or(Refusal::NeedsHighest { who: self.who }.into())
    }

    pub fn is_gm(&self, cast: &Cast) -> bool {
        !self.who.is_some_and(|who| cast.is_player(who))
    }

    /// Whether this is the roller, or one of a mob that rolls together.
    pub(super) fn rolls_for(&self, who: Id) -> bool {
        self.who == Some(who) || self.extras().any(|extra| extra == who)
    }

    pub(super) fn extras(&self) -> impl Iterator<Item = Id> {
        self.pool
            .iter()
            .filter_map(|it| if let DieLabel::Extra(who) = it.label { Some(who) } else { None })
    }

    /// Everyone who lent a die, the roller aside, once each.
    pub fn lenders(&self) -> Vec<Id> {
        let mut lenders: Vec<Id> = self.pool.iter().filter_map(|it| it.label.lender()).collect();
        lenders.sort();
        lenders.dedup();
        lenders.retain(|&lender| Some(lender) != self.who);
        lenders
    }

    /// Places in the pool of the faces that can count, best first.
    pub(super) fn ranked(&self) -> Vec<usize> {
        let Shown::Faces(faces) = &self.shown else { return Vec::new() };
        let mut places: Vec<usize> =
            (0..faces.len()).filter(|&place| faces[place] >= self.lowest_face()).collect();
        places.sort_by_key(|&place| std::cmp::Reverse(faces[place]));
        places
    }

    fn counting(&self) -> impl Iterator<Item = usize> {
        self.ranked().into_iter().take(2 + self.kept)
    }

    pub(super) fn validate(&self) -> Check {
        at_most(self.waiting.len(), limits::LIST, "waiting")?;
        at_most(self.pool.len(), limits::POOL, "pool")?;
        at_most(self.kept, limits::POOL, "kept")?;
        at_most(self.heroes.len(), limits::POOL, "heroes")?;
        at_most(self.spent as usize, limits::POINTS as usize, "spent")?;
        let sides: Vec<u16> = self.pool.iter().map(|it| it.die.sides()).collect();
        let possible = match &self.shown {
            Shown::Faces(faces) => !faces.is_empty() && check_faces(&sides, faces).is_ok(),
            Shown::Called(call) => {
                call.total <= 24
                    && call.jinxes.max(call.kept.len()) <= limits::POOL
                    && call.kept.iter().all(|face| (2..=12).contains(face))
            }
        };
        let possible =
            possible && self.heroes.iter().all(|(die, face)| (1..=die.sides()).contains(face));
        if possible {
            Ok(())
        } else {
            Err(ValidationError::new("the roll's dice cannot show these faces", "shown"))
        }
    }
}
