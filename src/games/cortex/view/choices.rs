//! The legal moves of a roll, in words.

use super::triggers::trigger_workings;
use crate::{
    campaign::view::{Choice, Presenter, sheet},
    games::cortex::{self, Contest, Effects, Operation, Position, Score, Side, Stance},
    table::{Die, Move, MoveKind, Who, form::Subject},
};

const WINS: &str = ", wins";
const EXTRAORDINARY: &str = ", extraordinary";
const DENIES: &str = ", denies them a hero die";

impl Presenter<'_> {
    /// The crew's come first; between two of the crew, or none, the actor's do.
    pub(super) fn cortex_choices(self, position: Position<'_>, contest: &Contest) -> Vec<Choice> {
        let is_crew = |end| contest.side(end).is_some_and(|side| !side.is_gm(position.cast));
        let first = if is_crew(Stance::Raise) || !is_crew(Stance::Stakes) {
            Stance::Raise
        } else {
            Stance::Stakes
        };
        let mut moves = self.moves();
        moves.sort_by_key(|it| match it.kind {
            MoveKind::Keep
            | MoveKind::Hero
            | MoveKind::Jinx
            | MoveKind::Trigger
            | MoveKind::Effect
            | MoveKind::AnotherEffect
                if stance(it) != first =>
            {
                1
            }
            MoveKind::Stall | MoveKind::High | MoveKind::Low | MoveKind::Settle => 2,
            _ => 0,
        });
        let groups = moves.chunk_by(|a, b| (a.kind, a.side) == (b.kind, b.side));
        let choice = |group| {
            self.prime_choice(position, contest, group)
                .unwrap_or_else(|| self.cortex_choice(position, contest, group))
        };
        // Wearing matters unless the pool is a secret, of which even the offer would tell.
        groups.map(choice).filter(|it| it.kind != MoveKind::Wear || it.matters).collect()
    }

    fn cortex_choice(self, position: Position<'_>, contest: &Contest, group: &[Move]) -> Choice {
        let (first, tally) = (&group[0], contest.tally(position.house));
        let (end, side) = (stance(first), contest.side(stance(first)).unwrap_or(&contest.stakes));
        let short = |who: Who| who.map_or("GM".to_owned(), |who| self.short_name(who));
        let name = short(side.who);
        let (mut matters, mut details) = (true, Vec::new());
        let label = match first.kind {
            MoveKind::Keep if contest.effects != Effects::None && side.next_face() != Ok(None) => {
                let after = contest.with_side(
                    end,
                    Side { kept: side.kept + 1, ..side.clone() },
                    position.house,
                );
                let score = after.tally(position.house);
                matters = match tally.winner() {
                    None => true,
                    Some(winner) if winner == end => score.effect > tally.effect,
                    Some(_) => score.winner() == Some(end) || score.effect < tally.effect,
                };
                let result = self.prospect(position, &after, end).map(|it| format!(", {it}"));
                format!(
                    "{name} counts another die: {}{}",
                    score.of(end),
                    result.unwrap_or_default()
                )
            }
            MoveKind::Keep => match side.next_face().ok().flatten() {
                Some(face) => {
                    let after = tally.plus(end, face, position.house);
                    let total = after.of(end);
                    matters = changes(tally, after);
                    format!("{name} keeps the {face}: {total}{}", kept_result(tally, after, end))
                }
                None => {
                    matters = changes(tally, tally.plus(end, side.total() / 2, position.house));
                    format!("{name} keeps another die")
                }
            },
            MoveKind::Hero => {
                let best = match first.form().choices().last().and_then(|it| it.subject.as_ref()) {
                    Some(Subject::Size(die)) => *die,
                    _ => Die::D4,
                };
                let most = tally.plus(end, best.sides(), position.house);
                matters = changes(tally, most);
                let aim = kept_result(tally, most, end);
                let reaches_it = |after| kept_result(tally, after, end) == aim;
                let odds = chance_of(aim).filter(|_| self.shows_odds()).map(|of| {
                    let chance = tally.chance_with_hero(end, best, position.house, reaches_it);
                    format!(": {chance} {of}")
                });
                format!("{name} rolls hero {best}{}", odds.unwrap_or_default())
            }
            MoveKind::Trigger => {
                let triggers = first.parts().into_iter().filter_map(|it| {
                    cortex::member(position.cast, it.owner).ok()?.sheet.trigger(&it.name)
                });
                let triggers: Vec<_> = triggers.collect();
                let is_best =
                    tally.winner() == Some(end) && tally.extraordinary && side.jinxes() == 0;
                let changes_effect = |trigger: &&cortex::Trigger| {
                    trigger.does.pieces().any(|it| matches!(it.does, Operation::Effect(_)))
                };
                let changes_dice = |trigger: &&cortex::Trigger| {
                    trigger.does.pieces().any(|it| {
                        matches!(
                            it.does,
                            Operation::Reroll(_) | Operation::Keep | Operation::Ignore(_)
                        )
                    })
                };
                matters = (!is_best && triggers.iter().any(changes_dice))
                    || (tally.winner() != Some(end.other()) && triggers.iter().any(changes_effect));
                details.extend(triggers.iter().filter_map(|it| match triggers.len() {
                    1 => trigger_workings(it),
                    _ => Some(format!("{}: {}", it.name, trigger_workings(it)?)),
                }));
                format!(
                    "{name} uses {}",
                    triggers.iter().map(|it| &*it.name).collect::<Vec<_>>().join(" or ")
                )
            }
            MoveKind::Jinx if side.is_botch() => format!("name {name}'s botch"),
            MoveKind::Jinx if side.jinxes() > 1 => {
                format!("buy {name}'s {}", self.jinxes(side.jinxes()))
            }
            MoveKind::Jinx => format!("buy {name}'s {}", self.jinx()),
            MoveKind::Opportunity => {
                let mut bearers: Vec<_> = first.parts().into_iter().map(|it| it.owner).collect();
                bearers.dedup();
                details.extend(bearers.into_iter().filter_map(|it| position.cast.get(it)).map(
                    |it| {
                        let harms: Vec<String> =
                            sheet::harms(it).map(|harm| harm.brief()).collect();
                        format!("{}: {}", short(Some(it.id)), harms.join(", "))
                    },
                ));
                "buy an opportunity".to_owned()
            }
            MoveKind::Stay => {
                let size =
                    position.staying_die(end).map(|die| format!(" at {die}")).unwrap_or_default();
                details.push("it costs a plot point and a complication".to_owned());
                format!("{} stays in{size}", short(first.who.flatten()))
            }
            MoveKind::Stall => "buy time".to_owned(),
            MoveKind::Fall => "pick who falls".to_owned(),
            MoveKind::Raise if contest.answering.is_some() => "roll the answer".to_owned(),
            MoveKind::Raise => "raise the stakes".to_owned(),
            MoveKind::High if tally.effect.is_some_and(|it| it.is_past_d12) => {
                "have it take the loser out".to_owned()
            }
            MoveKind::High => {
                matters = contest.effects == Effects::None;
                "make it high stakes".to_owned()
            }
            MoveKind::Low => "make it low stakes".to_owned(),
            _ if contest.raise.is_some() || contest.answering.is_some() => "settle".to_owned(),
            _ => "drop the stakes".to_owned(),
        };
        let is_theirs = |it: &Move| it.who.flatten().is_some_and(|who| self.is_open(who));
        let players =
            !matches!(first.kind, MoveKind::Jinx | MoveKind::High) && group.iter().all(is_theirs);
        Choice { matters, details, players, ..Choice::of(group, label) }
    }
}

fn stance(it: &Move) -> Stance {
    if it.side == Stance::Stakes as usize { Stance::Stakes } else { Stance::Raise }
}

/// Whether a higher total would change the verdict or a hero die, or might once someone raises.
fn changes(before: Score, after: Score) -> bool {
    before.total.is_none()
        || (before.raised, before.extraordinary) != (after.raised, after.extraordinary)
}

/// What a hero die could bring about, if anything, after its chance.
fn chance_of(result: &str) -> Option<&'static str> {
    match result {
        WINS => Some("to win"),
        EXTRAORDINARY => Some("for an extraordinary success"),
        DENIES => Some("to deny them a hero die"),
        _ => None,
    }
}

fn kept_result(before: Score, after: Score, end: Stance) -> &'static str {
    match after.winner() {
        None => "",
        Some(winner) if winner != end && before.extraordinary && !after.extraordinary => DENIES,
        Some(winner) if winner != end => ", still loses",
        _ if before.winner() != Some(end) => WINS,
        _ if after.extraordinary && !before.extraordinary => EXTRAORDINARY,
        _ => ", still wins",
    }
}
