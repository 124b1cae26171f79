//! A 2400 roll as an audience sees it.

use super::{Choice, DieView, Figures, Offer, Presenter, RollView, SideView};
use crate::rules::{
    Id, Name, Role,
    firefly::FaceUse,
    odds::Chance,
    xx24::{self, Basis, Consequence, Fate, Outcome, Risk, RiskDie, Severity},
};

/// The three outcomes in the risk's own words, each with its chance: "dies", "Maimed", "succeeds".
pub fn bands(risk: &Risk) -> Vec<(String, Chance)> {
    let words = |outcome: Outcome| match (risk.severity().consequence(outcome), &risk.risking) {
        (None, _) => "succeeds".to_owned(),
        (Some(Consequence::Death), _) => "dies".to_owned(),
        (Some(Consequence::Hindrance(name)), _) => name.to_lowercase(),
        (Some(Consequence::Told { full: true }), Some(risking)) => risking.to_string(),
        (Some(Consequence::Told { .. }), _) => outcome.word().to_owned(),
    };
    let odds = risk.odds();
    let chances = [
        (Outcome::Disaster, odds.disaster),
        (Outcome::Setback, odds.setback),
        (Outcome::Success, odds.success),
    ];
    chances.into_iter().map(|(outcome, chance)| (words(outcome), chance)).collect()
}

impl Presenter<'_> {
    pub(super) fn risk(self, risk: &Risk) -> RollView {
        let (name, outcome) = (self.name(risk.who), risk.outcome());
        let verdict = match outcome {
            None if risk.odds().success.is_impossible() => "Success is impossible without help",
            None => "Roll, or back out",
            Some(Outcome::Disaster) => "Disaster",
            Some(Outcome::Setback) => "Setback",
            Some(Outcome::Success) => "Success",
        };
        let mut notes = self.fates(risk);
        notes.extend(
            risk.dice.iter().filter(|_| outcome.is_none()).filter_map(|die| self.burdens(die)),
        );
        notes.extend(
            outcome
                .map(|outcome| reminder(outcome, risk.battle && risk.fates.is_empty()).to_owned()),
        );
        RollView {
            caption: self.terms(risk.risking.as_ref(), risk.against, risk.battle).join(", "),
            sides: vec![SideView {
                who: Some(risk.who).filter(|&who| self.sees(who)),
                name: name.to_owned(),
                verb: if outcome.is_some() { "rolls" } else { "would roll" }.to_owned(),
                total: risk.highest(),
                dice: self.risk_dice(
                    risk.who,
                    &risk.dice,
                    risk.faces.as_deref().unwrap_or_default(),
                ),
                called: None,
                real: false,
            }],
            verdict: verdict.to_owned(),
            notes,
            figures: Figures::Xx24 { highest: risk.highest(), outcome },
            odds: if outcome.is_none() && self.shows_odds() { bands(risk) } else { Vec::new() },
            choices: self.risk_choices(risk),
        }
    }

    pub(super) fn terms(
        self,
        risking: Option<&Name>,
        against: Option<Id>,
        battle: bool,
    ) -> Vec<String> {
        let terms = [
            risking.map(|risking| format!("risking {risking}")),
            against.map(|opponent| format!("against {}", self.name(opponent))),
            battle.then(|| "a whole battle".to_owned()),
        ];
        terms.into_iter().flatten().collect()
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
        let character = self.campaign.characters.get(who)?;
        let mut burdens: Vec<String> =
            xx24::standing(character).hindrances.iter().map(|it| it.name.to_string()).collect();
        let load = xx24::sheet(character).bulky_items();
        burdens.extend((load > 1).then(|| format!("{load} bulky items")));
        (!burdens.is_empty())
            .then(|| format!("May hinder {}: {}", self.name(who), burdens.join(", ")))
    }

    /// What settling would do, once for all those to whom it would do the same.
    fn fates(self, risk: &Risk) -> Vec<String> {
        let mut groups: Vec<(String, Vec<Id>)> = Vec::new();
        for who in risk.sharers() {
            let fate = match risk.consequence(who) {
                None if risk.fate(who) == Some(&Fate::Spared) => "be spared".to_owned(),
                None => continue,
                Some(Consequence::Death) => "die".to_owned(),
                Some(Consequence::Hindrance(hindrance)) => format!("take {hindrance}"),
                Some(Consequence::Told { full: true }) => "face the full consequence".to_owned(),
                Some(Consequence::Told { full: false }) => "face a lesser consequence".to_owned(),
            };
            match groups.iter_mut().find(|(shared, _)| *shared == fate) {
                Some((_, group)) => group.push(who),
                None => groups.push((fate, vec![who])),
            }
        }
        let names = |group: &[Id]| match group {
            [first @ .., last] if !first.is_empty() => {
                let first: Vec<&str> = first.iter().map(|&who| self.short_name(who)).collect();
                format!("{} and {}", first.join(", "), self.short_name(*last))
            }
            _ => group.iter().map(|&who| self.name(who)).collect(),
        };
        groups.iter().map(|(fate, group)| format!("{} would {fate}", names(group))).collect()
    }

    fn risk_choices(self, risk: &Risk) -> Vec<Choice> {
        let cast = &self.campaign.characters;
        let Some(outcome) = risk.outcome() else {
            let back_out =
                Choice { players: true, ..Choice::new(Offer::Withdraw, "back out", Vec::new()) };
            return vec![Choice::new(Offer::Go, "roll", Vec::new()), back_out];
        };
        let mut choices = Vec::new();
        let mut offer = |offer, label: &str, among: Vec<Id>| {
            let among: Vec<_> = among.into_iter().filter(|&who| self.sees(who)).map(Some).collect();
            if !among.is_empty() {
                choices.push(Choice {
                    players: offer == Offer::Break,
                    ..Choice::new(offer, label, among)
                });
            }
        };
        if outcome != Outcome::Success {
            let sharers = |wanted: &dyn Fn(Id) -> bool| {
                risk.sharers().filter(|&who| wanted(who)).collect::<Vec<_>>()
            };
            let can_break = |who| {
                cast.get(who)
                    .is_some_and(|it| xx24::sheet(it).items.iter().any(|item| !item.is_broken()))
            };
            let mut breakers = sharers(&|who| risk.break_would_help(who) && can_break(who));
            if risk.sharers().any(|who| risk.ship_would_help(who)) {
                breakers.extend(
                    cast.iter()
                        .filter(|it| it.role() == Role::Ship && can_break(it.id))
                        .map(|it| it.id),
                );
            }
            let maims = risk.severity() == Severity::Death && outcome == Outcome::Setback;
            let unharmed = sharers(&|who| risk.consequence(who).is_none());
            offer(
                Offer::Suffer,
                if risk.battle { "pick who suffers" } else { "suffer after all" },
                unharmed,
            );
            offer(Offer::Break, "break an item", breakers);
            offer(
                Offer::Word,
                if maims { "say what was lost" } else { "word a hindrance" },
                sharers(&|_| true),
            );
            offer(Offer::Spare, "spare", sharers(&|who| risk.consequence(who).is_some()));
        }
        if let Some(opponent) = risk.target(cast).and_then(|opponent| cast.get(opponent)) {
            if self.reads(opponent.id) && xx24::sheet(opponent).defences.iter().any(|it| !it.broken)
            {
                offer(Offer::BreakDefence, "break a defence", vec![opponent.id]);
            }
            offer(
                Offer::TakeOut,
                &format!("take {} out", self.name(opponent.id)),
                vec![opponent.id],
            );
        }
        choices.push(Choice::new(Offer::Settle, "settle", Vec::new()));
        choices
    }
}

fn reminder(outcome: Outcome, nobody_picked: bool) -> &'static str {
    match outcome {
        Outcome::Success => {
            "Higher is better. If the aim is out of reach, it still gains information or an advantage"
        }
        _ if nobody_picked => "In a battle nobody suffers until the GM picks who does",
        Outcome::Setback => "It may be a partial success",
        Outcome::Disaster => "The GM decides whether it worked at all",
    }
}
