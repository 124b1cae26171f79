//! A 2400 roll as an audience sees it.

use super::phrases;
use crate::{
    campaign::view::{
        Choice, DieView, Figures, Mood, Odds, Presenter, RollView, SideView, sheet, wording::list,
    },
    games::xx24::{self, Basis, Bite, Consequence, Fate, Outcome, Risk, RiskDie, Severity},
    table::{FaceUse, Id, Move, MoveKind, Name, Packs, odds::Chance},
};

/// The three outcomes in the risk's own words, each with its chance: "dies", "maimed", "succeeds".
/// After them comes the chance that each of the packs' dice bites.
pub fn bands(risk: &Risk, packs: &Packs, risking: Option<&str>) -> Vec<(String, Chance)> {
    let words = |outcome: Outcome| match (risk.severity().consequence(outcome), risking) {
        (None, _) => "succeeds".to_owned(),
        (Some(Consequence::Death), _) => "dies".to_owned(),
        (Some(Consequence::Hindrance(name)), _) => name.to_lowercase(),
        (Some(Consequence::Narrated { full: true }), Some(risking)) => risking.to_owned(),
        (Some(Consequence::Narrated { .. }), _) => outcome.word().to_owned(),
    };
    let odds = risk.odds();
    let chances = [
        (Outcome::Disaster, odds.disaster),
        (Outcome::Setback, odds.setback),
        (Outcome::Success, odds.success),
    ];
    let bites = risk.bite_odds(packs).into_iter().map(|(die, it)| (format!("{die} bites"), it));
    chances.into_iter().map(|(outcome, chance)| (words(outcome), chance)).chain(bites).collect()
}

/// What might hinder someone: their hindrances, and a heavy load.
pub fn burdens(character: xx24::Member<'_>) -> Vec<String> {
    let hindrances = character.standing.hindrances.iter().map(|it| it.name.to_string());
    let load = character.sheet.bulky_items();
    hindrances.chain((load > 1).then(|| format!("{load} bulky items"))).collect()
}

impl Presenter<'_> {
    pub(crate) fn risk(self, risk: &Risk) -> RollView {
        let outcome = risk.outcome();
        let (verdict, mood) = match outcome {
            None if risk.odds().success.is_impossible() => {
                ("Success is impossible without help", Mood::Bad)
            }
            None => ("Roll, or back out", Mood::Neutral),
            Some(Outcome::Disaster) => ("Disaster", Mood::Bad),
            Some(Outcome::Setback) => ("Setback", Mood::Neutral),
            Some(Outcome::Success) => ("Success", Mood::Good),
        };
        let mut notes = self.fates(risk);
        let packs = self.campaign.packs();
        notes.extend(risk.bites(packs).into_iter().map(|Bite { die, table, face }| match face {
            Some(face) => format!("{die} bites, so settling looks up {face} in {table}"),
            None => format!("{die} bites, so settling draws from {table}"),
        }));
        let earned = risk.skills_earned(&self.campaign.characters, packs).into_iter();
        notes.extend(earned.map(|(who, skill, die)| {
            format!("{}'s {skill} would step up to {die}", self.name(who))
        }));
        notes.extend(
            risk.dice.iter().filter(|_| outcome.is_none()).filter_map(|die| self.burdens(die)),
        );
        notes.extend(outcome.map(|outcome| reminder(outcome, risk.awaits_a_victim()).to_owned()));
        let risking = self.at_stake(risk.risking.as_ref(), risk.severity.as_ref(), risk.posed_by);
        let mut terms = self.terms(risking.as_deref(), risk.against, risk.battle);
        terms.extend((*risk.severity() == Severity::Other).then(|| "no harm".to_owned()));
        let moves = self.moves();
        RollView {
            caption: terms.join(", "),
            sides: vec![SideView {
                who: Some(risk.who).filter(|&who| self.sees(who)),
                name: self.name(risk.who).into(),
                verb: if outcome.is_some() { "rolls" } else { "would roll" }.to_owned(),
                total: risk.highest(),
                dice: self.risk_dice(
                    risk.who,
                    &risk.dice,
                    risk.faces.as_deref().unwrap_or_default(),
                ),
                called: None,
            }],
            headline: outcome.map_or("roll?", Outcome::word).to_owned(),
            verdict: verdict.to_owned(),
            has_verdict: outcome.is_some(),
            mood,
            notes,
            needs_settling: risk.awaits_a_victim() || risk.victim().is_some(),
            figures: Figures::Xx24 { highest: risk.highest(), outcome },
            odds: (outcome.is_none() && self.shows_odds())
                .then(|| Odds::Bands(bands(risk, packs, risking.as_deref()))),
            choices: moves
                .chunk_by(|a, b| a.kind == b.kind)
                .map(|it| self.risk_choice(risk, it))
                .collect(),
        }
    }

    /// What a risk puts at stake. Words from a hidden opponent's sheet give way to their severity.
    pub fn at_stake(
        self,
        risking: Option<&Name>,
        severity: Option<&Severity>,
        posed_by: Option<Id>,
    ) -> Option<String> {
        let harm = severity.filter(|it| **it != Severity::Other);
        let Some(words) = risking.filter(|_| posed_by.is_none_or(|it| self.sees(it))) else {
            return harm
                .map(Severity::word)
                .or(risking.map(|_| "something unseen"))
                .map(str::to_owned);
        };
        let words = posed_by.map_or(words.clone(), |it| self.part(it, words));
        Some(match harm.filter(|harm| !risking.is_some_and(|words| harm.is_named_by(words))) {
            Some(harm) => format!("{} ({words})", harm.word()),
            None => words.to_string(),
        })
    }

    pub(super) fn terms(
        self,
        risking: Option<&str>,
        against: Option<Id>,
        battle: bool,
    ) -> Vec<String> {
        let terms = [
            risking.map(phrases::risking),
            against.map(|opponent| format!("against {}", self.name(opponent))),
            battle.then(|| "a whole battle".to_owned()),
        ];
        terms.into_iter().flatten().collect()
    }

    fn risk_choice(self, risk: &Risk, group: &[Move]) -> Choice {
        let label = match group[0].kind {
            MoveKind::Go => "roll",
            MoveKind::RealDice => "real dice",
            MoveKind::Withdraw => "back out",
            MoveKind::Suffer if risk.battle => "pick who suffers",
            MoveKind::Suffer => "suffer after all",
            MoveKind::Break => "break an item instead",
            MoveKind::Word if risk.maims() => "say what was lost",
            MoveKind::Word => "put the hindrance in your own words",
            MoveKind::Spare => "spare someone",
            MoveKind::BreakDefence => "break a defence",
            MoveKind::TakeOut => &format!("take {} out", self.roller(risk.against)),
            MoveKind::PackDie => "add a die of your own",
            MoveKind::Ability => "use an ability",
            _ => "settle",
        };
        let breakable = |it: &Move| {
            let owner = self.campaign.characters.get(it.who??)?;
            let parts = Some(it.parts()).filter(|parts| !parts.is_empty())?;
            let lines = sheet::lines(owner);
            let each = parts.iter().filter_map(|part| {
                lines
                    .iter()
                    .find(|line| line.section.part == Some(part.kind) && line.name == part.name)
            });
            Some(format!(
                "{}: {}",
                self.short_name(owner.id),
                each.map(|line| line.short()).collect::<Vec<_>>().join(", ")
            ))
        };
        let players = matches!(
            group[0].kind,
            MoveKind::Break | MoveKind::Withdraw | MoveKind::PackDie | MoveKind::Ability
        );
        Choice {
            players,
            details: group.iter().filter_map(breakable).collect(),
            ..Choice::of(group, label)
        }
    }

    /// What a 2400 die stands for.
    pub fn basis(self, roller: Id, die: &RiskDie) -> String {
        let basis = match &die.basis {
            Basis::Skill(name) | Basis::Help(Some(name)) | Basis::PackDie(name)
                if self.sees(die.who.unwrap_or(roller)) =>
            {
                name
            }
            Basis::Skill(_) => "a skill",
            Basis::Function(ship, name) if self.reads(*ship) => {
                return format!("{name} from {}", self.name(*ship));
            }
            Basis::Help(_) | Basis::Function(..) | Basis::PackDie(_) => "help",
            Basis::Unskilled => "unskilled",
            Basis::Hindered => "hindered",
        };
        match die.who.filter(|&who| who != roller) {
            Some(ally) => format!("{basis} from {}", self.name(ally)),
            None => basis.to_owned(),
        }
    }

    pub(super) fn risk_dice(self, roller: Id, dice: &[RiskDie], faces: &[u16]) -> Vec<DieView> {
        let best = faces.iter().max().and_then(|best| faces.iter().position(|face| face == best));
        let view = |(place, it): (usize, &RiskDie)| DieView {
            die: it.die,
            label: self.basis(roller, it),
            face: faces.get(place).map(|&face| {
                (face, if best == Some(place) { FaceUse::Counts } else { FaceUse::Spare })
            }),
        };
        dice.iter().enumerate().map(view).collect()
    }

    /// What might hinder a die that the GM has not called hindered.
    fn burdens(self, die: &RiskDie) -> Option<String> {
        let who = die.who.filter(|&who| die.basis != Basis::Hindered && self.reads(who))?;
        let burdens = burdens(xx24::member(&self.campaign.characters, who).ok()?);
        (!burdens.is_empty())
            .then(|| format!("May hinder {}: {}", self.name(who), burdens.join(", ")))
    }

    /// What settling would do, once for all those to whom it would do the same.
    fn fates(self, risk: &Risk) -> Vec<String> {
        let mut groups: Vec<(String, Vec<Id>)> = Vec::new();
        for who in risk.sharers() {
            let fate = match risk.consequence(who) {
                None if risk.fate(who) == Some(&Fate::Spared) => "be spared".to_owned(),
                None if matches!(risk.fate(who), Some(Fate::BrokeHarmlessly(_))) => {
                    "be unharmed".to_owned()
                }
                None => continue,
                Some(Consequence::Death) => "die".to_owned(),
                Some(Consequence::Hindrance(hindrance)) => format!("take {hindrance}"),
                Some(Consequence::Narrated { full: true }) => {
                    "face the full consequence".to_owned()
                }
                Some(Consequence::Narrated { full: false }) => {
                    "face a lesser consequence".to_owned()
                }
            };
            match groups.iter_mut().find(|(shared, _)| *shared == fate) {
                Some((_, group)) => group.push(who),
                None => groups.push((fate, vec![who])),
            }
        }
        let names = |group: &[Id]| match group {
            [only] => self.name(*only).into(),
            _ => list(&group.iter().map(|&who| self.short_name(who)).collect::<Vec<_>>()),
        };
        groups.iter().map(|(fate, group)| format!("{} would {fate}", names(group))).collect()
    }
}

fn reminder(outcome: Outcome, nobody_picked: bool) -> &'static str {
    match outcome {
        Outcome::Success => {
            "Higher is better. If the aim is out of reach, it still gains information or an \
             advantage"
        }
        _ if nobody_picked => "In a battle nobody suffers until the GM picks who does",
        Outcome::Setback => "It may be a partial success",
        Outcome::Disaster => "The GM decides whether it worked at all",
    }
}
