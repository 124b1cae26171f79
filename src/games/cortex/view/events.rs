//! Firefly's events in words.

use super::triggers::reading_report;
use crate::{
    campaign::view::{
        Presenter,
        Tone::{Bookkeeping, Moment, Play},
        list, plural,
        roll::list_dice,
        wording::{Wording, said},
    },
    games::cortex::{Cause, Event, HighStakes, PoolDie, Score, Shown, Side, Stance, phrase},
    table::{Die, Id, Name, Who},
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
            Event::HighStakes { peril: HighStakes::Nobody | HighStakes::Unsaid } => {
                said(Play, "The stakes are not high").public()
            }
            Event::HighStakes { peril } => {
                said(Play, format!("The stakes are high{}", self.imperilled(peril))).public()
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
                let (roller, jinx) = (self.roller(*who), if *face == 1 { ", a jinx" } else { "" });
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
                    Some(paid) if paid == bearer => {
                        said(Play, format!("The GM buys the jinx: {taken} and gains a point"))
                    }
                    Some(paid) => said(
                        Play,
                        format!("The GM buys the jinx: {taken}, and {} gains a point", name(paid)),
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
            Event::Settled { defender, actor, tally } => {
                let against =
                    defender.map(|who| format!(" against {}", self.name(who))).unwrap_or_default();
                let (actor, total) = (self.roller(*actor), tally.total.unwrap_or(0));
                let (tone, verb) = match (tally.raised, tally.extraordinary) {
                    (true, true) => (Moment, "has an extraordinary success"),
                    (true, false) => (Play, "succeeds"),
                    (false, _) => (Play, "fails"),
                };
                said(tone, format!("{actor} {verb}{against}, {total} to {}", tally.stakes)).public()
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
            Event::Complication { who, name: complication, die } => {
                let complication = self.part(*who, complication);
                let words = die.map_or(format!("is rid of {complication}"), |die| {
                    format!("has the complication {complication} {die}")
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

    /// Points that another line accounts for get none of their own.
    fn points(self, who: Who, change: i32, now: u32, cause: Cause) -> Option<Wording> {
        let why = match cause {
            Cause::Spent | Cause::Jinx | Cause::Callback | Cause::Reset => return None,
            Cause::Gm => "",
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
