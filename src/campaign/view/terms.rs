//! What a game calls the things that every game has.

use crate::table::{Role, RuleSet};

pub struct Terms {
    pub player: &'static str,
    /// The players' characters together, as a heading.
    pub team: &'static str,
    pub major: &'static str,
    /// What players spend: one of them, and the heading over them.
    pub point: &'static str,
    pub points: &'static str,
    pub harms: &'static str,
    /// Of someone who cannot act: in a word, and in a sentence.
    pub out: &'static str,
    pub out_of_action: &'static str,
    /// The command that starts a roll.
    pub roll_verb: &'static str,
    /// What settling a roll may do to someone.
    pub harm_verb: &'static str,
    /// The team keeps a goal in writing.
    pub has_goal: bool,
    /// The GM keeps named pools of dice.
    pub has_pools: bool,
}

impl Terms {
    pub fn of(rules: RuleSet) -> &'static Self {
        rules.game().terms()
    }

    pub fn role(&self, role: Role) -> &'static str {
        match role {
            Role::Player => self.player,
            Role::Major => self.major,
            Role::Minor => "minor character",
            Role::Extra => "extra",
            Role::Ship => "ship",
            Role::GmShip => "GM's ship",
        }
    }
}
