//! The odds of a roll that is being built or typed.
//!
//! Invariant: only dice that the view can read are counted, so odds never give a hidden sheet away.

use super::hand::{is_readable, name};
use crate::{
    campaign::view::{Figures, View},
    command::Request,
    games::{
        GameAction,
        cortex::{
            self, BestPairs, DiceInput, DieSource, EffectOdds, Effects, Pool, PoolOdds, Score,
            Shown, Side, Stance,
        },
    },
    screen::app::display::{Forecast, Prospect},
    table::{Action, Die, odds::Distribution, read_faces},
};

/// What a side's total is up against.
enum Opposition {
    Unknown,
    /// With its effect die, if that is known.
    Total(u16, Option<Die>),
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
        // An answer is a raise against the total that leads.
        Action::All(all) if let [first, second] = &all[..] => {
            match (first.cortex()?, second.cortex()?, view.roll.as_ref()?.figures) {
                (
                    cortex::Action::Answer(_),
                    cortex::Action::Raise(pool, _),
                    Figures::Cortex { tally, .. },
                ) => prospect(view, Stance::Raise, pool, Opposition::Total(tally.total?, None)),
                _ => None,
            }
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
        DiceInput::Called(call) if call.total <= 24 => {
            Opposition::Total(call.total, call.effects.first().copied())
        }
        DiceInput::Faces(faces) => thrown(view, pool, faces).unwrap_or(Opposition::Unknown),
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
fn thrown(view: &View, pool: &Pool, faces: &[u16]) -> Option<Opposition> {
    let dice = pool.dice(view.position()).ok()?;
    let sides: Vec<u16> = dice.iter().map(|it| it.die.sides()).collect();
    let faces = read_faces(&sides, faces.to_vec()).ok()?;
    let side = Side::new(pool.who, dice, Shown::Faces(faces), true);
    let score = cortex::Contest::opening_score(side, view.rulebook().effects, &view.house);
    Some(Opposition::Total(score.stakes, score.effect.map(|it| it.die)))
}

/// The stakes that are set and not yet raised.
pub(super) fn open_stakes(view: &View) -> Option<u16> {
    match view.roll.as_ref()?.figures {
        Figures::Cortex { tally: Score { stakes, total: None, .. }, .. } => Some(stakes),
        _ => None,
    }
}

fn on_table(view: &View) -> Opposition {
    match view.roll.as_ref().map(|roll| roll.figures) {
        Some(Figures::Cortex { tally: Score { stakes, total: None, effect, .. }, .. }) => {
            Opposition::Total(stakes, effect.map(|it| it.die))
        }
        _ => Opposition::Unknown,
    }
}

fn prospect(view: &View, stance: Stance, pool: &Pool, opposition: Opposition) -> Option<Forecast> {
    let (hand, book) = (dice(view, pool)?, view.rulebook());
    let against = match &opposition {
        Opposition::Unknown => None,
        Opposition::Total(total, _) => Some(Distribution::certain(*total)),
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
    let mut figures = Vec::new();
    if book.is_prime() {
        let sizes = ["effect d6+", "d8+", "d10+", "d12"].into_iter();
        let odds = effect_odds(view, stance, &hand, opposition).into_iter().flatten();
        figures.extend(sizes.zip(odds.skip(1)));
    } else if is_actor {
        figures.extend(chance(|it| it.raised && it.extraordinary).map(|it| ("extraordinary", it)));
    }
    figures.push((book.edition.jinx_words()[0], hand.jinx()));
    let roller = pool.who.and_then(|who| view.cast.get(who));
    let name = roller.map_or(name(view, None), |it| view.short_name(it.name(), it.is_player()));
    Some(Forecast::Contest(Prospect { name: name.to_owned(), win, figures, totals }))
}

fn effect_odds(
    view: &View,
    stance: Stance,
    hand: &PoolOdds,
    against: Opposition,
) -> Option<EffectOdds> {
    let other = match against {
        Opposition::Unknown => return None,
        Opposition::Total(total, die) => {
            BestPairs::certain(total, die.filter(|_| hand.effects == Effects::Dice))
        }
        Opposition::Dice(dice) => dice.best_pairs(),
    };
    Some(match stance {
        Stance::Raise => hand.effect_odds_raising(&other, &view.house),
        Stance::Stakes => hand.effect_odds_setting(&other, &view.house),
    })
}

/// `None` for a pool that is empty, illegal, or from a sheet that the view cannot read.
fn dice(view: &View, pool: &Pool) -> Option<PoolOdds> {
    let is_unknown = |pick: &cortex::PoolItem| match pick.source {
        DieSource::Trait(owner, _) => view.cast.get(owner).is_none_or(|it| !is_readable(view, it)),
        _ => false,
    };
    let dice = pool.dice(view.position()).ok().filter(|_| !pool.picks.iter().any(is_unknown))?;
    let cast = pool.cast_ahead(view.position()).ok()?;
    let roller = pool.who.and_then(|who| cortex::member(&cast, who).ok());
    let changes = roller.into_iter().flat_map(|it| it.standing.effect_changes());
    let effect_steps = changes.fold(0, |steps: i8, change| steps.saturating_add(change.steps()));
    let effects = view.rulebook().effects;
    (!dice.is_empty()).then(|| PoolOdds { effects, effect_steps, ..PoolOdds::of(&dice) })
}
