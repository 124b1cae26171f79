//! Triggers that would be paid for in a pool, and change none of its dice.

use super::{Consequence, Holding, HoldingKind, Inquiry, Operation, Piece, Which};
use crate::{
    games::cortex::rules::{DieLabel, DieSource, Duration, Pool, PoolDie, Position, Refusal},
    table::{Name, Result},
};

impl Pool {
    /// `dice` are the pool's, with all its triggers.
    pub(crate) fn check_triggers(&self, dice: &[PoolDie], at: Position<'_>) -> Result {
        // A total that is called with no pool does not say what was rolled.
        for (place, usage) in self.triggers.iter().enumerate().filter(|_| !self.picks.is_empty()) {
            // One that leans on an earlier trigger cannot be judged alone.
            let Ok(inquiry) = Inquiry::ahead(at, usage) else { continue };
            let Ok(consequences) = inquiry.consequences(&usage.answers) else { continue };
            let way = inquiry.way(&usage.answers)?;
            if !way.pieces.iter().any(Piece::is_cost) {
                continue;
            }
            let mut others = self.clone();
            others.triggers.remove(place);
            let Ok(without) = others.dice(at) else { continue };
            let gains = consequences
                .iter()
                .filter(|it| !it.piece.is_cost() && it.piece.does != Operation::Twos);
            let idle: Vec<_> = gains.map(|it| self.idleness(it, dice, &without)).collect();
            if idle.iter().all(Option::is_some)
                && let Some(refusal) = idle.into_iter().flatten().next()
            {
                return Err(refusal.into());
            }
        }
        Ok(())
    }

    /// Why a change that is for this roll alone does nothing to it.
    fn idleness(
        &self,
        gain: &Consequence,
        with: &[PoolDie],
        without: &[PoolDie],
    ) -> Option<Refusal> {
        let Consequence { bearer, piece, .. } = gain;
        (piece.lasts.is_some_and(Duration::is_one_roll) && !piece.whose.is_asked()).then_some(())?;
        let name = match &piece.does {
            Operation::Change(traits, _) => traits.only()?,
            Operation::Shift(Holding(HoldingKind::Asset, Which::Named(name)), _) => name,
            Operation::Swap(_, others) => {
                let is_named = |name: &Name| {
                    let mut sources = self.picks.iter().map(|it| &it.source);
                    sources.any(|it| matches!(it, DieSource::Trait(_, it) if it.is(name)))
                };
                let first = others.first().filter(|_| !others.iter().any(is_named))?;
                return Some(Refusal::NotRolled(first.clone()));
            }
            _ => return None,
        };
        let is_its = |it: &&PoolDie| match &it.label {
            DieLabel::Trait(who, it) => who == bearer && it.is(name),
            _ => false,
        };
        let [with, without] = [with, without]
            .map(|all| all.iter().filter(is_its).map(|it| it.die).collect::<Vec<_>>());
        if with.is_empty() {
            return Some(Refusal::NotRolled(name.clone()));
        }
        (with == without).then(|| Refusal::CannotStep(name.clone()))
    }
}
