//! The legal moves that only a Prime roll has.

use crate::{
    games::cortex::rules::{
        Action, Aim, Contest, Effects, NamedPool, Position, Shown, Side, Stance,
    },
    table::{
        Die, Move, MoveKind, Name,
        form::{Form, Offer, Subject},
        moves::{ask_name, ask_size},
    },
};

impl Position<'_> {
    /// Keeping other effect dice, or one more.
    pub(crate) fn effect_picks(self, contest: &Contest, end: Stance, side: &Side) -> Vec<Move> {
        let who = side.who;
        let is_free = self.end_of(who) == Ok(end) && self.is_unshared(end).is_ok();
        if contest.effects == Effects::None || !is_free || self.can_improve(end).is_err() {
            return Vec::new();
        }
        let kept = side.effect_dice(contest.effects);
        let offer = |(place, way): (usize, Side)| {
            Offer::new(way.pair(Effects::Dice), way.effect.picked).about(Subject::Detail {
                kind: MoveKind::Effect,
                who,
                place,
            })
        };
        let pairs: Vec<_> = contest.other_pairs(end).into_iter().enumerate().map(offer).collect();
        let sizes = self.callable_sizes(side, &[]);
        let pick = match (kept.is_empty(), &pairs[..]) {
            (true, _) => Some(Move::asking(MoveKind::Effect, Some(who), move || {
                ask_size("effect die", sizes.clone())
                    .then(move |die| Action::Effect(who, vec![die]))
            })),
            (false, []) => None,
            (false, [only]) => Some(Move::new(
                MoveKind::Effect,
                Some(who),
                Action::Effect(who, only.value.clone()),
            )),
            (false, _) => Some(Move::asking(MoveKind::Effect, Some(who), move || {
                Form::choose("total and effect", pairs.clone())
                    .then(move |sizes| Action::Effect(who, sizes))
            })),
        };
        let can_buy = self.can_keep_another_effect(end).and(self.can_spend(end)).is_ok();
        let another = (can_buy && !kept.is_empty()).then(|| {
            let after = contest.with_another_effect(end, self.house);
            if let Some(side) = after.as_ref().and_then(|after| after.side(end)) {
                let keep = Action::Effect(who, side.effect_dice(contest.effects));
                return Move::new(MoveKind::AnotherEffect, Some(who), keep);
            }
            let sizes = self.callable_sizes(side, &kept);
            Move::asking(MoveKind::AnotherEffect, Some(who), move || {
                let kept = kept.clone();
                ask_size("effect die", sizes.clone())
                    .then(move |die| Action::Effect(who, [&kept[..], &[die]].concat()))
            })
        });
        pick.into_iter().chain(another).collect()
    }

    /// The sizes that someone who called a total could have kept, besides these.
    fn callable_sizes(self, side: &Side, kept: &[Die]) -> Vec<Die> {
        let Shown::Called(call) = &side.shown else { return Vec::new() };
        let is_possible = |&die: &Die| side.could_keep(call.total, &[kept, &[die]].concat());
        Die::ALL.into_iter().filter(is_possible).collect()
    }

    /// What the winner's next effect can be spent on.
    pub(crate) fn aims(self) -> Vec<Move> {
        let Ok((end, _)) = self.next_effect() else { return Vec::new() };
        let (Ok(winner), Ok(loser)) = (self.side(end), self.side(end.other())) else {
            return Vec::new();
        };
        let is_new = {
            let earlier = winner.effect.aims.clone();
            move |aim: &Aim| !earlier.iter().any(|it| it.repeats(aim))
        };
        let unrepeated = |aim: Aim, is_new: &dyn Fn(&Aim) -> bool| match is_new(&aim) {
            true => Action::Aim(aim).into(),
            false => Form::Refused("A second effect does something else than the first".into()),
        };
        let is_open = |who| self.cast.get(who).is_some_and(|it| it.role().is_open());
        let foes = self.cast.iter().filter(|it| {
            !winner.effect.aims.is_empty()
                && it.is_here()
                && it.is_active()
                && it.role().is_open() != winner.who.is_some_and(is_open)
                && Some(it.id) != loser.who
        });
        let bearers = loser.who.into_iter().chain(foes.map(|it| it.id));
        let harm = |bearer| {
            let mut offers = self.harm_offers(bearer);
            offers.retain(|it| is_new(&Aim::Harm { bearer, name: it.value.clone() }));
            let (label, is_new) = (self.harm_label(), is_new.clone());
            Move::asking(MoveKind::Inflict, Some(Some(bearer)), move || {
                let is_new = is_new.clone();
                crate::games::cortex::rules::moves::ask_harm(label, offers.clone())
                    .then(move |name| unrepeated(Aim::Harm { bearer, name }, &is_new))
            })
        };
        let mut moves: Vec<Move> =
            bearers.filter(|&it| self.can_harm(it).is_ok()).map(harm).collect();

        let wear = |pool: &NamedPool| Aim::Wear { pool: pool.mark(), die: None };
        let pools = self
            .table
            .pools
            .iter()
            .filter(|pool| loser.rolls_pool(pool.id) && !pool.dice.is_empty());
        let pools =
            pools.map(|pool| Offer::new(&pool.name, wear(pool)).about(Subject::Tracker(pool.id)));
        let pools: Vec<_> = pools.filter(|offer| is_new(&offer.value)).collect();
        if !pools.is_empty() {
            let form = move || Form::choose("pool", pools.clone()).then(Action::Aim);
            moves.push(Move::asking(MoveKind::Wear, None, form));
        }
        moves.extend(winner.who.map(|who| {
            Move::asking(MoveKind::Create, Some(Some(who)), move || {
                let is_new = is_new.clone();
                ask_name("asset", [])
                    .then(move |name: Name| unrepeated(Aim::Asset { who, name }, &is_new))
            })
        }));
        moves.into_iter().map(|it| it.on_side(end as usize)).collect()
    }

    /// Answering, and giving in.
    pub(crate) fn answers(self, contest: &Contest) -> Vec<Move> {
        let Ok(Side { who, .. }) = self.behind().cloned() else { return Vec::new() };
        let answer = (contest.answering.is_none() && self.can_answer().is_ok())
            .then(|| Move::new(MoveKind::Answer, Some(who), Action::Answer(who)));
        answer
            .into_iter()
            .chain([Move::new(MoveKind::Yield, Some(who), Action::Yield(who))])
            .collect()
    }
}
