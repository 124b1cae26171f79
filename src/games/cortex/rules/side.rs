//! One side of a roll and its arithmetic: which dice count, the total and the highest die.

use serde::{Deserialize, Serialize};

use super::{Consequence, DieLabel, EffectChange, FaceUse, PoolDie, Refusal, Who, house};
use crate::table::{
    Cast, Die, HouseRules, Id, Mark, Name, Result, ValidationError,
    faces::check_faces,
    is_default, limits,
    validate::{Check, at_most},
};

/// The most effect dice that one side can keep.
pub(super) const MOST_EFFECTS: usize = 4;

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: EffectPlan,
}

/// What a side has decided about its effect dice. Its pool marks which dice those are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EffectPlan {
    /// The sizes that the roller asked for. The program picks the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub picked: Vec<Die>,
    /// How many are kept beyond the first.
    #[serde(skip_serializing_if = "is_default")]
    pub more: usize,
    /// What triggers do to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: i8,
    /// What each is for, if the side wins.
    #[serde(skip_serializing_if = "is_default")]
    pub aims: Vec<Aim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Aim {
    /// Stress if the name is a track's, and else a complication.
    Harm {
        bearer: Id,
        name: Name,
    },
    /// With no die, the pool's usual one is worn.
    Wear {
        pool: Mark,
        die: Option<Die>,
    },
    Asset {
        who: Id,
        name: Name,
    },
}

impl EffectPlan {
    pub(super) fn change(&mut self, change: EffectChange) {
        self.steps = self.steps.saturating_add(change.steps());
        self.more =
            (self.more + usize::from(change == EffectChange::Another)).min(MOST_EFFECTS - 1);
    }
}

impl Aim {
    pub fn bearer(&self) -> Option<Id> {
        if let Self::Harm { bearer, .. } = self { Some(*bearer) } else { None }
    }

    pub(super) fn character(&self) -> Option<Id> {
        if let Self::Asset { who, .. } = self { Some(*who) } else { self.bearer() }
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Harm { bearer: who, name }, Self::Harm { bearer: whom, name: same })
            | (Self::Asset { who, name }, Self::Asset { who: whom, name: same }) => {
                who == whom && name.is(same)
            }
            (Self::Wear { pool, .. }, Self::Wear { pool: same, .. }) => pool.id == same.id,
            _ => false,
        }
    }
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
    /// Largest first.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Die>,
}

impl Call {
    /// The most that the next die to be kept can show: the lower of the two that counted, or the
    /// last one kept.
    pub(super) fn highest_unkept(&self) -> u16 {
        self.kept.last().copied().unwrap_or(self.total / 2)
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
            effect: EffectPlan::default(),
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
        let effects = worths.iter_mut().zip(&self.pool).filter(|(_, die)| die.is_effect);
        effects.for_each(|(worth, _)| worth.1 = FaceUse::Effect);
        self.counting().for_each(|place| worths[place].1 = FaceUse::Counts);
        worths
    }

    /// The face that one more point would keep: `Ok(None)` if there may be one, but only the player
    /// knows it.
    pub fn next_face(&self) -> Result<Option<u16>, Refusal> {
        let nothing = Refusal::NothingToKeep { who: self.who };
        // The only effect die can be counted, but not one that a point has paid for.
        let spoken_for = if self.effect.more == 0 { 0 } else { 1 + self.effect.more };
        match &self.shown {
            _ if self.spare_dice() <= spoken_for => Err(nothing),
            Shown::Faces(faces) => {
                let next = self.ranked().get(2 + self.kept).copied();
                Ok(next.or(self.pool.iter().position(|it| it.is_effect)).map(|place| faces[place]))
            }
            Shown::Called(_) => Ok(None),
        }
    }

    /// How many dice are no jinx.
    pub(super) fn live_dice(&self) -> usize {
        match &self.shown {
            Shown::Faces(faces) => faces.iter().filter(|&&face| face >= self.lowest_face()).count(),
            Shown::Called(call) if call.total < 4 => usize::from(call.total > 0),
            Shown::Called(call) => {
                let dice = if self.pool.is_empty() { limits::POOL } else { self.pool.len() };
                dice.saturating_sub(call.jinxes)
            }
        }
    }

    /// How many of them are not in the total.
    pub(super) fn spare_dice(&self) -> usize {
        self.live_dice().saturating_sub(2 + self.kept)
    }

    pub fn rolls_pool(&self, pool: Id) -> bool {
        self.pool.iter().any(|it| matches!(it.label, DieLabel::Pool(mark, _) if mark.id == pool))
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
        places.retain(|&place| !self.pool.get(place).is_some_and(|it| it.is_effect));
        places.sort_by_key(|&place| std::cmp::Reverse(faces[place]));
        places
    }

    fn counting(&self) -> impl Iterator<Item = usize> {
        self.ranked().into_iter().take(2 + self.kept)
    }

    pub(super) fn validate(&self) -> Check {
        at_most(self.waiting.len(), limits::LIST, "waiting")?;
        at_most(self.pool.len(), limits::POOL, "pool")?;
        at_most(self.effect.more.max(self.effect.aims.len()), MOST_EFFECTS, "effect")?;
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
