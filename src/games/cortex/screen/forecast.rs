//! The odds of a Firefly roll that is being built or typed.
//!
//! Invariant: only dice that the view can read are counted, so odds never give a hidden sheet away.

use super::hand::{is_readable, name};
use crate::{
    campaign::view::{Figures, View},
    command::Request,
    games::{
        GameAction,
        cortex::{self, DiceInput, DieSource, Pool, PoolOdds, Score, Shown, Side, Stance},
    },
    screen::app::display::{Forecast, Prospect},
    table::{Action, odds::Distribution, read_faces},
};

/// What a side's total is up against.
enum Opposition {
    Unknown,
    Total(u16),
    Dice(PoolOdds),
}

pub(super) fn of_request(request: &Request, view: &View) -> Option<Forecast> {
    let Request::Act(action) = request else { return None };
    match &**action {
        _ if !view.shows_odds() => None,
        Action::Game(GameAction::Cortex(cortex::Action::Set(pool, _))) => {
            prospect(view, Stance::Stakes, pool, Opposition::Unknown)
        }
        Action::Game(GameAction::Cortex(cortex::Action::Raise(pool, _))) => {
            prospect(view, Stance::Raise, pool, on_table(view))
        }
        _ => None,
    }
}

/// The actor's chances, or the defender's if those are the ones that the players care about.
pub(super) fn of_contest(
    view: &View,
    [raise, set]: &[(Pool, DiceInput); 2],
    is_set: bool,
    for_defender: bool,
) -> Option<Forecast> {
    let opposition = |(pool, input): &(Pool, DiceInput)| match input {
        DiceInput::Called(call) if call.total <= 24 => Opposition::Total(call.total),
        DiceInput::Faces(faces) => {
            total_of(view, pool, faces).map_or(Opposition::Unknown, Opposition::Total)
        }
        _ => dice(view, pool).map_or(Opposition::Unknown, Opposition::Dice),
    };
    let raising = || {
        prospect(
            view,
            Stance::Raise,
            &raise.0,
            if is_set { on_table(view) } else { opposition(set) },
        )
    };
    let setting = || prospect(view, Stance::Stakes, &set.0, opposition(raise)).filter(|_| !is_set);
    // Dice that have fallen have no odds.
    let is_to_roll = |(_, input): &(Pool, DiceInput)| *input == DiceInput::Program;
    let raising = || raising().filter(|_| is_to_roll(raise));
    let setting = || setting().filter(|_| is_to_roll(set));
    if for_defender {
        setting().or_else(raising)
    } else {
        raising().or_else(|| setting().filter(|_| !is_to_roll(raise)))
    }
}

/// `None` until each die has a face that it could show.
fn total_of(view: &View, pool: &Pool, faces: &[u16]) -> Option<u16> {
    let dice = pool.dice(view.position()).ok()?;
    let sides: Vec<u16> = dice.iter().map(|it| it.die.sides()).collect();
    let faces = read_faces(&sides, faces.to_vec()).ok()?;
    Some(Side::new(pool.who, dice, Shown::Faces(faces), true).total())
}

/// The stakes that are set and not yet raised.
pub(super) fn open_stakes(view: &View) -> Option<u16> {
    match view.roll.as_ref()?.figures {
        Figures::Cortex { tally: Score { stakes, total: None, .. }, .. } => Some(stakes),
        _ => None,
    }
}

fn on_table(view: &View) -> Opposition {
    open_stakes(view).map_or(Opposition::Unknown, Opposition::Total)
}

fn prospect(view: &View, stance: Stance, pool: &Pool, opposition: Opposition) -> Option<Forecast> {
    let hand = dice(view, pool)?;
    let against = match opposition {
        Opposition::Unknown => None,
        Opposition::Total(total) => Some(Distribution::certain(total)),
        Opposition::Dice(dice) => Some(dice.totals()),
    };
    let totals = hand.totals();
    let is_actor = stance == Stance::Raise;
    let chance = |holds: fn(Score) -> bool| {
        let score = |ours, theirs| {
            if is_actor {
                Score::new(theirs, Some(ours), &view.house)
            } else {
                Score::new(ours, Some(theirs), &view.house)
            }
        };
        Some(totals.chance_against(against.as_ref()?, |ours, theirs| holds(score(ours, theirs))))
    };
    let win = chance(if is_actor { |it| it.raised } else { |it| !it.raised });
    let figures = [
        ("extraordinary", chance(|it| it.raised && it.extraordinary).filter(|_| is_actor)),
        ("jinx", Some(hand.jinx())),
    ];
    let roller = pool.who.and_then(|who| view.cast.get(who));
    Some(Forecast::Contest(Prospect {
        name: roller
            .map_or(name(view, None), |it| view.short_name(it.name(), it.is_player()))
            .to_owned(),
        win,
        figures: figures.into_iter().filter_map(|(what, chance)| Some((what, chance?))).collect(),
        totals,
    }))
}

/// `None` for a pool that is empty, illegal, or from a sheet that the view cannot read.
fn dice(view: &View, pool: &Pool) -> Option<PoolOdds> {
    let is_unknown = |pick: &cortex::PoolItem| match pick.source {
        DieSource::Trait(owner, _) => view.cast.get(owner).is_none_or(|it| !is_readable(view, it)),
        _ => false,
    };
    let dice = pool.dice(view.position()).ok().filter(|_| !pool.picks.iter().any(is_unknown))?;
    (!dice.is_empty()).then(|| PoolOdds::of(&dice))
}
