//! House rules: each is a departure from a default, switched on for one campaign.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::RuleSet;

/// The house rules that a campaign has switched on.
pub type HouseRules = BTreeSet<HouseRule>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HouseRule {
    TiesToActor,
    HeroDiceForWinner,
    LargestDieIsHighest,
    JinxesPaidFromBank,
    BotchOnlyAtHighStakes,
    CarryPoints,
    HeroDiceExpire,
    AdvancePays,
    HideOdds,
    OpenSheets,
}

impl HouseRule {
    pub fn of(rules: RuleSet) -> &'static [Self] {
        match rules {
            RuleSet::Firefly => &[
                Self::TiesToActor,
                Self::HeroDiceForWinner,
                Self::LargestDieIsHighest,
                Self::JinxesPaidFromBank,
                Self::BotchOnlyAtHighStakes,
                Self::CarryPoints,
                Self::HeroDiceExpire,
                Self::HideOdds,
                Self::OpenSheets,
            ],
            RuleSet::Xx24 => &[Self::AdvancePays, Self::HideOdds],
        }
    }

    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// What the setting is called when the rule is off, its default, or on.
    pub fn value(self, on: bool) -> &'static str {
        self.describe().1[usize::from(on)]
    }

    pub fn help(self) -> &'static str {
        self.describe().2
    }

    fn describe(self) -> (&'static str, [&'static str; 2], &'static str) {
        match self {
            Self::TiesToActor => ("ties", ["defender", "actor"], "who wins a tie"),
            Self::HeroDiceForWinner => {
                ("hero-dice-for", ["actor", "winner"], "who banks a hero die for a win by 5")
            }
            Self::LargestDieIsHighest => (
                "highest-die",
                ["rolling", "largest"],
                "the die that rolled highest, or the largest",
            ),
            Self::JinxesPaidFromBank => {
                ("jinxes-paid-from", ["supply", "bank"], "where a jinx's point comes from")
            }
            Self::BotchOnlyAtHighStakes => {
                ("botch-takes-out", ["always", "high-stakes"], "when a botch takes its roller out")
            }
            Self::CarryPoints => {
                ("carry-points", ["no", "yes"], "whether points outlast an episode")
            }
            Self::HeroDiceExpire => {
                ("hero-dice-expire", ["no", "yes"], "whether hero dice end with an episode")
            }
            Self::AdvancePays => {
                ("advance-pays", ["no", "yes"], "whether a reached goal pays credits")
            }
            Self::HideOdds => {
                ("players-see-odds", ["yes", "no"], "whether the players' screen shows odds")
            }
            Self::OpenSheets => {
                ("open-sheets", ["no", "yes"], "whether players read all that a GM character rolls")
            }
        }
    }
}
