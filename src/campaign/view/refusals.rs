//! Refusals in words: one line that says why, and what to do instead.

use super::{Explanation, Presenter, Terms, because, plural};
use crate::{
    campaign::history::HistoryError,
    table::{Id, MoveKind, Name, Refusal, Status},
};

/// For a cause that would give a secret away.
pub fn unsaid() -> Explanation {
    let advice = "leave shared mode to see why";
    because("That cannot be done here").advise_gm(advice, advice)
}

impl Presenter<'_> {
    pub fn refusal(self, refusal: &Refusal) -> Explanation {
        let name = |who: &Id| self.name(*who);
        let terms = Terms::of(self.campaign.rules());
        match refusal {
            Refusal::Game(own) => {
                let words = self.campaign.rules().game().refusal(self, own);
                words.unwrap_or_else(|| self.refusal(&Refusal::OtherGame))
            }

            Refusal::Gone => {
                because("That is no longer there").advise("look again and pick another")
            }
            Refusal::OtherGame => because("That belongs to another game")
                .advise_typing("`stakes commands` lists this one's"),
            Refusal::Invalid(problem) if self.is_gm() => {
                because(format!("That cannot be saved, as {}", problem.cause))
                    .advise("change it and try again")
            }
            Refusal::Invalid(_) => unsaid(),
            Refusal::Text(error) => because(format!("That will not do: {error}")),
            Refusal::Limit { what, most } => {
                because(format!("The limit for {what} is {most}")).advise("stay within it")
            }
            Refusal::Already(state) => {
                because(format!("Already {state}")).advise("nothing to change")
            }
            Refusal::FaceCount { dice, .. } if dice.is_empty() => {
                because("No dice are rolled here").advise("leave out the faces")
            }
            Refusal::FaceCount { dice, given } => {
                let sizes: Vec<String> = dice.iter().map(|sides| format!("d{sides}")).collect();
                let (given, needed) =
                    (plural(*given, "face", "faces"), plural(dice.len(), "die", "dice"));
                // The sizes could be those of a sheet that players cannot read.
                let sizes =
                    if self.is_gm() { format!(" ({})", sizes.join(" ")) } else { String::new() };
                because(format!("{given} for {needed}{sizes}"))
                    .advise("give one face for each, in order")
            }
            Refusal::NoSuchFace { sides, face } => because(format!("A d{sides} has no {face}"))
                .advise("faces go in the order of the dice"),
            Refusal::OutOfBounds { name, now, min, max } => {
                because(format!("{name} is {now}, and runs from {min} to {max}"))
                    .advise("stay within that")
            }
            Refusal::DrawTooDeep => because(format!(
                "That draw goes more than {} tables deep",
                crate::table::limits::DRAW_DEPTH
            ))
            .advise("look for one that draws from itself"),
            Refusal::Needed { name, by } => because(format!("{by} needs {name}"))
                .advise(format!("change {by} first, or write another of that name")),
            Refusal::OtherGamesPack(words) => because(words),
            Refusal::LastPack => because("A campaign needs one pack at least that is a game")
                .advise("import another first"),
            Refusal::Elsewhere { who } => {
                because(format!("{} is waiting in another scene", name(who)))
                    .advise_typing("`cut` to it, or `move` them here")
            }
            Refusal::NameTaken(taken) => {
                because(format!("The name {taken} is in use")).advise("pick another")
            }
            Refusal::ReservedName => {
                because("`gm` stands for the GM's side").advise("pick another name")
            }
            Refusal::Unable { who, status: Status::Dead } => {
                because(format!("{} is dead", name(who))).advise_gm(
                    "make a new character, or overrule it with `in`",
                    "make a new character, or press Enter on them to overrule it",
                )
            }
            Refusal::Unable { who, .. } => {
                because(format!("{} is {}", name(who), terms.out_of_action))
                    .advise_gm("`in` brings them back", "Enter on them brings them back")
            }
            Refusal::OnlyPlayers { who } => {
                because(format!("{} is not a player's character", name(who)))
                    .advise("pick one who is")
            }
            Refusal::NotForPlayers { who } => {
                because(format!("{} is a player's character", name(who)))
                    .advise("pick one of the GM's")
            }
            Refusal::NotOnSheet { who, name: part } => {
                because(format!("{} has no {}", name(who), self.readable(*who, part)))
                    .advise_typing("`add` writes on a sheet")
            }
            Refusal::InOpenRoll { who } => because(format!("{} is in the open roll", name(who)))
                .advise_gm("`settle` it first", "settle it first"),
            Refusal::NoRoll => because("No roll is open")
                .advise_typing(format!("start one with `{}`", terms.roll_verb)),
            Refusal::WouldHarm { who } => {
                let offers = |offer| {
                    self.roll().is_some_and(|roll| roll.choices.iter().any(|it| it.kind == offer))
                };
                let ways = [
                    (MoveKind::Stay, "`stay`"),
                    (MoveKind::Break, "`break` or `spare`"),
                    (MoveKind::Spare, "`spare`"),
                ];
                let way_out = ways.into_iter().find(|&(offer, _)| offers(offer));
                let way_out = way_out.map_or("`undo`", |(_, words)| words);
                because(format!("Settling the open roll would {} {}", terms.harm_verb, name(who)))
                    .advise_gm(
                        format!("`settle` it, or {way_out} first"),
                        "settle it, or undo first",
                    )
            }
            Refusal::Running(title) => because(format!("{title} is running already"))
                .advise("move them there, or pick another title"),
            Refusal::NotSplit => {
                because("No other scene is waiting").advise("split the party first")
            }
            Refusal::NoPlayers => {
                because("A scene needs a player's character who is here").advise("send one along")
            }
            Refusal::NoHandout => {
                because("No handout is on the players' screen").advise("name a page to put there")
            }
            Refusal::NothingToShow => {
                because("Players would get none of that, as it is all comments or follows a label")
                    .advise("reword it, or write \\: or \\( for a mark that is theirs")
            }
            Refusal::NotBegun => {
                because("None has begun").advise_typing("start one with `scene` or `episode`")
            }
            Refusal::NoSuchLine(id) => because(format!("No line of the log is marked {id}"))
                .advise_typing("`stakes log --json` gives their ids"),
        }
    }

    pub(crate) fn readable(self, who: Id, name: &Name) -> &str {
        if self.reads(who) { name } else { "such thing" }
    }
}

pub fn history_error(error: HistoryError) -> Explanation {
    match error {
        HistoryError::NothingToUndo => {
            because("Nothing to undo").advise("this is where the campaign starts")
        }
        HistoryError::NothingToRedo => {
            because("Nothing to redo").advise_gm("it follows an `undo`", "it follows an undo")
        }
        HistoryError::NothingToRewind => {
            because("Nothing has happened since then").advise("pick an earlier point in the log")
        }
        HistoryError::NoScene => because("No scene has begun to rewind to")
            .advise_typing("pick a point with `rewind ENTRY`"),
        HistoryError::DoesNotStand(number) => because(format!("Entry {number} is not in the log"))
            .advise_typing("`stakes log` shows the numbers"),
        HistoryError::Beginning => {
            because("That is where the campaign starts").advise("change what it made by hand")
        }
        HistoryError::Retracted(_) => because("That has been taken back or reopened already")
            .advise("pick another line of the log"),
        HistoryError::Safety(_) => because("No revert takes back a safety tool")
            .advise("resume the game, or allow the subject"),
        HistoryError::WouldReveal(_) => because(
            "That would show the players something hidden, or words that were \
                 replaced",
        )
        .advise("reveal, rename or reword it on purpose"),
        HistoryError::NoRoll(_) => {
            because("That is no part of a roll").advise("pick a roll's line")
        }
        HistoryError::StillOpen => {
            because("That roll is still open").advise("mend it as it stands")
        }
        HistoryError::AnotherIsOpen => {
            because("Another roll is open, with someone's fate in the balance")
                .advise("settle it first")
        }
        HistoryError::Entangled(_) => because(
            "The action that settled that roll did more, and the two cannot be told \
                 apart",
        )
        .advise("take back that action, or rewind"),
        HistoryError::Damaged(number) => {
            because(format!("History stops here, as entry {number} of the journal is damaged"))
                .advise_typing("`stakes check` says more")
        }
    }
}
