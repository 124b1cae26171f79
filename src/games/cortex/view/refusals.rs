//! Why a Firefly move is illegal, and what to do instead.

use crate::{
    campaign::view::{Presenter, plural, refusals::UNSAID},
    games::cortex,
    table::Id,
};

impl Presenter<'_> {
    pub(crate) fn cortex_refusal(self, refusal: &cortex::Refusal) -> String {
        use crate::games::cortex::Refusal::*;
        let (name, roller) = (|who: &Id| self.name(*who), |who: &Option<Id>| self.roller(*who));
        match refusal {
            NoPoints { who, has } => {
                let name = who.map_or("The bank".into(), |who| self.name(who));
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
                format!(
                    "A helper lends one die, and {} has two here; drop one, or add a bare die",
                    name(who)
                )
            }
            OnlyDistinctionsAtD4 => "Only a distinction can be taken at d4; `back` steps any die \
                back"
                .into(),
            ImpossibleCall { total, jinxes } => {
                format!(
                    "Those dice cannot total {total} with {}; call the two highest that are not 1s",
                    plural(*jinxes, "jinx", "jinxes")
                )
            }
            NotInPool(die) => format!("That pool has no {die}; name one of its dice"),
            NotHighest { die, total } => {
                format!("A {die} cannot be the highest die of a {total}; name a larger one")
            }
            CorrectsBoughtJinx => "That 1 has been bought; `undo` back to before that, then \
                correct the roll"
                .into(),
            NoStakes => "No stakes are set; `set` them first".into(),
            AlreadyRaised => {
                "These stakes have been raised against; `settle`, or `set` new ones".into()
            }
            NotRaised => "Nobody has raised yet; `raise` first".into(),
            AgainstThemselves { who } => {
                format!("{} set these stakes; someone else raises", name(who))
            }
            NotInRoll { who } => {
                format!("{} has no such part in this roll; pick someone who rolled", roller(who))
            }
            TotalsFinal => {
                "The loser has stayed in, so the totals are final; `settle`, or `undo`".into()
            }
            Botched { who } => {
                format!("{} botched, and no point can mend that; `settle` it", roller(who))
            }
            NothingToKeep { who } => {
                format!("{} has no other die that could count; no point was spent", roller(who))
            }
            NeedsNextFace { who } => {
                format!("{} called a total, so say the next face: add `= FACE`", roller(who))
            }
            ImpossibleNextFace { most } => {
                format!("The next face must be from 2 to {most}; check the dice")
            }
            NeedsHighest { who } => {
                format!(
                    "Which of {}'s dice rolled highest? Say so with `highest WHO: DIE` first",
                    who.map_or("the GM".into(), |it| self.name(it))
                )
            }
            FacesKnown => "That side's faces are known; `retype` changes them".into(),
            FacesUnknown => {
                "That side called a total; `retype` it with the faces or a new total".into()
            }
            NoSuchDie { dice } => {
                format!("That pool has {}; name one by its place", plural(*dice, "die", "dice"))
            }
            NoHeroDie { who, die } => {
                format!("{} has no hero {die} banked; `grant` gives one", roller(who))
            }
            NoJinx { who } => format!(
                "{} has no jinx for the GM to buy; `complication` gives one directly",
                name(who)
            ),
            JinxesBought { who } => {
                format!(
                    "{}'s jinxes have been bought; `complication` gives one directly",
                    name(who)
                )
            }
            JinxesHarmRecovery => {
                "Jinxes on a failed recovery step the complication up, and are not for sale; \
                 `settle` it"
                    .into()
            }
            NoOpportunity => "The GM has no unbought 1 in this roll; `step` changes a \
                complication directly"
                .into(),
            NotLosing { who } => {
                format!("{} is not losing, so need not stay in; `settle` it", name(who))
            }
            NotHighStakes { who } => {
                format!("The stakes are not high for {}; `high` makes them so", name(who))
            }
            CannotFall { who } => {
                format!("{} only helped; pick the roller, one of the mob, or the ship", name(who))
            }
            AlreadyTried { who } => {
                format!("{} has tried that this scene; add `, again` to allow it", name(who))
            }
            ComplicationTooSmall => "A complication is d6 to d12; name one of those".into(),
            PastTheLadder(die) => {
                format!("No die lies that way from {die}; `remove` takes it off the sheet")
            }
            NeedsDie(kind) => format!("That {} needs a die; add one, such as d8", kind.word()),
            Locked => "That trigger is locked; `train` or `unlock` opens it".into(),
            UsedUp(span) => format!(
                "That trigger is for once per {}, and has been used; `undo` \
                takes a use back",
                span.words()
            ),
            Unanswered(question) => self.unanswered(question),
            NothingHeld { who, kind } => {
                let command = match kind {
                    cortex::HoldingKind::Complication => "complication",
                    cortex::HoldingKind::Hero => "grant",
                    _ => "add",
                };
                format!(
                    "{} has no {} that this trigger can act on; `{command}` gives one",
                    name(who),
                    kind.word()
                )
            }
            StillInForce => "That trigger's change is still in force, and does not apply twice; \
                use it once it has ended, or `end` it now"
                .into(),
            NotInForce => "That trigger has nothing in force to end".into(),
            HasAlready(what) => {
                format!("{what} is already as that trigger would leave it; nothing was spent")
            }
            RerollsBoughtJinx => {
                "A 1 that has been bought is not rolled again; nothing was spent".into()
            }
            WrongSide { who, is_for_foe } => format!(
                "That trigger is for {}, which {} is not; say `for` and another name",
                if *is_for_foe { "an opponent" } else { "an ally" },
                name(who)
            ),
            GivenUp(what) => format!("{what} is given up already; pick another, or wait for it"),
            LeftOut(what) => {
                format!("{what} is ignored or given up, so it rolls no die; leave it out")
            }
            NotRolled(what) => format!(
                "That trigger is for {what}, which is not in this pool; name {what} too, or leave \
                 the trigger out"
            ),
            CannotStep(what) => {
                format!("That trigger cannot step {what} any further; nothing was spent")
            }
            SharedStakes => "Others have faced these stakes, so their total stands; `set` new \
                ones to change it"
                .into(),
            NoBeats => "A timed action starts with at least 1 beat; give it some".into(),
            ForSomeoneElse { who } => format!(
                "That trigger is for someone other than {}; say \
                `for` and a name",
                name(who)
            ),
            NoShip => "That trigger acts on a ship, and none is here; `ship` adds one".into(),
            NoOnes => {
                "That trigger rolls low faces again, and none shows; nothing was spent".into()
            }
            WaitsOnHidden => {
                "That trigger would wait on someone hidden; `reveal` them first".into()
            }
            NoWords => "That trigger has no words to read; say what it does after a comma".into(),
            NotTimed => "No timed action is running; `timed NAME: BEATS` starts one".into(),
            OnlyCrewBuyTime => "Only a crew member's roll buys time; `timed` sets the beats \
                directly"
                .into(),
            NothingToRestake => "This scene has no stakes to set again, and a recovery's are \
                its own; `set` new ones"
                .into(),
            NotOfTheCrew { who } => format!(
                "An opportunity is for the crew and their ship, and \
                not {}; `step` changes any complication",
                name(who)
            ),
            NoTurnOrder => "Nobody is taking turns; `fight` or `turn` begins".into(),
            HasActed { .. } if self.turn().is_some_and(|turn| turn.waiting.is_empty()) => {
                UNSAID.into()
            }
            HasActed { who } => {
                format!("{} has acted this round; pick someone who is waiting", name(who))
            }
            NotAtTable { who } => format!(
                "{} is not at the table here; `back` returns them, or `move` if they wait \
                 elsewhere",
                name(who)
            ),
            TooFewEpisodes { needs, has } => {
                format!(
                    "That takes {}, and {has} can be spent; `add` overrules it",
                    plural(*needs, "episode", "episodes")
                )
            }
            EpisodeSpent => "That episode has been spent; call back to one that has not".into(),
            NoSuchGrowth => "That is not a step that this sheet can take; `add` sets any die \
                directly"
                .into(),
            CalledBack { who } => {
                format!("{} has made this episode's callback; `pp` gives a point anyway", name(who))
            }
            NotADistinction(what) => {
                format!("{what} is not a distinction; only those highlight skills")
            }
        }
    }
}
