//! The odds of a roll that is being built or typed.
//!
//! Invariant: only dice that the view can read are counted, so odds never give a hidden sheet away.

use crate::{
    command::Request,
    rules::{
        Action, Character, Die, Role,
        firefly::{self, DieSource, Pool, PoolOdds, Score, Stance, TraitKind, Who},
        odds::{Chance, Distribution},
        xx24::{self, Attempt, Risk},
    },
    view::{Figures, View, bands},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Forecast {
    Firefly(Prospect),
    /// Disaster, setback and success, in the risk's own words.
    Xx24(Vec<(String, Chance)>),
}

/// One side's chances.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub name: String,
    /// `None` while the other side has no dice.
    pub win: Option<Chance>,
    pub figures: Vec<(&'static str, Chance)>,
    /// The chance to win with each change to the pool.
    pub worth: Vec<(String, Chance)>,
    pub totals: Distribution,
    pub stakes: Option<u16>,
}

impl Forecast {
    pub(super) fn of(request: &Request, view: &View) -> Option<Self> {
        let Request::Act(action) = request else { return None };
        match &**action {
            Action::Firefly(firefly::Action::Set(pool, _)) => {
                Self::pool(view, Stance::Stakes, pool, None)
            }
            Action::Firefly(firefly::Action::Raise(pool, _)) => {
                Self::pool(view, Stance::Raise, pool, None)
            }
            Action::Xx24(xx24::Action::Warn(attempt) | xx24::Action::Risk(attempt, _)) => {
                Self::risk(view, attempt)
            }
            _ => None,
        }
    }

    pub(super) fn risk(view: &View, attempt: &Attempt) -> Option<Self> {
        Risk::new(attempt, &view.cast)
            .ok()
            .filter(|_| shows_odds(view))
            .map(|risk| Self::Xx24(bands(&risk)))
    }

    /// With no `other` pool, a raise is against the stakes on the table.
    pub(super) fn pool(
        view: &View,
        end: Stance,
        pool: &Pool,
        other: Option<&Pool>,
    ) -> Option<Self> {
        let hand = PoolOdds::new(dice(view, pool).filter(|_| shows_odds(view))?);
        let stakes = open_stakes(view).filter(|_| end == Stance::Raise && other.is_none());
        let against = stakes
            .map(Distribution::certain)
            .or_else(|| Some(PoolOdds::new(dice(view, other?)?).totals()));
        let chance = |hand: &PoolOdds, holds: fn(Score) -> bool| {
            let tally = |ours, theirs| match end {
                Stance::Raise => Score::new(theirs, Some(ours), &view.house),
                Stance::Stakes => Score::new(ours, Some(theirs), &view.house),
            };
            Some(
                hand.totals()
                    .chance_against(against.as_ref()?, |ours, theirs| holds(tally(ours, theirs))),
            )
        };
        let win = |hand: &PoolOdds| {
            chance(hand, if end == Stance::Raise { |it| it.raised } else { |it| !it.raised })
        };
        let figures = [
            (
                "extraordinary",
                chance(&hand, |it| it.raised && it.extraordinary).filter(|_| end == Stance::Raise),
            ),
            ("tie", chance(&hand, |it| it.total == Some(it.stakes))),
            ("jinx", Some(hand.jinx())),
            ("botch", Some(hand.botch())),
        ];
        let worth = changes(view, pool, &hand)
            .into_iter()
            .filter_map(|(what, hand)| Some((what, win(&hand)?)));
        Some(Self::Firefly(Prospect {
            name: name(view, pool.who),
            win: win(&hand),
            figures: figures
                .into_iter()
                .filter_map(|(what, chance)| Some((what, chance?)))
                .collect(),
            worth: worth.collect(),
            totals: hand.totals(),
            stakes,
        }))
    }
}

/// The stakes that are set and not yet raised.
pub(super) fn open_stakes(view: &View) -> Option<u16> {
    match view.roll.as_ref()?.figures {
        Figures::Firefly { tally: Score { stakes, total: None, .. }, .. } => Some(stakes),
        _ => None,
    }
}

pub(super) fn name(view: &View, who: Who) -> String {
    who.and_then(|who| view.cast.get(who)).map_or("The GM".to_owned(), |it| it.name().to_string())
}

/// Whether the view holds this character's dice.
pub(super) fn is_readable(view: &View, character: &Character) -> bool {
    !view.is_public() || character.role().is_open() || character.role() == Role::Extra
}

/// `None` for a pool that is empty, illegal, or from a sheet that the view cannot read.
pub(super) fn dice(view: &View, pool: &Pool) -> Option<Vec<Die>> {
    let is_unknown = |pick: &firefly::PoolItem| match pick.source {
        DieSource::Trait(owner, _) => view.cast.get(owner).is_none_or(|it| !is_readable(view, it)),
        _ => false,
    };
    let dice = pool
        .dice(&view.cast, view.scene_traits())
        .ok()
        .filter(|_| !pool.picks.iter().any(is_unknown))?;
    Some(dice.iter().map(|it| it.die).collect::<Vec<_>>()).filter(|dice| !dice.is_empty())
}

fn shows_odds(view: &View) -> bool {
    !view.is_public() || !view.house.contains(&crate::rules::HouseRule::HideOdds)
}

/// The hands that the roller could have instead.
fn changes(view: &View, pool: &Pool, hand: &PoolOdds) -> Vec<(String, PoolOdds)> {
    let roller = pool.who.and_then(|who| view.cast.get(who));
    let with = |die| PoolOdds::new([&hand.dice[..], &[die]].concat());
    let mut changes = Vec::new();
    let distinctions =
        || roller.into_iter().flat_map(|it| firefly::sheet(it).of_kind(TraitKind::Distinction));
    let is_distinction = |pick: &firefly::PoolItem| matches!(&pick.source, DieSource::Trait(who, name) if Some(*who) == pool.who && distinctions().any(|it| it.name == *name));
    if let Some(place) = pool.picks.iter().position(is_distinction) {
        let mut flipped = pool.clone();
        flipped.picks[place].at_d4 ^= true;
        let what = if flipped.picks[place].at_d4 { "distinction d4" } else { "distinction d8" };
        changes.extend(dice(view, &flipped).map(|dice| (what.to_owned(), PoolOdds::new(dice))));
    } else if distinctions().next().is_some() {
        changes.extend([
            ("distinction d8".to_owned(), with(Die::D8)),
            ("at d4".to_owned(), with(Die::D4)),
        ]);
    }
    changes.extend([("+d6".to_owned(), with(Die::D6)), ("helper d8".to_owned(), with(Die::D8))]);
    changes.extend(
        (hand.dice.len() > hand.keep)
            .then(|| ("keep 3".to_owned(), PoolOdds { keep: 3, ..hand.clone() })),
    );
    let hero = roller.and_then(|it| firefly::standing(it).hero_dice.iter().max().copied());
    changes.extend(
        hero.map(|die| (format!("hero {die}"), PoolOdds { hero: Some(die), ..hand.clone() })),
    );
    changes
}
