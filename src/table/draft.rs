//! Characters that have yet to be added.

use super::{Name, Packs, Presence, Profile, Role, RuleSet, Stats, Status};

/// A character that has no id yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub profile: Profile,
    pub stats: Stats,
    pub counters: Vec<CounterDraft>,
}

impl Draft {
    pub fn new(name: Name, role: Role, rules: RuleSet) -> Self {
        Self::of(Profile::new(name, role), Stats::new(rules, role))
    }

    pub fn of(profile: Profile, stats: Stats) -> Self {
        Self { profile, stats, counters: Vec::new() }
    }

    /// With the credits, or the functions, that these packs start such a character with.
    pub fn under(packs: &Packs, name: Name, role: Role, rules: RuleSet) -> Self {
        rules.game().blank(packs, name, role)
    }

    /// The same sheet, with a fresh standing. Players have not met it, even if they know the
    /// original.
    pub fn copy_of(original: &super::Character) -> Self {
        let hidden = original.profile.hidden
            || Profile::new(original.name().clone(), original.role()).hidden;
        let profile = Profile {
            status: Status::Active,
            reopened: None,
            presence: Presence::Here,
            hidden,
            waits_in: None,
            ..original.profile.clone()
        };
        let stats = original.stats.engine().fresh_copy(&original.stats, profile.role);

        Self::of(profile, stats)
    }
}

/// A counter that comes with a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct CounterDraft {
    pub name: Name,
    pub value: i32,
    /// These hold unless a pack of the campaign has such a counter.
    pub min: Option<i32>,
    pub max: Option<i32>,
    /// With none, it is as the packs have it.
    pub secret: Option<bool>,
}
