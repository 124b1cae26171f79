//! What a trigger can do to dice, and for how long.

use serde::{Deserialize, Serialize};

use crate::table::{Die, Name, Step};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modifier {
    Up,
    Back,
    Double,
    Becomes(Die),
    /// This other trait is rolled in its place.
    RolledAs(Name),
    /// It is left out of any pool that names it.
    Ignored,
    /// It joins its bearer's pool unasked.
    Joins(Die),
    Unnamed(UnnamedDie, DieChange),
    TwosAreJinxes,
    Effect(EffectChange),
    /// The trigger has had its one use.
    Used,
}

impl Modifier {
    pub(super) fn die_change(&self) -> Option<DieChange> {
        DieChange::ALL.into_iter().find(|&it| *self == it.into())
    }

    /// Whether its boost's name is that of a die on the sheet.
    pub fn is_on_a_die(&self) -> bool {
        !matches!(
            self,
            Self::Joins(_) | Self::Unnamed(..) | Self::TwosAreJinxes | Self::Effect(_) | Self::Used
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DieChange {
    Up,
    Back,
    Double,
}

impl DieChange {
    pub const ALL: [Self; 3] = [Self::Up, Self::Back, Self::Double];

    pub fn word(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Back => "back",
            Self::Double => "double",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Up => "step up",
            Self::Back => "step back",
            Self::Double => "double",
        }
    }

    /// What a die comes to, and how many of it are rolled. Steps stop at d4 and d12.
    pub fn apply(changes: &[Self], mut die: Die) -> (Die, usize) {
        let count = |wanted| changes.iter().filter(|&&change| change == wanted).count();
        let (ups, backs) = (count(Self::Up), count(Self::Back));
        for _ in 0..ups.abs_diff(backs) {
            die = die.stepped(if ups > backs { Step::Up } else { Step::Back }).unwrap_or(die);
        }
        (die, 1 + count(Self::Double))
    }
}

/// A die that is known only once there is a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnnamedDie {
    Largest,
    Smallest,
    /// The one that the bearer lends.
    Lent,
    /// One that a helper lends the bearer.
    Borrowed,
}

impl UnnamedDie {
    pub const ALL: [Self; 4] = [Self::Largest, Self::Smallest, Self::Lent, Self::Borrowed];

    pub fn words(self) -> &'static str {
        match self {
            Self::Largest => "largest die",
            Self::Smallest => "smallest die",
            Self::Lent => "lent die",
            Self::Borrowed => "borrowed die",
        }
    }
}

/// In the order in which they end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Duration {
    /// Until the character's next dice have been rolled.
    #[default]
    Roll,
    /// The same, said where "the roll" would mean one that is being rolled again.
    NextRoll,
    TimedAction,
    Fight,
    Scene,
    /// Not in force until this scene ends.
    NextScene,
    /// This scene and the next.
    TwoScenes,
    Session,
    Episode,
    /// Until the GM ends it. Only a trait that is shut down lasts so long.
    Recovered,
}

impl Duration {
    pub const ALL: [Self; 9] = [
        Self::Roll,
        Self::NextRoll,
        Self::TimedAction,
        Self::Fight,
        Self::Scene,
        Self::NextScene,
        Self::TwoScenes,
        Self::Session,
        Self::Episode,
    ];

    /// These follow "for the".
    pub fn words(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::NextRoll => "next roll",
            Self::TimedAction => "timed action",
            Self::Fight => "fight",
            Self::Scene => "scene",
            Self::NextScene => "next scene",
            Self::TwoScenes => "scene and the next",
            Self::Session => "session",
            Self::Episode => "episode",
            Self::Recovered => "until recovered",
        }
    }

    pub fn is_one_roll(self) -> bool {
        self <= Self::NextRoll
    }
}

impl From<DieChange> for Modifier {
    fn from(change: DieChange) -> Self {
        match change {
            DieChange::Up => Self::Up,
            DieChange::Back => Self::Back,
            DieChange::Double => Self::Double,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectChange {
    Up,
    Down,
    Another,
}

impl EffectChange {
    pub const ALL: [Self; 3] = [Self::Up, Self::Down, Self::Another];

    pub fn words(self) -> &'static str {
        match self {
            Self::Up => "step up the effect die",
            Self::Down => "step down the effect die",
            Self::Another => "keep another effect die",
        }
    }

    pub fn steps(self) -> i8 {
        i8::from(self == Self::Up) - i8::from(self == Self::Down)
    }
}
