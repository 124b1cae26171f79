//! The open roll, in a shape that serves both games and both screens.

use serde::{Deserialize, Serialize};

use super::Presenter;
use crate::rules::{
    Die, Game,
    firefly::{FaceUse, Score, Who},
    is_default,
    odds::Chance,
    xx24::Outcome,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollView {
    /// What kind of roll it is: "high stakes", "risking death".
    pub caption: String,
    pub sides: Vec<SideView>,
    pub verdict: String,
    /// What settling would do, or the rules' reminder of what the verdict means.
    pub notes: Vec<String>,
    pub figures: Figures,
    /// Chances of what is still to be rolled, each with its words.
    pub odds: Vec<(String, Chance)>,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figures {
    Firefly { tally: Score, opportunities: usize },
    Xx24 { highest: Option<u16>, outcome: Option<Outcome> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideView {
    /// `None` for the GM, and for someone whom the audience does not know.
    pub who: Who,
    pub name: String,
    /// "sets", "raises" or "rolls".
    pub verb: String,
    pub total: Option<u16>,
    pub dice: Vec<DieView>,
    /// Anything called out in place of faces: "called, 1 jinx".
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: Option<String>,
    /// Real dice were used, so any further die will be real too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub real: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DieView {
    pub die: Die,
    /// Empty for a bare die, or one whose name is secret.
    pub label: String,
    pub face: Option<(u16, FaceUse)>,
}

/// One legal move, with what it would do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub offer: Offer,
    pub label: String,
    /// Whom it can be made for.
    pub among: Vec<Who>,
    /// It is for the second side to be listed, whose keys are capitals.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second: bool,
    /// It is a player's to make, so the players' screen shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    Raise,
    Keep,
    Hero,
    Jinx,
    Opportunity,
    Trigger,
    High,
    Low,
    Stay,
    Fall,
    Go,
    Withdraw,
    Break,
    Word,
    Suffer,
    Spare,
    BreakDefence,
    TakeOut,
    Settle,
}

impl RollView {
    /// Whether all the dice are down.
    pub fn has_verdict(&self) -> bool {
        match self.figures {
            Figures::Firefly { tally, .. } => tally.total.is_some(),
            Figures::Xx24 { outcome, .. } => outcome.is_some(),
        }
    }
}

impl DieView {
    /// `d8[7]` counts, `d6 3` does not, `d10 1!` is a jinx: plain without colour.
    pub fn short(&self) -> String {
        match self.face {
            None => self.die.to_string(),
            Some((face, FaceUse::Counts)) => format!("{}[{face}]", self.die),
            Some((face, FaceUse::Spare)) => format!("{} {face}", self.die),
            Some((face, FaceUse::Jinx)) => format!("{} {face}!", self.die),
        }
    }

    pub fn long(&self) -> String {
        if self.label.is_empty() {
            self.short()
        } else {
            format!("{} {}", self.label, self.short())
        }
    }
}

impl Choice {
    pub(super) fn new(offer: Offer, label: impl Into<String>, among: Vec<Who>) -> Self {
        Self { offer, label: label.into(), among, second: false, players: false }
    }
}

impl Presenter<'_> {
    pub(super) fn roll(self) -> Option<RollView> {
        match &self.campaign.game {
            Game::Firefly(table) => table.roll.as_ref().map(|contest| self.contest(table, contest)),
            Game::Xx24(table) => table.roll.as_ref().map(|risk| self.risk(risk)),
        }
    }

    pub(super) fn shows_odds(self) -> bool {
        self.is_gm() || !self.campaign.house_rules.contains(&crate::rules::HouseRule::HideOdds)
    }
}

pub(super) fn list_dice(dice: &[DieView]) -> String {
    dice.iter().map(DieView::long).collect::<Vec<_>>().join(", ")
}
