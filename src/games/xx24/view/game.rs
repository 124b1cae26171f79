//! 2400, as a view calls on it.

use serde::Serialize;
use serde_json::Value;

use super::{Job, WorkView, sheet};
use crate::{
    campaign::view::{
        Explanation, Presenter, RollView, Terms, View, WordedEvent,
        digest::Summary,
        game::{DataView, GameView},
        json::to_json,
        plural,
        sheet::{Purse, SheetLine},
        wording::Wording,
    },
    games::{
        Figures, GameControls, GameRefusal,
        xx24::{Event, Sheet, Standing, Xx24},
    },
    table::{self, Campaign, Character, Id, JobOffer, Packs, Stats, Text},
};

const TERMS: Terms = Terms {
    player: "player character",
    team: "Team",
    major: "opponent",
    point: "credit",
    points: "Credits",
    harms: "Hindrances",
    out: "out",
    out_of_action: "out of action",
    roll_verb: "risk",
    harm_verb: "harm",
    has_goal: true,
    has_pools: false,
};

#[derive(Serialize)]
struct RiskJson {
    total: Option<u16>,
    outcome: Option<&'static str>,
}

impl GameView for Xx24 {
    fn terms(&self) -> &Terms {
        &TERMS
    }

    fn refusal(&self, presenter: Presenter<'_>, refusal: &GameRefusal) -> Option<Explanation> {
        let GameRefusal::Xx24(refusal) = refusal else { return None };
        Some(presenter.xx24_refusal(refusal))
    }

    fn controls(&self, presenter: Presenter<'_>) -> Option<GameControls> {
        let table = presenter.campaign.game.xx24()?;
        let job = |offer: &JobOffer| Job {
            task: offer.task.clone(),
            words: offer.words(),
            twist: presenter.is_gm().then(|| offer.twist.clone()),
        };
        Some(GameControls::Xx24(WorkView {
            offers: table.work.offers.iter().map(job).collect(),
            pay_due: table.pay_due(&presenter.campaign.house_rules),
        }))
    }

    fn open_roll(&self, presenter: Presenter<'_>) -> Option<RollView> {
        Some(presenter.risk(presenter.campaign.game.xx24()?.roll.as_ref()?))
    }

    fn sheet_json(&self, _: &crate::campaign::view::View, character: &Character) -> Value {
        character.xx24().map_or(Value::Null, |member| sheet::json(member.sheet, member.standing))
    }

    fn figures_json(&self, figures: Figures) -> Value {
        let Figures::Xx24 { highest, outcome } = figures else { return Value::Null };
        to_json(RiskJson { total: highest, outcome: outcome.map(|it| it.word()) })
    }

    fn summary(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Option<Summary> {
        presenter.risk_summary(roll)
    }

    fn currency(&self, packs: &Packs) -> Option<String> {
        Some(packs.money().to_owned())
    }

    fn goal_twist(&self, campaign: &Campaign) -> Option<Text> {
        Some(campaign.game.xx24()?.work.taken.as_ref()?.0.twist.clone())
    }

    fn team_goal(&self, campaign: &Campaign) -> Option<Text> {
        campaign.game.xx24()?.goal.clone()
    }
}

impl DataView for Xx24 {
    fn sheet_lines(&self, character: &Character, whole: bool) -> Vec<SheetLine> {
        let Ok(member) = character.xx24() else { return Vec::new() };
        sheet::lines(whole.then_some(member.sheet), member.standing)
    }

    fn purse(&self, character: &Character) -> Option<Purse> {
        Some(sheet::purse(character.xx24().ok()?.standing))
    }

    fn purse_text(&self, character: &Character, sign: &str) -> String {
        let Ok(member) = character.xx24() else { return String::new() };
        let advances =
            plural(member.standing.advances as usize, "skill increase", "skill increases");
        if sign.is_empty() {
            return format!("{advances} to spend");
        }
        format!("Credits: {}; {advances} to spend", table::money(sign, member.standing.credits))
    }

    /// What hinders it.
    fn public_stats(&self, character: &Character) -> Stats {
        let hindrances = character.xx24().map(|member| member.standing.hindrances.clone());
        let standing =
            Standing { hindrances: hindrances.unwrap_or_default(), ..Standing::default() };
        Stats::Xx24 { sheet: Sheet::default(), standing }
    }

    fn wording(&self, presenter: Presenter<'_>, event: &table::Event) -> Option<Wording> {
        presenter.xx24(event.xx24()?)
    }

    fn actor(&self, event: &table::Event) -> Option<Id> {
        let Event::Warned { who, .. } = event.xx24()? else { return None };
        Some(*who)
    }

    fn fitted_out(&self, event: &table::Event) -> Option<Id> {
        let (Event::Bought { who, .. } | Event::Improved { who, .. }) = event.xx24()? else {
            return None;
        };
        Some(*who)
    }

    fn points_moved(&self, event: &table::Event) -> Option<(Id, i64)> {
        match *event.xx24()? {
            Event::Credits { who, change, .. } => Some((who, change.into())),
            Event::Bought { who, cost, .. } | Event::Repaired { who, cost, .. } => {
                Some((who, -i64::from(cost)))
            }
            _ => None,
        }
    }
}

impl Presenter<'_> {
    /// An amount, with the packs' sign for money.
    pub fn money(self, amount: impl std::fmt::Display) -> String {
        table::money(self.campaign.packs().money(), amount)
    }
}

impl View {
    /// 2400's jobs; in another game there are none.
    pub(crate) fn work(&self) -> &WorkView {
        static NONE: WorkView = WorkView { offers: Vec::new(), pay_due: None };
        if let Some(GameControls::Xx24(work)) = &self.controls.game { work } else { &NONE }
    }
}
