//! Where a neutral question is put to whichever game the campaign plays.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Countdown, Explanation, Presenter, RollView, Seating, Terms, TurnView, WordedEvent,
    digest::Summary,
    json::to_json,
    plural,
    sheet::{Purse, SheetLine},
};
use crate::{
    games::{cortex, xx24},
    table::{
        self, Action, Campaign, Cast, Character, Die, Event, GameState, Id, Move, Name, Numbers,
        RuleSet, Stats, Text,
    },
};

/// Names one line of a sheet to its game's rules.
#[derive(Clone, Debug, PartialEq)]
pub enum SheetKey {
    Cortex(cortex::SheetKey),
    Xx24(xx24::SheetKey),
    /// In either game.
    Counter(Id),
}

/// A roll's numbers, for scripts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figures {
    Cortex { tally: cortex::Score, opportunities: usize },
    Xx24 { highest: Option<u16>, outcome: Option<xx24::Outcome> },
}

/// What it takes to act on a view. The players' file has none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub numbers: Numbers,
    /// Filled in by the screen: its last roll was made with real dice.
    pub types_real_dice: bool,
    pub moves: Vec<Move>,
    /// Filled in by the screen that serves the seats.
    pub seating: Seating,
    pub recent: Option<cortex::view::Recent>,
    pub packs: table::Packs,
    pub work: xx24::view::WorkView,
}

impl Terms {
    pub fn of(rules: RuleSet) -> &'static Self {
        match rules {
            RuleSet::Firefly => &cortex::view::TERMS,
            RuleSet::Xx24 => &xx24::view::TERMS,
        }
    }
}

impl SheetKey {
    pub fn erase(self, who: Id) -> Action {
        match self {
            Self::Cortex(key) => cortex::Action::Erase(who, key).into(),
            Self::Xx24(key) => xx24::Action::Erase(who, key).into(),
            Self::Counter(id) => Action::Clear(id),
        }
    }

    pub fn relabel(self, who: Id, name: Name) -> Action {
        match self {
            Self::Cortex(key) => cortex::Action::RenamePart(who, key, name).into(),
            Self::Xx24(key) => xx24::Action::RenamePart(who, key, name).into(),
            Self::Counter(id) => Action::Relabel(id, name),
        }
    }
}

#[derive(Serialize)]
struct ContestJson {
    stakes: u16,
    total: Option<u16>,
    outcome: Option<&'static str>,
    extraordinary: bool,
    opportunities: usize,
}

#[derive(Serialize)]
struct RiskJson {
    total: Option<u16>,
    outcome: Option<&'static str>,
}

impl Figures {
    pub(super) fn json(self) -> Value {
        match self {
            Self::Cortex { tally, opportunities } => to_json(ContestJson {
                stakes: tally.stakes,
                total: tally.total,
                outcome: tally.total.map(|_| if tally.raised { "raised" } else { "held" }),
                extraordinary: tally.extraordinary,
                opportunities,
            }),
            Self::Xx24 { highest, outcome } => {
                to_json(RiskJson { total: highest, outcome: outcome.map(|it| it.word()) })
            }
        }
    }
}

impl Presenter<'_> {
    pub(super) fn roll(self) -> Option<RollView> {
        match &self.campaign.game {
            GameState::Cortex(table) => {
                table.roll.as_ref().map(|contest| self.contest(table, contest))
            }
            GameState::Xx24(table) => table.roll.as_ref().map(|risk| self.risk(risk)),
        }
    }

    pub(crate) fn turn(self) -> Option<TurnView> {
        if let GameState::Cortex(table) = &self.campaign.game {
            self.turn_order(table)
        } else {
            None
        }
    }

    pub(super) fn controls(self) -> Controls {
        let work = match &self.campaign.game {
            GameState::Cortex(_) => xx24::view::WorkView::default(),
            GameState::Xx24(table) => self.work(table),
        };
        let recent = if let GameState::Cortex(table) = &self.campaign.game {
            Some(cortex::view::Recent::of(table))
        } else {
            None
        };
        Controls {
            numbers: self.campaign.current_numbers(),
            types_real_dice: false,
            moves: self.moves(),
            seating: Seating::default(),
            recent,
            packs: self.campaign.packs().clone(),
            work,
        }
    }
}

/// Who acts, if this event has the dice that they picked up to do so.
pub(super) fn actor(event: &Event) -> Option<Id> {
    match *event {
        Event::Cortex(cortex::Event::Rolled {
            end: cortex::Stance::Raise, who, ref pool, ..
        }) => who.filter(|_| !pool.is_empty()),
        Event::Xx24(xx24::Event::Warned { who, .. }) => Some(who),
        _ => None,
    }
}

/// Whose sheet the event writes on, as making a character does.
pub(super) fn fitted_out(event: &Event) -> Option<Id> {
    use crate::games::xx24::Event::{Bought, Improved};
    match *event {
        Event::Sheet { who, .. }
        | Event::Seated { who, .. }
        | Event::Xx24(Bought { who, .. } | Improved { who, .. }) => Some(who),
        _ => None,
    }
}

/// `None` if too little of the roll is in hand to say how it went.
pub(super) fn summary(presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Option<Summary> {
    match presenter.campaign.rules() {
        RuleSet::Firefly => presenter.contest_summary(roll),
        RuleSet::Xx24 => presenter.risk_summary(roll),
    }
}

pub(super) fn bank(campaign: &Campaign) -> Option<u32> {
    if let GameState::Cortex(table) = &campaign.game { Some(table.bank) } else { None }
}

/// What stands before an amount. With none, points are counted in pips.
pub fn currency(rules: RuleSet, packs: &table::Packs) -> Option<String> {
    (rules == RuleSet::Xx24).then(|| packs.money().to_owned())
}

pub(super) fn countdown(campaign: &Campaign) -> Option<Countdown> {
    if let GameState::Cortex(table) = &campaign.game {
        cortex::view::countdown(table)
    } else {
        None
    }
}

pub(super) fn goal(campaign: &Campaign) -> Option<Text> {
    if let GameState::Xx24(table) = &campaign.game { table.goal.clone() } else { None }
}

/// Without `whole`, only what changes in play.
pub(super) fn sheet_lines(character: &Character, whole: bool) -> Vec<SheetLine> {
    match &character.stats {
        Stats::Cortex { sheet, standing } => {
            cortex::view::sheet::lines(whole.then_some(sheet), standing)
        }
        Stats::Xx24 { sheet, standing } => {
            xx24::view::sheet::lines(whole.then_some(sheet), standing)
        }
    }
}

pub(super) fn sheet_json(character: &Character) -> Value {
    match &character.stats {
        Stats::Cortex { sheet, standing } => cortex::view::sheet::json(sheet, standing),
        Stats::Xx24 { sheet, standing } => xx24::view::sheet::json(sheet, standing),
    }
}

pub(super) fn purse(character: &Character) -> Purse {
    match &character.stats {
        Stats::Cortex { standing, .. } => cortex::view::sheet::purse(standing),
        Stats::Xx24 { standing, .. } => xx24::view::sheet::purse(standing),
    }
}

/// The purse as `show` prints it.
pub(super) fn purse_text(character: &Character, sign: &str) -> String {
    match &character.stats {
        Stats::Cortex { standing, .. } => format!("Plot points: {}", standing.points),
        Stats::Xx24 { standing, .. } => {
            let advances = plural(standing.advances as usize, "skill increase", "skill increases");
            format!("Credits: {sign}{}; {advances} to spend", standing.credits)
        }
    }
}

pub(super) fn own_die(character: &Character) -> Option<Die> {
    character.cortex().ok()?.sheet.die
}

/// What players know of a character whose sheet is not theirs.
pub(super) fn public_stats(character: &Character) -> Stats {
    match &character.stats {
        Stats::Cortex { sheet, standing } => {
            cortex::view::public_stats(character.role(), sheet, standing)
        }
        Stats::Xx24 { standing, .. } => xx24::view::public_stats(standing),
    }
}

/// Who gained or lost how many points or credits.
pub(super) fn points_moved(event: &Event) -> Option<(Id, i64)> {
    match event {
        Event::Cortex(event) => cortex::view::points_moved(event),
        Event::Xx24(event) => xx24::view::points_moved(event),
        _ => None,
    }
}

/// What these events did not do, though one might think so.
pub fn reminders(cast: &Cast, events: &[Event]) -> Vec<Explanation> {
    let each = events.iter().filter_map(|it| match it {
        Event::Cortex(it) => cortex::view::reminder(cast, it),
        _ => None,
    });
    each.collect()
}
