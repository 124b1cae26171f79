//! Why a 2400 move is illegal, and what to do instead.

use crate::{
    campaign::view::{Explanation, Presenter, because, plural},
    games::xx24,
    table::Id,
};

impl Presenter<'_> {
    pub(super) fn xx24_refusal(self, refusal: &xx24::Refusal) -> Explanation {
        use crate::games::xx24::Refusal::*;
        let name = |who: &Id| self.name(*who);
        match refusal {
            NeverRolls { who } => because(format!("{} never rolls", name(who)))
                .advise_typing("a player's character rolls `against` them"),
            HelpedTwice => {
                because("Circumstances add only one d6").advise("an ally can add their own die")
            }
            SharesTwice { who } => because(format!("{} already has a die in this roll", name(who)))
                .advise("name each character once"),
            Broken { who, name: thing } => {
                because(format!("{}'s {} is broken", name(who), self.readable(*who, thing)))
                    .advise_gm("`repair` it first", "repair it first")
            }
            RunOut { who, name: thing } => {
                because(format!("{}'s {} has run out", name(who), self.readable(*who, thing)))
                    .advise_gm("`restock` it first", "restock it first")
            }
            NotRolled => {
                because("The risk is announced but not rolled").advise_typing("`go` rolls it")
            }
            AlreadyRolled => {
                because("The dice are down").advise_gm("`settle`, or `undo`", "settle, or undo")
            }
            NotSharing { who } => because(format!("{} does not share this risk", name(who)))
                .advise("pick someone who rolled"),
            NothingToSuffer => {
                because("It is a success, so nobody suffers").advise_gm("`settle` it", "settle it")
            }
            BreakGainsNothing { who } => {
                because(format!("A break would gain {} nothing as things stand", name(who)))
                    .advise_typing("`settle`, or `suffer` first")
            }
            NobodyPicked => because("Nobody has been picked to suffer in that battle")
                .advise_typing("`suffer` picks, or `settle` spares all"),
            NeedsSuccess => {
                because("Only a success breaks a defence").advise_typing("`wreck` does it outright")
            }
            SkillDieStays => because("The skill die cannot be dropped")
                .advise_typing("`retype` it, or `undo` the roll"),
            NoSuchDie { dice } => because(format!("The roll has {}", plural(*dice, "die", "dice")))
                .advise("name one by its place"),
            NoCredits { who, has } if self.reads(*who) => {
                because(format!("{} has only {}", name(who), self.money(has)))
                    .advise_gm("`credits` gives more", "g gives more")
            }
            NoCredits { who, .. } => because(format!("{} cannot pay that", name(who)))
                .advise_gm("`credits` gives more", "g gives more"),
            NoMoney => {
                because("This game has no money").advise("a counter can stand for any other wealth")
            }
            NoAdvances { who } => because(format!("{} has no skill increase to spend", name(who)))
                .advise_typing("`advance` earns one"),
            SkillAtBest => because("That skill is d12, and goes no further").advise("pick another"),
            IsAnAbility(ability) => because(format!(
                "{ability} is an ability, and in this game an increase buys a skill"
            ))
            .advise_typing("`add` gives it outright"),
            SkillTooSmall => because("A skill is d8, d10 or d12")
                .advise("with none, a character rolls d6 anyway"),
            NotCounted(thing) => because(format!("{thing} has no number to keep"))
                .advise_typing("`add` it again with (x3) or (2 per scene)"),
            NoneLeft { who, name: thing } => {
                because(format!("{} has no {} left", name(who), self.readable(*who, thing)))
                    .advise_typing("`left` sets it")
            }
            NoUses { who, name: thing, refresh } => {
                let back = refresh.map(|it| format!(" until the next {}", it.word()));
                let (thing, back) = (self.readable(*who, thing), back.unwrap_or_default());
                because(format!("{}'s {thing} is used up{back}", name(who)))
                    .advise_gm("`restock` brings it back now", "restock brings it back now")
            }
            AddedTwice(die) => {
                because(format!("{die} is in this roll already")).advise("name it once")
            }
            SetByPack(die) => {
                because(format!("{die} comes from a pack")).advise_typing("`step` or `reset` it")
            }
            NotOurShip { who } => because(format!("{} is not the players' ship", name(who)))
                .advise_typing("`helped` adds the same d6"),
            ShortTogether { cost, have } => because(format!(
                "It costs {}, and together they have {}",
                self.money(cost),
                self.money(have)
            ))
            .advise("name another payer"),
            NoSuchOffer { offers: 0 } => {
                because("No job is on offer").advise_gm("`job` looks for one", "j looks for one")
            }
            NoSuchOffer { offers } => because("There is no such offer")
                .advise(format!("pick from {}", plural(*offers, "job", "jobs"))),
            NotASupply(thing) => because(format!("{thing} is not a limited supply"))
                .advise_typing("`add` it again with (supply)"),
        }
    }
}
