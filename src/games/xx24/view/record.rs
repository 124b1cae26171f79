//! A 2400 risk pieced together from its events, and its one line in the log.

use super::phrases;
use crate::{
    campaign::view::{LogLine, Presenter, WordedEvent, digest::Summary, list},
    games::xx24::{Basis, Consequence, Event, Fate, Outcome, RiskDie, Severity},
    table::{self, Id},
};

/// A risk as it finally stood, or as it stands so far.
pub struct RiskRecord<'a> {
    pub who: Id,
    pub dice: &'a [RiskDie],
    pub faces: &'a [u16],
    /// Where the faces were last given.
    pub line: Option<&'a LogLine>,
    pub outcome: Option<Outcome>,
    /// In words fit for the audience.
    pub risking: Option<String>,
    pub against: Option<Id>,
    /// What came of it, without what a correction or a change of mind took back.
    pub sequels: Vec<&'a WordedEvent>,
    battle: bool,
    corrected: bool,
    withdrawn: bool,
}

impl<'a> RiskRecord<'a> {
    /// `None` if none of the events says whose risk it is.
    pub fn of(presenter: Presenter<'_>, roll: &[&'a WordedEvent]) -> Option<Self> {
        let who = roll.iter().find_map(|worded| match worded.event {
            table::Event::Xx24(
                Event::Warned { who, .. }
                | Event::Rolled { who, .. }
                | Event::Settled { who, .. }
                | Event::Withdrew { who },
            ) => Some(who),
            _ => None,
        })?;
        let mut record = Self {
            who,
            dice: &[],
            faces: &[],
            line: None,
            outcome: None,
            risking: None,
            against: None,
            sequels: Vec::new(),
            battle: false,
            corrected: false,
            withdrawn: false,
        };
        let mut harm = &Severity::Other;
        for &worded in roll {
            let table::Event::Xx24(event) = &worded.event else {
                record.sequels.push(worded);
                continue;
            };
            match event {
                Event::Warned { dice, risking, against, battle, severity, posed_by, .. } => {
                    (record.dice, record.against, record.battle) = (dice, *against, *battle);
                    record.risking =
                        presenter.at_stake(risking.as_ref(), severity.as_ref(), *posed_by);
                    harm = severity.as_ref().unwrap_or(&Severity::Other);
                }
                Event::Rolled { dice, faces, outcome, corrected, .. } => {
                    let usual = harm.consequence(*outcome);
                    let is_light = usual.as_ref().is_some_and(Consequence::is_shaken);
                    record.take_back(|who, leaves_shaken| {
                        let has_left = dice.iter().all(|die| die.who != Some(who));
                        has_left || usual.is_none() || (is_light && leaves_shaken)
                    });
                    (record.dice, record.faces, record.line) = (dice, faces, Some(&worded.line));
                    (record.outcome, record.corrected) = (Some(*outcome), *corrected);
                }
                Event::Settled { outcome, .. } => record.outcome = Some(*outcome),
                Event::Pushed { .. } | Event::StoppedHelping { .. } => {}
                Event::Withdrew { .. } => record.withdrawn = true,
                Event::Fated { who, .. } | Event::Broke { who, .. } => {
                    let is_at_risk = record.outcome.is_some_and(|it| it != Outcome::Success);
                    record.take_back(|sharer, _| is_at_risk && sharer == *who);
                    record.sequels.push(worded);
                }
                _ => record.sequels.push(worded),
            }
        }
        Some(record)
    }

    pub fn allies(&self) -> impl Iterator<Item = Id> {
        self.dice.iter().filter_map(|die| die.who).filter(|&ally| ally != self.who)
    }

    /// Forgets what was decided for those who share the risk. A ship's or a foe's break stays.
    fn take_back(&mut self, is_void: impl Fn(Id, bool) -> bool) {
        let dice = self.dice;
        self.sequels.retain(|worded| match worded.event {
            table::Event::Xx24(Event::Fated { who, .. }) => !is_void(who, false),
            table::Event::Xx24(Event::Broke { who, harmless, .. }) => {
                !(dice.iter().any(|die| die.who == Some(who)) && is_void(who, !harmless))
            }
            _ => true,
        });
    }
}

impl Presenter<'_> {
    /// "Pax risks injury against Hound with Hacking: 2, disaster; breaks Vest; is Shaken".
    pub(crate) fn risk_summary(self, roll: &[&WordedEvent]) -> Option<Summary> {
        let risk = RiskRecord::of(self, roll)?;
        let mut text = self.short_name(risk.who);
        let words = risk.risking.as_deref();
        text += &match (risk.outcome, words.filter(|it| phrases::is_noun(it))) {
            (None, Some(it)) if risk.withdrawn => format!(" backs out of risking {it}"),
            (None, None) if risk.withdrawn => format!(" backs out of {}", phrases::a_risk(words)),
            (None, Some(it)) => format!(" would risk {it}"),
            (None, None) => format!(" would take {}", phrases::a_risk(words)),
            (Some(_), Some(it)) => format!(" risks {it}"),
            (Some(_), None) => format!(" takes {}", phrases::a_risk(words)),
        };
        text.extend(risk.battle.then_some(" in a battle"));
        text.extend(risk.against.map(|foe| format!(" against {}", self.short_name(foe))));
        let skill = risk.dice.first().filter(|die| matches!(die.basis, Basis::Skill(_)));
        let allies: Vec<String> = risk.allies().map(|ally| self.short_name(ally)).collect();
        let (own, others): (Vec<_>, Vec<_>) =
            risk.dice.iter().partition(|die| matches!(die.basis, Basis::PackDie(_)));
        let help = match allies.is_empty() {
            true => others.get(1).map(|die| match die.basis {
                Basis::Function(..) | Basis::Help(Some(_)) => self.basis(risk.who, die),
                _ => "help".to_owned(),
            }),
            false => Some(format!("help from {}", list(&allies))),
        };
        let means: Vec<_> =
            skill.into_iter().chain(own).map(|die| self.basis(risk.who, die)).chain(help).collect();
        text.extend((!means.is_empty()).then(|| format!(" with {}", list(&means))));
        let is_hindered = risk.dice.first().is_some_and(|die| die.basis == Basis::Hindered);
        text.extend(is_hindered.then_some(", hindered"));
        if let Some(outcome) = risk.outcome {
            let highest = risk.faces.iter().max().map(|it| format!("{it}, ")).unwrap_or_default();
            text += &format!(": {highest}{}", outcome.word());
        }
        text.extend(risk.corrected.then_some(", corrected"));
        let mut summary =
            Summary::new(Some(risk.who), text, risk.outcome == Some(Outcome::Disaster));
        for worded in &risk.sequels {
            match self.risk_outcome(&risk, &worded.event) {
                Some((who, predicate)) => summary.add(self, worded, who, &predicate),
                None => summary.add_status(self, worded),
            }
        }
        Some(summary)
    }

    /// What the event leaves behind, and for whom.
    fn risk_outcome(self, risk: &RiskRecord<'_>, event: &table::Event) -> Option<(Id, String)> {
        let table::Event::Xx24(event) = event else { return None };
        Some(match *event {
            Event::Fated { who, fate: Fate::Spared } => (who, "is spared".to_owned()),
            Event::Hindered { who, ref name } => (who, phrases::hindered(&self.part(who, name))),
            // Elsewhere the outcome says who suffers, and how much.
            Event::Suffered { who, .. } if risk.battle => (who, "suffers for it".to_owned()),
            Event::Broke { who, ref name, left, .. } => {
                let name = self.part(who, name);
                let predicate = match left {
                    _ if !self.reads(who) => "loses a defence".to_owned(),
                    _ if risk.against == Some(who) => format!("loses {name}"),
                    0 => format!("breaks {name}"),
                    _ => format!("lets {name} take the blow"),
                };
                (who, predicate)
            }
            _ => return None,
        })
    }
}
