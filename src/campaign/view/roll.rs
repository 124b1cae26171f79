//! The open roll, in a shape that serves every game and both screens.

use serde::{Deserialize, Serialize};

use super::{Figures, Presenter, TurnView};
use crate::table::{Die, FaceUse, HouseRule, Move, MoveKind, Who, is_default, odds::Chance};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollView {
    /// What kind of roll it is: "high stakes", "risking death".
    pub caption: String,
    pub sides: Vec<SideView>,
    /// The verdict in a word or two.
    pub headline: String,
    pub verdict: String,
    /// All the dice are down.
    pub has_verdict: bool,
    pub mood: Mood,
    /// What settling would do, or the rules' reminder of what the verdict means.
    pub notes: Vec<String>,
    /// Settling would harm someone, so the next roll cannot do it by the way.
    pub needs_settling: bool,
    pub figures: Figures,
    /// Chances of what is still to be rolled.
    pub odds: Option<Odds>,
    pub choices: Vec<Choice>,
}

/// How things look from where the players sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    Good,
    Neutral,
    Bad,
}

/// Chances, each with its words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Odds {
    /// Of different things.
    Chances(Vec<(String, Chance)>),
    /// Of the three ways that one roll can go, the worst first; then of what may come with any.
    Bands(Vec<(String, Chance)>),
}

/// The legal moves of one kind on one side, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub kind: MoveKind,
    pub label: String,
    /// Whom it can be made for.
    pub among: Vec<Who>,
    /// What it takes to decide: the items that could break, what a trigger does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: Vec<String>,
    /// It could change how the roll comes out. One that cannot is legal, and is not pressed on
    /// anyone.
    pub matters: bool,
    /// It is a player's to make, so the players' screen shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: bool,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DieView {
    pub die: Die,
    /// Empty for a bare die, or one whose name is secret.
    pub label: String,
    pub face: Option<(u16, FaceUse)>,
}

impl DieView {
    /// `d8[7]` counts, `d6 3` does not, `d10 1!` is a jinx: plain without colour.
    pub fn short(&self) -> String {
        match self.face {
            None => self.die.to_string(),
            Some((face, FaceUse::Counts)) => format!("{}[{face}]", self.die),
            Some((face, FaceUse::Spare)) => format!("{} {face}", self.die),
            Some((face, FaceUse::Effect)) => format!("{} {face} effect", self.die),
            Some((face, FaceUse::Jinx | FaceUse::Hitch)) => format!("{} {face}!", self.die),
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

impl Odds {
    /// Without a disaster or a setback that the game has no face for.
    pub fn chances(&self) -> Vec<&(String, Chance)> {
        let (bad, rest) = match self {
            Self::Chances(chances) => (&[][..], &chances[..]),
            Self::Bands(bands) => bands.split_at(bands.len().min(2)),
        };
        bad.iter().filter(|(_, chance)| !chance.is_impossible()).chain(rest).collect()
    }
}

impl Choice {
    /// `moves` are of one kind, and there is at least one.
    pub(crate) fn of(moves: &[Move], label: impl Into<String>) -> Self {
        let among = moves.iter().filter_map(|it| it.who).collect();
        Self {
            kind: moves[0].kind,
            label: label.into(),
            among,
            details: Vec::new(),
            matters: true,
            players: false,
        }
    }
}

impl Presenter<'_> {
    pub(super) fn roll(self) -> Option<RollView> {
        self.campaign.rules().game().open_roll(self)
    }

    pub(crate) fn turn(self) -> Option<TurnView> {
        self.campaign.rules().game().turn(self)
    }

    /// The legal moves, but for those that would tell this audience of someone or something hidden.
    pub(crate) fn moves(self) -> Vec<Move> {
        let mut moves = self.campaign.moves();
        moves.retain(|it| match (it.kind, it.who.flatten()) {
            (_, None) => true,
            (MoveKind::Hero | MoveKind::Trigger | MoveKind::BreakDefence, Some(who)) => {
                self.reads(who)
            }
            (_, Some(who)) => self.sees(who),
        });
        // Offering only one would reveal that the others are hidden.
        if moves.iter().filter(|it| it.kind == MoveKind::Fall).count() == 1 {
            moves.retain(|it| it.kind != MoveKind::Fall);
        }
        moves
    }

    pub(crate) fn shows_odds(self) -> bool {
        self.is_gm() || !self.campaign.house_rules.contains(&HouseRule::HIDE_ODDS)
    }
}

pub(crate) fn list_dice(dice: &[DieView]) -> String {
    dice.iter().map(DieView::long).collect::<Vec<_>>().join(", ")
}
