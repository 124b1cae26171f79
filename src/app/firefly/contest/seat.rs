//! A crew member's side of a roll, gathered at their seat.

use super::{ACTOR, Contest, DEFENDER, Op, Stakes, bouts};
use crate::{
    app::{
        component::Intent,
        components::roll::{Builder, RollScreen, Typed},
        firefly::{
            Firefly, forecast,
            hand::{Hand, Tick, label},
            opening::last_opponent,
            tiles::{Tickable, own_dice},
        },
        seat::{SeatBuilder, SeatGame, SeatPool},
    },
    command::{Form, Offer},
    rules::{
        self, Faces, Id, Turn, Who,
        firefly::{self, Action, DiceInput, DieLabel, DieSource, Pool, PoolDie},
    },
    view::{Gathering, View},
};

impl SeatGame for Firefly {
    fn seat_pool(&self, view: &View, who: Id) -> SeatPool {
        let mut contest = Contest::new(view, Some(who), None, Stakes::OnTable);
        contest.hands = [Hand::new(view, Some(who), &[]), Hand::default()];
        contest.aim(view);
        SeatPool::of(contest)
    }

    /// On a turn of the GM's, the player is the one who sets the stakes.
    fn roll_with(&self, view: &View, who: Id) -> Intent {
        let who = Some(who);
        RollScreen::open(match (setter(view), attacker(view)) {
            (Some(setter), _) if setter != who => Contest::new(view, who, setter, Stakes::OnTable),
            (_, Some(foe)) => Contest::new(view, Some(foe), who, Stakes::Fresh),
            _ => Contest::new(view, who, last_opponent(view, who), Stakes::Fresh),
        })
    }
}

impl SeatBuilder for Contest {
    fn is_players(&self, op: &Op) -> bool {
        match op {
            Op::Tick(_, Tickable::Trigger(usage)) => Some(usage.who) == self.hands[ACTOR].who,
            other => !matches!(other, Op::Tick(_, Tickable::Die(DieSource::Bare(_)))),
        }
    }

    fn loans(&self, view: &View, helper: Id) -> Form<Op> {
        let theirs = Pool { who: Some(helper), ..Pool::default() };
        let dice = firefly::member(&view.cast, helper).map(|it| own_dice(view, it));
        let offer = |(section, source): (&str, DieSource)| {
            let label = label(view, &view.cast, &theirs, &source.clone().into(), true);
            Offer::new(label, Op::Lend(vec![source])).detail(section)
        };
        // Once they have lent one, they may have a trigger for it.
        let tiles = self.sides(view, &Default::default()).swap_remove(ACTOR).tiles;
        let triggers = tiles.into_iter().filter(
            |(_, op)| matches!(op, Op::Tick(_, Tickable::Trigger(usage)) if usage.who == helper),
        );
        let triggers =
            triggers.map(|(it, op)| Offer::new(it.item.label, op).detail(it.item.detail));
        Form::choose("die", triggers.chain(dice.unwrap_or_default().into_iter().map(offer)))
    }

    fn action(&self, faces: Faces) -> rules::Action {
        Action::Raise(self.hands[ACTOR].pool(), faces.into()).into()
    }

    fn aim(&mut self, view: &View) {
        let [own, theirs] = &mut self.hands;
        let foe = setter(view).filter(|&it| it != own.who);
        theirs.who = foe.unwrap_or_else(|| attacker(view).or(last_opponent(view, own.who)));
        let (pool, foe) = (own.pool(), theirs.who.and_then(|it| view.cast.get(it)));
        own.triggers.retain(|it| pool.has_a_part_for(it.who));
        let (pool, cast) = (own.pool(), own.cast(view));
        own.ticks.retain(|tick| {
            let is_stray = match tick.item.source {
                DieSource::Complication(bearer, _) => view.cast.get(bearer).is_none_or(|it| {
                    !it.role().is_ship() && foe.is_none_or(|foe| !foe.rolls_with(it))
                }),
                _ => false,
            };
            !is_stray && pool.dice_of(&tick.item, &cast, &view.scene_traits).is_ok()
        });
    }

    fn dice(&self, view: &View) -> Vec<(String, u16)> {
        let pool = self.hands[ACTOR].pool();
        let dice = pool.dice(&view.cast, &view.scene_traits).unwrap_or_default();
        let named = |it: &PoolDie| match &it.label {
            DieLabel::Trait(_, name) | DieLabel::Complication(_, name) => {
                format!("{name} {}", it.die)
            }
            _ => it.die.to_string(),
        };
        dice.iter().map(|it| (named(it), it.die.sides())).collect()
    }

    fn adopt(&mut self, gathering: &Gathering, earlier: Option<&Gathering>) -> bool {
        let hand = self.hands.iter_mut().find(|it| it.who == Some(gathering.who));
        let Some((hand, (pool, _))) = hand.zip(throw(gathering)) else { return false };
        let ticks = pool.picks.iter().map(|it| Tick { item: it.clone(), is_remembered: false });
        let was_theirs =
            |tick: &Tick, pool: &Pool| pool.picks.iter().any(|it| it.source == tick.item.source);
        let added = earlier.and_then(throw).into_iter().flat_map(|(earlier, _)| {
            hand.ticks.iter().filter(|it| !was_theirs(it, earlier) && !was_theirs(it, pool))
        });
        let ticks = ticks.chain(added.cloned()).collect();
        *hand = Hand { who: pool.who, ticks, triggers: pool.triggers.clone() };
        true
    }

    /// A player who has said to roll does so with their own faces. An actor who has not is left to
    /// raise from their seat.
    fn defer(&self, view: &View, typed: &[Typed; 2]) -> Option<(&'static str, rules::Action)> {
        let seated = [ACTOR, DEFENDER].map(|side| {
            let gathering = view.controls.seating.gathering(self.hands[side].who?)?;
            let is_theirs = *throw(gathering)?.0 == self.hands[side].pool();
            (is_theirs && typed[side].numbers().is_empty()).then_some(gathering)
        });
        let (words, action) = self.finish(view, typed).ok()?;
        let waits = seated[ACTOR].is_some_and(|it| !it.is_ready) && self.stakes != Stakes::OnTable;
        let mut steps = if let rules::Action::All(all) = action { all } else { vec![action] };
        steps.retain(|it| !(waits && matches!(it, rules::Action::Firefly(Action::Raise(..)))));
        let mut marks = Vec::new();
        for step in &mut steps {
            let (side, input) = match step {
                rules::Action::Firefly(Action::Raise(_, input)) => (ACTOR, input),
                rules::Action::Firefly(Action::Set(_, input)) => (DEFENDER, input),
                _ => continue,
            };
            if let Some(gathering) = seated[side]
                && let Some((_, real @ DiceInput::Faces(_))) = throw(gathering)
            {
                *input = real.clone();
                marks.push(rules::Action::RealDice(gathering.who));
            }
        }
        let is_hurried =
            seated[DEFENDER].is_some_and(|it| !it.is_ready) && self.stakes != Stakes::OnTable;
        let words = match () {
            () if waits => "set the stakes, for the player to raise",
            () if is_hurried => "roll for the player, who is not ready",
            () => words,
        };
        (waits || is_hurried || !marks.is_empty())
            .then(|| (words, rules::Action::All([steps, marks].concat())))
    }
}

impl Contest {
    /// What to say if a player has typed real faces for dice that the GM has since changed.
    pub(super) fn unused_faces(&self, view: &View, typed: &[Typed; 2]) -> Option<String> {
        self.hands.iter().zip(typed).find_map(|(hand, typed)| {
            let (pool, DiceInput::Faces(faces)) =
                throw(view.controls.seating.gathering(hand.who?)?)?
            else {
                return None;
            };
            let faces: Vec<String> = faces.iter().map(ToString::to_string).collect();
            (*pool != hand.pool() && typed.numbers().is_empty()).then(|| {
                format!(
                    "The player's {} was for other dice: type the faces, or Enter rolls anew.",
                    faces.join(" ")
                )
            })
        })
    }
}

fn throw(gathering: &Gathering) -> Option<(&Pool, &DiceInput)> {
    match &gathering.action {
        rules::Action::Firefly(Action::Raise(pool, input)) => Some((pool, input)),
        _ => None,
    }
}

/// Who has set stakes that nobody has raised.
fn setter(view: &View) -> Option<Who> {
    forecast::open_stakes(view)?;
    Some(view.roll.as_ref()?.sides.first()?.who)
}

/// The GM character whose turn it is, unless they have had their roll.
fn attacker(view: &View) -> Option<Id> {
    let mut foes = view.cast.iter().filter(|it| !it.role().is_open());
    let foe = foes.find(|it| view.turn_of(it.id) == Some(Turn::Acting))?;
    let raiser = view.roll.as_ref().and_then(|roll| roll.sides.get(1)?.who);
    let latest = raiser.or(bouts(view).next().map(|it| it.actor)).and_then(|it| view.cast.get(it));
    latest.is_none_or(|it| !it.rolls_with(foe)).then_some(foe.id)
}
