//! The pieces that every trigger is made of: an operation, whose it is, how long it lasts and when
//! it happens, in clauses that may leave a choice.
//!
//! Invariant: a piece names no character and holds no answer. Pieces that hold the same list of
//! traits, or the same [`Slot`], mean the same one.

use serde::{Deserialize, Serialize};

use crate::{
    games::cortex::rules::{DieChange, Duration, EffectChange, FireflySet, UnnamedDie},
    table::{Die, Name, Text, is_default},
};

/// What a trigger does, as far as that is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    #[serde(skip_serializing_if = "is_default")]
    pub clauses: Vec<Clause>,
    #[serde(skip_serializing_if = "is_default")]
    pub once_per: Option<Duration>,
    /// The sentences that are the GM's to apply.
    #[serde(skip_serializing_if = "is_default")]
    pub unread: Vec<Text>,
    /// It is what the GM said, and not what the trigger's own words do.
    #[serde(skip_serializing_if = "is_default")]
    pub is_corrected: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clause {
    Always(Piece),
    /// One of the options, or all of them for the price of `both`.
    Either {
        options: Vec<Vec<Piece>>,
        #[serde(default, skip_serializing_if = "is_default")]
        both: Option<Vec<Piece>>,
    },
    /// One of the options, or none.
    Optional(Vec<Vec<Piece>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub does: Operation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whose: Target,
    /// `None` for what is done once and for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Duration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Timing,
    /// A die that is set to a size moves only this way: "step it up to a d8" leaves a d10 alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<DieChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Spend(u32),
    Gain(u32),
    Hero(Size),
    Reroll(Reroll),
    /// One more die counts in the open roll.
    Keep,

    Change(Traits, DieChange),
    ChangeUnnamed(UnnamedDie, DieChange),
    Become(Traits, Die),
    /// The first is rolled in place of any of the others.
    Swap(Traits, Vec<Name>),
    Add(Size),
    Twos,
    Effect(EffectChange),
    Doom(Die),
    /// It rolls no die until it is recovered.
    ShutDown(Traits),

    /// A complication that is there already gets worse.
    Make(Holding, Size),
    Shift(Holding, DieChange),
    Resize(Holding, Die),
    Remove(Holding),
    Ignore(Holding),
    /// A complication is rolled by its bearer, and not against them.
    Exploit(Holding),
    /// Its die goes to another name, another kind of thing or another bearer.
    Transfer {
        from: Holding,
        to: Holding,
        bearer: Target,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    #[default]
    Own,
    Ship,
    Ally,
    Foe,
    Other,
    /// The user too.
    Anyone,
}

/// Any but the first waits until the roll is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    #[default]
    Now,
    Afterward,
    OnWin,
    OnLoss,
    OnExtraordinary,
    OnJinx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reroll {
    Die,
    Ones,
    OnesAndTwos,
    Pool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedTraits")]
pub enum Traits {
    OneOf(Vec<Name>),
    /// Whichever is picked from the set of this name.
    AnyOf(Name),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    /// A d6, or for a complication that is there already a step up.
    #[default]
    Usual,
    Die(Die),
    /// One of the user's traits, as the sheet has it.
    Of(Traits),
    Like(Target, Holding),
}

/// Something with a name and a die that comes and goes in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding(pub HoldingKind, pub Which);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HoldingKind {
    Complication,
    Asset,
    /// One that is had for a while, and so is kept among the assets.
    Specialty,
    /// A banked hero die, which goes by its size.
    Hero,
    Stress,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Which {
    Named(Name),
    Asked(Slot),
    Every,
}

/// A name that is given when the trigger is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slot {
    /// A complication that is taken or made worse.
    Taken,
    /// A complication that anything else is done to.
    Eased,
    /// An asset that is there already.
    Held,
    /// A new asset or specialty.
    Made,
    /// A signature asset, and no other.
    Signature,
    Hero,
    Track,
}

/// A place where a piece speaks of a holding.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub whose: Target,
    pub holding: &'a Holding,
    /// It need not be there yet.
    pub is_new: bool,
}

impl Reading {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.clauses.iter().flat_map(Clause::pieces)
    }

    pub(crate) fn pieces_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.clauses.iter_mut().flat_map(|clause| match clause {
            Clause::Always(piece) => vec![piece],
            Clause::Either { options, both } => options.iter_mut().chain(both).flatten().collect(),
            Clause::Optional(options) => options.iter_mut().flatten().collect(),
        })
    }
}

impl Clause {
    pub fn pieces(&self) -> Vec<&Piece> {
        match self {
            Self::Always(piece) => vec![piece],
            Self::Either { options, both } => options.iter().chain(both).flatten().collect(),
            Self::Optional(options) => options.iter().flatten().collect(),
        }
    }
}

impl From<Operation> for Piece {
    fn from(does: Operation) -> Self {
        Self { does, whose: Target::Own, lasts: None, when: Timing::Now, only: None }
    }
}

impl Piece {
    /// Whether it is something that nobody would do for its own sake.
    pub fn is_cost(&self) -> bool {
        use {
            HoldingKind::{Asset, Complication, Stress},
            Operation::*,
        };
        let is_harm = match &self.does {
            Spend(_) | Change(_, DieChange::Back) | Become(_, Die::D4) => true,
            Doom(_) | ShutDown(_) | Effect(EffectChange::Down) => true,
            ChangeUnnamed(_, change) | Shift(Holding(Asset | HoldingKind::Hero, _), change) => {
                *change == DieChange::Back
            }
            Shift(Holding(Complication | Stress, _), change) => *change != DieChange::Back,
            Make(Holding(Complication | Stress, _), _) => true,
            Remove(Holding(Asset | HoldingKind::Hero, _)) => true,
            _ => false,
        };
        is_harm && matches!(self.whose, Target::Own | Target::Ship)
    }

    /// Whether it is about dice that have yet to be picked up.
    pub fn changes_pool(&self) -> bool {
        use Operation::*;
        match self.does {
            Change(..) | ChangeUnnamed(..) | Become(..) | Swap(..) | Add(_) | Twos => true,
            Exploit(_) => true,
            Shift(_, change) => self.lasts.is_some() || change == DieChange::Double,
            _ => false,
        }
    }

    /// How long it lasts if its words do not say.
    pub(super) fn usual_duration(&self) -> Option<Duration> {
        use {
            HoldingKind::{Asset, Complication, Specialty},
            Operation::*,
        };
        match &self.does {
            Make(Holding(Asset | Specialty, _), _) => Some(Duration::Scene),
            Transfer { from: Holding(Complication, _), to: Holding(Asset, _), .. } => {
                Some(Duration::Scene)
            }
            Ignore(_) => Some(Duration::Roll),
            _ => self.changes_pool().then_some(Duration::Roll),
        }
    }

    pub fn traits(&self) -> Option<&Traits> {
        use Operation::*;
        match &self.does {
            Change(traits, _) | Become(traits, _) | Swap(traits, _) | ShutDown(traits) => {
                Some(traits)
            }
            Hero(Size::Of(traits)) | Add(Size::Of(traits)) | Make(_, Size::Of(traits)) => {
                Some(traits)
            }
            _ => None,
        }
    }

    pub(super) fn traits_mut(&mut self) -> Option<&mut Traits> {
        use Operation::*;
        match &mut self.does {
            Change(traits, _) | Become(traits, _) | Swap(traits, _) | ShutDown(traits) => {
                Some(traits)
            }
            Hero(Size::Of(traits)) | Add(Size::Of(traits)) | Make(_, Size::Of(traits)) => {
                Some(traits)
            }
            _ => None,
        }
    }

    /// Every trait that it names, for a rename.
    pub(crate) fn trait_names(&mut self) -> Vec<&mut Name> {
        if matches!(self.does, Operation::Swap(..)) {
            return match &mut self.does {
                Operation::Swap(Traits::OneOf(rolled), others) => {
                    rolled.iter_mut().chain(others).collect()
                }
                Operation::Swap(Traits::AnyOf(_), others) => others.iter_mut().collect(),
                _ => Vec::new(),
            };
        }
        match self.traits_mut() {
            Some(Traits::OneOf(names)) => names.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        use Operation::*;
        let old = |whose, holding| Mention { whose, holding, is_new: false };
        let new = |whose, holding| Mention { whose, holding, is_new: true };
        match &self.does {
            Make(it, Size::Like(whose, model)) => vec![old(*whose, model), new(self.whose, it)],
            Make(it, _) => vec![new(self.whose, it)],
            Hero(Size::Like(whose, model)) | Add(Size::Like(whose, model)) => {
                vec![old(*whose, model)]
            }
            Shift(it, _) | Resize(it, _) | Remove(it) | Ignore(it) | Exploit(it) => {
                vec![old(self.whose, it)]
            }
            Transfer { from, to, bearer } => vec![old(self.whose, from), new(*bearer, to)],
            _ => Vec::new(),
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.mentions().into_iter().map(|it| it.whose).chain([self.whose])
    }
}

impl Reroll {
    /// The highest face that is rolled again, where it goes by faces.
    pub fn up_to(self) -> Option<u16> {
        match self {
            Self::Ones => Some(1),
            Self::OnesAndTwos => Some(2),
            Self::Die | Self::Pool => None,
        }
    }
}

impl Target {
    /// Whether it is someone who is named at the time.
    pub fn is_asked(self) -> bool {
        !matches!(self, Self::Own | Self::Ship)
    }
}

impl Traits {
    pub fn one(name: Name) -> Self {
        Self::OneOf(vec![name])
    }

    /// The trait, if there is no choice.
    pub fn only(&self) -> Option<&Name> {
        if let Self::OneOf(names) = self
            && let [name] = &names[..]
        {
            Some(name)
        } else {
            None
        }
    }
}

impl HoldingKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Complication => "complication",
            Self::Asset => "asset",
            Self::Specialty => "specialty",
            Self::Hero => "hero die",
            Self::Stress => "stress",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trigger {
    pub name: Name,
    /// The distinction or signature asset that it belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub on: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    /// It is saved, and not worked out again, so that a better reader cannot change a trigger that
    /// is in play.
    pub does: Reading,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Traits")]
enum SavedTraits {
    OneOf(Vec<Name>),
    AnyOf(Name),

    Any(FireflySet),
}

impl From<SavedTraits> for Traits {
    fn from(saved: SavedTraits) -> Self {
        match saved {
            SavedTraits::OneOf(names) => Self::OneOf(names),
            SavedTraits::AnyOf(set) => Self::AnyOf(set),
            SavedTraits::Any(set) => Self::AnyOf(set.into()),
        }
    }
}
