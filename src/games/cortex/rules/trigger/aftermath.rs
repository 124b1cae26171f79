//! Carrying out what a trigger has left to happen.

use super::{Consequence, Holding, HoldingKind, Operation, Size, Timing, Which, inquiry::holdings};
use crate::{
    games::cortex::rules::{
        Asset, Boost, Cause, DieChange, Duration, Modifier, Play, PoolCause, Score, SheetKey, Side,
        Stance, member,
    },
    table::{Die, Edit, Id, Name, Result, limits},
};

impl Side {
    /// What its triggers would do if the roll were settled at this score.
    pub fn due(&self, end: Stance, score: Score) -> impl Iterator<Item = &Consequence> {
        let wins = score.winner() == Some(end);
        self.waiting.iter().filter(move |it| match it.piece.when {
            _ if score.total.is_none() => false,
            Timing::Now | Timing::Afterward => true,
            Timing::OnWin => wins,
            Timing::OnLoss => !wins,
            Timing::OnExtraordinary => wins && score.extraordinary,
            Timing::OnJinx => self.jinxes() > 0,
        })
    }
}

impl Play<'_, '_> {
    /// A reroll, a kept die and the points that a trigger costs at once are left to the caller.
    pub(crate) fn apply(&mut self, consequence: &Consequence) -> Result {
        use Operation::*;
        let Consequence { label, bearer: who, piece, .. } = consequence;
        let (who, lasts) = (*who, piece.lasts.unwrap_or_default());
        if self.cast.get(who).is_none() {
            return Ok(());
        }
        let named = piece.traits().and_then(|it| it.only()).unwrap_or(label);
        match &piece.does {
            Spend(_) if piece.when == Timing::Now => Ok(()),
            Spend(points) => self.spend(Some(who), self.position().purse(Some(who)).min(*points)),
            Gain(points) => self.award(Some(who), *points, Cause::Trigger),
            Hero(size) => self.bank_hero_die(who, die_of(size)),
            Reroll(_) | Keep => Ok(()),
            Change(_, change) => self.boost(consequence, named, (*change).into(), lasts),
            ChangeUnnamed(die, change) => {
                self.boost(consequence, label, Modifier::Unnamed(*die, *change), lasts)
            }
            Become(_, die) => self.boost(consequence, named, Modifier::Becomes(*die), lasts),
            Swap(_, others) => others.iter().try_for_each(|it| {
                self.boost(consequence, it, Modifier::RolledAs(named.clone()), lasts)
            }),
            Add(size) => self.add_die(consequence, label, die_of(size), lasts),
            Twos => self.boost(consequence, label, Modifier::TwosAreJinxes, lasts),
            Effect(change) => {
                self.boost(consequence, label, Modifier::Effect(*change), Duration::Roll)
            }
            Doom(die) => match self.doom() {
                Some(doom) => self.add_to_pool(doom, *die, PoolCause::Trigger),
                None => self.award(None, 1, Cause::Trigger),
            },
            ShutDown(_) => self.boost(consequence, named, Modifier::Ignored, Duration::Recovered),
            Make(Holding(kind, Which::Named(name)), size) => {
                self.give(who, *kind, name.clone(), die_of(size), lasts)
            }
            Make(..) => Ok(()),
            Shift(it, _)
            | Resize(it, _)
            | Remove(it)
            | Ignore(it)
            | Exploit(it)
            | Transfer { from: it, .. } => {
                let mut all = holdings(member(self.cast, who)?, it.0, &self.book);
                all.retain(|(name, _)| match &it.1 {
                    Which::Named(wanted) => wanted.is(name),
                    which => *which == Which::Every,
                });
                all.dedup_by(|a, b| a.0.is(&b.0));
                all.into_iter().try_for_each(|(name, die)| self.alter(consequence, it.0, name, die))
            }
        }
    }

    fn boost(
        &mut self,
        of: &Consequence,
        name: &Name,
        change: Modifier,
        lasts: Duration,
    ) -> Result {
        self.put_boost(
            of.bearer,
            Boost { name: name.clone(), change, lasts, source: of.source.clone() },
        )
    }

    pub(super) fn put_boost(&mut self, who: Id, boost: Boost) -> Result {
        let boosts = &mut self.standing(who)?.boosts;
        if boosts.len() < limits::LIST {
            boosts.push(boost);
        }
        Ok(())
    }

    /// A die for longer than a roll is an asset, to be picked up when it fits.
    fn add_die(&mut self, of: &Consequence, name: &Name, die: Die, lasts: Duration) -> Result {
        if lasts.is_one_roll() {
            return self.boost(of, name, Modifier::Joins(die), lasts);
        }
        let who = of.bearer;
        let bearer = member(self.cast, who)?;
        let name = name.numbered(|it| bearer.sheet.find(it).is_some());
        self.give(who, HoldingKind::Asset, name, die, lasts)
    }

    fn give(
        &mut self,
        who: Id,
        kind: HoldingKind,
        name: Name,
        die: Die,
        lasts: Duration,
    ) -> Result {
        match kind {
            HoldingKind::Complication | HoldingKind::Stress => {
                self.complicate(who, name, die.max(Die::D6))
            }
            HoldingKind::Asset | HoldingKind::Specialty => {
                self.put_asset(who, Asset { name, die, lasts })
            }
            HoldingKind::Hero => self.bank_hero_die(who, die),
        }
    }

    fn alter_hero_die(&mut self, who: Id, does: &Operation, name: Name, die: Die) -> Result {
        let banked = &mut self.standing(who)?.hero_dice;
        let Some(place) = banked.iter().position(|&it| it == die) else { return Ok(()) };
        banked.remove(place);
        self.log_edit(who, name, Edit::Removed)?;
        let new = match does {
            Operation::Shift(_, DieChange::Up) => die.up().or(Some(die)),
            Operation::Shift(..) => die.back(),
            _ => None,
        };
        new.map_or(Ok(()), |die| self.bank_hero_die(who, die))
    }

    /// Does a piece to one complication or asset that the bearer has.
    fn alter(
        &mut self,
        consequence: &Consequence,
        kind: HoldingKind,
        name: Name,
        die: Die,
    ) -> Result {
        use Operation::*;
        let Consequence { bearer: who, recipient, piece, .. } = consequence;
        let (who, lasts) = (*who, piece.lasts.unwrap_or_default());
        if kind == HoldingKind::Hero {
            return self.alter_hero_die(who, &piece.does, name, die);
        }
        let is_complication = matches!(kind, HoldingKind::Complication | HoldingKind::Stress);
        let asset = self.asset(who, &name).ok().filter(|_| !is_complication);
        // A signature asset is part of the sheet, which a trigger changes only for a while.
        let is_signature = !is_complication && asset.is_none();
        let remove = |play: &mut Self, name: Name| match kind {
            _ if is_complication => play.erase(who, SheetKey::Complication(name)),
            _ if is_signature => play.boost(consequence, &name, Modifier::Ignored, Duration::Scene),
            _ => play.erase(who, SheetKey::Asset(name)),
        };
        match (&piece.does, asset) {
            (Shift(_, change), _) if piece.lasts.is_some() || is_signature => {
                self.boost(consequence, &name, (*change).into(), lasts)
            }
            (Shift(_, DieChange::Back), None) => self.ease_and_log(who, name),
            (Shift(..), None) => self.complicate(who, name, Die::D6),
            (Shift(_, DieChange::Back), Some(old)) => match die.back() {
                Some(die) => self.put_asset(who, Asset { die, ..old }),
                None => remove(self, name),
            },
            (Shift(..), Some(old)) => {
                self.put_asset(who, Asset { die: die.up().unwrap_or(die), ..old })
            }
            (Resize(_, die), _) if piece.lasts.is_some() || is_signature => {
                self.boost(consequence, &name, Modifier::Becomes(*die), lasts)
            }
            (Resize(_, die), Some(old)) => self.put_asset(who, Asset { die: *die, ..old }),
            (Resize(_, Die::D4) | Remove(_), _) => remove(self, name),
            (Resize(_, die), None) => {
                let harm = self.harm(who, name, |_| Some(*die))?;
                self.log_harm(who, harm)
            }
            (Ignore(_), _) => self.boost(consequence, &name, Modifier::Ignored, lasts),
            (Exploit(_), _) => {
                self.boost(consequence, &name, Modifier::Ignored, lasts)?;
                self.add_die(consequence, &name, die, lasts)
            }
            (Transfer { to: Holding(new_kind, which), .. }, old) => {
                let Some(recipient) = recipient.filter(|&it| self.cast.get(it).is_some()) else {
                    return Ok(());
                };
                let new_name = if let Which::Named(it) = which { it.clone() } else { name.clone() };
                let lasts = piece.lasts.or(old.map(|it| it.lasts)).unwrap_or(Duration::Scene);
                remove(self, name)?;
                self.give(recipient, *new_kind, new_name, die, lasts)
            }
            _ => Ok(()),
        }
    }
}

fn die_of(size: &Size) -> Die {
    if let Size::Die(die) = size { *die } else { Die::D6 }
}
