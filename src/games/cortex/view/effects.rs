//! What a Prime roll's effects would do, and its own choices, in words.

use crate::{
    campaign::view::{Choice, Presenter},
    games::cortex::{
        self, Aim, Contest, ContestOdds, Effect, Effects, HarmKind, NamedPool, PoolOdds, Position,
        Side, Stance,
    },
    table::{Die, Id, Move, MoveKind, Name, Tracked, odds::Distribution},
};

impl Presenter<'_> {
    /// What settling would do with each effect that has been aimed.
    pub(super) fn aims(self, at: Position<'_>) -> Vec<String> {
        at.aimed()
            .into_iter()
            .filter_map(|(aim, effect)| self.result_of(at, aim, effect, "would take"))
            .collect()
    }

    /// Whether one of those would take someone out.
    pub(super) fn aims_to_take_out(self, at: Position<'_>) -> bool {
        at.aimed().into_iter().any(|(aim, effect)| {
            matches!(aim, Aim::Harm { bearer, name } if stacked(at, *bearer, name, effect).is_none())
        })
    }

    /// `None` if the audience is not to know of its target.
    fn result_of(self, at: Position<'_>, aim: &Aim, effect: Effect, takes: &str) -> Option<String> {
        match aim {
            Aim::Harm { bearer, name } => {
                let who = self.sees(*bearer).then(|| self.short_name(*bearer))?;
                Some(match stacked(at, *bearer, name, effect) {
                    Some(die) => format!("{who} {takes} {name} {die}"),
                    None => format!("{who} {takes} {name} past d12, which takes them out"),
                })
            }
            Aim::Wear { pool, die } => {
                let pool = self.known_pool(at, pool.id)?;
                Some(match pool.worn(effect.die, *die) {
                    dice if dice.is_empty() => format!("{} would be overcome", pool.name),
                    dice => format!("{} would be worn to {}", pool.name, in_a_row(&dice)),
                })
            }
            Aim::Asset { who, name } => self.reads(*who).then(|| {
                format!("{} would gain {name} {}", self.short_name(*who), effect.die.max(Die::D6))
            }),
        }
    }

    fn known_pool<'p>(self, at: Position<'p>, id: Id) -> Option<&'p NamedPool> {
        at.table.pools.get(id).filter(|pool| self.knows_of(&pool.tracker()))
    }

    /// What the roll would come to for the side at `end`: "Duke takes Hurt d8", or "loses by 2".
    pub(super) fn prospect(
        self,
        at: Position<'_>,
        contest: &Contest,
        end: Stance,
    ) -> Option<String> {
        let score = contest.tally(at.house);
        if score.winner()? != end {
            let loss = match score.margin() {
                0 => "loses the tie".to_owned(),
                margin => format!("loses by {margin}"),
            };
            let now = at.table.roll.as_ref().map(|roll| roll.tally(at.house));
            let now = now.filter(|now| now.winner() != Some(end));
            let changed = score.effect.filter(|_| now.is_some_and(|it| it.effect != score.effect));
            return Some(match changed {
                Some(effect) => format!("{loss}, to {}", effect_words(effect)),
                None => loss,
            });
        }
        let (winner, loser) = (contest.side(end)?, contest.side(end.other())?);
        let Some(effect) = score.effect else { return Some("wins".to_owned()) };
        let usual = || self.usual_aim(at, loser).filter(|_| contest.recovery.is_none());
        let result = match winner.effect.aims.first() {
            Some(aim) => self.result_of(at, aim, effect, "takes"),
            None => usual().and_then(|aim| self.result_of(at, &aim, effect, "could take")),
        };
        Some(result.unwrap_or_else(|| format!("wins with {}", effect_words(effect))))
    }

    /// What a win over this side is likeliest to be spent on: its pool, or its worst stress.
    fn usual_aim(self, at: Position<'_>, loser: &Side) -> Option<Aim> {
        let pool = at.table.pools.iter().find(|pool| loser.rolls_pool(pool.id) && !pool.is_doom);
        let harm = || {
            let bearer = cortex::member(at.cast, loser.who?).ok()?;
            let worst = bearer.standing.harms(HarmKind::Stress).max_by_key(|it| it.die);
            let name = worst.map(|it| &it.name).or(at.book().stress.first())?.clone();
            Some(Aim::Harm { bearer: bearer.id, name })
        };
        pool.map(|pool| Aim::Wear { pool: pool.mark(), die: None }).or_else(harm)
    }

    /// `None` if the moves are of no kind that is Prime's own.
    pub(super) fn prime_choice(
        self,
        at: Position<'_>,
        contest: &Contest,
        group: &[Move],
    ) -> Option<Choice> {
        let first = &group[0];
        let end =
            if first.side == Stance::Stakes as usize { Stance::Stakes } else { Stance::Raise };
        let name = first.who.flatten().map_or("GM".to_owned(), |who| self.short_name(who));
        let effect = at.next_effect().map_or(Die::D4, |(_, effect)| effect.die);
        let gain = effect.max(Die::D6);
        let winner = contest.tally(at.house).winner();
        let (mut matters, mut details) = (true, Vec::new());
        let label = match first.kind {
            MoveKind::Effect => {
                let pair = |way: Side| {
                    let words = way.pair(Effects::Dice);
                    let result = self.prospect(at, &contest.with_side(end, way, at.house), end);
                    result.map_or(words.clone(), |result| format!("{words}: {result}"))
                };
                let ways = contest.other_pairs(end);
                let wins = |way: &Side| {
                    let after = contest.with_side(end, way.clone(), at.house);
                    after.tally(at.house).winner() == Some(end)
                };
                let throws_a_win_away = winner == Some(end) && !ways.iter().any(wins);
                // Whoever rolled first has seen the other side's dice since.
                let is_in_time = end == Stance::Raise || winner.is_none();
                matters = ways.is_empty() || (is_in_time && !throws_a_win_away);
                details.extend(ways.into_iter().map(pair));
                match &details[..] {
                    [] => format!("name {name}'s effect die"),
                    [_] => format!("{name} counts {}", details.remove(0)),
                    _ => format!("{name} counts other dice"),
                }
            }
            MoveKind::AnotherEffect => {
                matters = winner == Some(end) && at.next_effect().is_err();
                let after = contest.with_another_effect(end, at.house);
                let pair = after.and_then(|it| Some(it.side(end)?.pair(contest.effects)));
                details.extend(pair);
                format!("{name} keeps another effect die")
            }
            MoveKind::Inflict if group.len() > 1 => format!("inflict a {gain}"),
            MoveKind::Inflict => format!("inflict a {gain} on {name}"),
            MoveKind::Wear => {
                let pools = at.table.pools.iter().filter(|pool| {
                    contest.side(end.other()).is_some_and(|it| it.rolls_pool(pool.id))
                });
                let known = pools.filter_map(|pool| self.known_pool(at, pool.id));
                let known: Vec<&str> = known.map(|pool| &*pool.name).collect();
                matters = !known.is_empty();
                format!(
                    "wear {} with the {effect}",
                    if let [only] = known[..] { only } else { "a pool" }
                )
            }
            MoveKind::Create => format!("make a {gain} asset"),
            MoveKind::Answer => {
                let (behind, total) = (at.behind().ok()?, contest.raise.as_ref()?.total());
                let odds = (self.shows_odds() && !behind.pool.is_empty()).then(|| {
                    let totals = PoolOdds::of(&behind.pool).totals();
                    ContestOdds::new(&totals, &Distribution::certain(total), at.house).win
                });
                matters = behind.who.is_some() || contest.answers > 0;
                odds.map_or(format!("{name} answers the {total}"), |odds| {
                    format!("{name} answers: {odds} to beat {total}")
                })
            }
            MoveKind::Yield => {
                let is_player = first.who.flatten().is_some_and(|who| at.cast.is_player(who));
                matters = is_player || contest.answers > 0 || contest.answering.is_some();
                format!("{name} gives in{}", if is_player { ", for a point" } else { "" })
            }
            _ => return None,
        };
        let is_the_gms =
            matches!(first.kind, MoveKind::Inflict | MoveKind::Wear | MoveKind::Create);
        let players = !is_the_gms && first.who.flatten().is_some_and(|who| self.is_open(who));
        Some(Choice { matters, details, players, ..Choice::of(group, label) })
    }
}

/// The die that a harm would have after this effect, or `None` past d12.
fn stacked(at: Position<'_>, bearer: Id, name: &Name, effect: Effect) -> Option<Die> {
    let had = cortex::member(at.cast, bearer).ok().and_then(|it| it.standing.complication(name));
    cortex::stacked(had.map(|it| it.die), effect.die.max(Die::D6))
}

pub(super) fn effect_words(effect: Effect) -> String {
    if effect.is_past_d12 {
        "an effect past d12".to_owned()
    } else {
        format!("effect {}", effect.die)
    }
}

pub(super) fn in_a_row(dice: &[Die]) -> String {
    dice.iter().map(|die| die.word()).collect::<Vec<_>>().join(" ")
}
