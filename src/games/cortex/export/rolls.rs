//! A Cortex roll, as rows of CSV.

use crate::{
    campaign::view::{Presenter, WordedEvent},
    exchange::export::csv_row::CsvRow,
    games::cortex::{Event, Shown, Side, view::ContestRecord},
};

/// A row for each side, and for each answer in a contest.
pub fn roll_rows(presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow> {
    let Some(ContestRecord { stakes, raise, tally, beaten }) = ContestRecord::of(roll) else {
        return Vec::new();
    };
    let is_yielded = roll.iter().any(|it| matches!(it.event.cortex(), Some(Event::Yielded { .. })));
    // Each that was beaten is set against the next.
    let next: Vec<u16> = beaten.iter().map(|it| it.1).chain([tally.stakes]).skip(1).collect();
    let beaten =
        beaten.into_iter().zip(next).map(|((side, total), next)| (side, total, Some(next), false));
    let last = [
        (stakes, tally.stakes, tally.total, !tally.raised),
        (raise, tally.total.unwrap_or(0), Some(tally.stakes), tally.raised),
    ];
    let last_stakes = beaten.len();
    let rows =
        beaten.chain(last).enumerate().filter_map(|(place, (side, total, against, wins))| {
            let verb = ["set", "raise"].get(place).unwrap_or(&"answer");
            let heroes = || side.heroes.iter().copied();
            let names = side.pool.iter().map(|it| presenter.label(side.who, it));
            let dice = side.pool.iter().map(|it| it.die).chain(heroes().map(|(die, _)| die));
            let result = match against {
                _ if total == 0 => "botch",
                None if is_yielded => "won",
                None => "",
                Some(_) if is_yielded && place == last_stakes => "gave in",
                Some(_) if wins && tally.extraordinary => presenter.rulebook().edition.great_win(),
                Some(_) if wins => "won",
                Some(_) => "lost",
            };
            let rolled = Side::new(side.who, side.pool.to_vec(), side.shown?.clone(), false);
            let effects =
                rolled.effect_dice(presenter.rulebook().effects).into_iter().filter(|_| total > 0);
            Some(CsvRow {
                who: presenter.roller(side.who).into_owned(),
                traits: names.chain(heroes().map(|_| "hero die".to_owned())).collect(),
                dice: dice.map(|die| die.sides()).collect(),
                faces: match side.shown? {
                    Shown::Faces(faces) => {
                        faces.iter().copied().chain(heroes().map(|it| it.1)).collect()
                    }
                    Shown::Called(_) => Vec::new(),
                },
                total: total.into(),
                against,
                effect: effects.map(|die| die.sides()).collect(),
                result: result.to_owned(),
                ..CsvRow::new(side.line?, verb)
            })
        });
    rows.collect()
}
