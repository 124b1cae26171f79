//! A Cortex game's events in words.

use super::{
    effects::{effect_words, in_a_row},
    triggers::reading_report,
};
use crate::{
    campaign::view::{
        Presenter,
        Tone::{Bookkeeping, Moment, Play},
        list, plural,
        roll::list_dice,
        wording::{Wording, said},
    },
    games::cortex::{
        Aim, Cause, Event, HarmKind, HighStakes, PoolCause, PoolDie, Score, Shown, Side, Stance,
        phrase,
    },
    table::{Die, Id, Mark, Name, Who},
};

impl Presenter<'_> {
    pub(crate) fn cortex(self, event: &Event) -> Option<Wording> {
        let name = |who: &Id| self.name(*who);
        Some(match event {
            Event::Rolled { end, who, pool, shown, botch, tally } => {
                let roller = self.roller(*who);
                let result = match (end, tally.total) {
                    (Stance::Raise, Some(total)) => {
                        format!("rolls {total} against {} and {}", tally.stakes, outcome(*tally))
                    }
                    _ => format!("sets the stakes at {}", tally.stakes),
                };
                let (tone, botch) = if *botch { (Moment, ", a botch") } else { (Play, "") };
                said(tone, format!("{roller} {result}{botch} ({})", self.thrown(*who, pool, shown)))
                    .public()
            }
            Event::Changed { who, pool, shown, rerolled, tally, .. } => {
                let (roller, verb) =
                    (self.roller(*who), if *rerolled { "rerolls" } else { "corrects the roll" });
                said(
                    Play,
                    format!(
                        "{roller} {verb}: {} ({})",
                        score(*tally),
                        self.thrown(*who, pool, shown)
                    ),
                )
                .public()
            }
            Event::Restaked { who, pool, shown, tally } => {
                let dice = self.thrown(*who, pool, shown);
                said(
                    Play,
                    format!("The same stakes stand for another, at {} ({dice})", tally.stakes),
                )
                .public()
            }
            Event::Recovering { who, complication } => said(
                Play,
                format!(
                    "{} tries to recover from {}",
                    name(who),
                    self.ailment(*who, complication, None)
                ),
            )
            .public(),
            Event::HighStakes { high_stakes: HighStakes::Nobody | HighStakes::Unsaid } => {
                said(Play, "The stakes are not high").public()
            }
            Event::HighStakes { high_stakes } => {
                said(Play, format!("The stakes are high{}", self.for_whom(high_stakes))).public()
            }
            Event::Kept { who, face, tally, by_trigger } => said(
                Play,
                format!(
                    "{} {} the {face}: {}",
                    self.roller(*who),
                    if *by_trigger { "keeps" } else { "spends a point to keep" },
                    score(*tally)
                ),
            )
            .public(),
            Event::Hero { who, die, face, tally } => {
                let roller = self.roller(*who);
                let jinx = if *face == 1 { format!(", a {}", self.jinx()) } else { String::new() };
                said(
                    Play,
                    format!(
                        "{roller} spends a point on a hero {die} and rolls {face}{jinx}: {}",
                        score(*tally)
                    ),
                )
                .public()
            }
            Event::Jinx { bearer, paid, complication, die } => {
                let taken = format!(
                    "{} takes {}",
                    name(bearer),
                    self.ailment(*bearer, complication, Some(*die))
                );
                match paid {
                    Some(paid) if paid == bearer => said(
                        Play,
                        format!("The GM buys the {}: {taken} and gains a point", self.jinx()),
                    ),
                    Some(paid) => said(
                        Play,
                        format!(
                            "The GM buys the {}: {taken}, and {} gains a point",
                            self.jinx(),
                            name(paid)
                        ),
                    ),
                    None => said(Moment, format!("For the botch, {taken}")),
                }
                .public()
            }
            Event::Opportunity { who, bearer, complication, die } => {
                let left = die.map_or("is gone".to_owned(), |die| format!("steps back to {die}"));
                let whose = bearer.map(|it| format!("{}'s ", name(&it))).unwrap_or_default();
                let ailment = self.ailment(bearer.unwrap_or(*who), complication, None);
                said(
                    Play,
                    format!(
                        "{} spends a point on an opportunity: {whose}{ailment} {left}",
                        name(who)
                    ),
                )
                .public()
            }
            Event::Stayed { who, bearer, complication, die } => {
                let bears = if who == bearer {
                    "with".to_owned()
                } else {
                    format!("and {} takes", name(bearer))
                };
                let ailment = self.ailment(*bearer, complication, Some(*die));
                said(Moment, format!("{} spends a point to stay in, {bears} {ailment}", name(who)))
                    .public()
            }
            Event::Falls { who } => {
                said(Bookkeeping, format!("{} will take the fall if the roll is lost", name(who)))
                    .public_if(self.is_seen(*who))
            }
            Event::Effect { who, dice, tally, .. } => {
                let text = format!(
                    "{} keeps {} for the effect: {}",
                    self.roller(*who),
                    in_a_row(dice),
                    score(*tally)
                );
                said(Play, text).public()
            }
            Event::Aimed { who, aim } => self.aimed(*who, aim),
            Event::Answering { who, tally } => {
                said(Play, format!("{} will answer the {}", self.roller(*who), tally.stakes))
                    .public()
            }
            Event::Yielded { who, is_paid } => {
                let paid = if *is_paid { ", and gains a point" } else { "" };
                said(Moment, format!("{} gives in{paid}", self.roller(*who))).public()
            }
            Event::Rested { who: Some(who) } => {
                said(Play, format!("{} rests", name(who))).public_if(self.is_seen(*who))
            }
            Event::Rested { who: None } => said(Play, "The party rests").public(),
            Event::Pool { mark, name, dice, cause } => self.pool(*mark, name, dice, *cause),
            Event::Settled { defender, actor, tally } => {
                let against =
                    defender.map(|who| format!(" against {}", self.name(who))).unwrap_or_default();
                let (actor, total) = (self.roller(*actor), tally.total.unwrap_or(0));
                let (tone, verb) = match (tally.raised, tally.extraordinary) {
                    (true, true) if tally.effect.is_some() => (Moment, "has a heroic success"),
                    (true, true) => (Moment, "has an extraordinary success"),
                    (true, false) => (Play, "succeeds"),
                    (false, _) => (Play, "fails"),
                };
                let effect = tally
                    .effect
                    .filter(|_| tally.raised)
                    .map(|it| format!(", with {}", effect_words(it)));
                let effect = effect.unwrap_or_default();
                said(tone, format!("{actor} {verb}{against}, {total} to {}{effect}", tally.stakes))
                    .public()
            }
            Event::Dropped => {
                said(Bookkeeping, "Nobody raises, and the stakes are dropped").public()
            }

            Event::Points { who, change, now, cause } => {
                return self.points(*who, *change, *now, *cause);
            }
            Event::HeroBanked { who, die } => {
                said(Play, format!("{} banks a hero {die}", name(who)))
                    .public_if(self.is_open(*who))
            }
            Event::Complication { who, name: complication, die, kind } => {
                let harm = self.part(*who, complication);
                let words = die.map_or(format!("is rid of {harm}"), |die| match kind {
                    HarmKind::Complication => format!("has the complication {harm} {die}"),
                    HarmKind::Stress => format!("has {harm} stress {die}"),
                    HarmKind::Trauma => format!("has {harm} {die}"),
                });
                said(Play, format!("{} {words}", name(who))).public_if(self.is_seen(*who))
            }
            Event::Asset { who, name: asset, die, lasts } => {
                let asset = self.part(*who, asset);
                let text = format!(
                    "{} gains the asset {asset} {die} for the {}",
                    name(who),
                    lasts.words()
                );
                said(Play, text).public_if(self.is_open(*who))
            }
            Event::SceneTrait { mark, name, die } => {
                self.marked(*mark, Play, format!("Scene trait: {} {die}", self.thing(*mark, name)))
            }
            Event::Triggered { who, name: trigger, text, points, chosen, .. } => {
                let trigger = self.part(*who, trigger);
                let cost = if *points == 0 {
                    String::new()
                } else {
                    format!(" for {}", plural(*points as usize, "point", "points"))
                };
                let choice = if chosen.is_empty() {
                    String::new()
                } else {
                    format!(", to {}", phrase(chosen))
                };
                let words = match text {
                    _ if !self.reads_rolls(*who) => format!("a trigger{cost}"),
                    _ if !self.reads(*who) => format!("{trigger}{cost}"),
                    Some(text) => format!("{trigger}{cost}{choice}: {text}"),
                    None => format!("{trigger}{cost}{choice}"),
                };
                said(Play, format!("{} uses {words}", name(who))).public_if(self.is_seen(*who))
            }

            Event::Read { who, name: trigger, reading } => {
                let (trigger, report) = (self.part(*who, trigger), reading_report(reading));
                let colon = if reading.words().is_empty() { ":" } else { "" };
                said(Bookkeeping, format!("{}'s {trigger}{colon} {report}", name(who)))
                    .public_if(self.is_open(*who))
            }

            Event::Timed { name, beats } => {
                said(Moment, format!("Time is short: {name}, with {}", in_beats(*beats))).public()
            }
            Event::Beats { name, now: 0, .. } => {
                said(Moment, format!("Time has run out for {name}")).public()
            }
            Event::Beats { name, before, now } => {
                let (verb, count) =
                    (if now < before { "loses" } else { "gains" }, in_beats(now.abs_diff(*before)));
                said(Play, format!("{name} {verb} {count}, and has {now} left")).public()
            }
            Event::Stalled => said(Play, "This roll is to buy time").public(),
            Event::TimedEnded { name } => said(Play, format!("The clock stops on {name}")).public(),

            Event::Fight { members } => {
                let names: Vec<String> = members
                    .iter()
                    .filter(|who| self.sees(**who))
                    .map(|who| name(who).into())
                    .collect();
                let with = if names.is_empty() {
                    String::new()
                } else {
                    format!(" with {}", list(&names))
                };
                said(Moment, format!("A fight breaks out{with}")).public()
            }
            Event::Joined { who } => {
                said(Play, format!("{} joins in", name(who))).public_if(self.is_seen(*who))
            }
            Event::Left { who } => said(Play, format!("{} drops out of the action", name(who)))
                .public_if(self.is_seen(*who)),
            Event::FightEnded => said(Play, "The action dies down, and turns end").public(),
            Event::Turn { who, round, opens: true } => {
                said(Bookkeeping, format!("{} opens round {round}", name(who))).public()
            }
            Event::Turn { who, .. } => {
                said(Bookkeeping, format!("It is {}'s turn", name(who))).public()
            }

            Event::Grew { who, episodes } => {
                let text = format!(
                    "{} spends {} to advance",
                    name(who),
                    plural(*episodes, "episode", "episodes")
                );
                said(Play, text).public_if(self.is_open(*who))
            }
            Event::Callback { who, episode } => {
                said(Play, format!("{} calls back to {episode} and gains a point", name(who)))
                    .public_if(self.is_open(*who))
            }
        })
    }

    fn aimed(self, who: Who, aim: &Aim) -> Wording {
        let aims = |what: &str| format!("{} means the effect for {what}", self.roller(who));
        match aim {
            Aim::Harm { bearer, name } => {
                let text = aims(&format!("{}: {}", self.name(*bearer), self.part(*bearer, name)));
                said(Bookkeeping, text).public_if(self.is_seen(*bearer))
            }
            Aim::Wear { pool, .. } => {
                self.marked(*pool, Bookkeeping, aims(self.thing(*pool, "a pool")))
            }
            Aim::Asset { who, name } => {
                said(Bookkeeping, aims(&format!("the asset {}", self.part(*who, name))))
                    .public_if(self.is_open(*who))
            }
        }
    }

    fn pool(self, mark: Mark, name: &Name, dice: &[Die], cause: PoolCause) -> Wording {
        let name = self.thing(mark, name);
        let now = if dice.is_empty() { "empty".to_owned() } else { in_a_row(dice) };
        let (tone, text) = match cause {
            PoolCause::Worn if dice.is_empty() => (Moment, format!("{name} is overcome")),
            PoolCause::Worn => (Play, format!("{name} is worn down to {now}")),
            PoolCause::Hitches { paid } => {
                let bought = paid.map_or("For the botch, the GM gains a die".to_owned(), |who| {
                    format!("The GM buys the hitch, and {} gains a point", self.name(who))
                });
                // The point is the player's to know of, whatever pool has grown.
                let is_known = self.is_gm() || self.is_public(mark);
                let text = if is_known { format!("{bought}: {name} is {now}") } else { bought };
                return said(Play, text).public();
            }
            PoolCause::Spent => (Bookkeeping, format!("The GM spends from {name}, which is {now}")),
            PoolCause::Reset => (Bookkeeping, format!("{name} starts at {now}")),
            PoolCause::Gm | PoolCause::Trigger => (Play, format!("{name} is {now}")),
        };
        self.marked(mark, tone, text)
    }

    /// Points that another line accounts for get none of their own.
    fn points(self, who: Who, change: i32, now: u32, cause: Cause) -> Option<Wording> {
        let why = match cause {
            Cause::Spent | Cause::Jinx | Cause::Callback | Cause::Reset | Cause::Yielded => {
                return None;
            }
            Cause::Gm => "",
            Cause::FurtherDice if change == -1 => " for a further die",
            Cause::FurtherDice => " for further dice",
            Cause::Distinction => " for rolling a distinction at d4",
            Cause::Owed => " from the GM's spending",
            Cause::Trigger => " from the trigger",
            Cause::Refund => " as a correction",
        };
        let (name, points) = (
            who.map_or("The bank".into(), |who| self.name(who)),
            plural(change.unsigned_abs() as usize, "point", "points"),
        );
        let text = format!(
            "{name} {} {points}{why}, and has {now}",
            if change < 0 { "loses" } else { "gains" }
        );
        Some(said(Bookkeeping, text).public_if(who.is_none_or(|who| self.is_seen(who))))
    }

    fn thrown(self, who: Who, pool: &[PoolDie], shown: &Shown) -> String {
        match self.dice(&Side::new(who, pool.to_vec(), shown.clone(), false)) {
            (dice, None) => list_dice(&dice),
            (dice, Some(called)) if dice.is_empty() => called,
            (dice, Some(called)) => format!("{}; {called}", list_dice(&dice)),
        }
    }

    /// A complication by name, unless its bearer is hidden.
    pub fn ailment(self, bearer: Id, name: &Name, die: Option<Die>) -> String {
        let name = self.part(bearer, name);
        match die {
            _ if !self.sees(bearer) => "a complication".to_owned(),
            Some(die) => format!("{name} {die}"),
            None => name.to_string(),
        }
    }
}

fn outcome(tally: Score) -> &'static str {
    match (tally.raised, tally.extraordinary) {
        (true, true) => "is far ahead",
        (true, false) => "is ahead",
        (false, _) if tally.total == Some(tally.stakes) => "ties",
        (false, _) => "is behind",
    }
}

fn score(tally: Score) -> String {
    match tally.total {
        Some(total) => format!("{total} against {}", tally.stakes),
        None => format!("the stakes are {}", tally.stakes),
    }
}

pub(super) fn in_beats(beats: u16) -> String {
    plural(beats.into(), "beat", "beats")
}
