//! Refusals in words: one line that says why, and what to do instead.

use super::plural;
use crate::{
    history::HistoryError,
    rules::{Id, Name, Refusal, RuleSet, Status, firefly, xx24},
    view::{Offer, Presenter},
};

/// For a cause that would give a secret away.
const UNSAID: &str = "That cannot be done here; leave shared mode to see why";

impl Presenter<'_> {
    pub fn refusal(self, refusal: &Refusal) -> String {
        let name = |who: &Id| self.name(*who);
        let is_firefly = self.campaign.rules() == RuleSet::Firefly;
        match refusal {
            Refusal::Firefly(refusal) => self.firefly_refusal(refusal),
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
            Refusal::NameTaken(taken) => format!("The name {taken} is in use; pick another"),
            Refusal::ReservedName => "`gm` stands for the GM's side; pick another name".into(),
            Refusal::Unable { who, status: Status::Dead } => {
                format!("{} is dead; make a new character, or overrule it with `in`", name(who))
            }
            Refusal::Unable { who, .. } => {
                format!(
                    "{} is {}; `in` brings them back",
                    name(who),
                    if is_firefly { "Taken Out" } else { "out of action" }
                )
            }
            Refusal::OnlyPlayers { who } => {
                format!("{} is not a player's character; pick one who is", name(who))
            }
            Refusal::NotForPlayers { who } => {
                format!("{} is a player's character; pick one of the GM's", name(who))
            }
            Refusal::NotOnSheet { who, name: part } => {
                format!("{} has no {}; `add` writes on a sheet", name(who), self.part(*who, part))
            }
            Refusal::InOpenRoll { who } => {
                format!("{} is in the open roll; `settle` it first", name(who))
            }
            Refusal::NoRoll => format!(
                "No roll is open; start one with `{}`",
                if is_firefly { "set" } else { "risk" }
            ),
            Refusal::WouldHarm { who } => {
                let offers = |offer| {
                    self.roll().is_some_and(|roll| roll.choices.iter().any(|it| it.offer == offer))
                };
                let ways = [
                    (Offer::Stay, "`stay`"),
                    (Offer::Break, "`break` or `spare`"),
                    (Offer::Spare, "`spare`"),
                ];
                let way_out = ways
                    .into_iter()
                    .find(|&(offer, _)| offers(offer))
                    .map_or("`undo`", |(_, words)| words);
                let harm = if is_firefly { "take out" } else { "harm" };
                format!(
                    "Settling the open roll would {harm} {}; `settle` it, or {way_out} first",
                    name(who)
                )
            }
            Refusal::NothingToRetitle => {
                "None has begun; start one with `scene` or `episode`".into()
            }
            Refusal::NoSuchLine(id) => {
                format!("No line of the log is marked {id}; `stakes log --json` gives their ids")
            }
        }
    }

    fn firefly_refusal(self, refusal: &firefly::Refusal) -> String {
        use firefly::Refusal::*;
        let (name, roller) = (|who: &Id| self.name(*who), |who: &Option<Id>| self.roller(*who));
        match refusal {
            NoPoints { who, has } => {
                let name = who.map_or("The bank", |who| self.name(who));
                format!(
                    "{name} has {}, which is too few; `pp` gives more",
                    plural(*has as usize, "plot point", "plot points")
                )
            }
            ShipHasNoPoints { ship } => {
                format!("{} has no plot points; name the crew member who acts with it", name(ship))
            }
            EmptyPool => "A pool needs a die; name one, or call a total with `= total 9`".into(),
            TwiceInPool => "That die is in the pool already; `double` rolls it twice".into(),
            OneDiePerHelper { who } => {
                format!("A helper lends one die, and {} has two here; drop one, or add a bare die", name(who))
            }
            OnlyDistinctionsAtD4 => "Only a distinction can be taken at d4; `back` steps any die back".into(),
            ImpossibleCall { total, jinxes } => {
                format!(
                    "Those dice cannot total {total} with {}; call the two highest that are not 1s",
                    plural(*jinxes, "jinx", "jinxes")
                )
            }
            NotInPool(die) => format!("That pool has no {die}; name one of its dice"),
            NotHighest { die, total } => format!("A {die} cannot be the highest die of a {total}; name a larger one"),
            CorrectsBoughtJinx => "That 1 has been bought; `undo` back to before that, then correct the roll".into(),
            NoStakes => "No stakes are set; `set` them first".into(),
            AlreadyRaised => "These stakes have been raised against; `settle`, or `set` new ones".into(),
            NotRaised => "Nobody has raised yet; `raise` first".into(),
            AgainstThemselves { who } => format!("{} set these stakes; someone else raises", name(who)),
            NotInRoll { who } => format!("{} has no such part in this roll; pick someone who rolled", roller(who)),
            TotalsFinal => "The loser has stayed in, so the totals are final; `settle`, or `undo`".into(),
            Botched { who } => format!("{} botched, and no point can mend that; `settle` it", roller(who)),
            NothingToKeep { who } => format!("{} has no other die that could count; no point was spent", roller(who)),
            NeedsNextFace { who } => format!("{} called a total, so say the next face: add `= FACE`", roller(who)),
            ImpossibleNextFace { most } => format!("The next face must be from 2 to {most}; check the dice"),
            NeedsHighest { who } => {
                format!(
                    "Which of {}'s dice rolled highest? Say so with `highest WHO: DIE` first",
                    who.map_or("the GM", |it| self.name(it))
                )
            }
            FacesKnown => "That side's faces are known; `retype` changes them".into(),
            FacesUnknown => "That side called a total; `retype` it with the faces or a new total".into(),
            NoSuchDie { dice } => format!("That pool has {}; name one by its place", plural(*dice, "die", "dice")),
            NoHeroDie { who, die } => format!("{} has no hero {die} banked; `grant` gives one", roller(who)),
            NoJinx { who } => format!("{} has no jinx for the GM to buy; `complication` gives one directly", name(who)),
            JinxesBought { who } => {
                format!("{}'s jinxes have been bought; `complication` gives one directly", name(who))
            }
            JinxesHarmRecovery => {
                "Jinxes on a failed recovery step the complication up, and are not for sale; `settle` it".into()
            }
            NoOpportunity => "The GM has no unbought 1 in this roll; `step` changes a complication directly".into(),
            NotLosing { who } => format!("{} is not losing, so need not stay in; `settle` it", name(who)),
            NotHighStakes { who } => format!("The stakes are not high for {}; `high` makes them so", name(who)),
            CannotFall { who } => format!("{} only helped; pick the roller, one of the mob, or the ship", name(who)),
            AlreadyTried { who } => format!("{} has tried that this scene; add `, again` to allow it", name(who)),
            ComplicationTooSmall => "A complication is d6 to d12; name one of those".into(),
            PastTheLadder(die) => format!("No die lies that way from {die}; `remove` takes it off the sheet"),
            NeedsDie(kind) => format!("That {} needs a die; add one, such as d8", kind.word()),
            Locked => "That trigger is locked; `train` or `unlock` opens it".into(),
            WhichComplication => "That trigger steps a complication back; name it after a comma".into(),
            NoTurnOrder => "Nobody is taking turns; `fight` or `turn` begins".into(),
            HasActed { .. } if self.turn_order().is_some_and(|turn| turn.waiting.is_empty()) => UNSAID.into(),
            HasActed { who } => format!("{} has acted this round; pick someone who is waiting", name(who)),
            NotAtTable { who } => format!("{} is not at the table; `back` returns them", name(who)),
            TooFewEpisodes { needs, has } => {
                format!(
                    "That takes {}, and {has} can be spent; `add` overrules it",
                    plural(*needs, "episode", "episodes")
                )
            }
            EpisodeSpent => "That episode has been spent; call back to one that has not".into(),
            NoSuchGrowth => "That is not a step that this sheet can take; `add` sets any die directly".into(),
            CalledBack { who } => format!("{} has made this episode's callback; `pp` gives a point anyway", name(who)),
            NotADistinction(what) => format!("{what} is not a distinction; only those highlight skills"),
        }
    }

    fn xx24_refusal(self, refusal: &xx24::Refusal) -> String {
        use xx24::Refusal::*;
        let name = |who: &Id| self.name(*who);
        match refusal {
            NeverRolls { who } => {
                format!("{} never rolls; a player's character rolls `against` them", name(who))
            }
            HelpedTwice => "Circumstances add only one d6; an ally can add their own die".into(),
            SharesTwice { who } => {
                format!("{} already has a die in this roll; name each character once", name(who))
            }
            Broken { who, name: thing } => {
                format!("{}'s {} is broken; `repair` it first", name(who), self.part(*who, thing))
            }
            RunOut { who, name: thing } => {
                format!(
                    "{}'s {} has run out; `restock` it first",
                    name(who),
                    self.part(*who, thing)
                )
            }
            NotRolled => "The risk is announced but not rolled; `go` rolls it".into(),
            AlreadyRolled => "The dice are down; `settle`, or `undo`".into(),
            NotSharing { who } => {
                format!("{} does not share this risk; pick someone who rolled", name(who))
            }
            NothingToSuffer => "It is a success, so nobody suffers; `settle` it".into(),
            BreakGainsNothing { who } => {
                format!(
                    "A break would gain {} nothing as things stand; `settle`, or `suffer` first",
                    name(who)
                )
            }
            NeedsSuccess => "Only a success breaks a defence; `wreck` does it outright".into(),
            SkillDieStays => {
                "The skill die cannot be dropped; `retype` it, or `undo` the roll".into()
            }
            NoSuchDie { dice } => {
                format!("The roll has {}; name one by its place", plural(*dice, "die", "dice"))
            }
            NoCredits { who, has } if self.reads(*who) => {
                format!("{} has only ₡{has}; `credits` gives more", name(who))
            }
            NoCredits { who, .. } => format!("{} cannot pay that; `credits` gives more", name(who)),
            NoAdvances { who } => {
                format!("{} has no skill increase to spend; `advance` earns one", name(who))
            }
            SkillAtBest => "That skill is d12, and goes no further; pick another".into(),
            SkillTooSmall => {
                "A skill is d8, d10 or d12; with none, a character rolls d6 anyway".into()
            }
            NotASupply(thing) => {
                format!("{thing} is not a limited supply; `add` it again with (supply)")
            }
        }
    }

    fn part(self, who: Id, name: &Name) -> &str {
        if self.reads(who) { name } else { "such thing" }
    }
}

pub fn stop(stop: HistoryError) -> String {
    match stop {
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
        HistoryError::Damaged(number) => {
            format!(
                "History stops here, as entry {number} of the journal is damaged; `stakes check` says more"
            )
        }
    }
}
