//! The legal moves of an open roll.

use std::sync::Arc;

use super::{
    Action, Contest, HarmKind, Inquiry, Member, Position, Shown, Side, Stance, TriggerUse, Way,
    member, members, roll::check_highest, triggers,
};
use crate::table::{
    self, Die, Faces, Id, Move, MoveKind, Name, Part, PartKind, Role,
    form::{Form, Offer, ParseError, Subject, Typing},
    moves::{ask_faces_or_roll, ask_part, ask_size},
};

impl Position<'_> {
    pub fn moves(self) -> Vec<Move> {
        let Ok(contest) = self.contest() else { return Vec::new() };
        let mut moves = Vec::from_iter(
            contest
                .raise
                .is_none()
                .then(|| Move::asking(MoveKind::Raise, None, || Form::Lacks("pool".into()))),
        );
        moves.extend(self.aims());
        moves.extend(self.answers(contest));
        for (end, side) in contest.sides().collect::<Vec<_>>().into_iter().rev() {
            let picks = self.effect_picks(contest, end, side).into_iter();
            let spends = picks.chain(self.spends(end, side)).chain(self.jinxes(end, side));
            moves.extend(spends.chain(self.trigger(end, side)).map(|it| it.on_side(end as usize)));
        }
        moves.extend(self.opportunities_to_buy());
        for (end, side) in contest.sides() {
            moves.extend(self.ways_out(end, side).into_iter().map(|it| it.on_side(end as usize)));
        }
        moves.extend(
            self.can_stall().ok().map(|()| Move::new(MoveKind::Stall, None, Action::Stall)),
        );
        moves.extend(self.stakes(contest));
        moves.push(self.settle(contest));
        moves
    }

    /// Keeping a die, and rolling a hero die.
    fn spends(self, end: Stance, side: &Side) -> Vec<Move> {
        let (who, is_real) = (side.who, side.real);
        if self.end_of(who) != Ok(end) {
            return Vec::new();
        }
        let keep = self.can_keep(end).ok().map(|known| match (known, &side.shown) {
            (None, Shown::Called(call)) => {
                let most = call.highest_unkept();
                let keep = move |face| Action::Keep(who, Some(vec![face]));
                Move::asking(MoveKind::Keep, Some(who), move || ask_next_face(most).then(keep))
            }
            _ => Move::new(MoveKind::Keep, Some(who), Action::Keep(who, None)),
        });
        let roller = who.and_then(|who| member(self.cast, who).ok()).filter(|it| it.is_active());
        let banked = Die::ALL
            .into_iter()
            .filter(|die| roller.is_some_and(|it| it.standing.hero_dice.contains(die)));
        let banked: Vec<Die> = banked.collect();
        let roll = move |die| faces(is_real, vec![die], move |faces| Action::Hero(who, die, faces));
        let hero = (!banked.is_empty() && self.can_spend(end).is_ok()).then(|| {
            Move::asking(MoveKind::Hero, Some(who), move || {
                ask_size("hero die", banked.clone()).then(roll)
            })
        });
        keep.into_iter().chain(hero).collect()
    }

    /// For the roller first, then for anyone else whom the complication may be aimed at.
    fn jinxes(self, end: Stance, side: &Side) -> Vec<Move> {
        let bearers = self.involved(side).filter(|&bearer| self.can_jinx(bearer) == Ok(end));
        let jinx = |bearer| {
            let harm = move |complication| Action::Jinx { bearer, complication };
            let pools = self.table.pools.iter().filter(|_| self.can_feed(bearer).is_ok());
            let pools = pools.map(|pool| {
                let feed = Action::Feed { roller: bearer, pool: pool.id };
                Offer::new(&pool.name, feed).about(Subject::Tracker(pool.id))
            });
            let harms = self.harm_offers(bearer).into_iter().map(|offer| offer.map(harm));
            let (label, offers) = (self.harm_label(), pools.chain(harms).collect::<Vec<_>>());
            Move::asking(MoveKind::Jinx, Some(Some(bearer)), move || {
                let read = move |typed: &str, _: &()| Ok(harm(Name::new(typed)?));
                Form::typed(label, Typing::Line, offers.clone(), read).then(|action| action)
            })
        };
        bearers.map(jinx).collect()
    }

    /// The roller's own, and those of a ship that they rolled with.
    fn trigger(self, end: Stance, side: &Side) -> Option<Move> {
        let user = self.cast.get(side.who?).filter(|_| self.end_of(side.who) == Ok(end))?;
        let mut usable: Vec<Offer<Arc<Inquiry>>> = Vec::new();
        let mut names: Vec<&Name> = Vec::new();
        for (owner, it) in triggers(user, self.cast) {
            // An action names a trigger, and means the first of that name.
            let is_first = !names.iter().any(|name| name.is(&it.name));
            names.push(&it.name);
            let is_aboard = owner == user.id || side.lenders().contains(&owner);
            let suits = |owner: Member<'_>| {
                it.ways(owner.sheet, self.book()).iter().any(Way::suits_open_roll)
            };
            if is_first
                && is_aboard
                && member(self.cast, owner).is_ok_and(suits)
                && let Ok(inquiry) = Inquiry::new(self, &TriggerUse::new(user.id, it.name.clone()))
                && inquiry.is_usable()
            {
                let part = Part::new(owner, PartKind::Trigger, it.name.clone());
                usable.push(Offer::new(&it.name, Arc::new(inquiry)).about(Subject::Part(part)));
            }
        }
        usable.first()?;
        let form = move || Form::choose("trigger", usable.clone()).then(Inquiry::form);
        Some(Move::asking(MoveKind::Trigger, Some(side.who), form))
    }

    /// For each who could pay: their own complications first, then their crewmates' and the ship's.
    fn opportunities_to_buy(self) -> Vec<Move> {
        if self.opportunities() == 0 {
            return Vec::new();
        }
        let crew = || members(self.cast).filter(|it| it.role().is_open() && it.is_here());
        let ailments: Vec<Part> = crew().flat_map(|it| self.complications(it.id)).collect();
        let can_buy = |it: &Member<'_>| {
            it.is_playing_here() && !ailments.is_empty() && self.can_take_opportunity(it.id).is_ok()
        };
        let offer = |who: Id| {
            let mut ailments = ailments.clone();
            ailments.sort_by_key(|it| it.owner != who);
            let buy = move |it: Part| Action::Opportunity {
                who,
                bearer: it.owner,
                complication: it.name,
            };
            Move::asking(MoveKind::Opportunity, Some(Some(who)), move || {
                ask_part("complication", ailments.clone()).then(buy)
            })
        };
        crew().filter(can_buy).map(|it| offer(it.id)).collect()
    }

    /// Staying in, and picking who falls.
    fn ways_out(self, end: Stance, side: &Side) -> Vec<Move> {
        let stay = |bearer| {
            let ask_highest = self.knowing_highest(end.other(), !self.book().is_prime());
            let (label, offers) = (self.harm_label(), self.harm_offers(bearer));
            Move::asking(MoveKind::Stay, Some(Some(bearer)), move || {
                let ask_highest = ask_highest.clone();
                ask_harm(label, offers.clone()).then(move |complication| {
                    ask_highest(Action::Stay { bearer, complication }.into())
                })
            })
        };
        let bearers = self.involved(side).filter(|&bearer| {
            self.can_stay(bearer) == Ok(end)
                && self.purse(side.who) > 0
                && (!self.book().is_prime() || self.staying_die(end).is_ok())
        });
        let mut bearers: Vec<Id> = bearers.collect();
        bearers.sort_by_key(|&it| Some(it) != self.victim(end));
        let mut moves: Vec<Move> = bearers.into_iter().map(stay).collect();
        let can_fall = |&who: &Id| self.can_fall(who) == Ok(end) && self.cast.able(who).is_ok();
        let candidates: Vec<Id> = self.involved(side).filter(can_fall).collect();
        if candidates.len() > 1 && self.victim(end).is_some() {
            moves.extend(
                candidates
                    .into_iter()
                    .map(|who| Move::new(MoveKind::Fall, Some(Some(who)), Action::Fall(who))),
            );
        }
        moves
    }

    fn stakes(self, contest: &Contest) -> Vec<Move> {
        if contest.stayed {
            return Vec::new();
        }
        if contest.is_high_for_anyone() {
            return vec![Move::new(MoveKind::Low, None, Action::Low)];
        }
        let mut sides: Vec<_> = contest.sides().map(|(_, side)| Some(side.who)).collect();
        sides.dedup();
        [None]
            .into_iter()
            .chain(sides)
            .map(|who| Move::new(MoveKind::High, who, Action::High(who)))
            .collect()
    }

    fn settle(self, contest: &Contest) -> Move {
        let score = contest.tally(self.house);
        let banks = |end: &Stance| {
            let winner = contest.side(*end).and_then(|side| self.cast.get(side.who?));
            score.extraordinary
                && winner.is_some_and(|it| matches!(it.role(), Role::Player | Role::Major))
        };
        match score.winner().filter(banks) {
            Some(winner) => {
                let ask_highest = self.knowing_highest(winner.other(), self.book().hero_dice);
                Move::asking(MoveKind::Settle, None, move || ask_highest(table::Action::Settle))
            }
            None => Move::new(MoveKind::Settle, None, table::Action::Settle),
        }
    }

    /// Leads to an action that needs this side's highest die, which a called total may not have
    /// said.
    fn knowing_highest(
        self,
        end: Stance,
        is_needed: bool,
    ) -> impl Fn(table::Action) -> Form<table::Action> + Clone + use<> {
        let unknown =
            self.side(end).ok().filter(|side| is_needed && side.highest_die(self.house).is_err());
        let asked = unknown.and_then(|side| {
            let Shown::Called(call) = &side.shown else { return None };
            let sizes = Die::ALL
                .into_iter()
                .filter(|&die| check_highest(die, call.total, &side.pool).is_ok());
            Some((side.who, sizes.collect::<Vec<_>>()))
        });
        move |action| match asked.clone() {
            None => action.into(),
            Some((who, sizes)) => ask_size("other side's highest die", sizes).then(move |die| {
                table::Action::All(vec![Action::Highest(who, die).into(), action.clone()])
            }),
        }
    }

    /// The tracks of stress, and then the complications that the bearer has.
    pub(super) fn harm_offers(self, bearer: Id) -> Vec<Offer<Name>> {
        let had = member(self.cast, bearer).ok().map(|it| it.standing);
        let tracks = self.book().stress.iter().map(|track| {
            let now =
                had.and_then(|it| it.complication(track)).map(|it| format!(", now {}", it.die));
            Offer::new(track, track.clone()).detail(format!("stress{}", now.unwrap_or_default()))
        });
        let others = had.into_iter().flat_map(|it| it.harms(HarmKind::Complication));
        tracks
            .chain(others.map(|it| Offer::new(&it.name, it.name.clone()).detail("makes it worse")))
            .collect()
    }

    pub fn harm_label(self) -> &'static str {
        if self.book().stress.is_empty() { "complication" } else { "stress or complication" }
    }

    /// Those that an opportunity could ease.
    fn complications(self, who: Id) -> Vec<Part> {
        let had = member(self.cast, who).into_iter().flat_map(|it| &it.standing.complications);
        had.filter(|it| it.kind != HarmKind::Trauma)
            .map(|it| Part::new(who, PartKind::Harm, it.name.clone()))
            .collect()
    }
}

/// Any name will do, and one that is had already gets worse.
pub(super) fn ask_harm(label: &str, offers: Vec<Offer<Name>>) -> Form<Name> {
    Form::typed(label, Typing::Line, offers, |typed, ()| Ok(Name::new(typed)?))
}

/// A side that rolled real dice is asked for any further faces.
pub(super) fn faces(
    is_real: bool,
    dice: Vec<Die>,
    fill: impl Fn(Faces) -> Action + 'static,
) -> Form<table::Action> {
    if is_real { ask_faces_or_roll(&dice).then(fill) } else { fill(None).into() }
}

/// A called total does not say what the next die shows. A d10's 0 is a 10.
fn ask_next_face(most: u16) -> Form<u16> {
    Form::typed("the next highest face", Typing::Line, [], move |typed, ()| {
        let face = typed.trim().parse().ok().map(|face| if face == 0 { 10 } else { face });
        face.filter(|face| (2..=most).contains(face)).ok_or_else(|| {
            ParseError(format!("That face must be from 2 to {most}; check the dice"))
        })
    })
}
