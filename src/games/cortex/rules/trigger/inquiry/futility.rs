//! Triggers that would be paid for and change nothing, whatever is rolled next.

use super::*;
use crate::games::cortex::rules::Duration;

impl Inquiry {
    pub(super) fn check_worth(&self, way: &Way, all: &[Consequence]) -> Result {
        for it in all.iter().filter(|it| way.bars_reuse(&it.piece)) {
            let boosts = &member(&self.cast, it.bearer)?.standing.boosts;
            let is_in_force = boosts.iter().any(|boost| {
                Source::is(&boost.source, it.bearer, self.owner, &self.trigger.name)
                    && boost.source.iter().all(|source| !source.is_price)
            });
            if is_in_force {
                return Err(Refusal::StillInForce.into());
            }
        }
        for it in all {
            if let Operation::ShutDown(traits) = &it.piece.does
                && let Some(name) = traits.only()
                && member(&self.cast, it.bearer)?.standing.has_shut_down(name)
            {
                return Err(Refusal::GivenUp(name.clone()).into());
            }
        }
        let is_for_next = way.now().any(Piece::changes_pool);
        let is_promise = |it: &Consequence| it.piece.when != Timing::Now && !it.piece.is_cost();
        if !is_for_next && all.iter().any(is_promise) && self.is_waiting() {
            return Err(Refusal::StillInForce.into());
        }
        let is_gain = |it: &&Consequence| !it.piece.is_cost() && it.piece.does != Operation::Twos;
        let gains: Vec<_> = all.iter().filter(is_gain).map(|it| self.futility(it, all)).collect();
        let has_price =
            way.pieces.iter().any(Piece::is_cost) || self.trigger.does.once_per.is_some();
        let buys_nothing = self.trigger.does.unread.is_empty() && gains.iter().all(Option::is_some);
        // The price of both buys nothing if one alone does as much.
        match gains.into_iter().flatten().next() {
            Some(refusal) if way.is_both || (has_price && buys_nothing) => Err(refusal.into()),
            _ => Ok(()),
        }
    }

    /// Whether an earlier use already waits on the user's roll.
    fn is_waiting(&self) -> bool {
        let position = self.position();
        let side = position.end_of(Some(self.user)).and_then(|end| position.side(end));
        let ahead = member(&self.cast, self.user).into_iter().flat_map(|it| &it.standing.waiting);
        let mut waiting = side.into_iter().flat_map(|it| &it.waiting).chain(ahead);
        waiting.any(|it| Source::is(&it.source, it.bearer, self.owner, &self.trigger.name))
    }

    /// Why this would leave things as they are.
    fn futility(&self, gain: &Consequence, all: &[Consequence]) -> Option<Refusal> {
        use Operation::*;
        let Consequence { label, bearer, piece, .. } = gain;
        let lasts = piece.lasts.unwrap_or_default();
        (piece.when == Timing::Now && lasts != Duration::NextScene).then_some(())?;
        let bearer = member(&self.cast, *bearer).ok()?;
        let is_stuck = |name: &Name, listed: Die, change: DieChange| {
            let is_on_it = |it: &Consequence| match &it.piece.does {
                Change(_, other) if [change, DieChange::Double].contains(other) => false,
                _ => it.piece.traits().and_then(Traits::only) == Some(name),
            };
            let now = bearer.standing.rolled(name, listed).0;
            let is_stuck =
                DieChange::apply(&[change], now) == (now, 1) && !all.iter().any(is_on_it);
            is_stuck.then(|| Refusal::CannotStep(name.clone()))
        };
        let has_asset = |name: &Name, die: Die| {
            let asset = bearer.standing.asset(name).filter(|it| it.die >= die && it.lasts >= lasts);
            asset.map(|it| Refusal::HasAlready(it.name.clone()))
        };
        let held = |kind, name: &Name| {
            holdings(bearer, kind, self.book()).into_iter().find(|it| it.0.is(name))
        };
        match &piece.does {
            // Players see no traits on a GM character's sheet, so an empty one tells nothing.
            Change(traits, change) if !bearer.sheet.traits.is_empty() => {
                let name = traits.only()?;
                is_stuck(name, self.rating(bearer.id, name).ok()?, *change)
            }
            Shift(Holding(kind, Which::Named(name)), DieChange::Up)
                if !matches!(kind, HoldingKind::Complication | HoldingKind::Stress) =>
            {
                is_stuck(name, held(*kind, name)?.1, DieChange::Up)
            }
            Make(
                Holding(HoldingKind::Asset | HoldingKind::Specialty, Which::Named(name)),
                size,
            ) => has_asset(name, if let Size::Die(die) = size { *die } else { Die::D6 }),
            Add(Size::Die(die)) if !lasts.is_one_roll() => has_asset(label, *die),
            Resize(Holding(kind, Which::Named(name)), die) => {
                (held(*kind, name)?.1 == *die).then(|| Refusal::HasAlready(name.clone()))
            }
            Ignore(Holding(_, Which::Named(name))) => {
                bearer.standing.ignores(name).then(|| Refusal::HasAlready(name.clone()))
            }
            Ignore(_) => {
                let is_its = |it| Source::is(it, bearer.id, self.owner, &self.trigger.name);
                let mut sources = bearer.standing.boosts.iter().map(|it| &it.source);
                sources.any(is_its).then_some(Refusal::StillInForce)
            }
            _ => None,
        }
    }
}
