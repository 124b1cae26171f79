//! Refusals in words: one line that says why, and what to do instead.

use super::{Presenter, Terms, plural};
use crate::{
    campaign::history::HistoryError,
    table::{Id, MoveKind, Name, Refusal, Status},
};

/// For a cause that would give a secret away.
pub const UNSAID: &str = "That cannot be done here; leave shared mode to see why";

impl Presenter<'_> {
    pub fn refusal(self, refusal: &Refusal) -> String {
        let name = |who: &Id| self.name(*who);
        let terms = Terms::of(self.campaign.rules());
        match refusal {
            Refusal::Cortex(refusal) => self.cortex_refusal(refusal),
            Refusal::Xx24(refusal) => self.xx24_refusal(refusal),
            Refusal::Gone => "That is no longer there; look again and pick another".into(),
            Refusal::OtherGame => {
                "That belongs to the other game; `stakes commands` lists this one's".into()
            }
            Refusal::Invalid(problem) if self.is_gm() => {
                format!("That cannot be saved, as {}; change it and try again", problem.cause)
            }
            Refusal::Invalid(_) => UNSAID.into(),
            Refusal::Text(error) => format!("That will not do: {error}"),
            Refusal::Limit { what, most } => {
                format!("The limit for {what} is {most}; stay within it")
            }
            Refusal::Already(state) => format!("Already {state}; nothing to change"),
            Refusal::FaceCount { dice, .. } if dice.is_empty() => {
                "No dice are rolled here; leave out the faces".into()
            }
            Refusal::FaceCount { dice, given } => {
                let sizes: Vec<String> = dice.iter().map(|sides| format!("d{sides}")).collect();
                let (given, needed) =
                    (plural(*given, "face", "faces"), plural(dice.len(), "die", "dice"));
                // The sizes could be those of a sheet that players cannot read.
                let sizes =
                    if self.is_gm() { format!(" ({})", sizes.join(" ")) } else { String::new() };
                format!("{given} for {needed}{sizes}; give one face for each, in order")
            }
            Refusal::NoSuchFace { sides, face } => {
                format!("A d{sides} has no {face}; faces go in the order of the dice")
            }
            Refusal::OutOfBounds { name, now, min, max } => {
                format!("{name} is {now}, and runs from {min} to {max}; stay within that")
            }
            Refusal::DrawTooDeep => format!(
                "That draw goes more than {} tables deep; look for one that draws from itself",
                crate::table::limits::DRAW_DEPTH
            ),
            Refusal::Needed { name, by } => {
                format!("{by} needs {name}; change {by} first, or write another of that name")
            }
            Refusal::OtherGamesPack(words) => words.clone(),
            Refusal::LastPack => "A campaign needs one pack at least; import another first".into(),
            Refusal::Elsewhere { who } => {
                format!(
                    "{} is waiting in another scene; `cut` to it, or `move` them here",
                    name(who)
                )
            }
            Refusal::NameTaken(taken) => format!("The name {taken} is in use; pick another"),
            Refusal::ReservedName => "`gm` stands for the GM's side; pick another name".into(),
            Refusal::Unable { who, status: Status::Dead } => {
                format!("{} is dead; make a new character, or overrule it with `in`", name(who))
            }
            Refusal::Unable { who, .. } => {
                format!("{} is {}; `in` brings them back", name(who), terms.out_of_action)
            }
            Refusal::OnlyPlayers { who } => {
                format!("{} is not a player's character; pick one who is", name(who))
            }
            Refusal::NotForPlayers { who } => {
                format!("{} is a player's character; pick one of the GM's", name(who))
            }
            Refusal::NotOnSheet { who, name: part } => {
                format!(
                    "{} has no {}; `add` writes on a sheet",
                    name(who),
                    self.readable(*who, part)
                )
            }
            Refusal::InOpenRoll { who } => {
                format!("{} is in the open roll; `settle` it first", name(who))
            }
            Refusal::NoRoll => format!("No roll is open; start one with `{}`", terms.roll_verb),
            Refusal::WouldHarm { who } => {
                let offers = |offer| {
                    self.roll().is_some_and(|roll| roll.choices.iter().any(|it| it.kind == offer))
                };
                let ways = [
                    (MoveKind::Stay, "`stay`"),
                    (MoveKind::Break, "`break` or `spare`"),
                    (MoveKind::Spare, "`spare`"),
                ];
                let way_out = ways
                    .into_iter()
                    .find(|&(offer, _)| offers(offer))
                    .map_or("`undo`", |(_, words)| words);
                let harm = terms.harm_verb;
                format!(
                    "Settling the open roll would {harm} {}; `settle` it, or {way_out} first",
                    name(who)
                )
            }
            Refusal::Running(title) => {
                format!("{title} is running already; move them there, or pick another title")
            }
            Refusal::NotSplit => "No other scene is waiting; split the party first".into(),
            Refusal::NoPlayers => {
                "A scene needs a player's character who is here; send one along".into()
            }
            Refusal::NoHandout => {
                "No handout is on the players' screen; name a page to put there".into()
            }
            Refusal::NothingToShow => {
                "Players would get none of that, as it is all comments or follows a label; reword it, \
                 or write \\: or \\( for a mark that is theirs"
                    .into()
            }
            Refusal::NotBegun => "None has begun; start one with `scene` or `episode`".into(),
            Refusal::NoSuchLine(id) => {
                format!("No line of the log is marked {id}; `stakes log --json` gives their ids")
            }
        }
    }

    pub(crate) fn readable(self, who: Id, name: &Name) -> &str {
        if self.reads(who) { name } else { "such thing" }
    }
}

pub fn history_error(error: HistoryError) -> String {
    match error {
        HistoryError::NothingToUndo => "Nothing to undo; this is where the campaign starts".into(),
        HistoryError::NothingToRedo => "Nothing to redo; it follows an `undo`".into(),
        HistoryError::NothingToRewind => {
            "Nothing has happened since then; pick an earlier point in the log".into()
        }
        HistoryError::NoScene => {
            "No scene has begun to rewind to; pick a point with `rewind ENTRY`".into()
        }
        HistoryError::DoesNotStand(number) => {
            format!("Entry {number} is not in the log; `stakes log` shows the numbers")
        }
        HistoryError::Beginning => {
            "That is where the campaign starts; change what it made by hand".into()
        }
        HistoryError::Retracted(_) => {
            "That has been taken back or reopened already; pick another line of the log".into()
        }
        HistoryError::Safety(_) => {
            "No revert takes back a safety tool; resume the game, or allow the subject".into()
        }
        HistoryError::WouldReveal(_) => "That would show the players something hidden, or words \
            that were replaced; reveal, rename or reword it on purpose"
            .into(),
        HistoryError::NoRoll(_) => "That is no part of a roll; pick a roll's line".into(),
        HistoryError::StillOpen => "That roll is still open; mend it as it stands".into(),
        HistoryError::AnotherIsOpen => {
            "Another roll is open, with someone's fate in the balance; settle it first".into()
        }
        HistoryError::Entangled(_) => "The action that settled that roll did more, and the two \
            cannot be told apart; take back that action, or rewind"
            .into(),
        HistoryError::Damaged(number) => {
            format!(
                "History stops here, as entry {number} of the journal is damaged; `stakes check` \
                 says more"
            )
        }
    }
}
