//! What a trigger leaves in force, and for how long.
//!
//! Invariant: a boost changes dice as they are picked up, and never the sheet.

use serde::{Deserialize, Serialize};

use super::{Play, Standing, trigger::SavedBoost};
use crate::table::{Die, Id, Name, Stats, Step, is_default};

/// What stands for the name of a GM character's trigger, where players may come to read it.
pub(super) const UNTOLD_TRIGGER: &str = "Trigger";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedBoost")]
pub struct Boost {
    /// The die that it changes or adds. One that is about no die has its trigger's name.
    pub name: Name,
    pub change: Modifier,
    pub lasts: Duration,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
}

/// The trigger that an effect comes from, and ends with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub trigger: Name,
    /// Whose trigger it is, if not the bearer's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    /// It is a GM character's, which players may not read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_secret: bool,
    /// The effect is not what the trigger is used for, so it may be used again meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_price: bool,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DieChange {
    Up,
    Back,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectChange {
    Up,
    Down,
    Another,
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

impl Source {
    pub fn own(trigger: Name) -> Self {
        Self { trigger, owner: None, is_secret: false, is_price: false }
    }

    /// Whether an effect on `bearer` comes from this trigger of `owner`'s.
    pub(super) fn is(source: &Option<Self>, bearer: Id, owner: Id, trigger: &Name) -> bool {
        source
            .as_ref()
            .is_some_and(|it| it.owner.unwrap_or(bearer) == owner && it.trigger.is(trigger))
    }
}

/// "effect on Fight", for the log.
pub(super) fn effect_name(preposition: &str, name: &Name) -> Name {
    Name::new(&format!("effect {preposition} {name}")).unwrap_or(Name::fixed("effect"))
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

impl From<DieChange> for Modifier {
    fn from(change: DieChange) -> Self {
        match change {
            DieChange::Up => Self::Up,
            DieChange::Back => Self::Back,
            DieChange::Double => Self::Double,
        }
    }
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

impl Standing {
    pub(super) fn in_force(&self) -> impl Iterator<Item = &Boost> {
        self.boosts.iter().filter(|it| it.lasts != Duration::NextScene)
    }

    /// The size that triggers have given the die of this name, and what they then do to it.
    pub(super) fn changes_to(&self, name: &Name, listed: Die) -> (Die, Vec<DieChange>) {
        let (mut die, mut changes) = (listed, Vec::new());
        for boost in self.in_force().filter(|it| it.name.is(name)) {
            match &boost.change {
                Modifier::Becomes(other) => die = *other,
                other => changes.extend(other.die_change()),
            }
        }
        (die, changes)
    }

    /// The die of this name as it would be picked up now, and how many of it.
    pub fn rolled(&self, name: &Name, listed: Die) -> (Die, usize) {
        let (die, changes) = self.changes_to(name, listed);
        DieChange::apply(&changes, die)
    }

    pub(super) fn ignores(&self, name: &Name) -> bool {
        self.in_force().any(|it| it.change == Modifier::Ignored && it.name.is(name))
    }

    /// What triggers will do to the effect dice of the character's next roll.
    pub fn effect_changes(&self) -> impl Iterator<Item = EffectChange> {
        self.in_force().filter_map(|it| {
            if let Modifier::Effect(change) = it.change { Some(change) } else { None }
        })
    }

    pub(super) fn has_shut_down(&self, name: &Name) -> bool {
        self.boosts.iter().any(|it| it.lasts == Duration::Recovered && it.name.is(name))
    }

    pub fn has_used(&self, trigger: &str) -> bool {
        self.boosts.iter().any(|it| it.change == Modifier::Used && it.name.is(trigger))
    }

    /// Whether an asset of this name has been given up for a while.
    pub(super) fn has_given_up(&self, asset: &Name) -> bool {
        self.complication(asset).is_none() && self.ignores(asset)
    }

    /// The character's dice are down. What was meant for the other side's pool holds until
    /// `is_raised`, as that may be still to come.
    pub(super) fn end_roll(&mut self, is_raised: bool) {
        let mut boosts = std::mem::take(&mut self.boosts);
        boosts.retain(|it| !it.lasts.is_one_roll() || (!is_raised && self.is_for_opponent(it)));
        self.boosts = boosts;
        self.assets.retain(|it| !it.lasts.is_one_roll());
        self.spent_ahead = 0;
    }

    /// The stakes that the character set have been raised against.
    pub(super) fn end_defence(&mut self) {
        let mut boosts = std::mem::take(&mut self.boosts);
        boosts.retain(|it| !(it.lasts.is_one_roll() && self.is_for_opponent(it)));
        self.boosts = boosts;
    }

    /// Drops what lasts just so long, as a timed action or a session ends within anything else.
    pub(super) fn end(&mut self, span: Duration) {
        self.assets.retain(|it| it.lasts != span);
        self.boosts.retain(|it| it.lasts != span);
    }

    /// A scene or an episode has ended: drops what lasts no longer, and starts what waited.
    pub(super) fn expire(&mut self, span: Duration) {
        self.assets.retain(|it| it.lasts > span);
        self.boosts.retain(|it| it.lasts > span);
        let assets = self.assets.iter_mut().map(|it| &mut it.lasts);
        for lasts in assets.chain(self.boosts.iter_mut().map(|it| &mut it.lasts)) {
            if matches!(lasts, Duration::NextScene | Duration::TwoScenes) {
                *lasts = Duration::Scene;
            }
        }
        self.waiting.clear();
        self.spent_ahead = 0;
    }

    fn is_for_opponent(&self, boost: &Boost) -> bool {
        boost.change == Modifier::Ignored
            || (boost.change.is_on_a_die() && self.complication(&boost.name).is_some())
    }
}

impl Play<'_, '_> {
    /// Drops what lasts just so long, for everyone in this scene.
    pub(super) fn end_for_all(&mut self, span: Duration) {
        for character in self.cast.iter_mut().filter(|it| it.is_here()) {
            if let Stats::Cortex { standing, .. } = &mut character.stats {
                standing.end(span);
            }
        }
    }
}
