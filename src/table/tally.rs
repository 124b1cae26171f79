//! The numbers that go up and down in play, and what stops one from being a sum of its changes.
//!
//! Invariant: a revert moves these by the difference, and no other number.

use serde::{Deserialize, Serialize};

use super::{Action, Amount, Campaign, Id};

/// The journal stores these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tally {
    /// Plot points or credits.
    Purse(Id),
    Bank,
    Beats,
    Clock(Id),
    Counter(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub value: i64,
    /// The least and the most, where the GM or a pack can change them.
    pub bounds: Option<(i64, i64)>,
}

/// What an entry does to a tally, other than add to it or take from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Override {
    /// It is reset, set or held at a bound.
    Fixed,
    /// It is topped up to this, if it is less.
    AtLeast(i64),
}

impl Tally {
    pub fn all(campaign: &Campaign) -> impl Iterator<Item = Self> {
        let purses = campaign.characters.iter().map(|it| Self::Purse(it.id));
        let clocks = campaign.clocks.iter().map(|it| Self::Clock(it.id));
        let counters = campaign.counters.iter().map(|it| Self::Counter(it.id));
        purses.chain(clocks).chain(counters).chain([Self::Bank, Self::Beats])
    }

    /// `None` if the campaign has no such number.
    pub fn read(self, campaign: &Campaign) -> Option<Reading> {
        let (value, bounds) = match self {
            Self::Purse(_) | Self::Bank | Self::Beats => {
                (campaign.rules().game().read_tally(campaign, self)?, None)
            }
            Self::Clock(id) => {
                let clock = campaign.clocks.get(id)?;
                (clock.filled.into(), Some((0, clock.segments.into())))
            }
            Self::Counter(id) => {
                let counter = campaign.counters.get(id)?;
                let (min, max) = counter.bounds();
                (counter.value.into(), Some((min.into(), max.into())))
            }
        };
        Some(Reading { value, bounds })
    }

    /// Those that an action sets or runs into a bound, where its events will not tell.
    pub fn fixed_by(action: &Action, campaign: &Campaign) -> Vec<Self> {
        let tally = match action {
            Action::All(all) => {
                return all.iter().flat_map(|it| Self::fixed_by(it, campaign)).collect();
            }
            Action::Game(action) => campaign.rules().game().tally_set_by(campaign, action),
            Action::Count(count) if matches!(count.amount, Amount::To(_)) => {
                campaign.counter(count.owner, &count.name).map(|it| Self::Counter(it.id))
            }
            Action::Clock { name, segments, .. } => {
                let same =
                    campaign.clocks.iter().find(|it| it.name.is(name) && it.segments == *segments);
                same.map(|clock| Self::Clock(clock.id))
            }
            Action::Tick(id, by) => campaign.clocks.get(*id).and_then(|clock| {
                let wanted = i32::from(clock.filled).saturating_add(*by);
                (!(0..=clock.segments.into()).contains(&wanted)).then_some(Self::Clock(*id))
            }),
            _ => None,
        };
        Vec::from_iter(tally)
    }
}
