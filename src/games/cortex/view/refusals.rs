//! Why a move is illegal, and what to do instead.

use crate::{
    campaign::view::{Explanation, Presenter, because, plural, unsaid},
    games::cortex,
    table::Id,
};

impl Presenter<'_> {
    pub(crate) fn cortex_refusal(self, refusal: &cortex::Refusal) -> Explanation {
        use crate::games::cortex::Refusal::*;
        let (name, roller) = (|who: &Id| self.name(*who), |who: &Option<Id>| self.roller(*who));
        match refusal {
            NoPoints { who: None, .. } if self.rulebook().has_doom() => {
                because("Doom has too few dice of d6 or more to spend")
                    .advise_typing("`pool` adds some")
            }
            NoPoints { who, has } => {
                let name = who.map_or("The bank".into(), |who| self.name(who));
                because(format!(
                    "{name} has {}, which is too few",
                    plural(*has as usize, "plot point", "plot points")
                ))
                .advise_gm("`pp` gives more", "g gives more")
            }
            NoHeroDice => {
                because("This game has no hero dice").advise("its pack can say `hero_dice: true`")
            }
            NoEffect => {
                because("This roll leaves no effect to spend").advise_gm("`settle` it", "settle it")
            }
            NeedsEffect { who } => {
                because(format!("{} called a total, but no effect die", roller(who)))
                    .advise_typing("say it with `effect WHO: DIE` first")
            }
            NoSuchEffect { who } => {
                because(format!("{} has no such die to keep for an effect", roller(who)))
                    .advise("name one that was rolled, is no hitch, and leaves two to count")
            }
            EffectsAreFixed => {
                because("This game has no effect dice, and every effect starts at d6")
                    .advise("name d6, or two of them to buy a second")
            }
            TooLargeToRemove(die) => because(format!("The effect is too small to remove a {die}"))
                .advise("name a smaller die, or none"),
            HinderIsGiven => because("A distinction can do that already")
                .advise("put it in a pool at d4, and the point is paid"),
            NoOtherEffect { who } => {
                because(format!("{} has no other die to keep for an effect", roller(who)))
                    .advise("no point was spent")
            }
            EffectSpent => because("The winner's effect is spoken for").advise_gm(
                "`effect WHO: DIE, DIE` buys a second, and `undo` takes the first back",
                "a point keeps a second, and undo takes the first back",
            ),
            SameAim => because("A second effect does something else than the first")
                .advise("pick another harm or target"),
            NotTheLoser { who } => because(format!("{} has not lost this roll", name(who)))
                .advise("the effect is for the loser"),
            NotAContest => because("A recovery is a test, and nobody answers it")
                .advise_gm("`settle` it", "settle it"),
            ContestOver => because("The last roll failed, which ends the contest")
                .advise_gm("`settle` it", "settle it"),
            NotBehind { who } => because(format!(
                "It is {} who is behind",
                who.map_or("the GM".into(), |it| self.name(it))
            ))
            .advise("only they answer or give in"),
            NoSuchTrack(what) => match &self.rulebook().stress[..] {
                [] => because("This game has no stress").advise_typing("give a `complication`"),
                tracks => {
                    let tracks: Vec<&str> = tracks.iter().map(|it| &**it).collect();
                    because(format!("{what} is no track of stress"))
                        .advise(format!("name one of {}", tracks.join(", ")))
                }
            },
            NoSuchPool(what) => because(format!("There is no pool called {what}"))
                .advise("give its dice with no sign to make one"),
            TraumaStays => {
                because("An opportunity does not ease trauma").advise("roll to recover from it")
            }
            ShipHasNoPoints { ship } => because(format!("{} has no plot points", name(ship)))
                .advise("name the crew member who acts with it"),
            EmptyPool => because("A pool needs a die")
                .advise_typing("name one, or call a total with `= total 9`"),
            TwiceInPool => {
                because("That die is in the pool already").advise_typing("`double` rolls it twice")
            }
            OneDiePerHelper { who } => {
                because(format!("A helper lends one die, and {} has two here", name(who)))
                    .advise("drop one, or add a bare die")
            }
            OnlyDistinctionsAtD4 => because("Only a distinction can be taken at d4")
                .advise_typing("`back` steps any die back"),
            ImpossibleCall { total, jinxes } => {
                because(format!("Those dice cannot total {total} with {}", self.jinxes(*jinxes)))
                    .advise("call the two highest that are not 1s")
            }
            NotInPool(die) => {
                because(format!("That pool has no {die}")).advise("name one of its dice")
            }
            NotHighest { die, total } => {
                because(format!("A {die} cannot be the highest die of a {total}"))
                    .advise("name a larger one")
            }
            CorrectsBoughtJinx => because("That 1 has been bought").advise_gm(
                "`undo` back to before that, then correct the roll",
                "undo back to before that, then correct the roll",
            ),
            NoStakes => because("No stakes are set").advise_typing("`set` them first"),
            AlreadyRaised => because("These stakes have been raised against")
                .advise_typing("`settle`, or `set` new ones"),
            NotRaised => because("Nobody has raised yet").advise_typing("`raise` first"),
            AgainstThemselves { who } => {
                because(format!("{} set these stakes", name(who))).advise("someone else raises")
            }
            NotInRoll { who } => because(format!("{} has no such part in this roll", roller(who)))
                .advise("pick someone who rolled"),
            TotalsFinal => because("The loser has stayed in, so the totals are final")
                .advise_gm("`settle`, or `undo`", "settle, or undo"),
            Botched { who } => {
                because(format!("{} botched, and no point can mend that", roller(who)))
                    .advise_gm("`settle` it", "settle it")
            }
            NothingToKeep { who } => {
                because(format!("{} has no other die that could count", roller(who)))
                    .advise("no point was spent")
            }
            NeedsNextFace { who } => {
                because(format!("{} called a total, so the next face is needed", roller(who)))
                    .advise_typing("add `= FACE`")
            }
            ImpossibleNextFace { most } => {
                because(format!("The next face must be from 2 to {most}")).advise("check the dice")
            }
            NeedsHighest { who } => {
                let whose = who.map_or("the GM".into(), |it| self.name(it));
                because(format!("It matters which of {whose}'s dice rolled highest"))
                    .advise_typing("say so with `highest WHO: DIE` first")
            }
            FacesKnown => {
                because("That side's faces are known").advise_typing("`retype` changes them")
            }
            FacesUnknown => because("That side called a total")
                .advise_typing("`retype` it with the faces or a new total"),
            NoSuchDie { dice } => {
                because(format!("That pool has {}", plural(*dice, "die", "dice")))
                    .advise("name one by its place")
            }
            NoHeroDie { who, die } => because(format!("{} has no hero {die} banked", roller(who)))
                .advise_typing("`grant` gives one"),
            NoJinx { who } => {
                because(format!("{} has no {} for the GM to buy", name(who), self.jinx()))
                    .advise_gm("`complication` gives one directly", "c gives one directly")
            }
            JinxesBought { who } => because(format!("{}'s 1s have been bought", name(who)))
                .advise_gm("`complication` gives one directly", "c gives one directly"),
            JinxesHarmRecovery => because(
                "The 1s of a failed recovery step the complication up, and are not for \
                 sale",
            )
            .advise_gm("`settle` it", "settle it"),
            NoOpportunity => because("The GM has no unbought 1 in this roll")
                .advise_typing("`step` changes a complication directly"),
            NotLosing { who } => {
                because(format!("{} is not losing, so need not stay in", name(who)))
                    .advise_gm("`settle` it", "settle it")
            }
            NotHighStakes { who } => because(format!("The stakes are not high for {}", name(who)))
                .advise_typing("`high` makes them so"),
            CannotFall { who } => because(format!("{} only helped", name(who)))
                .advise("pick the roller, one of the mob, or the ship"),
            AlreadyTried { who } => because(format!("{} has tried that this scene", name(who)))
                .advise_typing("add `, again` to allow it"),
            ComplicationTooSmall => {
                because("A complication is d6 to d12").advise("name one of those")
            }
            PastTheLadder(die) => because(format!("No die lies that way from {die}"))
                .advise_typing("`remove` takes it off the sheet"),
            NeedsDie { set } => because(format!("That {} needs a die", cortex::singular(set)))
                .advise("add one, such as d8"),
            NeedsSet(what) => {
                let own = self.rulebook().sets.iter().filter(|set| !set.is_common());
                let own: Vec<String> = own.map(|set| cortex::singular(&set.name)).collect();
                let advice = match &own[..] {
                    [] => "name one that this game has".to_owned(),
                    own => format!("put its set before it: {}", own.join(", ")),
                };
                because(format!("No set lists {what}")).advise(advice)
            }
            Locked => {
                because("That trigger is locked").advise_typing("`train` or `unlock` opens it")
            }
            UsedUp(span) => {
                because(format!("That trigger is for once per {}, and has been used", span.words()))
                    .advise_gm("`undo` takes a use back", "undo takes a use back")
            }
            Unanswered(question) => self.unanswered(question),
            NothingHeld { who, kind } => {
                let command = match kind {
                    cortex::HoldingKind::Complication => "complication",
                    cortex::HoldingKind::Hero => "grant",
                    cortex::HoldingKind::Stress => "stress",
                    _ => "add",
                };
                because(format!(
                    "{} has no {} that this trigger can act on",
                    name(who),
                    kind.word()
                ))
                .advise_typing(format!("`{command}` gives one"))
            }
            StillInForce => {
                because("That trigger's change is still in force, and does not apply twice")
                    .advise_typing("use it once it has ended, or `end` it now")
            }
            NotInForce => because("That trigger has nothing in force to end"),
            HasAlready(what) => {
                because(format!("{what} is already as that trigger would leave it"))
                    .advise("nothing was spent")
            }
            RerollsBoughtJinx => {
                because("A 1 that has been bought is not rolled again").advise("nothing was spent")
            }
            WrongSide { who, is_for_foe } => because(format!(
                "That trigger is for {}, which {} is not",
                if *is_for_foe { "an opponent" } else { "an ally" },
                name(who)
            ))
            .advise_typing("say `for` and another name"),
            GivenUp(what) => because(format!("{what} is given up already"))
                .advise("pick another, or wait for it"),
            LeftOut(what) => {
                because(format!("{what} is shut down, ignored or given up, so it rolls no die"))
                    .advise("leave it out")
            }
            NotRolled(what) => {
                because(format!("That trigger is for {what}, which is not in this pool"))
                    .advise(format!("name {what} too, or leave the trigger out"))
            }
            CannotStep(what) => because(format!("That trigger cannot step {what} any further"))
                .advise("nothing was spent"),
            SharedStakes => because("Others have faced these stakes, so their total stands")
                .advise_typing("`set` new ones to change it"),
            NoBeats => because("A timed action starts with at least 1 beat").advise("give it some"),
            ForSomeoneElse { who } => {
                because(format!("That trigger is for someone other than {}", name(who)))
                    .advise_typing("say `for` and a name")
            }
            NoShip => because("That trigger acts on a ship, and none is here")
                .advise_typing("`ship` adds one"),
            NoOnes => because("That trigger rolls low faces again, and none shows")
                .advise("nothing was spent"),
            WaitsOnHidden => because("That trigger would wait on someone hidden")
                .advise_typing("`reveal` them first"),
            NoWords => because("That trigger has no words to read")
                .advise("say what it does after a comma"),
            NotTimed => because("No timed action is running")
                .advise_typing("`timed NAME: BEATS` starts one"),
            OnlyCrewBuyTime => because("Only a crew member's roll buys time")
                .advise_typing("`timed` sets the beats directly"),
            NothingToRestake => {
                because("This scene has no stakes to set again, and a recovery's are its own")
                    .advise_typing("`set` new ones")
            }
            NotOfTheCrew { who } => because(format!(
                "An opportunity is for the crew and their ship, and not {}",
                name(who)
            ))
            .advise_typing("`step` changes any complication"),
            NoTurnOrder => {
                because("Nobody is taking turns").advise_typing("`fight` or `turn` begins")
            }
            HasActed { .. } if self.turn().is_some_and(|turn| turn.waiting.is_empty()) => unsaid(),
            HasActed { who } => because(format!("{} has acted this round", name(who)))
                .advise("pick someone who is waiting"),
            NotAtTable { who } => because(format!("{} is not at the table here", name(who)))
                .advise_typing("`back` returns them, or `move` if they wait elsewhere"),
            TooFewEpisodes { needs, has } => because(format!(
                "That takes {}, and {has} can be spent",
                plural(*needs, "episode", "episodes")
            ))
            .advise_typing("`add` overrules it"),
            EpisodeSpent => {
                because("That episode has been spent").advise("call back to one that has not")
            }
            NoSuchGrowth => because("That is not a step that this sheet can take")
                .advise_typing("`add` sets any die directly"),
            CalledBack { who } => {
                because(format!("{} has made this episode's callback", name(who)))
                    .advise_gm("`pp` gives a point anyway", "g gives a point anyway")
            }
            NotADistinction(what) => because(format!("{what} is not a distinction"))
                .advise("only those highlight skills"),
        }
    }
}
