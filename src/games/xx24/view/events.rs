//! 2400's events in words.

use super::phrases;
use crate::{
    campaign::view::{
        Presenter,
        Tone::{Bookkeeping, Moment, Play},
        plural,
        roll::list_dice,
        wording::{Wording, said},
    },
    games::xx24::{Event, Fate, Outcome, Severity, Stock},
    table::{Id, Luck},
};

impl Presenter<'_> {
    pub(super) fn xx24(self, event: &Event) -> Option<Wording> {
        let name = |who: &Id| self.name(*who);
        let own = |who: &Id, tone, words: String| {
            said(tone, format!("{} {words}", name(who))).public_if(self.is_open(*who))
        };
        let seen = |who: &Id, tone, words: String| {
            said(tone, format!("{} {words}", name(who))).public_if(self.is_seen(*who))
        };
        let packs = self.campaign.packs();
        let price = |cost: u32| match cost {
            0 => String::new(),
            _ => format!(" for {}", self.money(cost)),
        };
        Some(match event {
            Event::Warned { who, dice, risking, against, battle, severity, posed_by } => {
                let risking = self.at_stake(risking.as_ref(), severity.as_ref(), *posed_by);
                let risk = match risking.as_deref() {
                    Some(words) if phrases::is_noun(words) => phrases::risking(words),
                    words => format!("taking {}", phrases::a_risk(words)),
                };
                let foe = against.map(|foe| format!(" against {}", self.name(foe)));
                let terms = [Some(risk), foe, battle.then(|| " in a battle".to_owned())];
                let terms: String = terms.into_iter().flatten().collect();
                let is_harmless = *severity == Some(Severity::Other);
                let harm = if is_harmless { "; no harm is at stake" } else { "" };
                said(
                    Play,
                    format!(
                        "{} is {terms}, with {}{harm}",
                        name(who),
                        list_dice(&self.risk_dice(*who, dice, &[]))
                    ),
                )
                .public()
            }
            Event::Rolled { who, dice, faces, outcome, corrected } => {
                let (verb, highest) = (
                    if *corrected { "corrects the roll to" } else { "rolls" },
                    faces.iter().max()?,
                );
                let dice = list_dice(&self.risk_dice(*who, dice, faces));
                let tone = if *outcome == Outcome::Disaster { Moment } else { Play };
                said(tone, format!("{} {verb} {highest}: {} ({dice})", name(who), outcome.word()))
                    .public()
            }
            Event::Withdrew { who } => said(Play, format!("{} backs out", name(who))).public(),
            Event::Fated { who, fate } => match fate {
                Fate::Suffers => seen(who, Bookkeeping, "will bear the consequence".to_owned()),
                Fate::Hindered(hindrance) => {
                    seen(who, Bookkeeping, format!("will take the hindrance {hindrance}"))
                }
                Fate::Spared => seen(who, Play, "is spared".to_owned()),
                Fate::Broke(_) | Fate::BrokeHarmlessly(_) => return None,
            },
            Event::Settled { who, outcome } => {
                said(Bookkeeping, format!("{}'s roll ends in a {}", name(who), outcome.word()))
                    .public()
            }
            Event::Suffered { who, risking, posed_by, full } => {
                let risking = self.at_stake(risking.as_ref(), None, *posed_by);
                let what = if *full { "the full consequence" } else { "a lesser consequence" };
                seen(
                    who,
                    Play,
                    format!(
                        "faces {what}{}",
                        risking.as_ref().map(|it| format!(": {it}")).unwrap_or_default()
                    ),
                )
            }
            Event::Hindered { who, name } => {
                seen(who, Play, phrases::hindered(&self.part(*who, name)))
            }
            Event::Healed { who, name } => {
                seen(who, Play, format!("is rid of {}", self.part(*who, name)))
            }
            Event::Broke { who, name: thing, left, .. } => {
                let words = match left {
                    _ if !self.reads(*who) => "defence breaks".to_owned(),
                    0 => format!("{thing} breaks"),
                    _ => format!("{thing} takes the blow, and can take {} more", left),
                };
                said(Play, format!("{}'s {words}", name(who))).public_if(self.is_seen(*who))
            }
            Event::Repaired { who, name, cost } => {
                own(who, Bookkeeping, format!("has {name} repaired{}", price(*cost)))
            }
            Event::Bought { who, name, cost } => {
                own(who, Play, format!("gets {name}{}", price(*cost)))
            }
            Event::Gave { from, to, item, credits } => {
                let gift = item.as_ref().map_or(self.money(credits), |item| item.to_string());
                said(Play, format!("{} gives {gift} to {}", name(from), name(to)))
                    .public_if(self.is_open(*from) || self.is_open(*to))
            }
            Event::Credits { who, change, now } => {
                let verb = if *change < 0 { "pays" } else { "gains" };
                let (change, now) = (self.money(change.unsigned_abs()), self.money(now));
                own(who, Bookkeeping, format!("{verb} {change}, and has {now}"))
            }
            Event::Advances { who, now } => own(
                who,
                Bookkeeping,
                format!(
                    "has {} to spend",
                    plural(*now as usize, "skill increase", "skill increases")
                ),
            ),
            Event::Supply { who, name, face: None, .. } => {
                own(who, Bookkeeping, format!("restocks {name}"))
            }
            Event::Supply { who, name, face: Some(face), stock } => {
                let state = match stock {
                    Stock::Plenty => "there is enough",
                    Stock::LastUse => "there is one use left",
                    Stock::Out => "it has run out",
                };
                own(who, Play, format!("checks {name} and rolls {face}: {state}"))
            }
            Event::Goal { goal: Some(goal) } => {
                said(Moment, format!("The team's goal: {goal}")).public()
            }
            Event::Goal { goal: None } => {
                said(Bookkeeping, "The team has no goal for now").public()
            }
            Event::Advanced { goal } => {
                let goal = goal.as_ref().map(|goal| format!(" ({goal})")).unwrap_or_default();
                said(
                    Moment,
                    format!("The team reaches its goal{goal}, and everyone earns a skill increase"),
                )
                .public()
            }
            Event::Improved { who, skill, die } => {
                own(who, Play, format!("improves {skill} to {die}"))
            }
            Event::Learned { who, ability } => {
                own(who, Play, format!("gains the ability {ability}"))
            }
            Event::Upgraded { ship, function, upgrade } => {
                let whose = if self.campaign.characters.is_player(*ship) { "their" } else { "its" };
                own(ship, Play, format!("upgrades {whose} {function} with {upgrade}"))
            }
            Event::Owed => said(Play, "The team owes someone for a way in to a job").public(),
            Event::TookJob { goal } => {
                said(Moment, format!("The team takes a job: {goal}")).public()
            }
            Event::Paid { pay } => {
                said(Play, format!("The team is paid {} each", pay.words(packs.money()))).public()
            }
            Event::Unpaid => {
                let usual = packs.usual_pay().words(packs.money());
                said(Bookkeeping, format!("The goal pays no credits; `pay` gives {usual} each"))
            }
            Event::Used { who, name, left } => {
                let left = left.map(|left| format!(", with {left} left")).unwrap_or_default();
                own(who, Play, format!("uses {name}{left}"))
            }
            Event::Left { who, name, left } => {
                own(who, Bookkeeping, format!("has {left} of {name} left"))
            }
            Event::Pushed { who, name } => own(who, Play, format!("adds {name} to the roll")),
            Event::StoppedHelping { who } => own(who, Play, "no longer helps".into()),
            Event::Bit { who, name: die } => {
                said(Moment, format!("{}'s {die} bites", name(who))).public_if(self.is_open(*who))
            }
            Event::Undrawn { table } => {
                said(Play, format!("Nothing could be drawn from {table}; `draw` on it says why"))
            }
            Event::Resized { who, name: held, die } => {
                said(Play, format!("{}'s {held} is now {die}", name(who)))
                    .public_if(self.is_open(*who))
            }
            Event::Pack { name, in_use } => {
                said(Bookkeeping, Self::pack_change(name, *in_use)).public()
            }
            Event::LookedForWork { face } => {
                let found = match Luck::of(*face) {
                    Luck::Bad => "nothing, unless they owe someone",
                    Luck::Uneasy => "one job, and it looks suspect",
                    Luck::Good => "a choice of two jobs",
                };
                said(Play, format!("The search for work ({face}) turns up {found}")).public()
            }
        })
    }
}
