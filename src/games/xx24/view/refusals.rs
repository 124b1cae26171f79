//! Why a 2400 move is illegal, and what to do instead.

use crate::{
    campaign::view::{Presenter, plural},
    games::xx24,
    table::Id,
};

impl Presenter<'_> {
    pub(crate) fn xx24_refusal(self, refusal: &xx24::Refusal) -> String {
        use crate::games::xx24::Refusal::*;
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
                format!(
                    "{}'s {} is broken; `repair` it first",
                    name(who),
                    self.readable(*who, thing)
                )
            }
            RunOut { who, name: thing } => {
                format!(
                    "{}'s {} has run out; `restock` it first",
                    name(who),
                    self.readable(*who, thing)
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
            NobodyPicked => "Nobody has been picked to suffer in that battle; `suffer` picks, or \
                `settle` spares all"
                .into(),
            NeedsSuccess => "Only a success breaks a defence; `wreck` does it outright".into(),
            SkillDieStays => {
                "The skill die cannot be dropped; `retype` it, or `undo` the roll".into()
            }
            NoSuchDie { dice } => {
                format!("The roll has {}; name one by its place", plural(*dice, "die", "dice"))
            }
            NoCredits { who, has } if self.reads(*who) => {
                format!("{} has only {}; `credits` gives more", name(who), self.money(has))
            }
            NoCredits { who, .. } => format!("{} cannot pay that; `credits` gives more", name(who)),
            NoAdvances { who } => {
                format!("{} has no skill increase to spend; `advance` earns one", name(who))
            }
            SkillAtBest => "That skill is d12, and goes no further; pick another".into(),
            SkillTooSmall => {
                "A skill is d8, d10 or d12; with none, a character rolls d6 anyway".into()
            }
            NotCounted(thing) => {
                format!("{thing} has no number to keep; `add` it again with (x3) or (2 per scene)")
            }
            NoneLeft { who, name: thing } => {
                format!("{} has no {} left; `left` sets it", name(who), self.readable(*who, thing))
            }
            NoUses { who, name: thing, refresh } => {
                let back = refresh.map(|it| format!(" until the next {}", it.word()));
                let (thing, back) = (self.readable(*who, thing), back.unwrap_or_default());
                format!("{}'s {thing} is used up{back}; `restock` brings it back now", name(who))
            }
            AddedTwice(die) => format!("{die} is in this roll already; name it once"),
            SetByPack(die) => format!("{die} comes from a pack; `step` or `reset` it"),
            NotOurShip { who } => {
                format!("{} is not the players' ship; `helped` adds the same d6", name(who))
            }
            ShortTogether { cost, have } => format!(
                "It costs {}, and together they have {}; name another payer",
                self.money(cost),
                self.money(have)
            ),
            NoSuchOffer { offers: 0 } => "No job is on offer; `job` looks for one".into(),
            NoSuchOffer { offers } => {
                format!("There is no such offer; pick from {}", plural(*offers, "job", "jobs"))
            }
            NotASupply(thing) => {
                format!("{thing} is not a limited supply; `add` it again with (supply)")
            }
        }
    }
}
