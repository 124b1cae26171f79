//! Firefly, in the shapes that every screen and export draws.

mod choices;
mod events;
pub(crate) mod record;
mod refusals;
mod roll;
pub(crate) mod sheet;
mod triggers;

pub use record::ContestRecord;
pub use triggers::{
    modifier_words, reading_report, trigger_sentence, trigger_tags, trigger_workings,
};

use crate::campaign::view::{Explanation, because};
use crate::{
    campaign::view::{Countdown, Presenter, Terms, TurnView},
    games::cortex::{Cause, Event, Exchange, PoolDie, Sheet, Standing, Table},
    table::{Cast, Die, Id, Role, Stats, Status, Turn},
};

pub(crate) const TERMS: Terms = Terms {
    player: "crew",
    team: "Crew",
    major: "major character",
    point: "plot point",
    points: "Plot points",
    harm: "complication",
    harms: "Complications",
    out: "Taken Out",
    out_of_action: "Taken Out",
    roll_verb: "set",
    harm_verb: "take out",
    has_goal: false,
};

/// What was rolled lately, which the next roll starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recent {
    pub stakes: Vec<PoolDie>,
    pub bouts: Vec<Exchange>,
}

impl Recent {
    pub(crate) fn of(table: &Table) -> Self {
        let bouts = table.turn.iter().flat_map(|order| order.bouts.clone());
        Self { stakes: table.last_stakes.clone(), bouts: bouts.collect() }
    }
}

impl Presenter<'_> {
    pub(crate) fn turn_order(self, table: &Table) -> Option<TurnView> {
        let (order, cast) = (table.turn.as_ref()?, &self.campaign.characters);
        let waiting = order.waiting(cast).into_iter().filter(|&who| self.sees(who));
        let turns: Vec<(Id, Turn)> = order.turns(cast).map(|(it, turn)| (it.id, turn)).collect();
        Some(TurnView {
            round: order.round,
            fight: order.fight,
            current: order.current.map(|who| self.name(who).into()),
            waiting: self.names(waiting).map(Into::into).collect(),
            turns: turns.into_iter().filter(|&(who, _)| self.sees(who)).collect(),
        })
    }
}

pub(crate) fn countdown(table: &Table) -> Option<Countdown> {
    table.timed.as_ref().map(|it| Countdown { name: it.name.clone(), beats: it.beats })
}

/// What players know of a GM character: what ails it, and of an extra its die.
pub(crate) fn public_stats(role: Role, sheet: &Sheet, standing: &Standing) -> Stats {
    Stats::Cortex {
        sheet: Sheet {
            die: sheet.die.filter(|_| role == Role::Extra),
            mob: sheet.mob,
            ..Sheet::default()
        },
        standing: Standing { complications: standing.complications.clone(), ..Standing::default() },
    }
}

pub(crate) fn points_moved(event: &Event) -> Option<(Id, i64)> {
    match *event {
        Event::Points { who: Some(who), change, cause, .. } if cause != Cause::Reset => {
            Some((who, change.into()))
        }
        _ => None,
    }
}

/// A trigger's unread words are not applied. A complication can take someone out, but easing or
/// removing it does not bring them back.
pub(crate) fn reminder(cast: &Cast, event: &Event) -> Option<Explanation> {
    let (who, die) = match event {
        Event::Triggered { who, name, unread, .. } if !unread.is_empty() => {
            // The players' own view has no closed sheet's triggers.
            let user = cast.get(*who)?;
            let is_known =
                crate::games::cortex::triggers(user, cast).any(|(_, it)| it.name == *name);
            return is_known
                .then(|| because(format!("For the GM to apply: {}", triggers::quotation(unread))));
        }
        Event::Complication { who, die, .. } => (who, die),
        Event::Opportunity { who, bearer, die, .. } => (bearer.as_ref().unwrap_or(who), die),
        _ => return None,
    };
    let character = cast
        .get(*who)
        .filter(|it| it.profile.status == Status::TakenOut && *die != Some(Die::D12))?;
    Some(
        because(format!("{} is still Taken Out", character.name()))
            .advise_gm("`in` brings them back", "Enter on them brings them back"),
    )
}
