//! From the things that a roller names to the dice in their hand.

use serde::{Deserialize, Serialize};

use super::{DieChange, Member, Refusal, SceneTrait, TraitKind, Who, member, triggers};
use crate::rules::{self, Cast, Die, Id, Mark, Name, Result, Role, Step, is_default, limits};

pub const DIFFICULTIES: [(&str, Die); 5] = [
    ("easy", Die::D4),
    ("challenging", Die::D6),
    ("hard", Die::D8),
    ("really hard", Die::D10),
    ("nigh impossible", Die::D12),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pool {
    pub who: Who,
    pub picks: Vec<PoolItem>,
    /// Triggers of the roller's, used as part of the same action.
    pub triggers: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolItem {
    pub source: DieSource,
    pub changes: Vec<DieChange>,
    /// A distinction taken at d4, for a point.
    pub at_d4: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DieSource {
    Bare(Die),
    Difficulty(Die),
    Scene(Id),
    /// On a crew or major sheet, a name that is not listed is a skill at d4.
    Trait(Id, Name),
    Asset(Id, Name),
    Complication(Id, Name),
    Extra(Id),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoolDie {
    pub die: Die,
    pub label: DieLabel,
    /// A distinction at d4, which earned a point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paid: bool,
}

/// What a die stands for. Names are copied with their owner's id, so that they can be redacted
/// later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DieLabel {
    Bare,
    Difficulty,
    Scene(Mark, Name),
    Trait(Id, Name),
    Complication(Id, Name),
    Extra(Id),
}

impl From<DieSource> for PoolItem {
    fn from(source: DieSource) -> Self {
        Self { source, changes: Vec::new(), at_d4: false }
    }
}

impl Pool {
    /// The dice, in the order named. An extra who rolls brings its own die first.
    pub fn dice(&self, cast: &Cast, scene: &[SceneTrait]) -> Result<Vec<PoolDie>> {
        let roller = self.who.map(|who| cast.able(who)).transpose()?;
        let own_die =
            roller.filter(|it| it.role() == Role::Extra).map(|extra| DieSource::Extra(extra.id));
        let own_die = own_die
            .filter(|own| self.picks.iter().all(|pick| pick.source != *own))
            .map(PoolItem::from);
        self.resolve(own_die.iter().chain(&self.picks), cast, scene)
    }

    pub(super) fn resolve<'a>(
        &self,
        picks: impl IntoIterator<Item = &'a PoolItem>,
        cast: &Cast,
        scene: &[SceneTrait],
    ) -> Result<Vec<PoolDie>> {
        let (mut dice, mut named, mut helpers) = (Vec::new(), Vec::new(), Vec::new());
        for pick in picks {
            if !matches!(pick.source, DieSource::Bare(_) | DieSource::Difficulty(_))
                && named.contains(&&pick.source)
            {
                return Err(Refusal::TwiceInPool.into());
            }
            named.push(&pick.source);
            if let DieSource::Trait(owner, _) | DieSource::Asset(owner, _) = pick.source
                && self.who.is_some_and(|who| who != owner)
                && matches!(cast.find(owner)?.role(), Role::Player | Role::Major)
            {
                if helpers.contains(&owner) {
                    return Err(Refusal::OneDiePerHelper { who: owner }.into());
                }
                helpers.push(owner);
            }
            dice.extend(self.dice_of(pick, cast, scene)?);
            check_size(dice.len())?;
        }
        Ok(dice)
    }

    /// One die, or more if it is doubled. Steps stop at d4 and d12.
    pub fn dice_of(
        &self,
        pick: &PoolItem,
        cast: &Cast,
        scene: &[SceneTrait],
    ) -> Result<Vec<PoolDie>> {
        let (label, mut die) = pick.source.resolve(cast, scene)?;
        let mut changes = pick.changes.clone();
        let mut is_distinction = false;
        if let DieSource::Trait(owner, name) | DieSource::Asset(owner, name) = &pick.source {
            let owner = member(cast, *owner)?;
            is_distinction =
                owner.sheet.find(name).is_some_and(|it| it.kind == TraitKind::Distinction);
            changes.extend(self.boosts(owner, name, cast));
        }
        if pick.at_d4 && !is_distinction {
            return Err(Refusal::OnlyDistinctionsAtD4.into());
        }
        if pick.at_d4 {
            die = Die::D4;
        }
        let count = |wanted| changes.iter().filter(|&&change| change == wanted).count();
        let (ups, backs) = (count(DieChange::Up), count(DieChange::Back));
        for _ in 0..ups.abs_diff(backs) {
            die = die.stepped(if ups > backs { Step::Up } else { Step::Back }).unwrap_or(die);
        }
        let copies = 0..=count(DieChange::Double);
        Ok(copies
            .map(|copy| PoolDie { die, label: label.clone(), paid: pick.at_d4 && copy == 0 })
            .collect())
    }

    /// What triggers do to this trait: those in force, and those about to be used with this pool.
    fn boosts(&self, owner: Member<'_>, name: &Name, cast: &Cast) -> Vec<DieChange> {
        let roller = self.who.and_then(|who| cast.get(who));
        let using = self
            .triggers
            .iter()
            .filter_map(|used| triggers(roller?, cast).find(|(_, it)| it.name.is(used)));
        let coming =
            using.filter(|&(whose, _)| whose == owner.id).flat_map(|(_, trigger)| trigger.boosts());
        let all = owner.standing.boosts.iter().cloned().chain(coming);
        all.filter(|boost| boost.name.is(name)).map(|boost| boost.change).collect()
    }
}

impl DieSource {
    fn resolve(&self, cast: &Cast, scene: &[SceneTrait]) -> Result<(DieLabel, Die)> {
        let missing = |who: Id, name: &Name| rules::Refusal::NotOnSheet { who, name: name.clone() };
        Ok(match self {
            Self::Bare(die) => (DieLabel::Bare, *die),
            Self::Difficulty(die) => (DieLabel::Difficulty, *die),
            Self::Scene(id) => {
                let it = scene.iter().find(|it| it.id == *id).ok_or(rules::Refusal::Gone)?;
                (DieLabel::Scene(Mark { id: it.id, secret: it.secret }, it.name.clone()), it.die)
            }
            Self::Trait(who, name) => {
                let owner = cast.able(*who)?;
                let is_untrained = || {
                    matches!(owner.role(), Role::Player | Role::Major)
                        && super::standard_spelling(name)
                            .is_none_or(|(kind, _)| kind != TraitKind::Attribute)
                };
                let die = owner
                    .firefly()?
                    .sheet
                    .find(name)
                    .map(|it| it.die)
                    .or_else(|| is_untrained().then_some(Die::D4));
                (DieLabel::Trait(*who, name.clone()), die.ok_or_else(|| missing(*who, name))?)
            }
            Self::Asset(who, name) => {
                let asset = cast
                    .able(*who)?
                    .firefly()?
                    .standing
                    .asset(name)
                    .ok_or_else(|| missing(*who, name))?;
                (DieLabel::Trait(*who, name.clone()), asset.die)
            }
            Self::Complication(who, name) => {
                let found = member(cast, *who)?
                    .standing
                    .complication(name)
                    .ok_or_else(|| missing(*who, name))?;
                (DieLabel::Complication(*who, name.clone()), found.die)
            }
            Self::Extra(who) => {
                (DieLabel::Extra(*who), cast.able(*who)?.firefly()?.sheet.die.unwrap_or(Die::D6))
            }
        })
    }
}

impl DieLabel {
    /// Whoever put this die in by taking part: not the bearer of a complication.
    pub fn lender(&self) -> Option<Id> {
        match self {
            Self::Trait(who, _) | Self::Extra(who) => Some(*who),
            _ => None,
        }
    }
}

pub(super) fn check_size(dice: usize) -> Result {
    if dice > limits::POOL {
        Err(rules::Refusal::Limit { what: "dice in a pool", most: limits::POOL })
    } else {
        Ok(())
    }
}
